package deck

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"fates/model/deck/cardname"
	"fates/model/input"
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
func splitTrace(trace string, names *cardname.Spellings) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(strings.TrimPrefix(trace, "\ufeff")) {
			rest := []byte(strings.Join(strings.Fields(line), " ") + "#")
			for more := true; more; {
				_, end := names.Leading(rest[:len(rest)-1])
				end += bytes.IndexAny(rest[end:], ",#")
				if text := bytes.TrimSpace(rest[:end]); len(text) > 0 && !yield(string(text)) {
					return
				}
				rest, more = rest[end+1:], rest[end] == ','
			}
		}
	}
}

// readCard reads one card of a trace, and gives its place among the Cards.
func (r *Rules) readCard(text string, names *cardname.Spellings) (Token, int, error) {
	if card, end := names.Leading([]byte(text)); end > 0 {
		if token, err := ParseToken(cardname.Plain + text[end:]); err == nil && token.Name == cardname.Plain {
			token.Name = r.Cards[card].Name
			return token, card, nil
		}
	}
	token, err := ParseToken(text)
	if card := r.Find(token.Name); card >= 0 {
		return token, card, nil
	}
	return token, -1, cmp.Or(
		cardname.CheckCommas(text, func(word string) bool { return r.Find(word) >= 0 }),
		err,
		fmt.Errorf("unknown card %.60q%s", token.Name, input.Hint(token.Name, r.Names())))
}
