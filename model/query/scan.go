package query

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fates/internal/option"
)

// symbols gives each spelling its usual one. It lists each before any that it starts with.
var symbols = [...][2]string{
	{"<=", "<="}, {">=", ">="}, {"=<", "<="}, {"=>", ">="}, {"==", "="}, {"!=", "!="}, {"<>", "!="},
	{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"=", "="}, {"<", "<"}, {">", ">"},
	{"&&", "and"}, {"||", "or"}, {"!", "not"}, {"(", "("}, {")", ")"}, {",", ","},
	{"+", "+"}, {"-", "-"}, {"−", "-"}, {"**", "**"}, {"^", "**"}, {"*", "*"}, {"×", "*"}, {"//", "//"}, {"/", "/"},
}

var (
	keywords  = []string{"and", "or", "not", "given"}
	relations = []string{"<", "<=", "=", "!=", ">=", ">"}
	quotes    = [...][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}
)

// scanner is a place in a question. It makes no tokens ahead, since only the parser knows where a name may stand.
type scanner struct {
	text string
	at   int // byte offset
}

// errorAt points a caret at the byte offset.
func (s *scanner) errorAt(offset int, format string, args ...any) error {
	shown := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s.text)
	return fmt.Errorf("%w\n  %s\n  %s^", option.Errorf(format, args...), shown,
		strings.Repeat(" ", utf8.RuneCountInString(s.text[:offset])))
}

// rest skips spaces, and returns what follows.
func (s *scanner) rest() string {
	rest := strings.TrimLeftFunc(s.text[s.at:], unicode.IsSpace)
	s.at = len(s.text) - len(rest)
	return rest
}

// symbol gives the operator, bracket or keyword that comes next, if one does, in its usual spelling.
func (s *scanner) symbol() (usual string, length int) {
	rest := s.rest()
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol[0]) {
			return symbol[1], len(symbol[0])
		}
	}
	if word := leadingWord(rest); slices.Contains(keywords, strings.ToLower(word)) {
		return strings.ToLower(word), len(word)
	}
	return "", 0
}

func (s *scanner) is(symbols ...string) bool {
	symbol, _ := s.symbol()
	return slices.Contains(symbols, symbol)
}

// take passes the next symbol if it is one of these, and else returns "".
func (s *scanner) take(symbols ...string) string {
	symbol, length := s.symbol()
	if !slices.Contains(symbols, symbol) {
		return ""
	}
	s.at += length
	return symbol
}

// quoted reads what stands in quotes, if they come next.
func (s *scanner) quoted() (inside string, found bool, err error) {
	rest := s.rest()
	for _, quote := range quotes {
		if inner, ok := strings.CutPrefix(rest, quote[0]); ok {
			inside, after, closed := strings.Cut(inner, quote[1])
			if !closed {
				return "", true, s.errorAt(s.at, "this quotation mark is never closed")
			}
			s.at = len(s.text) - len(after)
			return inside, true, nil
		}
	}
	return "", false, nil
}

// argument reads a name from the next "(" to its partner.
func (s *scanner) argument() (name string, at int, err error) {
	s.rest()
	unclosed := s.errorAt(s.at, "this bracket is never closed")
	s.take("(")
	rest, at := s.rest(), s.at
	if name, found, err := s.quoted(); found {
		if err == nil && s.take(")") == "" {
			err = unclosed
		}
		return name, at, err
	}
	depth := 1
	for i, r := range rest {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			s.at += i + 1
			return strings.TrimSpace(rest[:i]), at, nil
		}
	}
	return "", at, unclosed
}

func isInWord(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func leadingWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isInWord))]
}

func endsWord(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()<>=!≤≥≠&|", r) }

// phrase is the words that text starts with, up to a bracket, a relation or a keyword.
func phrase(text string) string {
	end := 0
	for {
		rest := strings.TrimLeftFunc(text[end:], unicode.IsSpace)
		length := strings.IndexFunc(rest+" ", endsWord)
		if length == 0 || slices.Contains(keywords, strings.ToLower(rest[:length])) {
			return text[:end]
		}
		end = len(text) - len(rest) + length
	}
}

// hasSeveralArguments reports whether the brackets that text starts with hold a comma of their own.
func hasSeveralArguments(text string) bool {
	s, depth := scanner{text: text}, 0
	for s.rest() != "" {
		if _, found, err := s.quoted(); found && err == nil {
			continue
		}
		switch s.at++; text[s.at-1] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case ',':
			if depth == 1 {
				return true
			}
		}
		if depth <= 0 {
			break
		}
	}
	return false
}
