package commands

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	unknownTotal     = -1
)

// progress counts work done, cheaply and from any goroutine.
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
// It returns the function that counts work done.
func startProgress[N int | int64](c *cli.Context, units string, total N) func(done N) {
	if host := hostOf(c); host != nil {
		return func(done N) { host.Progress(units, int64(done), int64(total)) }
	}
	stopProgress()
	p := &progress{stop: make(chan struct{}), stopped: make(chan struct{})}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" {
		shownProgress.Lock()
		defer shownProgress.Unlock()
		shownProgress.progress = p
		go p.draw(os.Stderr, units, int64(total))
	}
	return func(done N) { p.done.Store(int64(done)) }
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

// draw is written out here because schollz/progressbar links net/http, and so
// cgo, whose threads take a third of what ulimit -v 2GB leaves for a chain.
func (p *progress) draw(w io.Writer, units string, total int64) {
	defer close(p.stopped)
	start, widest := time.Now(), 0
	for frame, pause := 0, progressDelay; p.wait(pause); frame, pause = frame+1, progressInterval {
		line := progressLine(p.done.Load(), total, frame) + fmt.Sprintf(" %s, %v", units, time.Since(start).Truncate(time.Second))
		widest = max(widest, len(line))
		fmt.Fprintf(w, "\r%-*s", widest, line)
	}
	if widest > 0 {
		fmt.Fprintf(w, "\r%*s\r", widest, "")
	}
}

// progressLine is a bar that fills or, with no total, a block that slides.
func progressLine(done, total int64, frame int) string {
	const width, block = 24, 4
	if total <= 0 {
		bar := strings.Repeat(" ", frame%(width-block+1)) + strings.Repeat("#", block)
		return fmt.Sprintf("[%-*s] %d", width, bar, done)
	}
	filled := int(width * min(float64(done)/float64(total), 1))
	return fmt.Sprintf("[%-*s] %d of %d", width, strings.Repeat("#", filled), done, total)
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
