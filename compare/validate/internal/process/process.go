//go:build unix || windows

// Package process runs a user's shell command under limits on time and output,
// and stops it together with its children.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"fates/internal/option"
)

const (
	// mostOutput is how much a command may print, on either stream, without progress.
	mostOutput = 64 << 20
	// grace is how long children may outlive the command, and the command our need of it.
	grace = 250 * time.Millisecond
)

// Call is one execution of a command. Reading it gives the standard output.
type Call struct {
	command  string
	patience time.Duration
	group    group
	stdout   *os.File
	stderr   *tail
	exited   chan struct{}
	exitErr  error

	ctx        context.Context // its cause says why the command was stopped
	cancel     context.CancelCauseFunc
	watchdog   *time.Timer
	progressed bool
	idleBytes  int
}

// Start runs the command in the system's shell, with the number of the call in
// FATES_CALL. Once it is first read, the command is stopped if Progress is not called for as long as patience.
func Start(ctx context.Context, command string, number int, patience time.Duration) (*Call, error) {
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	c := &Call{command: command, patience: patience, stdout: stdout, exited: make(chan struct{}), progressed: true}
	c.ctx, c.cancel = context.WithCancelCause(ctx)
	c.stderr = &tail{overflow: func() { c.cancel(flood("on standard error")) }}
	cmd := shell(command)
	cmd.Env = append(os.Environ(), "FATES_CALL="+strconv.Itoa(number))
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = theirs, c.stderr, grace
	if c.group, err = startGroup(cmd); err != nil {
		c.cancel(nil)
		_ = stdout.Close()
		return nil, fmt.Errorf("cannot run the command %q: %w", command, err)
	}
	c.watchdog = time.AfterFunc(math.MaxInt64, func() {
		c.cancel(option.Errorf("neither printed a run nor ended for %v (%v), and was stopped", patience, option.Timeout))
	})
	go c.wait(cmd)
	return c, nil
}

func flood(where string) error {
	return fmt.Errorf("printed more than %d MiB %s, and was stopped", mostOutput>>20, where)
}

// wait leaves no process of the group behind, however the command ends.
func (c *Call) wait(cmd *exec.Cmd) {
	defer close(c.exited)
	kill := sync.OnceFunc(c.group.kill)
	context.AfterFunc(c.ctx, func() {
		kill()
		_ = c.stdout.Close() // wakes a reader, even if a process has left the group
	})
	if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
		c.exitErr = err
	}
	kill()
}

// Progress tells the watchdog that the output was of use.
func (c *Call) Progress() { c.progressed = true }

func (c *Call) Read(buffer []byte) (int, error) {
	if c.progressed {
		c.watchdog.Reset(c.patience)
		c.progressed, c.idleBytes = false, 0
	}
	if c.idleBytes > mostOutput {
		c.cancel(flood("without ending a run"))
	}
	n, err := c.stdout.Read(buffer)
	c.idleBytes += n
	if c.ctx.Err() != nil {
		return 0, io.ErrClosedPipe // Finish gives the cause
	}
	return n, err
}

// Finish ends the call, and must be called once. It returns why the command
// failed, or else readErr, with the end of the command's standard error. A
// command that was not read to its end is stopped, which is no failure.
func (c *Call) Finish(readToEnd bool, readErr error) error {
	var giveUp <-chan time.Time
	if !readToEnd {
		giveUp = time.After(grace)
	}
	var failure error
	select {
	case <-c.exited:
		if c.exitErr != nil {
			failure = fmt.Errorf("failed (%w)", c.exitErr)
		}
	case <-giveUp:
	}
	if cause := context.Cause(c.ctx); cause != nil {
		failure = cause
	}
	c.watchdog.Stop()
	c.cancel(nil)
	<-c.exited
	if failure != nil {
		readErr = fmt.Errorf("the command %q %w", c.command, failure)
	}
	if text := c.stderr.String(); readErr != nil && text != "" {
		return fmt.Errorf("%w; its standard error ends:\n%s", readErr, text)
	}
	return readErr
}

// A tail keeps the end of what is written to it.
type tail struct {
	text     []byte
	total    int
	overflow func()
}

func (t *tail) Write(data []byte) (int, error) {
	const kept = 2000
	t.text = append(t.text, data[max(0, len(data)-kept):]...)
	t.text = t.text[max(0, len(t.text)-kept):]
	if t.total += len(data); t.total > mostOutput {
		t.overflow()
	}
	return len(data), nil
}

func (t *tail) String() string {
	const lines = 12
	text := strings.TrimSpace(strings.ReplaceAll(string(t.text), "\r\n", "\n"))
	if text == "" {
		return ""
	}
	all := strings.Split(text, "\n")
	return "  " + strings.Join(all[max(0, len(all)-lines):], "\n  ")
}
