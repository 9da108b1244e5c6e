package diagram

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"fates/internal/prose"
)

const boxFill, boxLine = "#e8f0fa", "#4477aa"

// WriteGraphviz writes the diagram in the DOT language.
func (d *Diagram) WriteGraphviz(w io.Writer) error {
	// A label takes HTML's entities, and escapes such as \N.
	escapes := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	quoted := func(text string) string { return `"` + escapes.Replace(prose.PrintableLine(text)) + `"` }
	out := bufio.NewWriter(w)
	out.WriteString("digraph chain {\n  rankdir=LR;\n  graph [fontname=Helvetica, fontsize=11];\n  edge [fontname=Helvetica, fontsize=11];\n" +
		"  node [fontname=Helvetica, shape=box, style=\"rounded,filled\", fillcolor=white];\n  start [shape=point, width=0.12, fillcolor=black];\n")
	for i, n := range d.nodes {
		fmt.Fprintf(out, "  s%d [label=%s", i, quoted(n.label))
		if n.isClosed {
			out.WriteString(", peripheries=2")
		}
		out.WriteString("];\n")
	}
	for i, b := range d.boxes {
		fmt.Fprintf(out, "  subgraph cluster_%d {\n    label=%s; style=\"rounded,filled\"; fillcolor=%q; color=%q;\n   ", i, quoted(b.label), boxFill, boxLine)
		for _, n := range b.nodes {
			fmt.Fprintf(out, " s%d;", n)
		}
		out.WriteString("\n  }\n")
	}
	d.eachArrow(func(from, to, label string) {
		if fmt.Fprintf(out, "  %s -> %s", from, to); label != "" {
			fmt.Fprintf(out, " [label=%s]", quoted(label))
		}
		out.WriteString(";\n")
	})
	out.WriteString("}\n")
	return out.Flush()
}

// WriteMermaid writes the diagram as a flowchart.
func (d *Diagram) WriteMermaid(w io.Writer) error {
	out := bufio.NewWriter(w)
	out.WriteString("flowchart LR\n  start((\" \"))\n  style start fill:#333,stroke:#333\n")
	for i, n := range d.nodes {
		if n.isClosed {
			fmt.Fprintf(out, "  s%d[[%s]]\n", i, mermaidText(n.label))
		} else {
			fmt.Fprintf(out, "  s%d(%s)\n", i, mermaidText(n.label))
		}
	}
	for i, b := range d.boxes {
		fmt.Fprintf(out, "  subgraph closed%d [%s]\n", i, mermaidText(b.label))
		for _, n := range b.nodes {
			fmt.Fprintf(out, "    s%d\n", n)
		}
		out.WriteString("  end\n")
	}
	d.eachArrow(func(from, to, label string) {
		if label != "" {
			label = "|" + mermaidText(label) + "|"
		}
		fmt.Fprintf(out, "  %s -->%s %s\n", from, label, to)
	})
	return out.Flush()
}

func (d *Diagram) eachArrow(write func(from, to, label string)) {
	for _, a := range d.starts {
		write("start", fmt.Sprint("s", a.to), a.label)
	}
	for _, a := range d.arrows {
		write(fmt.Sprint("s", a.from), fmt.Sprint("s", a.to), a.label)
	}
}

// mermaidText spells by number whatever Mermaid might take for its syntax, for Markdown or for HTML.
func mermaidText(text string) string {
	var out strings.Builder
	letters := []rune(prose.PrintableLine(text))
	for i, letter := range letters {
		beforeSpace := i+1 == len(letters) || letters[i+1] == ' '
		if unicode.In(letter, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune(" ,/=", letter) ||
			letter == '.' && !beforeSpace && i > 0 && unicode.IsDigit(letters[i-1]) || letter == ':' && beforeSpace {
			out.WriteRune(letter)
		} else {
			fmt.Fprintf(&out, "#%d;", letter)
		}
	}
	return `"` + out.String() + `"`
}
