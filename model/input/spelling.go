package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Fold gives the form in which names and keys are compared. It ignores letter
// case, a leading "The", and the difference between "_", "-" and spaces.
func Fold(name string) string {
	words := strings.Fields(separators.Replace(strings.ToLower(norm.NFC.String(name))))
	if len(words) > 1 && words[0] == "the" {
		words = words[1:]
	}
	return strings.Join(words, "-")
}

var separators = strings.NewReplacer("_", " ", "-", " ", "‐", " ", "‑", " ", "–", " ")

// Nearest returns the valid spelling that word most resembles, and how many
// edits away it is. With no valid spellings the name is empty.
func Nearest(word string, valid []string) (name string, edits int) {
	const longest = 200 // keeps the quadratic distance cheap on junk
	word = Fold(word[:min(len(word), longest)])
	for _, candidate := range valid {
		folded := Fold(candidate[:min(len(candidate), longest)])
		if distance := levenshtein.ComputeDistance(word, folded); name == "" || distance < edits {
			name, edits = candidate, distance
		}
	}
	return name, edits
}

// Hint ends a message about an unknown word: `; did you mean "x"?` if a valid
// spelling is near, and else the valid spellings, if they are few.
func Hint(word string, valid []string) string {
	const mostListed = 24
	name, edits := Nearest(word, valid)
	switch {
	case name == "":
		return ""
	case edits <= max(2, utf8.RuneCountInString(name)/2) && edits < utf8.RuneCountInString(word):
		return fmt.Sprintf("; did you mean %q?", name)
	case len(valid) <= mostListed:
		return "; choose from " + listed(valid)
	}
	return fmt.Sprintf("; the nearest is %q", name)
}

// listed quotes a name that would read as two, or break the line.
func listed(names []string) string {
	shown := slices.Clone(names)
	for i, name := range names {
		if strings.Contains(name, ", ") || strings.ContainsFunc(name, unicode.IsControl) {
			shown[i] = strconv.Quote(name)
		}
	}
	return strings.Join(shown, ", ")
}
