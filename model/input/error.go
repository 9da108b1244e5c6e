// Package input holds what every reader of users' text shares: decoding,
// numbers as people type them, spelling hints and errors with a position.
package input

import (
	"fmt"
	"strconv"
)

// Position is a place in a user's input. Zero fields are unknown.
type Position struct {
	File         string
	Line, Column int
}

// String gives "file:line:column", as far as it is known.
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	text := "line " + strconv.Itoa(p.Line)
	if p.File != "" {
		text = p.File + ":" + strconv.Itoa(p.Line)
	}
	if p.Column > 0 {
		text += ":" + strconv.Itoa(p.Column)
	}
	return text
}

// Errorf returns an *Error at this position.
func (p Position) Errorf(format string, args ...any) error {
	return &Error{Position: p, Cause: fmt.Sprintf(format, args...)}
}

// Error is a fault in a user's input.
type Error struct {
	Position Position
	Cause    string
}

func (e *Error) Error() string {
	if where := e.Position.String(); where != "" {
		return where + ": " + e.Cause
	}
	return e.Cause
}
