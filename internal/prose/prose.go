// Package prose words the parts that messages share.
package prose

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Counted writes "1 wish was" or "2 wishes were".
func Counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// List writes "a, b and c", with the conjunction given.
func List(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}

// Capital raises a phrase's first letter. A first word with a digit, such as d6, stays as it is.
func Capital(phrase string) string {
	word, _, _ := strings.Cut(phrase, " ")
	if first, size := utf8.DecodeRuneInString(word); unicode.IsLower(first) && !strings.ContainsAny(word, "0123456789") {
		return string(unicode.ToTitle(first)) + phrase[size:]
	}
	return phrase
}

// Sentence gives a phrase its capital and its full stop.
func Sentence(phrase string) string {
	if phrase = Capital(strings.TrimRight(phrase, " ,;:")); phrase == "" {
		return ""
	}
	if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(phrase, `"')”`)); !strings.ContainsRune(".!?…。！？", last) {
		phrase += "."
	}
	return phrase
}
