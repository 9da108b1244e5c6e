//go:build !js

package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"fates/cmd/internal/wholefile"
)

// The exit statuses for signals are the ones that a shell would give.
const (
	statusSignal     = 128
	statusClosedPipe = statusSignal + int(syscall.SIGPIPE)
)

// Main runs the command line args and returns the exit status.
func Main(args []string) int {
	allowedMemory().Tune()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	signals := make(chan os.Signal, 1)
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(stop) { // as under nohup
			signal.Notify(signals, stop)
		}
	}
	done := make(chan error, 1)
	go func() { done <- dispatch(ctx, args, streams{os.Stdin, standardOutput{ctx, os.Stdout}, os.Stderr}) }()
	const echo = 100 * time.Millisecond // one interrupt may be sent both to a process and to its group
	for woundUp := (time.Time{}); ; {
		select {
		case err := <-done:
			if errors.Is(err, context.Canceled) { // it was wound up with nothing to show
				return interrupted(os.Interrupt)
			}
			return finish(err)
		case received := <-signals:
			if received == os.Interrupt && windUp() {
				woundUp = time.Now()
			}
			if received == os.Interrupt && time.Since(woundUp) < echo {
				continue
			}
			cancel()
			awaitBriefly(done)
			return interrupted(received)
		}
	}
}

// awaitBriefly gives the command a moment to stop its children, but does not
// wait for a step that cannot be stopped, such as a read from a terminal.
func awaitBriefly(done <-chan error) {
	const grace = 300 * time.Millisecond
	select {
	case <-done: //nolint:errcheck // its error is only the cancellation
	case <-time.After(grace):
	}
}

func interrupted(received os.Signal) int {
	wholefile.Abandon()
	stopProgress()
	fmt.Fprintln(os.Stderr, "fates: interrupted")
	number, _ := received.(syscall.Signal)
	return statusSignal + int(number)
}

func finish(err error) int {
	stopProgress()
	if errors.Is(err, syscall.EPIPE) {
		return statusClosedPipe
	}
	status, message := Verdict(err)
	if message != "" {
		wholefile.Abandon() // a time limit may have left the command at work
		fmt.Fprintln(os.Stderr, "fates:", message)
	}
	return status
}
