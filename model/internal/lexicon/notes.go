package lexicon

import (
	"strconv"
	"strings"
)

// Noted is a sort of thing whose name a file may have to change.
type Noted string

// Labels stand for outcomes, and actions for the names of choices.
const (
	Label  Noted = "label"
	Action Noted = "action"
)

const (
	noteStart  = "fates: the "
	noteMiddle = " stands for "
	// MaxNotes is the most that are read, of each sort.
	MaxNotes = 10_000
)

// Note words a comment, for the head of a file, that gives the full name of a label or an action.
// It is one line of ASCII, whatever the name.
func Note(sort Noted, name, fullName string) string {
	return noteStart + string(sort) + " " + name + noteMiddle + strconv.QuoteToASCII(fullName)
}

// FullNames maps labels, or actions, to the names that they stand for.
type FullNames map[string]string

// Notes are those of one file.
type Notes struct{ Labels, Actions FullNames }

// NewNotes returns empty Notes.
func NewNotes() Notes { return Notes{FullNames{}, FullNames{}} }

// Read takes in a comment if it is a [Note].
func (n Notes) Read(comment string) {
	rest, isNote := strings.CutPrefix(strings.TrimSpace(comment), noteStart)
	if !isNote {
		return
	}
	sort, rest, _ := strings.Cut(rest, " ")
	names := map[Noted]FullNames{Label: n.Labels, Action: n.Actions}[Noted(sort)]
	name, quoted, _ := strings.Cut(rest, noteMiddle)
	if fullName, err := strconv.Unquote(quoted); err == nil && fullName != "" && names != nil && len(names) < MaxNotes {
		names[name] = fullName
	}
}
