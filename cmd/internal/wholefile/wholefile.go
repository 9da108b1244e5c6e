// Package wholefile writes files whole or not at all.
package wholefile

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// File is a file to be written.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// drafts holds the names of the temporary files that exist.
var drafts struct {
	sync.Mutex
	names map[string]bool
}

// Write writes every file under a temporary name, and gives them their real
// names only when all are complete and ctx is still live.
func Write(ctx context.Context, files ...File) error {
	var written []*draft
	defer func() {
		for _, d := range written {
			d.discard()
		}
	}()
	for _, file := range files {
		d, err := open(file.Path)
		if err != nil {
			return err
		}
		written = append(written, d)
		if err := d.fill(ctx, file.Write); err != nil {
			return err
		}
	}
	drafts.Lock() // so that Abandon finds all of the files in place, or none
	defer drafts.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, d := range written {
		if d.target == "" {
			continue
		}
		if err := os.Rename(d.file.Name(), d.target); err != nil {
			return cannotWrite(d.path, err)
		}
	}
	return nil
}

// Check reports a path that plainly cannot be written, before long work for it.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return cannotWrite(path, errors.New("it is a folder"))
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return cannotWrite(path, fmt.Errorf("there is no folder %s", filepath.Dir(path)))
	}
	return nil
}

// Abandon removes the files being written and blocks all further writing. It
// is for a process about to exit.
func Abandon() {
	drafts.Lock()
	for name := range drafts.names {
		_ = os.Remove(name) // nothing more can be done on the way out
	}
}

type draft struct {
	path   string // as the user gave it
	target string // the file to replace; empty for a device or pipe, written in place
	file   *os.File
}

func open(path string) (*draft, error) {
	if err := Check(path); err != nil {
		return nil, err
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &draft{path: path, file: file}, cannotWrite(path, err)
	}
	target, mode := path, fs.FileMode(0o666)
	if exists {
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, cannotWrite(path, err)
		}
		mode = old.Mode().Perm()
	}
	name := filepath.Join(filepath.Dir(target), ".fates-"+rand.Text()+".tmp")
	drafts.Lock()
	defer drafts.Unlock()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	if drafts.names == nil {
		drafts.names = map[string]bool{}
	}
	drafts.names[name] = true
	return &draft{path: path, target: target, file: file}, nil
}

func (d *draft) fill(ctx context.Context, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(draftWriter{ctx, d}, 256<<10)
	if err := write(out); err != nil {
		return err
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return cannotWrite(d.path, d.file.Close())
}

// discard cleans up. After a rename there is nothing left to close or remove.
func (d *draft) discard() {
	_ = d.file.Close()
	if d.target == "" {
		return
	}
	drafts.Lock()
	defer drafts.Unlock()
	_ = os.Remove(d.file.Name())
	delete(drafts.names, d.file.Name())
}

// draftWriter stops with its context, and names the real file in its errors.
type draftWriter struct {
	ctx   context.Context
	draft *draft
}

func (w draftWriter) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.draft.file.Write(data)
	return n, cannotWrite(w.draft.path, err)
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the temporary name
	}
	return fmt.Errorf("%s: cannot write the file: %w", path, err)
}
