package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const skipped = "..."

// TestDocs runs the console blocks of the manual. In one, a line that starts
// with "$ " is a shell command, and the lines below it are its output and
// errors; a line of three dots stands for any number of lines. The commands of
// a page share a scratch folder that holds a copy of examples.
//
// To rewrite the output: go test ./cmd/fates -run TestDocs -update
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no sh on PATH")
	}
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	top, _ := filepath.Glob(filepath.Join(repository, "*.md"))
	for _, page := range append(top, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			checkPage(t, page)
		})
	}
}

func checkPage(t *testing.T, page string) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	err = os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(repository, "examples")))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		t.Fatal(err)
	}
	lines := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
	var rewritten []string
	inConsole := false
	for at := 0; at < len(lines); {
		line := lines[at]
		if strings.HasPrefix(line, "```") {
			inConsole = line == "```console"
		}
		if !inConsole || !strings.HasPrefix(line, "$ ") {
			rewritten = append(rewritten, line)
			at++
			continue
		}
		typed, want := splitTranscript(lines[at:])
		got := runShell(t, folder, strings.TrimPrefix(strings.Join(typed, "\n"), "$ "))
		shown := refreshed(want, got)
		if !matches(want, got) && (!*update || !matches(shown, got)) {
			t.Errorf("%s:%d: %s\nprints:\n%s", page, at+1, line, strings.Join(got, "\n"))
		}
		rewritten = slices.Concat(rewritten, typed, shown)
		at += len(typed) + len(want)
	}
	if *update && !slices.Equal(lines, rewritten) {
		if err := os.WriteFile(page, []byte(strings.Join(rewritten, "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// splitTranscript takes a command, which a backslash continues, and its output.
func splitTranscript(lines []string) (typed, output []string) {
	end := 1
	for end < len(lines) && strings.HasSuffix(lines[end-1], `\`) {
		end++
	}
	typed, output = lines[:end], lines[end:]
	if next := slices.IndexFunc(output, func(line string) bool { return line == "```" || strings.HasPrefix(line, "$ ") }); next >= 0 {
		output = output[:next]
	}
	return typed, output
}

func runShell(t *testing.T, folder, command string) []string {
	shell := exec.CommandContext(t.Context(), "sh", "-c", command)
	shell.Dir = folder
	output, err := shell.CombinedOutput()
	var exit *exec.ExitError // the page may be showing a refusal
	if err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return withoutBlankEnd(strings.Split(string(output), "\n"))
}

func withoutBlankEnd(lines []string) []string {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func matches(want, got []string) bool {
	want = withoutBlankEnd(want)
	switch {
	case len(want) == 0:
		return len(got) == 0
	case want[0] == skipped:
		return matches(want[1:], got) || (len(got) > 0 && matches(want, got[1:]))
	}
	return len(got) > 0 && want[0] == got[0] && matches(want[1:], got[1:])
}

// refreshed is what a page should show of got. Each run of lines between dots
// keeps its length, and is taken from where it fits best.
func refreshed(want, got []string) []string {
	if matches(want, got) {
		return want
	}
	want = withoutBlankEnd(want)
	if !slices.Contains(want, skipped) {
		return got
	}
	var shown []string
	for len(want) > 0 {
		size := slices.Index(want, skipped)
		if size == 0 {
			shown, want = append(shown, skipped), want[1:]
			continue
		}
		start := 0
		if size < 0 {
			size, start = len(want), max(0, len(got)-len(want))
		} else if len(shown) > 0 {
			start = bestFit(want[:size], got)
		}
		end := min(start+size, len(got))
		shown, want, got = append(shown, got[start:end]...), want[size:], got[end:]
	}
	return shown
}

// bestFit finds where in got the most words of want are on their own lines.
func bestFit(want, got []string) int {
	best, most := 0, 0
	for start := 0; start+len(want) <= len(got); start++ {
		shared := 0
		for i, line := range want {
			for _, word := range strings.Fields(line) {
				if slices.Contains(strings.Fields(got[start+i]), word) {
					shared++
				}
			}
		}
		if shared > most {
			best, most = start, shared
		}
	}
	return best
}

func TestTranscriptsMatchOnlyTheirOutput(t *testing.T) {
	got := []string{"a 1", "b 2", "c 3", "d 4"}
	for want, fresh := range map[string]string{
		"a 1|b 2|c 3|d 4": "a 1|b 2|c 3|d 4",
		"...|c 3|...":     "...|c 3|...",
		"a 1|b 2":         "a 1|b 2|c 3|d 4",
		"a 9|...|d 9":     "a 1|...|d 4",
		"...|c 9|...":     "...|c 3|...",
	} {
		lines := strings.Split(want, "|")
		if matches(lines, got) != (want == fresh) {
			t.Errorf("%q: matches = %v", want, want != fresh)
		}
		if shown := strings.Join(refreshed(lines, got), "|"); shown != fresh {
			t.Errorf("%q is refreshed to %q, want %q", want, shown, fresh)
		}
	}
}
