package document

import (
	_ "embed"
	"html/template"
	"io"

	"fates/internal/prose"
)

//go:embed page.html
var pageTemplate string

type htmlPage struct {
	Title    string
	Warnings []string
	Sections []htmlSection
}

type htmlSection struct {
	Title, Verbatim, ChartTitle string
	Text, Notes                 []string
	Tables                      []htmlTable
	InFull                      []htmlLongNumber
	Chart                       template.HTML
}

type htmlLongNumber struct{ Label, Text string }

type htmlTable struct {
	Headings []htmlCell
	Rows     [][]htmlCell
}

type htmlCell struct {
	Text, Class string
	Aside       string // the row's prose, shown here on a narrow screen
	Bar         int    // in percent
}

// Painter draws a chart as an element of a page.
type Painter func(*Chart) (template.HTML, error)

// WriteHTML writes the document as one page that needs no other file, no
// network and no script.
func (d *Document) WriteHTML(w io.Writer, paint Painter) error {
	if d.err != nil {
		return d.err
	}
	page := htmlPage{Title: prose.PrintableLine(d.title), Warnings: printableLines(d.warnings)}
	if d.limit != "" {
		page.Warnings = append(page.Warnings, prose.PrintableLine(d.limit))
	}
	for _, s := range d.sections {
		converted, err := s.html(d.precision, paint)
		if err != nil {
			return err
		}
		page.Sections = append(page.Sections, converted)
	}
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, page)
}

func printableLines(texts []string) []string {
	lines := make([]string, len(texts))
	for i, text := range texts {
		lines[i] = prose.PrintableLine(text)
	}
	return lines
}

func (s section) html(p Precision, paint Painter) (out htmlSection, err error) {
	out = htmlSection{
		Title:    prose.PrintableLine(s.title),
		Verbatim: prose.Printable(s.verbatim),
		Text:     printableLines(s.text),
		Notes:    printableLines(s.notes),
	}
	if s.table != nil {
		// What fits a terminal fits a sheet of paper, which cannot scroll.
		g, panels := s.table.fitted(p)
		for _, panel := range panels {
			out.Tables = append(out.Tables, panelHTML(panel, g.hasHeadings()))
		}
		for _, n := range g.inFull {
			out.InFull = append(out.InFull, htmlLongNumber{n.label, n.text})
		}
	}
	if s.chart != nil {
		out.ChartTitle = prose.PrintableLine(s.chart.Title)
		out.Chart, err = paint(s.chart)
	}
	return out, err
}

func panelHTML(panel []textColumn, withHeadings bool) htmlTable {
	var t htmlTable
	for c, col := range panel {
		class := "text"
		aside := c == 1 && col.prose && len(panel) > 3
		switch {
		case aside:
			class = "aside"
		case col.bar:
			class = "bar"
		case col.numeric:
			class = "number"
		case col.least == col.width && col.width <= narrowestProse:
			class = "short"
		}
		if withHeadings {
			t.Headings = append(t.Headings, htmlCell{Text: col.heading, Class: class})
		}
		for r, text := range col.texts {
			if c == 0 {
				t.Rows = append(t.Rows, nil)
			}
			t.Rows[r] = append(t.Rows[r], htmlCell{Text: text, Class: class, Bar: int(100*col.entries[r].share + 0.5)})
			if aside {
				t.Rows[r][0].Aside = text
			}
		}
	}
	return t
}
