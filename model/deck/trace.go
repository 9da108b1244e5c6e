package deck

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// Token is one card of a trace with its marks, such as "Moon (3) (2 C)".
type Token struct {
	Name string
	// Numbers[:Count] are the numbers in the marks. In full they are the
	// Intelligence if the card changes it, the wishes if it grants any, and the
	// wishes again if one was spent.
	Numbers [3]int
	Count   int
	// Plus says that a number has a plus sign, so the marks are changes and not values.
	Plus bool
	// Fates, Expired and Escaped are the marks F, C and E.
	Fates, Expired, Escaped bool
}

// ParseToken reads a card and its marks, in any letter case and spacing. With
// an error, Name is all that stands before the marks that could be read: that
// may yet be a card with brackets in its name.
func ParseToken(text string) (Token, error) {
	var token Token
	rest := strings.TrimSpace(text)
	for strings.HasSuffix(rest, ")") {
		opening := strings.LastIndexByte(rest, '(')
		if opening < 0 || !token.prepend(strings.TrimSpace(rest[opening+1:len(rest)-1])) {
			token.Name = rest
			return token, fmt.Errorf("unknown mark %.40q; the marks are like (12), (+2), (1 C), (F) and (E)", rest[max(opening, 0):])
		}
		rest = strings.TrimSpace(rest[:opening])
	}
	token.Name = rest
	switch {
	case rest == "":
		return token, fmt.Errorf("a card's name is missing in %.40q", text)
	case strings.ContainsAny(rest, "()"):
		return token, fmt.Errorf("a bracket is out of place in %.40q", text)
	}
	return token, nil
}

// prepend adds a mark that stands before those already read, if it is valid.
func (t *Token) prepend(mark string) bool {
	if mark == "" {
		return false
	}
	var letter *bool
	switch mark[len(mark)-1] {
	case 'F', 'f':
		letter = &t.Fates
	case 'E', 'e':
		letter = &t.Escaped
	case 'C', 'c':
		letter = &t.Expired
	}
	if letter != nil {
		if mark = strings.TrimSpace(mark[:len(mark)-1]); *letter || mark != "" && letter != &t.Expired {
			return false
		}
	}
	if mark != "" && !t.prependNumber(mark) {
		return false
	}
	if letter != nil {
		*letter = true
	}
	return true
}

func (t *Token) prependNumber(text string) bool {
	const largest = 1 << 60
	number, err := strconv.Atoi(text)
	if err != nil {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "−", "-"), " ", "")
		number, err = strconv.Atoi(text)
	}
	if err != nil || t.Count == len(t.Numbers) || number > largest || number < -largest {
		return false
	}
	copy(t.Numbers[1:], t.Numbers[:])
	t.Numbers[0] = number
	t.Count++
	t.Plus = t.Plus || text[0] == '+'
	return true
}

// splitTrace yields each card of a trace with its marks. A comma ends a card and
// "#" ends a line, unless they are part of one of the names.
func splitTrace(trace string, names []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(strings.TrimPrefix(trace, "\ufeff")) {
			line = strings.Join(strings.Fields(line), " ")
			for more := true; more; {
				var text string
				if text, line, more = cutCard(strings.TrimSpace(line), names); text != "" && !yield(text) {
					return
				}
			}
		}
	}
}

func cutCard(line string, names []string) (text, rest string, more bool) {
	end := 0
	for _, name := range names {
		if len(name) > end && len(name) <= len(line) && strings.EqualFold(line[:len(name)], name) {
			end = len(name)
		}
	}
	length := strings.IndexAny(line[end:], ",#")
	if length < 0 {
		return line, "", false
	}
	end += length
	return strings.TrimSpace(line[:end]), line[end+1:], line[end] == ','
}
