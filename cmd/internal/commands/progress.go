package commands

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	unknownTotal     = -1
)

// progress counts work done. Its methods are cheap, and safe from any goroutine.
type progress struct {
	done    atomic.Int64
	stop    chan struct{}
	stopped chan struct{}
}

// shownProgress is the one bar that standard error has room for.
var shownProgress struct {
	sync.Mutex
	*progress
}

// startProgress shows a bar on a terminal once the work has taken a second,
// until the next bar, result or error. The total may be unknownTotal.
func startProgress(units string, total int64) *progress {
	stopProgress()
	p := &progress{stop: make(chan struct{}), stopped: make(chan struct{})}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" {
		shownProgress.Lock()
		defer shownProgress.Unlock()
		shownProgress.progress = p
		go p.draw(os.Stderr, units, total)
	}
	return p
}

// stopProgress wipes the bar, if there is one.
func stopProgress() {
	shownProgress.Lock()
	defer shownProgress.Unlock()
	if p := shownProgress.progress; p != nil {
		close(p.stop)
		<-p.stopped
		shownProgress.progress = nil
	}
}

func (p *progress) set(done int) { p.done.Store(int64(done)) }

func (p *progress) draw(w io.Writer, units string, total int64) {
	defer close(p.stopped)
	if !p.wait(progressDelay) {
		return
	}
	bar := progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(units),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetSpinnerChangeInterval(0), // or it draws from a goroutine of its own
		progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to stop the work.
	for ok := true; ok; ok = p.wait(progressInterval) {
		_ = bar.Set64(p.done.Load())
	}
	_ = bar.Clear()
}

// wait reports whether the work is still going on after a while.
func (p *progress) wait(while time.Duration) bool {
	select {
	case <-p.stop:
		return false
	case <-time.After(while):
		return true
	}
}
