package runtable

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"fates/internal/files"
	"fates/internal/prose"
	"fates/model/input"
)

const (
	maxLineBytes = 1 << 20
	// mostRemembered bounds the names of runs, and the spellings of a column's values.
	mostRemembered = 1 << 16
)

// Listener is told of one run after another. An error stops the reading.
type Listener interface {
	// Line is given a row as the Key of a shown.Move.
	Line(key string, at input.Position) error
	End() error
	// Possible lists the rows that could come in place of some text, as shown.Possible does.
	Possible(instead string) string
}

// Reader streams tables that all show the same columns.
type Reader struct {
	Form *Form
	// Begin is called once, with the columns that are shown.
	Begin    func(columns []int) (Listener, error)
	Warnings []string

	listener Listener
	columns  []int
	values   []map[string]int64 // by column and cell
}

// table is the reading of one stream.
type table struct {
	*Reader
	*layout
	isInRun      bool
	runName      string
	lastStep     int64
	finishedRuns map[string]bool
}

// Read reads a table, as CSV or JSON Lines, to its end. The name is for errors.
func (r *Reader) Read(name string, stream io.Reader) error {
	lines := files.NewLines(name, stream, maxLineBytes)
	l, next, err := r.Form.findTable(lines)
	if l == nil {
		return err
	}
	if l.run < 0 && l.step < 0 && len(l.ignored) > 0 {
		return lines.At.Errorf("no column is headed run, so the table may be one run, or %q may tell its runs apart; head that column run, or step if it counts the rows", l.ignored[0])
	}
	if r.listener == nil {
		defer func() { r.Warnings = slices.Concat(lines.Warnings(), r.Form.warnings(l)) }()
		r.columns, r.values = l.columns, make([]map[string]int64, len(r.Form.Columns))
		if r.listener, err = r.Begin(l.columns); err != nil {
			return err
		}
	} else if !slices.Equal(l.columns, r.columns) {
		return lines.At.Errorf("these columns are not those of the first table, which has %s", prose.List(r.Form.names(r.columns), "and"))
	}
	t := &table{Reader: r, layout: l, finishedRuns: map[string]bool{}}
	for {
		cells, err := next()
		switch {
		case lines.Err() != nil:
			return lines.Err()
		case errors.Is(err, io.EOF):
			return t.endRun()
		case err != nil:
			return lines.At.Errorf("%v", err)
		}
		if err := t.add(cells, lines.At); err != nil {
			return err
		}
	}
}

func (t *table) endRun() error {
	if !t.isInRun {
		return nil
	}
	if t.isInRun = false; len(t.finishedRuns) < mostRemembered {
		t.finishedRuns[t.runName] = true
	}
	return t.listener.End()
}

func (t *table) add(cells []string, at input.Position) error {
	isFilled := func(cell string) bool { return cell != "" }
	switch {
	case !slices.ContainsFunc(cells, isFilled), len(cells) == 1 && cells[0] == "```":
		return nil
	case slices.Equal(cells, t.headings): // where the outputs of two calls were joined
		defer clear(t.finishedRuns)
		return t.endRun()
	case strings.HasPrefix(cells[0], "#") && (len(cells) != len(t.headings) || strings.HasPrefix(cells[0], "# ")):
		return nil
	case slices.ContainsFunc(cells[min(len(cells), len(t.headings)):], isFilled):
		return at.Errorf("the row has %d cells under %d headings; give every column a heading, and quote a cell that holds the separator", len(cells), len(t.headings))
	}
	for len(cells) < len(t.headings) {
		cells = append(cells, "")
	}
	if t.run >= 0 && cells[t.run] != t.runName {
		if err := t.endRun(); err != nil {
			return err
		}
	}
	if err := t.place(cells); err != nil {
		return at.Errorf("%v", err)
	}
	key, err := t.keyOf(cells)
	if err != nil {
		return at.Errorf("%v%s", err, t.listener.Possible(strings.Join(cells, " ")))
	}
	return t.listener.Line(key, at)
}

// place checks that a row comes where it belongs: after the rest of its run, and one step on.
func (t *table) place(cells []string) error {
	if t.run >= 0 && !t.isInRun {
		before := t.runName
		switch t.runName = strings.Clone(cells[t.run]); {
		case t.runName == "":
			return errors.New("the row does not say which run it is of")
		case before != "" && (isNumber(before) && isWord(t.runName) || isWord(before) && isNumber(t.runName)):
			return fmt.Errorf("the run %q follows the run %q, and only one is a number; the other may be a damaged cell", t.runName, before)
		case t.finishedRuns[t.runName]:
			return fmt.Errorf("run %s has rows further up; if these go on from those, sort the table by run, and if they are a new run, give it a number of its own", t.runName)
		}
	}
	if t.step >= 0 {
		step, err := input.Whole(cells[t.step])
		if err != nil {
			return fmt.Errorf("%s: %w", t.headings[t.step], err)
		}
		if t.isInRun && step != t.lastStep+1 {
			return fmt.Errorf("%[1]s %[2]d follows %[1]s %[3]d in the same run; write one row for each %[1]s, in order, and give each run a number of its own", t.headings[t.step], step, t.lastStep)
		}
		t.lastStep = step
	}
	t.isInRun = true
	return nil
}

func isNumber(cell string) bool { return strings.Trim(cell, "0123456789.-") == "" }

// isWord is false for a hash, some of which look like numbers.
func isWord(cell string) bool { return strings.Trim(strings.ToLower(cell), "0123456789abcdef.-") != "" }

func (t *table) keyOf(cells []string) (key string, err error) {
	cellOf := func(column int) string { return cells[t.cells[column]] }
	if t.state >= 0 {
		values, err := t.Form.splitState(cells[t.state])
		if err != nil {
			return "", err
		}
		cellOf = func(column int) string { return values[column] }
	}
	key = t.Form.line(t.layout.columns, func(column int) (value int64) {
		if err == nil {
			value, err = t.valueOf(column, cellOf(column))
		}
		return value
	})
	return key, err
}

func (r *Reader) valueOf(column int, cell string) (value int64, err error) {
	value, isKnown := r.values[column][cell]
	if isKnown {
		return value, nil
	}
	if r.values[column] == nil || len(r.values[column]) == mostRemembered {
		r.values[column] = map[string]int64{}
	}
	if value, err = r.Form.Columns[column].read(cell); err == nil {
		r.values[column][strings.Clone(cell)] = value
	}
	return value, err
}
