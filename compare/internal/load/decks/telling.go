package decks

import (
	"context"
	"fmt"
	"slices"

	"fates/internal/kind"
	"fates/internal/prose"
	"fates/model/deck"
)

func (s *source) Telling(context.Context) (t kind.Telling) {
	if slices.Contains(deck.Presets(), s.whole.Name) {
		t.Title = "The Deck of Many Things"
	}
	t.Cards = slices.DeleteFunc(s.Faces(), func(face kind.Face) bool { return face.Chance.Sign() == 0 })
	v := newVoice(s.whole)
	for _, words := range []string{v.drawing(), v.intelligence(slices.Contains(s.game.Outcomes(), deck.Witless)), v.countdown(), v.rescues(), v.wishes(), v.fates()} {
		if words != "" {
			t.Rules = append(t.Rules, kind.Rule{Words: words})
		}
	}
	for _, tag := range []string{"good", "bad"} {
		if slices.ContainsFunc(s.whole.Cards, func(card deck.Card) bool { return card.InDeck() && card.Is(tag) }) {
			t.Gains = append(t.Gains, kind.Condition{Name: tag + " cards", Text: "count(" + tag + ")"})
		}
	}
	if v.hasWishes {
		t.Gains = append(t.Gains, kind.Condition{Name: "wishes at the end", Text: "wishes"})
	}
	if v.changesIntelligence() {
		t.Gains = append(t.Gains, kind.Condition{Name: "Intelligence at the end", Text: "intelligence"})
	}
	return t
}

func (v voice) drawing() string {
	draws, returns := "you keep drawing until something stops you", "a drawn card stays out of the deck"
	if v.Draws != deck.None {
		draws = "you declare " + prose.Counted(v.Draws, "draw", "draws")
	}
	if v.Replacement {
		returns = "a drawn card is shuffled back in"
		if v.has(func(card *deck.Card) bool { return card.Discard }) {
			returns += ", unless it says that it leaves"
		}
	}
	return sentences(draws, returns)
}

func (v voice) changesIntelligence() bool {
	return v.has(func(card *deck.Card) bool { return card.Intelligence != nil })
}

func (v voice) intelligence(canEndWitless bool) string {
	if !v.changesIntelligence() {
		return ""
	}
	start := fmt.Sprintf("your Intelligence starts at %d", v.Intelligence)
	raises := func(card *deck.Card) bool {
		return card.Intelligence != nil && slices.ContainsFunc(card.Intelligence.Faces, func(face deck.Face) bool { return face.Value > 0 })
	}
	if v.IntelligenceCap != deck.None && v.has(raises) {
		start += fmt.Sprintf(", and cannot rise above %d", v.IntelligenceCap)
	}
	return sentences(start, when(canEndWitless, fmt.Sprintf("at %d or less you are witless, and draw no more", v.IntelligenceFloor)))
}

func (v voice) hasCountdown() bool {
	return v.has(func(card *deck.Card) bool { return card.Threat == deck.Delayed })
}

func (v voice) countdown() string {
	if !v.hasCountdown() {
		return ""
	}
	return sentences(
		"an enemy starts a countdown of "+prose.Counted(v.Countdown, "card", "cards")+", and kills you when it runs out",
		when(v.CountdownBonus && v.has(func(card *deck.Card) bool { return card.Extra > 0 }), "each extra draw adds one to it"),
		"a second enemy does not start it again",
	)
}

func (v voice) rescues() string {
	if !v.hasThreats || v.rescue() == "" {
		return ""
	}
	var means string
	switch {
	case !v.hasFates:
		means = "a wish"
	case !v.hasWishes:
		means = "a use of the Fates"
	case v.WishFirst:
		means = "a wish, or else a use of the Fates"
	default:
		means = "a use of the Fates, or else a wish"
	}
	return sentences("against a threat you spend "+means+", as soon as you have one", when(v.hasCountdown(), "that rids you of every enemy at once"))
}

func (v voice) wishes() string {
	grants := v.has(func(card *deck.Card) bool { return card.Wishes != nil })
	expiry := "a wish that saves you has " + chanceWords(v.WishExpiry) + " to be the last that ever works"
	if v.WishExpiry.IsInt() {
		expiry = "only one wish will ever save you"
	}
	return when(v.hasWishes, sentences(
		when(v.Wishes > 0, "you start with "+prose.Counted(v.Wishes, "wish", "wishes")),
		when(grants && v.WishCap != deck.None, "you can hold at most "+prose.Counted(v.WishCap, "wish", "wishes")),
		when(v.hasThreats && v.WishExpiry.Sign() > 0, expiry),
		when(grants && v.LateWishFree && v.hasCountdown() && v.WishExpiry.Sign() > 0, "one gained during a countdown always works, and runs no such risk"),
	))
}

func (v voice) fates() string {
	grants := v.has(func(card *deck.Card) bool { return card.Fates > 0 })
	return when(v.hasThreats, sentences(
		when(v.Fates > 0, "you start with "+prose.Counted(v.Fates, "use", "uses")+" of the Fates"),
		when(grants && v.FatesCap != deck.None, "you can hold at most "+prose.Counted(v.FatesCap, "use", "uses")+" of the Fates"),
	))
}

func when(applies bool, words string) string {
	if applies {
		return words
	}
	return ""
}
