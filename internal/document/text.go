package document

import (
	"bufio"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"fates/internal/prose"
)

// pageWidth does not follow the terminal's, so that output can be pasted anywhere.
const pageWidth = 80

func (d *Document) writeText(out *bufio.Writer) error {
	page := blocks{out: out}
	page.write(paragraphs(d.title))
	for _, s := range d.sections {
		if s.onlyChart() {
			continue
		}
		page.write(paragraphs(s.title))
		page.write(paragraphs(s.text...))
		page.write(prose.Printable(s.verbatim))
		if s.table != nil {
			if err := s.table.writeText(&page, d.precision); err != nil {
				return err
			}
		}
		page.write(paragraphs(s.notes...))
	}
	page.write(paragraphs(d.limit))
	return nil
}

func (s section) onlyChart() bool {
	return s.chart != nil && s.table == nil && s.verbatim == "" && len(s.text) == 0
}

// blocks writes pieces of text with an empty line between them.
type blocks struct {
	out     *bufio.Writer
	started bool
}

func (b *blocks) write(text string) {
	if text == "" {
		return
	}
	if b.started {
		b.out.WriteByte('\n')
	}
	b.started = true
	b.out.WriteString(strings.TrimSuffix(text, "\n"))
	b.out.WriteByte('\n')
}

func paragraphs(texts ...string) string {
	var lines []string
	for _, text := range texts {
		lines = append(lines, Wrap(prose.PrintableLine(text), pageWidth)...)
	}
	return strings.Join(lines, "\n")
}

// longNumbers keeps each number on one line, so that it can be copied.
func (g *grid) longNumbers() string {
	var out strings.Builder
	for _, n := range g.inFull {
		gap := " "
		if textWidth(n.label)+len(" = ")+len(n.text) > pageWidth {
			gap = "\n  "
		}
		out.WriteString(n.label + " =" + gap + n.text + "\n")
	}
	return out.String()
}

// Wrap breaks text at spaces. A word wider than the width stays whole.
func Wrap(text string, width int) []string {
	if textWidth(text) <= width {
		return []string{text}
	}
	var lines []string
	line, used := "", 0
	for word := range strings.FieldsSeq(text) {
		size := textWidth(word)
		switch {
		case line == "":
			line, used = word, size
		case used+1+size <= width:
			line, used = line+" "+word, used+1+size
		default:
			lines = append(lines, line)
			line, used = word, size
		}
	}
	return append(lines, line)
}

// textWidth counts the columns that text takes in a terminal.
func textWidth(text string) int {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return twwidth.Width(text)
		}
	}
	return len(text)
}

func widest(texts []string) int {
	width := 0
	for _, text := range texts {
		width = max(width, textWidth(text))
	}
	return width
}

func bar(share float64, width int) string {
	return strings.Repeat("#", int(share*float64(width)+0.5))
}
