package script

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"go.starlark.net/syntax"
)

// pattern puts off compiling, which would slow the start of every command.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// A string need not end, so that a search never starts again inside one.
var stringOrComment = pattern(`(?s)#[^\n]*|"""(?:\\.?|[^\\])*?(?:"""|$)|'''(?:\\.?|[^\\])*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`)

// codeOf is the text, byte for byte, with each string as a run of quotes and each comment as spaces.
func codeOf(text string) string {
	return stringOrComment().ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '#' {
			return strings.Repeat(" ", len(found))
		}
		return strings.Repeat(`"`, len(found))
	})
}

// Comments gives the words of each comment, by the number of its line.
func (s *Script) Comments() map[int32]string {
	comments := map[int32]string{}
	line, counted := 1, 0
	for _, found := range stringOrComment().FindAllStringIndex(s.Text, -1) {
		if comment := s.Text[found[0]:found[1]]; comment[0] == '#' {
			line += strings.Count(s.Text[counted:found[0]], "\n")
			counted = found[0]
			comments[int32(line)] = Harmless(strings.TrimSpace(strings.TrimLeft(comment, "#")))
		}
	}
	return comments
}

// Span gives the bytes of Text that hold an expression.
func (s *Script) Span(expr syntax.Expr) (from, to int) {
	start, end := expr.Span()
	from, to = s.offset(start), s.offset(end)
	// The library ends an index, a slice and an empty tuple before their last bracket.
	if len(unclosed(codeOf(s.Text[from:to]))) > 0 {
		to++
	}
	return from, to
}

func (s *Script) offset(at syntax.Position) (offset int) {
	for range at.Line - 1 {
		offset += strings.IndexByte(s.Text[offset:], '\n') + 1
	}
	for range at.Col - 1 {
		_, size := utf8.DecodeRuneInString(s.Text[offset:])
		offset += size
	}
	return offset
}

func (s *Script) position(offset int) syntax.Position {
	before := s.Text[:offset]
	line, column := strings.Count(before, "\n")+1, utf8.RuneCountInString(before[lineStart(before):])+1
	return syntax.MakePosition(&s.Path, int32(line), int32(column))
}

// lineStart is the offset of the text's last line.
func lineStart(text string) int { return strings.LastIndexByte(text, '\n') + 1 }

// unclosed gives the offsets of the brackets that are open at the end of the code.
func unclosed(code string) (open []int) {
	for i, letter := range code {
		switch letter {
		case '(', '[', '{':
			open = append(open, i)
		case ')', ']', '}':
			open = open[:max(0, len(open)-1)]
		}
	}
	return open
}
