package dice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"fates/internal/prose"
	"fates/model/internal/weights"
)

// scanner reads a roll letter by letter, since modifiers run together with no spaces.
type scanner struct {
	text   []rune // as typed
	folded []rune // the same in the plain spelling of each sign
	at     int
	notes  []string
}

func newScanner(text string) (*scanner, error) {
	if utf8.RuneCountInString(text) > maxLength {
		return nil, fmt.Errorf("a roll may have at most %d characters", maxLength)
	}
	s := &scanner{text: []rune(strings.TrimSpace(strings.Map(printable, text)))}
	for _, letter := range s.text {
		s.folded = append(s.folded, fold(letter))
	}
	return s, nil
}

// printable keeps a roll on one line, and control codes out of terminals.
func printable(letter rune) rune {
	switch {
	case unicode.IsSpace(letter):
		return ' '
	case unicode.Is(unicode.Cf, letter): // unseen marks that come with pasted text
		return -1
	case !unicode.IsPrint(letter):
		return unicode.ReplacementChar
	}
	return letter
}

func fold(letter rune) rune {
	if narrow := width.LookupRune(letter); narrow.Kind() == width.EastAsianFullwidth {
		letter = narrow.Narrow()
	}
	switch letter = unicode.ToLower(letter); letter {
	case 'к', 'д', 'w':
		return 'd'
	case '−', '–', '‐', '‑':
		return '-'
	case '×', '·':
		return '*'
	case '÷':
		return '/'
	}
	return letter
}

// next skips spaces and gives the letter that follows, or 0 at the end.
func (s *scanner) next() rune {
	for s.adjacent() == ' ' {
		s.at++
	}
	return s.adjacent()
}

func (s *scanner) adjacent() rune {
	if s.at == len(s.folded) {
		return 0
	}
	return s.folded[s.at]
}

// accept reads the word if it comes next, after any spaces.
func (s *scanner) accept(word string) bool {
	start := s.at
	if s.next(); s.acceptAdjacent(word) {
		return true
	}
	s.at = start
	return false
}

func (s *scanner) acceptAdjacent(word string) bool {
	start := s.at
	for _, letter := range word {
		if s.adjacent() != letter {
			s.at = start
			return false
		}
		s.at++
	}
	return true
}

// here is the place of the next letter that is not a space.
func (s *scanner) here() int {
	s.next()
	return s.at
}

// since is the text from a place up to here.
func (s *scanner) since(start int) string { return strings.TrimSpace(string(s.text[start:s.at])) }

func isDigit(letter rune) bool { return '0' <= letter && letter <= '9' }

func (s *scanner) number(what string) (int64, error) {
	start := s.here()
	for isDigit(s.adjacent()) {
		s.at++
	}
	if s.at == start {
		return 0, s.expected(what)
	}
	value, err := strconv.ParseInt(string(s.folded[start:s.at]), 10, 64)
	if err != nil || value > maxNumber {
		return 0, s.errorAt(start, "a number in a roll may be at most 10^12")
	}
	return value, nil
}

func (s *scanner) signedNumber(what string) (int64, error) {
	if s.accept("-") {
		value, err := s.number(what)
		return -value, err
	}
	s.accept("+")
	return s.number(what)
}

// relation reads a comparison sign, or gives 0.
func (s *scanner) relation() weights.Relation {
	const less, equal, greater = weights.Less, weights.Equal, weights.Greater
	for _, sign := range []struct {
		text     string
		relation weights.Relation
	}{
		{"<=", less | equal}, {"≤", less | equal}, {">=", greater | equal}, {"≥", greater | equal},
		{"!=", less | greater}, {"≠", less | greater}, {"<>", less | greater},
		{"==", equal}, {"=", equal}, {"<", less}, {">", greater},
	} {
		if s.accept(sign.text) {
			return sign.relation
		}
	}
	return 0
}

func (s *scanner) expected(what string) error {
	if s.next() == 0 {
		return s.errorAt(s.at, "the roll ends where %s should follow", what)
	}
	return s.errorAt(s.at, "expected %s, not %q", what, string(s.text[s.at]))
}

// errorAt gives the cause, then the roll, or the part around the place, with a caret under it.
func (s *scanner) errorAt(at int, format string, args ...any) error {
	const context = 60
	before, after := string(s.text[max(0, at-context):at]), string(s.text[at:min(len(s.text), at+context)])
	if at > context {
		before = "..." + before
	}
	if at+context < len(s.text) {
		after += "..."
	}
	return fmt.Errorf("%s\n  %s%s\n  %s^", fmt.Sprintf(format, args...), before, after, strings.Repeat(" ", prose.Columns(before)))
}

func (s *scanner) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}
