package document

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"fates/internal/prose"
	"fates/solver"
)

const schema = 1

// jsonNumber is a number in JSON. Embed it to put its fields beside others.
type jsonNumber struct {
	Value string `json:"value,omitempty"`
	Lower string `json:"lower,omitempty"`
	Upper string `json:"upper,omitempty"`
	Exact string `json:"exact,omitempty"`
}

// jsonNamed is a number with its name.
type jsonNamed struct {
	Name string `json:"name"`
	jsonNumber
}

// number writes n for JSON and CSV.
func (p Precision) number(n solver.Number) jsonNumber {
	var out jsonNumber
	out.Value, out.Lower, out.Upper = n.Decimal(p.digits())
	if p.Exact {
		out.Exact = fraction(n)
	}
	return out
}

// withFractions is for data that gives fractions whether asked or not.
func (p Precision) withFractions() Precision {
	p.Exact = true
	return p
}

// list is a slice that is [] in JSON when empty, where a nil slice is null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func (d *Document) writeJSON(out *bufio.Writer) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	head := struct {
		Schema   int      `json:"schema"`
		Warnings []string `json:"warnings"`
		Limit    string   `json:"limit,omitempty"`
	}{schema, list(d.warnings), d.limit}
	if err := encoder.Encode(head); err != nil {
		return err
	}
	seam := text.Len() - len("\n}\n")
	text.Truncate(seam)
	if d.stream != nil {
		writeEscaped(out, text.Bytes())
		out.WriteByte(',')
		d.stream(out)
		return nil
	}
	if d.payload == nil {
		return errUnsolved
	}
	if err := encoder.Encode(d.payload()); err != nil {
		return err
	}
	text.Bytes()[seam] = ',' // joins the two objects
	writeEscaped(out, text.Bytes())
	return nil
}

// writeEscaped escapes the terminal commands that JSON allows in its strings.
func writeEscaped(out *bufio.Writer, text []byte) {
	const firstBytes = "\x7f\xc2\xe2\xef" // in UTF-8, of all such commands
	if !slices.ContainsFunc([]byte(firstBytes), func(first byte) bool { return bytes.IndexByte(text, first) >= 0 }) {
		out.Write(text)
		return
	}
	for _, r := range string(text) {
		if prose.IsCommand(r) {
			fmt.Fprintf(out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
}
