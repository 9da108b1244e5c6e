package report

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
)

//go:embed page.html
var pageTemplate string

// pageChartWidth keeps a chart's labels readable when it is shrunk to a phone.
const pageChartWidth vg.Length = 400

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

// WriteHTML writes the document as one page that needs no other file, no
// network and no script.
func (d *Document) WriteHTML(w io.Writer) error {
	page := htmlPage{Title: printableLine(d.title), Warnings: printableLines(d.warnings)}
	if d.limit != "" {
		page.Warnings = append(page.Warnings, printableLine(d.limit))
	}
	for _, s := range d.sections {
		converted, err := s.html(d.precision)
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
		lines[i] = printableLine(text)
	}
	return lines
}

func (s section) html(p Precision) (htmlSection, error) {
	out := htmlSection{
		Title:    printableLine(s.title),
		Verbatim: Printable(s.verbatim),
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
		picture, err := drawSVG(pageChartWidth, s.chart)
		if err != nil {
			return out, err
		}
		_, element, _ := strings.Cut(picture, "<svg")
		out.Chart, out.ChartTitle = template.HTML("<svg"+element), printableLine(s.chart.title) // vgsvg escapes its text
	}
	return out, nil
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
