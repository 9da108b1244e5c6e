package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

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
	head, err := indented(struct {
		Schema   int      `json:"schema"`
		Warnings []string `json:"warnings"`
		Limit    string   `json:"limit,omitempty"`
	}{schema, list(d.warnings), d.limit})
	if err != nil {
		return err
	}
	body, err := indented(d.payload())
	if err != nil {
		return err
	}
	writeEscaped(out, bytes.TrimSuffix(head, []byte("\n}\n")))
	out.WriteByte(',')
	writeEscaped(out, bytes.TrimPrefix(body, []byte("{")))
	return nil
}

func indented(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// writeEscaped escapes the terminal commands that JSON allows in its strings.
func writeEscaped(out *bufio.Writer, text []byte) {
	for {
		at := bytes.IndexFunc(text, isCommand)
		if at < 0 {
			out.Write(text)
			return
		}
		r, size := utf8.DecodeRune(text[at:])
		fmt.Fprintf(out, `%s\u%04x`, text[:at], r)
		text = text[at+size:]
	}
}
