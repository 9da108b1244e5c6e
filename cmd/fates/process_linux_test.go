package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func checkEmpty(t *testing.T, folder string) {
	t.Helper()
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	var complaints bytes.Buffer
	cmd := fates(t, "", "solve", "srd13")
	cmd.Stdout, cmd.Stderr = writer, &complaints
	if err := cmd.Run(); err == nil || complaints.Len() > 0 {
		t.Errorf("got %v and %q", err, complaints.String())
	}
}

func TestFullOutputIsAnError(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, args := range []string{"solve srd13", "solve srd13 --format=csv", "help"} {
		var complaints bytes.Buffer
		cmd := fates(t, "", strings.Fields(args)...)
		cmd.Stdout, cmd.Stderr = full, &complaints
		_ = cmd.Run()
		if want := "fates: cannot write the output: no space left on device\n"; cmd.ProcessState.ExitCode() != 2 || complaints.String() != want {
			t.Errorf("%s: %v and %q", args, cmd.ProcessState, complaints.String())
		}
	}
}

// A limit on the size of files fails a write half way, as a full disk does.
func TestFailedWriteLeavesNoFile(t *testing.T) {
	for _, args := range []string{"report srd13 --out a.html", "solve srd13 --plot a.png"} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -f 2 && exec fates "+args)
		cmd.Dir = t.TempDir()
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), ": cannot write the file: file too large") {
			t.Errorf("%s: %v and %q", args, cmd.ProcessState, output)
		}
		checkEmpty(t, cmd.Dir)
	}
}

func TestProgressShowsOnATerminalUntilCtrlC(t *testing.T) {
	screen, terminal := newTerminal(t)
	cmd := fates(t, t.TempDir(), "report", "--vary=draws=1..100", "--vary=countdown=1..20", "--out=a.html")
	cmd.Stderr, cmd.Env = terminal, append(os.Environ(), "TERM=xterm")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	terminal.Close()
	shown := bufio.NewReader(screen)
	if bar, err := shown.ReadString(','); err != nil || !strings.Contains(bar, " of 2000 variants") {
		t.Errorf("the bar is %q, %v", bar, err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(shown) // ends in an error when the terminal closes
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 130 || !strings.HasSuffix(string(rest), " \rfates: interrupted\r\n") {
		t.Errorf("%v after %q", cmd.ProcessState, rest)
	}
	checkEmpty(t, cmd.Dir)
}

// newTerminal opens both ends of a new pseudo-terminal.
func newTerminal(t *testing.T) (screen, terminal *os.File) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { screen.Close() })
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	}
	if err != nil {
		t.Skip(err)
	}
	return screen, terminal
}
