package solver_test

import (
	"math/big"
	"testing"

	"fates/model"
	"fates/solver"
)

func expect(t *testing.T, chain *model.Chain, measure solver.Measure, options solver.Options) solver.Number {
	t.Helper()
	values, err := solver.Expect(t.Context(), chain, measure, []int{0}, options)
	if err != nil {
		t.Fatal(err)
	}
	return values[0]
}

func TestMeasures(t *testing.T) {
	// State 0 stays with chance 1/2; 1 leads back to it, and 2 is a trap.
	half, third, sixth, one := big.NewRat(1, 2), big.NewRat(1, 3), big.NewRat(1, 6), big.NewRat(1, 1)
	chain := build(t, &table{rows: []map[int]*big.Rat{{0: half, 1: third, 2: sixth}, {0: one}, {2: one}}})
	is := func(goal int) func(int) bool { return func(state int) bool { return state == goal } }
	oneAt := func(goal int) func(int) model.Fraction {
		return func(state int) model.Fraction {
			if state == goal {
				return model.One
			}
			return model.Zero
		}
	}
	reach := solver.Measure{Stop: is(1), Final: oneAt(1)}
	for name, c := range map[string]struct {
		measure solver.Measure
		want    *big.Rat
	}{
		"reach":             {reach, big.NewRat(2, 3)},
		"never":             {solver.Measure{Stop: is(1), Endless: solver.EndlessOne}, third},
		"may miss":          {solver.Measure{Stop: is(1), Endless: solver.EndlessInfinite}, nil},
		"cannot miss":       {solver.Measure{Stop: is(2), Each: oneAt(0), Endless: solver.EndlessInfinite}, big.NewRat(6, 1)},
		"total":             {solver.Measure{Each: oneAt(1)}, big.NewRat(2, 1)},
		"total in a trap":   {solver.Measure{Each: oneAt(2)}, nil},
		"within no steps":   {solver.Measure{Stop: is(1), Final: oneAt(1), Bounded: true}, new(big.Rat)},
		"within two steps":  {solver.Measure{Stop: is(1), Final: oneAt(1), Bounded: true, Steps: 2}, half},
		"at the second":     {solver.Measure{Final: oneAt(0), Bounded: true, Steps: 2}, big.NewRat(7, 12)},
		"over three steps":  {solver.Measure{Each: oneAt(0), Bounded: true, Steps: 3}, big.NewRat(25, 12)},
		"after the second":  {solver.Measure{Bounded: true, Steps: 2, Then: &reach}, big.NewRat(5, 9)},
		"nothing is earned": {solver.Measure{}, new(big.Rat)},
	} {
		for _, options := range precisions {
			check(t, name, expect(t, chain, c.measure, options), c.want, options)
		}
	}

	reach.Bounded, reach.Steps = true, 2e9
	if got := expect(t, chain, reach, solver.Options{}).String(); got != "0.6666666667" {
		t.Errorf("within two billion steps = %s", got)
	}
}

func TestBoundsOnAPartOfAChain(t *testing.T) {
	chain, err := model.Build(t.Context(), tightrope(50), model.Limits{MaxStates: 9})
	if !model.IsLimit(err) {
		t.Fatal(err)
	}
	goal := solver.Measure{Stop: func(state int) bool { return state == 3 }, Final: func(int) model.Fraction { return model.One }}
	if _, upper := expect(t, chain, goal, solver.Options{}).Bounds(); upper != nil {
		t.Errorf("a reward past the frontier is bounded by %v", upper)
	}
	goal.IsChance = true
	lower, upper := expect(t, chain, goal, solver.Options{Exact: true}).Bounds()
	// A try reaches state 3 with chance 7/20, and the frontier with chance 3/80.
	if got := lower.FloatString(9); got != big.NewRat(28, 31).FloatString(9) || upper.Cmp(big.NewRat(1, 1)) != 0 {
		t.Errorf("bounds = %s, %v; want 28/31, 1", got, upper)
	}
}
