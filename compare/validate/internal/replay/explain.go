package replay

import (
	"fmt"
	"slices"
	"strings"

	"fates/compare/validate/internal/trace"
	"fates/internal/marks"
	"fates/internal/prose"
	"fates/model/deck"
)

// Explain returns the place in the run of the card at fault, and the reason in the game's words.
func (m *Machine) Explain(tokens []int32, verdict Verdict) (at int, reason string) {
	at = min(verdict.Legal, len(tokens)-1)
	token := &m.lexicon.Tokens[tokens[at]]
	if verdict.Fault == NotInDeck {
		if m.rules.Cards[token.Card].InDeck() {
			return at, token.Name + " is drawn, but it had left the deck"
		}
		return at, token.Name + " is drawn, but it is not in this deck"
	}
	judged := &m.lexicon.Tokens[verdict.last.token]
	branches, _ := m.fit(judged, m.branches(verdict.last.moveKey))
	switch {
	case verdict.Fault >= GoesOnAfterCard:
		return at, fmt.Sprintf("%s is drawn after the run has ended: %s", token.Name, m.whyEnded(judged, verdict.last, &branches[0]))
	case verdict.Fault >= StopsEarly:
		return at, fmt.Sprintf("the run ends at %s, but %s", token.Name, m.whyNotEnded(token, &branches[0]))
	case verdict.Fault == UnusedWish && at == len(tokens)-1:
		return at, fmt.Sprintf("the run ends at %s, but %s", token.Name, wishesLeft(&branches[0]))
	}
	return at, m.whyMisfit(token, verdict.Fault, branches)
}

func (m *Machine) whyEnded(last *trace.Token, made *move, b *branch) string {
	switch fault := goesOn(made.ending); {
	case fault == GoesOnWhenSlain:
		return "the countdown ran out at " + last.Name
	case fault == GoesOnWhenWitless:
		return fmt.Sprintf("%s left Intelligence at or below the floor of %d", last.Name, m.rules.IntelligenceFloor)
	case fault == GoesOnAfterLastDraw && b.Draws != 0:
		return last.Name + " was the last card in the deck"
	case fault == GoesOnAfterLastDraw:
		return last.Name + " was the last draw"
	case m.rules.Cards[last.Card].Ends:
		return last.Name + " ends it"
	}
	return last.Name + " kills, and there was no rescue"
}

func (m *Machine) whyNotEnded(last *trace.Token, b *branch) string {
	switch {
	case b.Rescue == deck.ByFates:
		return "the Fates were held, and they rescue"
	case b.Rescue != deck.NoRescue:
		return "a wish rescues"
	case b.Luck == deck.Escapes:
		return "it is escaped"
	case b.Countdown > 0:
		return "the countdown had " + prose.Counted(b.Countdown, "card", "cards") + " to go"
	case b.Intelligence < b.from.Intelligence && m.rules.IntelligenceFloor != deck.None:
		return fmt.Sprintf("Intelligence %d is above the floor of %d", b.Intelligence, m.rules.IntelligenceFloor)
	case b.Draws != deck.None:
		return prose.Counted(b.Draws, "draw was", "draws were") + " left"
	}
	return last.Name + " does not end a run, and draws are unlimited"
}

func wishesLeft(b *branch) string {
	if b.Rescue == deck.ByFreeWish {
		return "a wish gained in a countdown always rescues"
	}
	return prose.Counted(b.WishesHeld, "wish was", "wishes were") + " left and had not expired"
}

func (m *Machine) whyMisfit(token *trace.Token, fault Fault, nearest []branch) string {
	card, b := &m.rules.Cards[token.Card], &nearest[0]
	allowed := func(of func(marks.Due) marks.Number) string {
		var numbers []int
		for i := range nearest {
			number := of(m.due(token, &nearest[i]))
			numbers = append(numbers, either(m.style.Marks == Changes, number.Rolled, number.Effect))
		}
		return m.alternatives(numbers)
	}
	switch fault {
	case WrongIntelligence:
		return fmt.Sprintf("%v must show %s, since Intelligence was %d", token,
			allowed(func(due marks.Due) marks.Number { return due.Intelligence }), b.from.Intelligence)
	case WrongWishes:
		return fmt.Sprintf("%v must show %s, since %s held", token,
			allowed(func(due marks.Due) marks.Number { return due.Wishes }), prose.Counted(b.from.Wishes, "wish was", "wishes were"))
	case WrongWishesLeft:
		return fmt.Sprintf("%v must end in %s, since one of %s is spent", token,
			allowed(func(due marks.Due) marks.Number { return due.Spent }), prose.Counted(b.WishesHeld, "wish", "wishes"))
	case UnusedWish:
		return fmt.Sprintf("%v shows no rescue, but %s", token, wishesLeft(b))
	case StrayNumber:
		return fmt.Sprintf("%v shows a number, but nothing changes it here and there is no threat", token)
	case ExpiredWish:
		return fmt.Sprintf("%v spends a wish, but wishes had expired", token)
	case FalseWish:
		return fmt.Sprintf("%v spends a wish, but %s", token, either(b.WishesHeld == 0, "none was held", "the Fates rescue first"))
	case FalseFates:
		return fmt.Sprintf("%v uses the Fates, but %s", token, whyNoFates(card, b))
	case WrongExpiry:
		return fmt.Sprintf("%v %s", token, whyWrongExpiry(token, b))
	}
	return fmt.Sprintf("%v %s", token, whyWrongEscape(token, card, b))
}

func either[T int | string](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func whyNoFates(card *deck.Card, b *branch) string {
	switch {
	case spendsWish(b):
		return either(b.Fates > 0, "a wish rescues first", "no use of them was held")
	case card.Ends || b.Ending == deck.Witless:
		return "nothing rescues from this ending"
	case card.Threat == deck.NoThreat && b.from.Countdown == 0:
		return "there was no threat"
	}
	return "no use of them was held"
}

func whyWrongExpiry(token *trace.Token, b *branch) string {
	switch {
	case !token.Expired:
		return "shows no expiry, but every wish is the last"
	case b.Rescue == deck.ByFreeWish:
		return "shows expiry, but a wish gained in a countdown makes no roll for it"
	}
	return "shows expiry, but " + either(spendsWish(b), "wishes never expire", "no wish is spent")
}

func whyWrongEscape(token *trace.Token, card *deck.Card, b *branch) string {
	switch {
	case !token.Escaped:
		return "is always escaped, but shows no (E)"
	case b.Rescue != deck.NoRescue:
		return "shows an escape, but a rescue comes first"
	}
	return "shows an escape, but " + either(card.Threat == deck.Instant, "it cannot be escaped", "it is no instant threat")
}

// alternatives gives "12", "5 to 8" or "2 or 4".
func (m *Machine) alternatives(numbers []int) string {
	const mostListed = 6
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = fmt.Sprintf(either(m.style.Marks == Changes, "%+d", "%d"), number)
	}
	switch last := len(numbers) - 1; {
	case last > 1 && numbers[last]-numbers[0] == last:
		return words[0] + " to " + words[last]
	case last >= mostListed:
		return "one of its totals from " + words[0] + " to " + words[last]
	}
	return strings.Join(words, " or ")
}
