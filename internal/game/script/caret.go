package script

import (
	"fmt"
	"strings"
	"unicode"

	"go.starlark.net/syntax"

	"fates/internal/option"
	"fates/internal/prose"
	"fates/model/input"
)

// Errorf returns an *input.Error that shows the line, with a caret under the place.
func (s *Script) Errorf(at syntax.Position, format string, args ...any) error {
	lines := strings.Split(s.Text, "\n")
	if at.Line < 1 || int(at.Line) > len(lines) {
		return s.place(at).Errorf(format, args...)
	}
	return s.place(at).Errorf("%w\n%s", option.Errorf(format, args...), pointAt(lines[at.Line-1], int(at.Col)-1))
}

func (s *Script) errorAt(offset int, format string, args ...any) error {
	return s.Errorf(s.position(offset), format, args...)
}

// warnf stops at a screenful.
func (s *Script) warnf(at syntax.Position, format string, args ...any) {
	const most = 20
	if len(s.Warnings) < most {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s: %s", s.place(at), fmt.Sprintf(format, args...)))
	}
}

func (s *Script) place(at syntax.Position) input.Position {
	return input.Position{File: s.Path, Line: int(at.Line), Column: int(at.Col)}
}

// pointAt gives the line, or the part of it around a letter, and a caret under that letter.
func pointAt(line string, letter int) string {
	const context = 70
	letters := []rune(line)
	letter = min(max(letter, 0), len(letters))
	before := Harmless(string(letters[max(0, letter-context):letter]))
	after := Harmless(string(letters[letter:min(len(letters), letter+context)]))
	if letter > context {
		before = "..." + before
	}
	if letter+context < len(letters) {
		after += "..."
	}
	return "  " + before + after + "\n  " + strings.Repeat(" ", prose.Columns(before)) + "^"
}

// Harmless replaces what a terminal would obey or hide.
func Harmless(text string) string {
	return strings.Map(func(letter rune) rune {
		if unicode.IsGraphic(letter) {
			return letter
		}
		return unicode.ReplacementChar
	}, strings.ReplaceAll(text, "\t", "    "))
}
