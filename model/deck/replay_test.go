package deck

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]Token{
		" The Void ":       {Name: "The Void"},
		"Star(12)":         {Name: "Star", Numbers: [3]int{12}, Count: 1},
		"Moon (3) ( 2 c )": {Name: "Moon", Numbers: [3]int{3, 2}, Count: 2, Expired: true},
		"Moon (+3) (−1)":   {Name: "Moon", Numbers: [3]int{3, -1}, Count: 2, Plus: true},
		"Skull (f)":        {Name: "Skull", Fates: true},
		"Skull (E)":        {Name: "Skull", Escaped: true},
	} {
		if got, err := ParseToken(text); err != nil || got != want {
			t.Errorf("%q is %+v, %v; want %+v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "(3)", "Moon (X)", "Moon ()", "Moon (3", "Moon 3)", "Moon (1 F)", "Moon (F) (F)", "Moon (1) (2) (3) (4)"} {
		if got, err := ParseToken(text); err == nil {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

// lastMoment writes the chance of a trace's last card, and where it leaves the run.
func lastMoment(t *testing.T, trace string, settings ...string) string {
	t.Helper()
	moments, err := NewGame(mustLoad(t, Default, settings...)).Replay(trace)
	if err != nil {
		return err.Error()
	}
	last := moments[len(moments)-1]
	text := last.Chance.RatString()
	for _, ending := range last.Endings {
		text += " " + ending.Outcome
	}
	if last.Game != nil {
		for _, start := range last.Game.Starts() {
			text += fmt.Sprint(" ", start.Position, start.Chance.RatString())
		}
	}
	return text
}

func TestReplayFollowsTheRules(t *testing.T) {
	// A position is {intelligence wishes expired fates countdown draws}.
	for _, c := range []struct{ trace, settings, want string }{
		{"Flames", "draws=3", "1/22 {10 0 false 0 5 2}1"},
		{"Flames, Jester, Rogue", "draws=3", "1/21 {10 0 false 0 5 2}1"},
		{"Flames, Jester", "countdown-bonus=false", "1/22 {10 0 false 0 4 -1}1"},
		{"Flames, Comet, Euryale, Gem, Knight, Key", "", "1/22 slain"},
		{"Flames, Gem", "draws=2", "1/22 hunted"},
		{"Idiot (5), Star (7), Idiot (3)", "", "1/88 witless"},
		{"Idiot (5), Idiot (0)", "", "1/88 witless"},
		{"Idiot (-4), Star (+2)", "", "1/22 {8 0 false 0 0 -1}1"},
		{"Idiot (-4)", "", "1/88 {6 0 false 0 0 -1}1"},
		{"Moon (2), Fates, Skull", "", "1/22 {10 2 false 0 0 -1}1"},
		{"Moon (2), Fates, Skull (1)", "rescue-order=wish-first", "1/33 {10 1 false 1 0 -1}1"},
		{"Rogue, Moon (3) (2 C)", "", "1/198 {10 2 true 0 0 -1}1"},
		{"Moon (1), Skull (0 C), Rogue, Moon (2)", "", "1/66 {10 2 true 0 4 -1}1"},
		{"Moon (1), Skull (0 C), Rogue, Moon (2) (1)", "late-wish=free", "1/66 {10 1 true 0 0 -1}1"},
		{"Moon (1), Skull", "", "1/22 {10 0 false 0 0 -1}2/3 {10 0 true 0 0 -1}1/3"},
		{"Idiot (6), Idiot", "", "1/88 {4 0 false 0 0 -1}1"},
		{"Skull", "cards.Skull.escape=1/4", "3/88 skull"},
		{"Flames, Skull (E)", "cards.Skull.escape=1/4", "1/88 {10 0 false 0 4 -1}1"},
		{"Gem (red) # a comment", "cards.Gem (red).copies=2", "1/12 {10 0 false 0 0 -1}1"},
		{"Moon (4)", "", "card 1, Moon (4): these marks cannot happen here; it could be Moon (1), Moon (2) or Moon (3)"},
		{"Skull (F)", "", "card 1, Skull (F): these marks cannot happen here; it could be Skull"},
		{"Jester, Jester", "", "card 2, Jester: no Jester is left in the deck"},
		{"Void, Gem", "", "card 2, Gem: the run has already ended at Void, as void"},
		{"Gem, Mon", "", `card 2: unknown card "Mon"; did you mean "Moon"?`},
		{" , ", "", "the trace has no cards"},
		{strings.Repeat("Gem,", 1001), "", "the trace is past the limit of 1000 cards"},
		{"Moon, Moon", "cards.Moon.wishes=d400", "card 2, Moon: the trace can have gone in more ways than the limit of 100000; add its marks"},
	} {
		var settings []string
		if c.settings != "" {
			settings = []string{c.settings}
		}
		if got := lastMoment(t, c.trace, settings...); got != c.want {
			t.Errorf("%.40s with %s: got %s; want %s", c.trace, c.settings, got, c.want)
		}
	}
}

// The odds of a game are the odds after each first card, weighted by its chance.
func TestOddsAfterEachCardAddUp(t *testing.T) {
	game := NewGame(mustLoad(t, Default, "draws=2", "wishes=1"))
	sum := map[string]*big.Rat{}
	for _, name := range game.Rules().Names() {
		moments, err := game.Replay(name)
		if err != nil {
			t.Fatal(err)
		}
		chances := map[string]*big.Rat{}
		for _, ending := range moments[0].Endings {
			chances[ending.Outcome] = ending.Chance
		}
		if rest := moments[0].Game; rest != nil {
			chances = exactOutcomes(t, build(t, rest.Model(), 100_000))
		}
		for outcome, chance := range chances {
			if sum[outcome] == nil {
				sum[outcome] = new(big.Rat)
			}
			sum[outcome].Add(sum[outcome], new(big.Rat).Mul(chance, moments[0].Chance))
		}
	}
	if want := exactOutcomes(t, build(t, game.Model(), 100_000)); !sameChances(sum, want) {
		t.Errorf("got %v; want %v", sum, want)
	}
}

// FuzzTrace checks that a trace which is accepted has chances that make sense.
func FuzzTrace(f *testing.F) {
	f.Add("Moon (3), Throne, Flames (2), Fool, Idiot (6), Flames (1 C), The Fates, Skull (F), Skull")
	f.Add("Idiot (-4), Rogue, Moon (+3) (-1), Skull (E) # why\nStar")
	game := NewGame(mustLoad(f, Default, "cards.Skull.escape=1/2"))
	f.Fuzz(func(t *testing.T, trace string) {
		moments, _ := game.Replay(trace)
		for _, moment := range moments {
			if moment.Chance.Sign() <= 0 || moment.Chance.Cmp(moment.CardChance) > 0 || (moment.Game == nil) == (len(moment.Endings) == 0) {
				t.Errorf("%q gave %+v", trace, moment)
			}
		}
	})
}
