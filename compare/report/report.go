// Package report turns results into tables, Markdown, CSV, JSON, plots and HTML pages.
//
// A view, such as [Solve], makes a [Document] of one command's result, which can
// then be written in any format.
package report

import (
	"io"

	"fates/internal/document"
	"fates/internal/plot"
	"fates/internal/prose"
)

// Precision says how the numbers of a Document are written.
type Precision struct {
	Digits int  // significant digits; zero means 10
	Exact  bool // give fractions too, where they are known
}

// Format is a way to write a Document.
type Format string

// The formats of [Document.Write].
const (
	Table    = Format(document.Table)
	Markdown = Format(document.Markdown)
	CSV      = Format(document.CSV)
	JSON     = Format(document.JSON)
)

// Document is a result, ready to be written in any format.
type Document document.Document

func (d *Document) inner() *document.Document { return (*document.Document)(d) }

// Write writes the document to w.
func (d *Document) Write(w io.Writer, format Format) error {
	return d.inner().Write(w, document.Format(format))
}

// WriteHTML writes the document as one page that needs no other file, no network and no script.
func (d *Document) WriteHTML(w io.Writer) error { return d.inner().WriteHTML(w, plot.Inline) }

// Plot draws the document's charts, one below another, as SVG or PNG according to
// the extension of the file name. It adds to the Warnings if a PNG cannot show some label.
func (d *Document) Plot(w io.Writer, fileName string) error {
	return plot.Write(w, d.inner(), fileName)
}

// Warn adds warnings, leaving out repeats.
func (d *Document) Warn(warnings ...string) { d.inner().Warn(warnings...) }

// Warnings lists what the reader should be told beside the result. Only JSON and HTML include them.
func (d *Document) Warnings() []string { return d.inner().Warnings() }

// Under adds the settings of the result to its title and its plot's.
func (d *Document) Under(settings ...string) { d.inner().Under(settings...) }

// NoteLimit tells the reader that the work stopped at a limit, so that some numbers are only bounds.
func (d *Document) NoteLimit(limit error) { d.inner().NoteLimit(limit.Error()) }

// Saved is the document's data, with only a line for people: that it went to path.
func (d *Document) Saved(path string) *Document { return (*Document)(d.inner().Saved(path)) }

// Printable spells out the characters that would command a terminal, or turn the text after them around.
func Printable(text string) string { return prose.Printable(text) }
