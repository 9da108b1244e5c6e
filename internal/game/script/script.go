// Package script reads a game file: Starlark with while, top-level control flow and reassignment.
package script

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/model/input"
)

// Limits on a game.
const (
	MaxBytes = 1 << 20
	// MaxItems limits a list, a tuple or a dict, and the bytes of a string.
	MaxItems = 100_000
	// MaxDepth limits the nesting of the text, and of a value.
	MaxDepth = 100
	// MaxSteps limits the work between one roll and the next.
	MaxSteps = 10_000_000
)

// Done is the outcome of a run that reaches the end of the file.
const Done = "done"

// Calls are the functions that a game has beside Starlark's own.
var Calls = []string{"chance", "choose", "draw", "end", "pick", "roll", "rolls", "sum"}

// Script is a game file that parses, and whose names are all defined. It never changes.
type Script struct {
	Path, Text string
}

// Parse checks a game file. An error has the line, a caret and, where there is one, a hint.
func Parse(path, text string) (*Script, error) {
	s := &Script{Path: path, Text: text}
	if _, err := s.Resolved(); err != nil {
		return nil, err
	}
	return s, nil
}

var options = &syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true}

// Tree returns a new syntax tree, which the caller may change.
func (s *Script) Tree() (*syntax.File, error) { return options.Parse(s.Path, s.Text, 0) }

// Resolved returns a new tree, with more statements after the file's own, and with each name bound.
func (s *Script) Resolved(more ...syntax.Stmt) (*syntax.File, error) {
	tree, err := s.Tree()
	if err != nil {
		return nil, err
	}
	tree.Stmts = append(tree.Stmts, more...)
	return tree, resolve.File(tree, func(name string) bool { return slices.Contains(Calls, name) }, starlark.Universe.Has)
}

// Errorf returns an *input.Error that shows the line, with a caret under the place.
func (s *Script) Errorf(at syntax.Position, format string, args ...any) error {
	position := input.Position{File: s.Path, Line: int(at.Line), Column: int(at.Col)}
	lines := strings.Split(s.Text, "\n")
	if at.Line < 1 || int(at.Line) > len(lines) {
		return position.Errorf(format, args...)
	}
	return position.Errorf(format+"\n  %s\n  %s^", append(args, lines[at.Line-1], strings.Repeat(" ", max(0, int(at.Col)-1)))...)
}

// IsRuleName reports whether a name is in capitals.
func IsRuleName(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}
