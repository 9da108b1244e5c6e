package model_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"fates/model"
)

// duel lets a rival choose in state 1, between a row that is longer than a page and a short one.
func duel(state int, next *model.Next[int]) {
	const many = 40_000
	switch state {
	case 0:
		next.Earn("gold", big.NewRat(1, 1))
		next.Choose("quit")
		next.To(2, big.NewRat(1, 1))
		next.Choose("fight")
		next.Earn("gold", big.NewRat(2, 1))
		next.To(1, big.NewRat(1, 1))
	case 1:
		next.Rival()
		next.Choose("scatter")
		for i := range many {
			next.To(2+i, big.NewRat(1, many))
		}
		next.Choose("return")
		next.To(0, big.NewRat(1, 3))
		next.To(2, big.NewRat(2, 3))
	default:
		next.Rival()
		next.Stop("over")
	}
}

func TestAStrategyInducesAChain(t *testing.T) {
	chain, err := model.Build(t.Context(), model.Definition[int]{Step: duel, Rewards: []string{"gold"}}.Model(), model.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	rivals := 0
	for state := range chain.States() {
		if value, _ := model.StateOf[int](chain, state); chain.IsRival(state) {
			rivals += 1 + value
		}
	}
	if !chain.HasRival() || rivals != 2 {
		t.Error("only state 1 is the rival's")
	}
	for choice, gold := range []string{"1", "3"} {
		induced, err := chain.Induced(func(int) int { return choice })
		if err != nil || induced.HasChoices() || induced.HasRival() {
			t.Fatal(err)
		}
		transitions := 0
		for state := range chain.States() {
			if transitions += len(induced.Row(state)); chain.ChoiceCount(state) > 0 && !slices.Equal(induced.Row(state), chain.Choice(state, choice).Row) {
				t.Errorf("state %d has another row than its choice %d", state, choice)
			}
		}
		if got := induced.Fractions().Rat(induced.Reward(1, 0)).RatString(); got != gold || induced.Reward(0, 0) != model.One || induced.Transitions() != transitions {
			t.Errorf("choice %d earns %s, and has %d of %d transitions", choice, got, induced.Transitions(), transitions)
		}
	}
	if _, err := chain.Induced(func(int) int { return 2 }); err == nil || !strings.Contains(err.Error(), "choice 2 in state 0") {
		t.Errorf("a choice that does not exist gave %v", err)
	}
}

func TestAModelFollowsAStrategy(t *testing.T) {
	game := model.Definition[int]{Step: duel, Rewards: []string{"gold"}}.Model()
	chain, err := model.Build(t.Context(), model.Following(game, func(model.State) int { return 1 }), model.Limits{})
	if err != nil || chain.HasChoices() || chain.States() != 3 || chain.Transitions() != 3 {
		t.Fatal(chain.States(), err)
	}
	for value, gold := range []string{"3", "0", "0"} {
		state, err := model.NumberOf(chain, value)
		if got := chain.Fractions().Rat(chain.Reward(1, state)).RatString(); err != nil || got != gold {
			t.Errorf("state %d earns %s; %v", value, got, err)
		}
	}
	if _, err := model.NumberOf(chain, 7); err == nil { // which only the other choice leads to
		t.Error("found a state that the strategy avoids")
	}
	_, err = model.Build(t.Context(), model.Following(game, func(model.State) int { return -1 }), model.Limits{})
	if err == nil || !strings.Contains(err.Error(), "choice -1 in state 0") {
		t.Errorf("a choice that does not exist gave %v", err)
	}
}
