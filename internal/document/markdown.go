package document

import (
	"bufio"
	"strings"

	"fates/internal/prose"
)

func (d *Document) writeMarkdown(out *bufio.Writer) error {
	page := blocks{out: out}
	if d.title != "" {
		page.write("## " + markdownText(d.title))
	}
	for _, s := range d.sections {
		if s.onlyChart() {
			continue
		}
		if s.title != "" {
			page.write("### " + markdownText(s.title))
		}
		for _, paragraph := range s.text {
			page.write(markdownParagraph(paragraph))
		}
		if s.verbatim != "" {
			page.write(fenced(prose.Printable(s.verbatim)))
		}
		if s.table != nil {
			g := s.table.grid(d.precision, true)
			text, err := g.markdown()
			if err != nil {
				return err
			}
			page.write(text)
			if len(g.inFull) > 0 {
				page.write(fenced(g.longNumbers()))
			}
		}
		for _, note := range s.notes {
			page.write(markdownParagraph(note))
		}
	}
	page.write(markdownParagraph(d.limit))
	return nil
}

// markdown pads the cells, so that the table reads well unrendered too. Tablewriter's
// own Markdown would mark the alignment of every column, and escapes nothing.
func (g *grid) markdown() (string, error) {
	const narrowest, barWidth = 3, 20
	rows := make([][]string, g.rows()+2)
	for _, col := range g.columns {
		texts := []string{markdownText(col.heading), ""}
		for _, e := range col.entries {
			texts = append(texts, markdownText(e.text)+bar(e.share, barWidth))
		}
		if texts[1] = strings.Repeat("-", max(narrowest, widest(texts))); col.numeric {
			texts[1] = texts[1][1:] + ":"
		}
		for r, text := range texts {
			rows[r] = append(rows[r], text)
		}
	}
	rows = each(rows, func(row []string) []string { return append(row, "") }) // for the right border
	return layOut(rows, each(g.columns, func(col gridColumn) bool { return col.numeric }), "| ", " | ")
}

// markdownText escapes whatever could be read as markup within a line.
func markdownText(text string) string {
	text = prose.PrintableLine(text)
	var out strings.Builder
	for i, r := range text {
		spaced := strings.HasPrefix(text[i+1:], " ") || strings.HasPrefix(text[i+1:], "=")
		switch {
		case r == '<' && !spaced:
			out.WriteString("&lt;")
		case r == '>' && !spaced:
			out.WriteString("&gt;")
		case r == '&' && !spaced:
			out.WriteString("&amp;")
		case strings.ContainsRune("\\`*_[]|~#$", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// markdownParagraph also escapes a start that would make a list or a quotation.
func markdownParagraph(text string) string {
	text = strings.TrimSpace(markdownText(text))
	rest := strings.TrimLeft(text, "0123456789")
	numbered := rest != text && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
	if numbered || (rest == text && strings.IndexAny(text, "-+>=") == 0) {
		return text[:len(text)-len(rest)] + `\` + rest
	}
	return text
}

// fenced makes a code block that nothing in the text can close.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}
