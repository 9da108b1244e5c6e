// Package cardname holds what the writer and the readers of traces must agree
// on: how a card is spelt when its name holds a trace's own punctuation.
package cardname

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Plain stands in for an odd name while the marks after it are read.
const Plain = "card"

// Spellings are the names of one deck as a trace has them.
type Spellings struct {
	// Written is each card's name, in double quotes if it could be misread.
	Written []string
	// odd are the spellings that cutting at punctuation would break.
	odd []spelling
}

type spelling struct {
	text []byte
	card int
}

// New spells the names of a deck.
func New(names []string) *Spellings {
	s := &Spellings{Written: slices.Clone(names)}
	for card, name := range names {
		// People and other programs leave the quotes out.
		if name = evenSpaces(name); isOdd(name) && !strings.HasPrefix(name, `"`) {
			s.odd = append(s.odd, spelling{[]byte(name), card})
		}
	}
	bare := s.odd
	for card, name := range names {
		name = evenSpaces(name)
		// Sun needs quotes too if there is a "Sun, Black", since Black may be the next card.
		if isOdd(name) || slices.ContainsFunc(bare, func(other spelling) bool { return startsWith(other.text, []byte(name)) }) {
			s.Written[card] = strconv.Quote(name)
			s.odd = append(s.odd, spelling{[]byte(s.Written[card]), card})
		}
	}
	return s
}

func evenSpaces(name string) string { return strings.Join(strings.Fields(name), " ") }

func isOdd(name string) bool {
	return strings.ContainsAny(name, `,;#()"`) || strings.ContainsFunc(name, func(letter rune) bool { return !unicode.IsPrint(letter) })
}

// Leading finds the longest quoted or punctuated name that text starts with,
// after any spaces, and says where it ends. For none, the end is 0.
func (s *Spellings) Leading(text []byte) (card, end int) {
	if len(s.odd) == 0 {
		return 0, 0
	}
	trimmed := bytes.TrimLeft(text, " ")
	for _, name := range s.odd {
		reach := len(text) - len(trimmed) + len(name.text)
		if reach >= end && startsWith(trimmed, name.text) && (reach > end || bytes.HasPrefix(trimmed, name.text)) {
			card, end = name.card, reach
		}
	}
	return card, end
}

// startsWith reports whether text has the name, in any case, and then only what may follow a name.
func startsWith(text, name []byte) bool {
	if len(text) < len(name) || !bytes.EqualFold(text[:len(name)], name) {
		return false
	}
	rest := bytes.TrimLeft(text[len(name):], " ")
	return len(rest) == 0 || strings.IndexByte(",;#(\t", rest[0]) >= 0
}
