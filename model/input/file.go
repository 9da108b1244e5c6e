package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// Open opens a user's file, with an error in plain words.
func Open(path string) (*os.File, error) {
	at := Position{File: path}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, at.Errorf("there is no such file%s", FileHint(path))
	}
	if err != nil {
		var failure *fs.PathError
		if errors.As(err, &failure) {
			err = failure.Err
		}
		return nil, at.Errorf("cannot open the file: %v", err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		_ = file.Close()
		return nil, at.Errorf("this is a folder, not a file")
	}
	return file, nil
}

// FileHint ends a message about a missing file as Hint does, with the file in
// its folder whose name is most like it. It is empty if none is near.
func FileHint(path string) string {
	const mostSearched = 10_000
	wanted := filepath.Base(path)
	files, _ := os.ReadDir(filepath.Dir(path)) // only for a hint
	var near []string
	for _, file := range files[:min(len(files), mostSearched)] {
		if !file.IsDir() && file.Name() != wanted && alike(wanted, file.Name()) {
			near = append(near, file.Name())
		}
	}
	if len(near) == 0 {
		return ""
	}
	nearest, _ := Nearest(wanted, near)
	return fmt.Sprintf("; did you mean %q?", nearest)
}

// alike reports whether two file names differ by a slip, apart from their
// extensions. Plots and reports are often named after a model, but are never input.
func alike(wanted, found string) bool {
	if slices.Contains([]string{".png", ".svg", ".html", ".htm"}, strings.ToLower(filepath.Ext(found))) {
		return false
	}
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	_, edits := Nearest(stem(wanted), []string{stem(found)})
	return edits <= min(2, utf8.RuneCountInString(stem(wanted))/3)
}
