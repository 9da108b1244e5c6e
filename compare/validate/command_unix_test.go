//go:build unix

package validate_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"fates/compare/validate"
)

func TestCommandIsCalledUntilThereAreEnoughRuns(t *testing.T) {
	t.Parallel()
	for _, command := range []string{
		"echo Sun, Void",
		`printf 'Sun\nVoid'`,
		`printf 'Void\nSkull\nTalons\n'`,
		`printf 'Sun\nVoid\n\nSkull\n'`,
		"yes Sun, Void",
		`test "$FATES_CALL" -le 7 && echo Void`,
		"sleep 60 & echo Sun, Void",
	} {
		report, err := validate.Command(t.Context(), load(t, "challenge"), command, validate.Options{Runs: 7})
		if err != nil || report.Runs != 7 || report.IllegalRuns > 0 {
			t.Errorf("%s: %v, %+v", command, err, report)
		}
	}
}

func TestBadCommandsAreReported(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"echo Void; echo no deck >&2; exit 3":        "failed (exit status 3); its standard error ends:\n  no deck",
		"yes Sun, Void | head -50; exit 3":           "failed (exit status 3)",
		"echo Traceback; exit 1":                     "failed (exit status 1)",
		"echo hello >&2":                             "printed no runs; its standard error ends:\n  hello",
		"echo Sun, Viod; sleep 60":                   `the command's output:1: unknown card "Viod"`,
		"cat /dev/zero | tr '\\0' x":                 "longer than the limit",
		"yes '# a comment that is fairly long, too'": "printed more than 64 MiB without ending a run",
		"yes a complaint >&2":                        "printed more than 64 MiB on standard error",
	} {
		_, err := validate.Command(t.Context(), load(t, "challenge"), command, validate.Options{Runs: 5, Timeout: time.Minute})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", command, err, want)
		}
	}
}

// The child holds a named pipe open, so the pipe ends only when the child has.
func TestHangingCommandIsStoppedWithItsChildren(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	heard := make(chan string)
	go func() {
		var text []byte
		if file, err := os.Open(pipe); err == nil {
			text, _ = io.ReadAll(file)
			_ = file.Close()
		}
		heard <- string(text)
	}()
	command := fmt.Sprintf("(echo started; sleep 20; echo survived) > '%s' & echo waiting >&2; printf 'Sun, Vo'; sleep 20", pipe)
	_, err := validate.Command(t.Context(), load(t, "challenge"), command, validate.Options{Timeout: 2 * time.Second})
	if err == nil || !strings.HasSuffix(err.Error(), "for 2s (Timeout), and was stopped; its standard error ends:\n  waiting") {
		t.Errorf("got %v", err)
	}
	if text := <-heard; text != "started\n" {
		t.Errorf("the child said %q", text)
	}
}

// The second and third calls meet at a named pipe, so neither can end unless both run at once.
func TestAOneRunProgramIsCalledSeveralAtATime(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	command := fmt.Sprintf(`case $FATES_CALL in 1) echo Void;; 2) cat '%s';; 3) echo Sun > '%[1]s'; echo Void;; esac`, pipe)
	report, err := validate.Command(t.Context(), load(t, "challenge"), command, validate.Options{Runs: 3, Jobs: 2, Timeout: time.Minute})
	if err != nil || report.Runs != 3 || len(report.Illegal) != 1 || report.Illegal[0].Run != 2 {
		t.Errorf("%v, %+v", err, report)
	}
}
