// Package shown is a model as someone sees it who reads its runs: some moves show a line, and the rest are hidden.
package shown

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// State is a Process's own packing of one state. Every run begins in the empty State.
type State string

// Process gives the moves of a model. It is for one goroutine.
type Process interface {
	Step(from State) (Step, error)
	// Name describes a state, and Place says where in the model it is.
	Name(State) string
	Place(State) string
	// Bytes is the memory that it holds for the states that it has given, which it never lets go.
	Bytes() int64
}

// Step is what follows a state: an Outcome, or else Moves.
type Step struct {
	Outcome string
	// IsChoice says that a player picks the move, so that their chances mean nothing.
	IsChoice bool
	Moves    []Move
}

// Move is one way on from a state.
type Move struct {
	To State
	// IsAlias says that To only stands for the state that its one hidden move leads to.
	IsAlias bool
	Chance  float64
	// Line is what it shows, or is empty. A line that is read is that one if it equals the Key.
	Line, Key string
	Events    []Event
}

// Event is something that many states have in common, as "line 7" and "a roll gave 5".
type Event struct{ Place, Result string }

var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*m`) })

// Plain drops a terminal's colours, and the marks left where files were joined.
func Plain(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colours().ReplaceAllString(text, "")
	}
	return strings.Trim(text, "\ufeff\u200b\x1a")
}

// Key is the same for two printed lines that differ only in letter case and spacing.
func Key(line string) string {
	line = strings.Join(strings.Fields(Plain(line)), " ")
	if utf8.RuneCountInString(line) == len(line) {
		return strings.ToLower(line)
	}
	return norm.NFC.String(cases.Fold().String(line))
}
