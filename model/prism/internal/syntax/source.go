package syntax

import (
	"strings"
	"unicode/utf8"

	"fates/model/input"
)

type source struct {
	origin input.Position
	text   string
}

// Pos is a place in a source. Its line and column are counted only for an error.
type Pos struct {
	source *source
	offset int32
}

// Position gives the file, line and column.
func (p Pos) Position() input.Position {
	if p.source == nil {
		return input.Position{}
	}
	before := p.source.text[:p.offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	at := p.source.origin
	at.Line, at.Column = strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1
	return at
}

// linesFrom counts the line ends from an earlier place to this one. The zero Pos is the start.
func (p Pos) linesFrom(earlier Pos) int {
	return strings.Count(p.source.text[earlier.offset:p.offset], "\n")
}

// Errorf returns an error at this place.
func (p Pos) Errorf(format string, args ...any) error {
	return p.Position().Errorf(format, args...)
}

// Failf abandons the work in hand with an error at this place, for Catch to
// return. Recursive descent and compiled expressions stay free of error checks.
func (p Pos) Failf(format string, args ...any) {
	panic(failure(func() error { return p.Errorf(format, args...) }))
}

// Fail abandons the work in hand, for Catch to return err.
func Fail(err error) { panic(failure(func() error { return err })) }

// failure makes its error on demand, since Attempt has no use for one.
type failure func() error

// Catch stores the error of a Fail, and must be deferred. Other panics pass through.
func Catch(err *error) {
	if caught := recover(); caught != nil {
		*err = asFailure(caught)()
	}
}

// Attempt reports whether work ran without a Fail.
func Attempt(work func()) (finished bool) {
	defer func() {
		if caught := recover(); caught != nil {
			asFailure(caught)
		}
	}()
	work()
	return true
}

func asFailure(caught any) failure {
	failed, ours := caught.(failure)
	if !ours {
		panic(caught)
	}
	return failed
}
