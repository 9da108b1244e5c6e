// Package document turns results into tables, Markdown, CSV, JSON and HTML. It draws no
// pictures, so that a program can have it without the plotting library and its fonts.
//
// A view, such as [Solve], makes a [Document] of one command's result. The
// renderers write any Document and know nothing of commands.
package document

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"fates/solver"
)

// Precision says how the numbers of a Document are written.
type Precision struct {
	Digits int  // significant digits; zero means 10
	Exact  bool // give fractions too, where they are known
}

func (p Precision) digits() int {
	if p.Digits == 0 {
		return solver.DefaultDigits
	}
	return p.Digits
}

// Document is a result, ready to be written in any format.
type Document struct {
	title     string
	settings  string // the end of the title, from Under
	precision Precision
	sections  []section // for people: table, Markdown, plots and HTML
	records   []record  // for CSV
	// moreRecords, if set, makes those that are too many to hold.
	moreRecords func(add func(record))
	// payload gives a struct, whose fields follow "schema" and "warnings" in
	// the JSON. It is only called for that format.
	payload func() any
	// stream, if set, writes those fields itself, up to the closing brace.
	stream func(*bufio.Writer)
	// exactData puts known fractions in the CSV without Precision.Exact.
	exactData bool
	// screenCharts, if set, makes charts that only a screen has, since it can offer a choice of them.
	screenCharts func() []*Chart
	warnings     []string
	limit        string // why the work stopped early, if it did
	err          error  // why there is nothing to write
}

// section is one part of a page. Its parts are optional, and come in this order.
type section struct {
	role     role
	title    string
	text     []string // paragraphs
	verbatim string   // lines kept as they are, such as a file or a command
	table    *table
	chart    *Chart   // drawn by plots and HTML only
	notes    []string // small print
}

// record is one row of CSV: a number or, if text is set, that text.
type record struct {
	variant, name string
	number        solver.Number
	text          string
}

func (d *Document) add(sections ...section) {
	d.sections = append(d.sections, sections...)
}

// Warn adds warnings, leaving out repeats.
func (d *Document) Warn(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(d.warnings, warning) {
			d.warnings = append(d.warnings, warning)
		}
	}
}

// Under adds the settings of the result to its title and its plot's, so that
// they still say what was solved once they are pasted elsewhere.
func (d *Document) Under(settings ...string) {
	if d.title != "" && len(settings) > 0 {
		d.settings = " (" + strings.Join(settings, ", ") + ")"
		d.title += d.settings
	}
}

// NoteLimit tells the reader that the work stopped at a limit, so that some
// numbers are only bounds.
func (d *Document) NoteLimit(limit string) {
	d.limit = "Stopped early: " + limit + "."
}

// Warnings lists what the reader should be told beside the result. Only JSON
// and HTML include them.
func (d *Document) Warnings() []string { return slices.Clone(d.warnings) }

// Format is a way to write a Document.
type Format string

// The formats of [Document.Write].
const (
	Table    Format = "table"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	JSON     Format = "json"
)

// Write writes the document to w.
func (d *Document) Write(w io.Writer, format Format) error {
	if d.err != nil {
		return d.err
	}
	out := bufio.NewWriterSize(w, 64<<10) // keeps its first error for Flush
	var err error
	switch format {
	case Table:
		err = d.writeText(out)
	case Markdown:
		err = d.writeMarkdown(out)
	case CSV:
		err = d.writeCSV(out)
	case JSON:
		err = d.writeJSON(out)
	default:
		err = fmt.Errorf("unknown format %q", format)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
