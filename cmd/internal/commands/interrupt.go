package commands

import (
	"context"
	"io"
	"sync/atomic"
	"time"
)

// windingUp is closed by the first Ctrl-C, in place of ending the command, if the command has set it.
var windingUp atomic.Pointer[chan struct{}]

// windUpOnInterrupt is for a command whose work so far is worth a result.
func windUpOnInterrupt() <-chan struct{} {
	stop := make(chan struct{})
	windingUp.Store(&stop)
	return stop
}

// windUp reports whether a command has taken the interrupt.
func windUp() bool {
	stop := windingUp.Swap(nil)
	if stop != nil {
		close(*stop)
	}
	return stop != nil
}

// untilStopped ends a read that is blocked, as one from a pipe or a terminal may be. Ctrl-C also ends the program
// that writes to a pipe, perhaps in mid-line, so the end of the stream waits a moment for the interrupt to arrive.
func untilStopped(stream io.Reader, stop <-chan struct{}) io.Reader {
	const moment = 20 * time.Millisecond
	if stop == nil {
		return stream
	}
	reader, writer := io.Pipe()
	go func() {
		_, err := io.Copy(writer, stream)
		time.Sleep(moment)
		writer.CloseWithError(err)
	}()
	go func() {
		<-stop
		writer.CloseWithError(context.Canceled)
	}()
	return reader
}
