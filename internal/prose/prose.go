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

// Sentence gives a phrase its capital and its full stop. A first word with a digit, such as d6, stays as it is.
func Sentence(phrase string) string {
	if phrase = strings.TrimRight(phrase, " ,;:"); phrase == "" {
		return ""
	}
	if word, _, _ := strings.Cut(phrase, " "); !strings.ContainsAny(word, "0123456789") {
		if first, size := utf8.DecodeRuneInString(phrase); unicode.IsLower(first) {
			phrase = string(unicode.ToTitle(first)) + phrase[size:]
		}
	}
	if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(phrase, `"')”`)); !strings.ContainsRune(".!?…。！？", last) {
		phrase += "."
	}
	return phrase
}
