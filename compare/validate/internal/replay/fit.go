package replay

import (
	"slices"

	"fates/compare/validate/internal/trace"
	"fates/model/deck"
)

// fit returns the branches that would print the token. If there are none, it
// returns the fault, and the branches that fit up to there.
func (m *Machine) fit(token *trace.Token, all []branch) ([]branch, Fault) {
	if m.style.Marks == Ignored {
		return all, NoFault
	}
	m.fitting = m.fitting[:0]
	best := WrongIntelligence
	for i := range all {
		fault := m.misfit(token, &all[i])
		if best != NoFault && (fault == NoFault || fault > best) {
			best, m.fitting = fault, m.fitting[:0]
		}
		if fault == best {
			m.fitting = append(m.fitting, all[i])
		}
	}
	return m.fitting, best
}

// misfit compares the marks from left to right with what a branch would print.
func (m *Machine) misfit(token *trace.Token, b *branch) Fault {
	card, numbers := &m.rules.Cards[token.Card], token.Numbers[:token.Count]
	shows := func(allowed marks) bool {
		if len(numbers) == 0 || !slices.Contains(allowed[:], numbers[0]) {
			return false
		}
		numbers = numbers[1:]
		return true
	}
	switch {
	case b.IntelligenceFace >= 0 && !shows(m.intelligenceMarks(card, b)):
		return WrongIntelligence
	case b.WishFace >= 0 && !shows(m.gainMarks(card, b)):
		return WrongWishes
	case token.Fates && b.Rescue != deck.ByFates:
		return FalseFates
	case spendsWish(b) && len(numbers) == 0:
		return UnusedWish
	case !spendsWish(b) && len(numbers) > 0:
		return strayNumber(card, b)
	case spendsWish(b) && (!shows(m.spendMarks(b)) || len(numbers) > 0):
		return WrongWishesLeft
	case !m.style.HiddenExpiry && token.Expired != (b.Luck == deck.WishesExpire):
		return WrongExpiry
	case token.Escaped != (b.Luck == deck.Escapes):
		return WrongEscape
	}
	return NoFault
}

func spendsWish(b *branch) bool { return b.Rescue == deck.ByWish || b.Rescue == deck.ByFreeWish }

func strayNumber(card *deck.Card, b *branch) Fault {
	switch {
	case card.Ends || b.Ending == deck.Witless || (card.Threat == deck.NoThreat && b.from.Countdown == 0):
		return StrayNumber
	case b.from.Expired:
		return ExpiredWish
	}
	return FalseWish
}

// marks are the usual way to print a number, and another that is allowed.
type marks [2]int

// intelligenceMarks allows a change as rolled or as it took effect, and a last score below 1.
func (m *Machine) intelligenceMarks(card *deck.Card, b *branch) marks {
	rolled := card.Intelligence.Faces[b.IntelligenceFace].Value
	switch unclamped := b.from.Intelligence + rolled; {
	case m.style.Marks == Changes:
		return marks{rolled, b.Intelligence - b.from.Intelligence}
	case unclamped < 1 && b.Ending != "":
		return marks{b.Intelligence, unclamped}
	}
	return marks{b.Intelligence, b.Intelligence}
}

func (m *Machine) gainMarks(card *deck.Card, b *branch) marks {
	if m.style.Marks == Changes {
		return marks{card.Wishes.Faces[b.WishFace].Value, b.WishesHeld - b.from.Wishes}
	}
	return marks{b.WishesHeld, b.WishesHeld}
}

func (m *Machine) spendMarks(b *branch) marks {
	if m.style.Marks == Changes {
		return marks{-1, -1}
	}
	return marks{b.Wishes, b.Wishes}
}
