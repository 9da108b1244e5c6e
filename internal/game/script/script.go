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
	// MaxBranches limits a chain of elifs, which does not count as nesting.
	MaxBranches = 1000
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
	// Warnings are about what may be slips. Each starts with its place.
	Warnings []string
}

// Parse checks a game file. An error has the line, a caret and, where there is one, a hint.
func Parse(path, text string) (*Script, error) {
	if len(text) > MaxBytes {
		return nil, input.Position{File: path}.Errorf("the game is past the limit of %d bytes", MaxBytes)
	}
	s := &Script{Path: path, Text: lineEnds.Replace(text)}
	code := codeOf(s.Text)
	if err := s.checkLayout(code); err != nil {
		return nil, err
	}
	tree, err := s.Tree()
	if err != nil {
		return nil, s.explainSyntax(code, err)
	}
	if len(tree.Stmts) == 0 {
		return nil, input.Position{File: path}.Errorf(`the game is empty; a first line could be: die = roll("d6")`)
	}
	for _, check := range []func(*syntax.File) error{s.checkDepth, s.bind, s.checkNames, s.checkNodes, s.checkLocals, s.checkCalls} {
		if err := check(tree); err != nil {
			return nil, err
		}
	}
	s.noteSlips(tree)
	return s, nil
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	options  = &syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true}
)

// Tree returns a new syntax tree, which the caller may change.
func (s *Script) Tree() (*syntax.File, error) { return options.Parse(s.Path, s.Text, 0) }

// Resolved returns a new tree, with more statements after the file's own, and with each name bound.
func (s *Script) Resolved(more ...syntax.Stmt) (*syntax.File, error) {
	tree, err := s.Tree()
	if err != nil {
		return nil, err
	}
	tree.Stmts = append(tree.Stmts, more...)
	return tree, resolve.File(tree, isCall, isUniversal)
}

func isCall(name string) bool { return slices.Contains(Calls, name) }

func isUniversal(name string) bool {
	return starlark.Universe.Has(name) && !slices.Contains([]string{"bytes", "dir", "getattr", "hasattr", "set"}, name)
}

func isBuiltIn(name string) bool { return isCall(name) || isUniversal(name) }

// IsRuleName reports whether a name is in capitals.
func IsRuleName(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}
