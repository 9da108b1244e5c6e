package lexicon

import (
	"strconv"
	"strings"
)

const (
	noteStart  = "fates: the label "
	noteMiddle = " stands for "
	maxNotes   = 10_000
)

// Note words a comment, for the head of a file, that gives a label's full name.
// It is one line of ASCII, whatever the name.
func Note(label, fullName string) string {
	return noteStart + label + noteMiddle + strconv.QuoteToASCII(fullName)
}

// FullNames maps labels to the names that they stand for.
type FullNames map[string]string

// Read takes in a comment if it is a [Note].
func (f FullNames) Read(comment string) {
	rest, isNote := strings.CutPrefix(strings.TrimSpace(comment), noteStart)
	if !isNote || len(f) == maxNotes {
		return
	}
	label, quoted, _ := strings.Cut(rest, noteMiddle)
	if name, err := strconv.Unquote(quoted); err == nil && name != "" {
		f[label] = name
	}
}
