package duel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"fates/solver"
)

func TestARelayEnclosesTheFractionsOfItsDuel(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 5))
		pick := func(items ...string) string { return items[random.IntN(len(items))] }
		side := func() string {
			return fmt.Sprintf("{hp: %s, thac0: %d, ac: 5, damage: %s, attacks: %s}",
				pick("4", "9", "2d4+2"), 5+random.IntN(10), pick("1d4", "3", "1d6+1", "2d8"), pick("1/2", "1", "3/2", "2"))
		}
		text := fmt.Sprintf("initiative: %s\nsides: {A: %s, B: %s}", pick("random", "listed", "simultaneous"), side(), side())
		rules := parsed(t, text)
		g, err := rules.newGame()
		if err != nil {
			t.Fatal(text, err)
		}
		if seed%4 == 0 {
			g.start = &position{hp: [2]int{4, 3}, even: g.hasHalfAttack}
		}
		whole, err := solver.Explore(t.Context(), g.track(nil), solver.Options{Exact: true})
		if err != nil {
			t.Fatal(text, err)
		}
		relayed, err := solver.Explore(t.Context(), g.track(nil).newRelay(), solver.Options{Digits: 20})
		if err != nil {
			t.Fatal(text, err)
		}
		got, want := slices.Concat(relayed.Outcomes, relayed.Expected), slices.Concat(whole.Outcomes, whole.Expected)
		if !slices.EqualFunc(got, want, func(got, want solver.Named) bool {
			lower, upper := got.Bounds()
			return got.Name == want.Name && got.Holds(20) && lower.Cmp(want.Exact()) <= 0 && upper.Cmp(want.Exact()) >= 0
		}) {
			t.Errorf("%s\ngot %v; want %v", text, got, want)
		}
	}
}

func TestOnlyALargeDuelOfAttacksHasAShortcut(t *testing.T) {
	for b, want := range map[string]bool{
		"hp: 300": true, "hp: 30": false, "hp: 300, attacks: 0": false, "hp: 300, spells: [{damage: 5}]": false,
	} {
		g, err := parsed(t, "sides: {A: {hp: 300, thac0: 10, ac: 5, damage: 2d8}, B: {thac0: 10, ac: 5, damage: 2d8, "+b+"}}").newGame()
		if err != nil {
			t.Fatal(err)
		}
		if got := g.track(nil).Shortcut() != nil; got != want {
			t.Errorf("%s: got %t", b, got)
		}
	}
	g, err := parsed(t, "sides: {A: {hp: 5000, thac0: 20, ac: 0, damage: 50}, B: {hp: 5000, thac0: 20, ac: 0, damage: 50}}").newGame()
	if err != nil || g.track(nil).Shortcut() != nil {
		t.Errorf("fixed damage leaves few pairs of hit points, and yet there is a shortcut: %v", err)
	}
}
