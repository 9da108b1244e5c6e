package gametest

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"fates/internal/game/script"
)

func enumerated(t *testing.T, text string, maxRuns int) (*Odds, error) {
	t.Helper()
	s, err := script.Parse("game.star", text)
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	return Enumerate(s, maxRuns)
}

func TestEnumerate(t *testing.T) {
	for _, c := range []struct{ text, outcomes, mean string }{
		// The best-known odds of Risk: three dice against two.
		{`x = sum([a > d for a, d in zip(rolls("d6", 3), rolls("d6", 2))])` + "\nend(str(x))", "map[0:2275/7776 1:2611/7776 2:1445/3888]", "2797/2592"},
		{"p = {1: 2, 2: 1, 3: 0}\nx = draw(p) * draw(p)\nif chance(0.1): end('rare')", "map[done:9/10 rare:1/10]", "5/3"},
		{"x = choose(1, 1, 4) if chance(1) else fail()", "map[done:1/1]", "5/2"},
	} {
		odds, err := enumerated(t, c.text, 10000)
		if err != nil {
			t.Fatal(err)
		}
		if fmt.Sprint(odds.Outcomes()) != c.outcomes || odds.Mean("x").String() != c.mean || odds.Faults != nil {
			t.Errorf("%s\ngave %v, a mean of %v, and faults %v", c.text, odds.Outcomes(), odds.Mean("x"), odds.Faults)
		}
	}
	if odds, err := enumerated(t, `1 / (roll("d3") - 2)`, 10); err != nil || len(odds.Faults) != 1 || len(odds.Runs) != 2 {
		t.Errorf("a fault gave %v, %v", odds, err)
	}
	for _, text := range []string{`roll("d20")`, `roll("d2!")`, `while True: roll("d1")`} {
		if _, err := enumerated(t, text, 10); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestGeneratedGamesAreVaried(t *testing.T) {
	const games = 200
	var faulty, branching int
	for seed := range uint64(games) {
		text := Generate(seed)
		if text != Generate(seed) {
			t.Fatalf("seed %d gives two games", seed)
		}
		switch odds, err := enumerated(t, text, 100); {
		case err != nil:
		case odds.Faults != nil:
			faulty++
		case len(odds.Runs) > 1:
			branching++
		}
	}
	if faulty < games/20 || branching < games/2 {
		t.Errorf("of %d games, %d have a fault and %d branch without one", games, faulty, branching)
	}
}

func TestShrink(t *testing.T) {
	got := Shrink("a = 1\nif a:\n  b = 2\n  for c in d:\n    bad\n  e = 3\n", func(text string) bool { return strings.Contains(text, "bad") })
	if got != "bad\n" {
		t.Errorf("got %q", got)
	}
}
