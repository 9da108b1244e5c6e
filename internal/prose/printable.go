package prose

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Printable spells out the characters that would command a terminal, or turn
// the text after them around. Line ends and tabs stay.
func Printable(text string) string {
	if !strings.ContainsFunc(text, IsCommand) && utf8.ValidString(text) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case !IsCommand(r):
			out.WriteRune(r)
		case r < 0x100:
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

// PrintableLine is Printable on one line.
func PrintableLine(text string) string {
	return Printable(strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		}
		return r
	}, text))
}

// IsCommand reports whether Printable spells a character out.
func IsCommand(r rune) bool {
	switch {
	case r == '\n', r == '\t':
		return false
	case r < 0x2028:
		return unicode.IsControl(r)
	}
	const separatorsAndEmbeddings, isolates = 0x2028, 0x2066
	return r <= separatorsAndEmbeddings+6 || (r >= isolates && r <= isolates+3) || r == 0xfffe || r == 0xffff
}

// Inert puts an apostrophe before text that a spreadsheet would run as a
// formula. A negative number is left as it is.
func Inert(text string) string {
	text = PrintableLine(text)
	trimmed := strings.TrimSpace(text)
	if trimmed == "" || !strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return text
	}
	if _, err := strconv.ParseFloat(trimmed, 64); err == nil && strings.Trim(trimmed, "+-.eE0123456789") == "" {
		return text
	}
	return "'" + text
}

// Columns is the width of text in a terminal.
func Columns(text string) (n int) {
	for _, letter := range text {
		switch kind := width.LookupRune(letter).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, letter):
			n++
		}
	}
	return n
}
