package wholefile

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func saying(text string, then error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, then)
	}
}

func checkFolder(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	entries, _ := os.ReadDir(folder)
	got := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		got[entry.Name()] = string(data)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %.40q, want %q", got, want)
	}
}

func TestAllFilesOrNone(t *testing.T) {
	folder := t.TempDir()
	a, b := filepath.Join(folder, "a"), filepath.Join(folder, "b")
	if err := Write(t.Context(), File{a, saying("old", nil)}); err != nil {
		t.Fatal(err)
	}
	fault := errors.New("fault")
	if err := Write(t.Context(), File{a, saying("new", nil)}, File{b, saying(strings.Repeat("x", 1<<20), fault)}); !errors.Is(err, fault) {
		t.Errorf("got %v, want the fault", err)
	}
	checkFolder(t, folder, map[string]string{"a": "old"})

	ctx, cancel := context.WithCancel(t.Context())
	interrupt := func(io.Writer) error { cancel(); return nil }
	if err := Write(ctx, File{a, saying("new", nil)}, File{b, interrupt}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	checkFolder(t, folder, map[string]string{"a": "old"})

	if err := Write(t.Context(), File{a, saying("new", nil)}, File{b, saying("too", nil)}); err != nil {
		t.Fatal(err)
	}
	checkFolder(t, folder, map[string]string{"a": "new", "b": "too"})
}

func TestALinkIsFollowedAndAPrivateFileStaysPrivate(t *testing.T) {
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(target)
	if err := Write(t.Context(), File{link, saying("new", nil)}); err != nil {
		t.Fatal(err)
	}
	checkFolder(t, folder, map[string]string{"target": "new", "link": "new"})
	if after, _ := os.Stat(target); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestErrorsNameTheFile(t *testing.T) {
	folder := t.TempDir()
	for path, cause := range map[string]string{folder: "it is a folder", filepath.Join(folder, "no", "a"): "there is no folder"} {
		err := Write(t.Context(), File{path, saying("", nil)})
		if err == nil || !strings.HasPrefix(err.Error(), path+": cannot write the file: "+cause) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
