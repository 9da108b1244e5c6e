package deck

import (
	"fmt"
	"slices"
	"strings"

	"fates/model/internal/rulefile"
)

// marks is what a trace shows of a Result.
type marks struct {
	name    string
	changes bool
	// numbers has two ways to write each: as the rules leave it, and as it was
	// rolled, before any cap or floor.
	numbers [][2]int
	rescue  Rescue
	luck    Luck
	// certain says that the luck could not have gone the other way.
	certain bool
}

func (r *Referee) marks(drawn int, from Position, result *Result, changes bool) marks {
	card := &r.rules.Cards[drawn]
	m := marks{
		name: card.Name, changes: changes, rescue: result.Rescue, luck: result.Luck,
		certain: r.cards[drawn].odds[result.Luck].IsInt(),
	}
	add := func(before, after, rolled int) {
		if changes {
			m.numbers = append(m.numbers, [2]int{after - before, rolled})
		} else {
			m.numbers = append(m.numbers, [2]int{after, min(after, before+rolled)})
		}
	}
	if result.IntelligenceFace >= 0 {
		add(from.Intelligence, result.Intelligence, card.Intelligence.Faces[result.IntelligenceFace].Value)
	}
	if result.WishFace >= 0 {
		add(from.Wishes, result.WishesHeld, card.Wishes.Faces[result.WishFace].Value)
	}
	if result.Rescue == ByWish || result.Rescue == ByFreeWish {
		add(result.WishesHeld, result.Wishes, -1)
	}
	return m
}

// allow reports whether a token may stand for these marks. It may leave out any
// from the end; but a spent wish with no C has not expired, and a threat with no
// E has not been escaped, unless the run is known to go on.
func (m marks) allow(token Token, goesOn bool) bool {
	if token.Count > len(m.numbers) {
		return false
	}
	for i, number := range token.Numbers[:token.Count] {
		if !slices.Contains(m.numbers[i][:], number) {
			return false
		}
	}
	switch {
	case token.Fates && m.rescue != ByFates, token.Expired && m.luck != WishesExpire, token.Escaped && m.luck != Escapes:
		return false
	case m.luck == WishesExpire:
		return token.Expired || token.Count < len(m.numbers) || m.certain
	case m.luck == Escapes:
		return token.Escaped || goesOn || m.certain
	}
	return true
}

func (m marks) String() string {
	text := m.name
	for i, number := range m.numbers {
		format := " (%d"
		if m.changes {
			format = " (%+d"
		}
		if text += fmt.Sprintf(format, number[0]); i == len(m.numbers)-1 && m.luck == WishesExpire {
			text += " C"
		}
		text += ")"
	}
	switch {
	case m.rescue == ByFates:
		text += " (F)"
	case m.luck == Escapes:
		text += " (E)"
	}
	return text
}

// listSome joins the first few distinct choices with "or".
func listSome(choices []string) string {
	const most = 6
	var distinct []string
	for _, choice := range choices {
		if slices.Contains(distinct, choice) {
			continue
		}
		if len(distinct) == most {
			return strings.Join(distinct, ", ") + " and so on"
		}
		distinct = append(distinct, choice)
	}
	return rulefile.AnyOf(distinct)
}
