package solver_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"fates/model"
	"fates/solver"
)

// checkHandicapped reports whether anything was proven. All that was must be true.
func (a *arena) checkHandicapped(t *testing.T, h solver.Handicap, aim solver.Aim, endless solver.EndlessValue) (isProven bool) {
	t.Helper()
	chain := build(t, a)
	got, err := h.Optimize(t.Context(), chain, arenaMeasure(chain, endless), aim)
	if got == nil {
		if err != nil && !errors.Is(err, solver.ErrEndlessPlay) {
			t.Fatal(err)
		}
		return false
	}
	want, unlimited := a.best(signOf(aim), endlessValues[endless], arenaKind{rival: chain.HasRival()})
	for state, value := range got.Values {
		if !want[state].isIn(value) || value.IsInf() != (want[state].sign != 0) {
			t.Errorf("with %+v state %d is worth %v, not %v", h, state, want[state], value)
		}
	}
	a.checkStrategy(t, got.Strategy, got.Values, signOf(aim), endlessValues[endless], unlimited)
	return true
}

func TestWhatIsProvenHoldsInFewBitsAndBesideLies(t *testing.T) {
	proven, tried := 0, 0
	for name, c := range arenaCases {
		for seed := range seeds(50) {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				random, kind := rand.New(rand.NewPCG(seed, 17)), c.arenaKind
				kind.stiffness = []int{0, 0, 4, 7}[random.IntN(4)]
				h := solver.Handicap{Bits: 24 + random.IntN(12), TieBits: 2 + random.IntN(12), SolvedBits: 12, Random: random}
				if h.Lie = 0x1p-13; !kind.signed && seed%3 == 0 { // a loop's gain is weighed within the tolerance
					h.Lie = 0.1
				}
				if tried++; randomArena(random, 2+random.IntN(4), kind).checkHandicapped(t, h, solver.Aim(seed%2), c.endless) {
					proven++
				}
			})
		}
	}
	if proven < tried/2 || proven == tried {
		t.Errorf("%d of %d were proven", proven, tried)
	}
}

// Fractions must be the last resort, not the way in which the other tests pass.
func TestRoundedNumbersProveOrdinaryGames(t *testing.T) {
	for name, c := range arenaCases {
		for seed := range seeds(15) {
			random, kind := rand.New(rand.NewPCG(seed, 18)), c.arenaKind
			if kind.stiffness = 4 * int(seed%3); kind.rewards && (kind.signed || kind.rival) {
				continue // a loop that breaks even does need them, and a rival's is refused
			}
			h := solver.Handicap{Bits: 120, TieBits: 53, SolvedBits: 63, Random: random}
			if !randomArena(random, 5, kind).checkHandicapped(t, h, solver.Aim(seed%2), c.endless) {
				t.Errorf("%s, seed %d, was not proven", name, seed)
			}
		}
	}
}

// written makes an arena of moves such as {reward, {to: chance}}, and then endings of the given worths.
func written(moves [][]arenaMove, finals ...*big.Rat) *arena {
	a := &arena{moves: append(moves, make([][]arenaMove, len(finals))...), rivals: make([]bool, len(moves)+len(finals))}
	for range moves {
		a.finals = append(a.finals, new(big.Rat))
	}
	a.finals = append(a.finals, finals...)
	return a
}

func split(reward *big.Rat, to int, chance *big.Rat, otherwise int) arenaMove {
	return arenaMove{map[int]*big.Rat{to: chance, otherwise: new(big.Rat).Sub(big.NewRat(1, 1), chance)}, reward}
}

func sure(reward *big.Rat, to int) arenaMove {
	return arenaMove{map[int]*big.Rat{to: big.NewRat(1, 1)}, reward}
}

func twoToThe(exponent int) *big.Rat {
	power, _ := new(big.Float).SetMantExp(big.NewFloat(1), exponent).Rat(nil)
	return power
}

func TestValuesBeyondTheRangeOfFloatsAreEnclosed(t *testing.T) {
	none, third := new(big.Rat), big.NewRat(1, 3)
	a := written([][]arenaMove{
		{split(none, 1, third, 3)},
		{split(none, 0, twoToThe(-3000), 2)},
		{split(none, 1, third, 4)},
	}, big.NewRat(1, 1), none)
	h := solver.Handicap{Bits: 40, TieBits: 20, SolvedBits: 24, Random: rand.New(rand.NewPCG(1, 1))}
	if !a.checkHandicapped(t, h, solver.Maximize, solver.EndlessZero) {
		t.Error("nothing was proven")
	}
}

func TestALoopThatBreaksEvenIsNotTakenToGain(t *testing.T) {
	none := new(big.Rat)
	for seed := range uint64(20) {
		a := written([][]arenaMove{
			{sure(none, 3), split(big.NewRat(1, 1), 1, big.NewRat(1, 3), 2)},
			{sure(big.NewRat(-1, 1), 0)},
			{sure(big.NewRat(-1, 1), 0)},
		}, none)
		h := solver.Handicap{Bits: 60, TieBits: 40, SolvedBits: 12, Lie: 0x1p-13, Random: rand.New(rand.NewPCG(seed, 1))}
		a.moves[0][0] = split(none, 1, big.NewRat(1, 2), 3) // so that the lies reach the choice
		a.checkHandicapped(t, h, solver.Minimize, solver.EndlessInfinite)
	}
}

// corridor is a walk from the middle of so many cells, with a fair step or one that leans away from the goal at the far end.
// It is too large for fractions to be tried early, and mixes too slowly for value iteration.
func corridor(cells int) model.Model {
	return model.Define(cells/2, func(cell int, next *model.Next[int]) {
		if cell == 0 || cell == cells {
			next.Stop(fmt.Sprint(cell == cells))
			return
		}
		next.Choose("wait")
		next.To(cell, big.NewRat(1, 1))
		for _, ahead := range []int64{1, 2} {
			next.Choose(fmt.Sprint(ahead, " in 4"))
			next.To(cell+1, big.NewRat(ahead, 4))
			next.To(cell-1, big.NewRat(4-ahead, 4))
		}
	})
}

func TestALargeSlowGame(t *testing.T) {
	const cells = 3000
	steps, options := map[string]*big.Rat{"steps": big.NewRat(1, 1)}, solver.Options{Digits: 12}
	reached := map[string]*big.Rat{"true": big.NewRat(1, 1), model.Endless: big.NewRat(1, 1)}
	leaning := new(big.Int).Exp(big.NewInt(3), big.NewInt(cells/2), nil)
	for name, c := range map[string]struct {
		goal solver.Goal
		want extended
	}{
		"fair":    {solver.Goal{Outcomes: map[string]*big.Rat{"true": big.NewRat(1, 1)}}, extended{value: big.NewRat(1, 2)}},
		"leaning": {solver.Goal{Aim: solver.Minimize, Outcomes: reached}, extended{value: new(big.Rat).SetFrac(big.NewInt(1), leaning.Add(leaning, big.NewInt(1)))}},
		"longest": {solver.Goal{Rewards: steps}, extended{sign: 1}},
	} {
		advice, err := solver.Advise(t.Context(), corridor(cells), c.goal, options)
		if err != nil {
			t.Fatal(err)
		}
		if checkExtended(t, name, advice.Value, c.want, options); advice.Choice(0) == 0 {
			t.Errorf("%s: the strategy waits for ever", name)
		}
	}
}

func TestWrittenGames(t *testing.T) {
	none, one := new(big.Rat), big.NewRat(1, 1)
	trap := written([][]arenaMove{{sure(none, 2), sure(none, 1)}, {sure(none, 0), sure(none, 3)}}, big.NewRat(1, 3), big.NewRat(2, 1))
	trap.rivals[1] = true
	for name, a := range map[string]*arena{
		"the rival must let the run go on":    trap,
		"idling must not keep one from wages": written([][]arenaMove{{sure(none, 0), sure(none, 1)}, {sure(none, 0), sure(one, 0)}}),
	} {
		h := solver.Handicap{Bits: 60, TieBits: 30, SolvedBits: 40, Random: rand.New(rand.NewPCG(1, 1))}
		chain := build(t, a)
		exact, err := solver.Optimize(t.Context(), chain, arenaMeasure(chain, solver.EndlessOne), solver.Maximize, []int{0}, solver.Options{Exact: true})
		if err != nil || !a.checkHandicapped(t, h, solver.Maximize, solver.EndlessOne) {
			t.Fatalf("%s: not proven; %v", name, err)
		}
		checkExtended(t, name, exact.Values[0], a.optimum(1, endlessValues[solver.EndlessOne])[0], solver.Options{Exact: true})
	}
}
