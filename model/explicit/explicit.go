// Package explicit reads and writes chains and MDPs that are listed state by state:
// PRISM's .tra with its companion files, Storm's .drn, and transition matrices. It also writes a
// listing as a model in the PRISM language.
package explicit

import (
	"io/fs"
	"path/filepath"
	"strings"

	"fates/internal/files"
	"fates/model/input"
	"fates/model/internal/room"
	"fates/model/prism"
)

// Limits on what is read. No count in a header is used to allocate.
const (
	maxFileBytes = 2 << 30
	maxLineBytes = 1 << 20
	maxStates    = 1<<31 - 2
	// maxEntries limits the transitions of a chain, and the entries of a companion file.
	maxEntries = 50_000_000
	maxNumbers = 2_000_000
	maxNames   = 10_000
)

// The bytes that each thing read comes to take.
const (
	edgeBytes     = 8
	runBytes      = 24
	stateBytes    = 4 // in a set of states
	variableBytes = 8
	actionBytes   = 100 // beside its line
	rewardBytes   = 40
	numberBytes   = 250 // beside its digits
)

// memoryPercent leaves as much again for growing a list, and for building the chain.
const memoryPercent = 33

// Read reads a .drn file, or a .tra file with those of its companions that lie
// beside it: .lab, .sta, .srew and .trew. A row that misses 1 only by the
// rounding of its decimals is rescaled, with a warning. States that the
// start cannot reach are listed too, with a warning. A chain too large for the
// Go runtime's memory limit gives a *model.LimitError.
func Read(path string) (*prism.Listing, error) { return ReadFS(nil, path) }

// ReadFS is Read for files in fsys or, if that is nil, on the disk.
func ReadFS(fsys fs.FS, path string) (*prism.Listing, error) {
	return read(files.Folder{FS: fsys}, path, room.Share(memoryPercent))
}

func read(folder files.Folder, path string, space *room.Room) (*prism.Listing, error) {
	r := newReader(folder, path, space)
	var err error
	switch strings.ToLower(filepath.Ext(path)) {
	case ".tra":
		err = r.readTra(path)
	case ".drn":
		err = r.each(path, "//", r.readDrn)
	default:
		err = input.Position{File: path}.Errorf("an explicit chain is a .tra or a .drn file")
	}
	if err != nil {
		return nil, err
	}
	if r.mdp != nil {
		r.listing.Choices = r.choices
	}
	r.noteUnreached(path)
	r.noteRepeatedNames(path)
	return r.listing, nil
}

// reader fills in a listing.
type reader struct {
	folder  files.Folder
	listing *prism.Listing
	numbers *numbers
	rows    rows
	room    *room.Room
	// mdp is nil for a chain.
	mdp *decisions
}

func newReader(folder files.Folder, path string, space *room.Room) *reader {
	numbers := newNumbers(space)
	return &reader{folder: folder, listing: &prism.Listing{Name: path, Value: numbers.value, Factors: numbers.factors}, numbers: numbers, room: space}
}

func (r *reader) shelf() shelf { return r.folder.Has }

// each hands the lines of one file to parse.
func (r *reader) each(path, comment string, parse func(*lines) error) error {
	if info, err := r.folder.Stat(path); err == nil && info.Size() > maxFileBytes {
		return input.Position{File: path}.Errorf("the file is larger than the limit of %d GiB", maxFileBytes>>30)
	}
	file, err := r.folder.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text := newLines(path, file, comment, r.room)
	err = parse(text)
	r.listing.Warnings = append(r.listing.Warnings, text.source.Warnings()...)
	switch { // these two are the cause of whatever parse made of it
	case r.room.IsFull():
		return r.room.Refusal(path)
	case text.err != nil:
		return text.err
	}
	return err
}

func (r *reader) warn(at input.Position, format string, args ...any) {
	r.listing.Warnings = append(r.listing.Warnings, at.Errorf(format, args...).Error())
}
