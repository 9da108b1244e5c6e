package decks

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fates/internal/kind"
	"fates/internal/prose"
	"fates/model/deck"
)

// Faces gives the chances of the cards that are left, where a run is under way.
func (s *source) Faces() []kind.Face {
	left, total, voice := s.game.Rules().Cards, new(big.Rat), newVoice(s.whole)
	faces := make([]kind.Face, len(left))
	for i := range faces {
		card := &s.whole.Cards[i]
		share := new(big.Rat).Mul(big.NewRat(int64(left[i].Copies), 1), left[i].Weight)
		faces[i] = kind.Face{Name: card.Name, Words: voice.card(card), Key: copiesKey(card), Copies: strconv.Itoa(card.Copies), Chance: share}
		total.Add(total, share)
	}
	for _, face := range faces {
		face.Chance.Quo(face.Chance, total) // a deck is never empty
	}
	return faces
}

func copiesKey(card *deck.Card) string { return "cards." + card.Name + ".copies" }

// A voice tells a deck to its players, and speaks only of what can come up in it.
type voice struct {
	*deck.Rules
	hasWishes, hasFates, hasThreats bool
}

func newVoice(rules *deck.Rules) voice {
	v := voice{Rules: rules}
	v.hasWishes = rules.Wishes > 0 || rules.WishCap != 0 && v.has(func(card *deck.Card) bool { return card.Wishes != nil })
	v.hasFates = rules.Fates > 0 || rules.FatesCap != 0 && v.has(func(card *deck.Card) bool { return card.Fates > 0 })
	v.hasThreats = v.has(func(card *deck.Card) bool { return card.Threat != deck.NoThreat })
	return v
}

// has looks among the cards that can be drawn and that take effect.
func (v voice) has(test func(*deck.Card) bool) bool {
	return slices.ContainsFunc(v.Cards, func(card deck.Card) bool { return card.InDeck() && !card.Ends && test(&card) })
}

func (v voice) card(card *deck.Card) string {
	story, deeds := cmp.Or(card.Story(), card.Description()), v.deeds(card)
	if card.Ends {
		story, deeds = cmp.Or(card.Story(), card.Meaning), []string{"draw no more"}
	}
	if deed, isYours := strings.CutPrefix(card.Story(), "you "); isYours {
		story, deeds = "", slices.Insert(deeds, 0, deed)
	}
	phrases := []string{story}
	if last := len(deeds) - 1; last >= 0 {
		if last > 0 {
			deeds[last] = "and " + deeds[last]
		}
		phrases = append(phrases, "you "+strings.Join(deeds, ", "))
	}
	if !card.Ends {
		phrases = append(phrases, v.threat(card))
		if card.Discard && v.Replacement {
			phrases = append(phrases, "the card leaves the deck")
		}
	}
	return cmp.Or(sentences(phrases...), "Nothing happens that changes the odds.")
}

// sentences leaves out the phrases that are empty.
func sentences(phrases ...string) string {
	var all []string
	for _, phrase := range phrases {
		if phrase != "" {
			all = append(all, prose.Sentence(phrase))
		}
	}
	return strings.Join(all, " ")
}

// deeds each follow "you".
func (v voice) deeds(card *deck.Card) (deeds []string) {
	if card.Intelligence != nil {
		deeds = append(deeds, intelligenceChange(card.Intelligence))
	}
	if wishes := card.Wishes.String(); wishes == "1" {
		deeds = append(deeds, "gain one wish")
	} else if card.Wishes != nil {
		deeds = append(deeds, "gain "+wishes+" wishes")
	}
	if card.Fates > 0 && v.hasThreats {
		deeds = append(deeds, "can call on the Fates "+times(card.Fates)+" to cancel a threat")
	} else if card.Fates > 0 {
		deeds = append(deeds, "can call on the Fates "+times(card.Fates)+" to undo an event")
	}
	if card.Extra > 0 {
		deeds = append(deeds, "draw "+spelt(card.Extra)+" more")
	}
	return deeds
}

func intelligenceChange(roll *deck.Roll) string {
	least, most := roll.Faces[0].Value, roll.Faces[len(roll.Faces)-1].Value
	switch {
	case least >= 0:
		return "gain " + roll.String() + " Intelligence"
	case most > 0:
		return "add " + roll.String() + " to your Intelligence"
	}
	// The sign comes off only if it stands before the whole roll, as it does not in -1d4-1.
	if negated := regexp.MustCompile(`^- ?(?:(\w+)|\(([^()]+)\))$`).FindStringSubmatch(roll.String()); negated != nil {
		return "lose " + negated[1] + negated[2] + " Intelligence"
	}
	return fmt.Sprintf("lose %d to %d Intelligence (%s)", -most, -least, roll)
}

func (v voice) threat(card *deck.Card) string {
	fate, ways := "you die", []string{v.rescue()}
	switch {
	case card.Threat == deck.NoThreat:
		return ""
	case card.Threat == deck.Delayed:
		fate += " " + prose.Counted(v.Countdown, "card", "cards") + " later"
		if v.Draws != deck.None {
			fate += " if you are still drawing"
		}
	case card.Escape.IsInt() && card.Escape.Sign() > 0:
		return "it is a threat, but you always escape"
	case card.Escape.Sign() > 0:
		ways = append(ways, "you escape ("+chanceWords(card.Escape)+")")
	}
	if card.Threat == deck.Instant && card.Story() == "" && card.Meaning != "" {
		fate = strings.TrimRight(card.Meaning, ".!")
	}
	if ways = slices.DeleteFunc(ways, func(way string) bool { return way == "" }); len(ways) > 0 {
		fate += ", unless " + strings.Join(ways, ", or ")
	}
	return fate
}

// rescue is empty if nothing ever can.
func (v voice) rescue() string {
	switch {
	case v.hasWishes && v.hasFates:
		return "a wish or the Fates save you"
	case v.hasWishes:
		return "a wish saves you"
	case v.hasFates:
		return "the Fates save you"
	}
	return ""
}

func chanceWords(chance *big.Rat) string {
	return "a chance of " + chance.Num().String() + " in " + chance.Denom().String()
}

func spelt(n int) string {
	if words := []string{"no", "one", "two", "three"}; n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}

func times(n int) string { return cmp.Or(map[int]string{1: "once", 2: "twice"}[n], spelt(n)+" times") }
