package solver_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"fates/model"
	"fates/solver"
)

// skewed is a table whose numbers are all as far off as Near allows, with runs pushed towards higher states.
// Each state that moves earns 1. If it lies, it gives them as exact.
type skewed struct {
	*table
	lies bool
}

func (s skewed) NewStepper(f *model.Fractions) model.Stepper {
	return skewedStepper{tableStepper{s.table, f}, s.lies}
}

type skewedStepper struct {
	tableStepper
	lies bool
}

func (s skewedStepper) Step(from model.State, row *model.Row) error {
	state, near := int(from[0]), s.fractions.Near
	if s.rows[state] == nil {
		row.Stop(outcomeOf(state))
		return nil
	}
	if s.lies {
		near = s.fractions.Of
	}
	factor := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), uint(s.fractions.Bits())))
	factor.Add(factor, rat("1"))
	weights, total := map[int]*big.Rat{}, new(big.Rat)
	for to, chance := range s.rows[state] {
		if weights[to] = chance; to > state {
			weights[to] = new(big.Rat).Mul(chance, factor)
		}
		total.Add(total, weights[to])
	}
	for to := range s.rows {
		if weights[to] != nil {
			row.To(model.State{uint64(to)}, near(new(big.Rat).Quo(weights[to], total)))
		}
	}
	row.Earn(0, near(factor))
	return nil
}

// At so many digits, the solver's own rounding is far below that of the chain.
var pastTheChain = solver.Options{Digits: 90}

func holdsValue(n solver.Number, want *big.Rat) bool {
	lower, upper := n.Bounds()
	return lower.Cmp(want) <= 0 && (upper == nil || upper.Cmp(want) >= 0)
}

func TestBoundsAllowForRoundedNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for range 100 {
		table := randomTable(random, 2+random.IntN(10), 4, 200*random.IntN(2))
		last := len(table.rows) - 1
		want := table.naive(func(state int) *big.Rat { return big.NewRat(int64(state/last), 1) })[0]
		for _, states := range []int{0, 5} {
			chain, _ := model.Build(t.Context(), skewed{table: table}, model.Limits{MaxStates: states})
			result := solve(t, chain, pastTheChain)
			if got := find(result.Outcomes, outcomeOf(last)); !got.IsZero() && !holdsValue(got, want) || chain.Complete() && !got.Holds(40) {
				t.Fatalf("got %v; want %v", got, want.FloatString(60))
			}
		}
	}
}

// climb climbs a rung with chance 1/2, and otherwise falls off. So every row's error counts in the chance of the top.
func climb(rungs int) *table {
	t := &table{rows: make([]map[int]*big.Rat, rungs+2)}
	t.rows[0] = map[int]*big.Rat{2: rat("1")}
	for rung := 2; rung <= rungs; rung++ {
		t.rows[rung] = map[int]*big.Rat{1: rat("1/2"), rung + 1: rat("1/2")}
	}
	return t
}

func halfToThe(power int) *big.Rat {
	return new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), uint(power)))
}

func TestTheErrorsOfManyRowsOrStepsAddUp(t *testing.T) {
	const count = 1000
	// The second chain has two states, so its error comes of the steps alone.
	circle := &table{rows: []map[int]*big.Rat{{0: rat("1/2"), 1: rat("1/2")}, nil}}
	for _, lies := range []bool{false, true} {
		top := find(solve(t, build(t, skewed{climb(count + 1), lies}), pastTheChain).Outcomes, outcomeOf(count+2))
		chain := build(t, skewed{circle, lies})
		stays := solver.Measure{Bounded: true, Steps: count, Final: func(state int) model.Fraction { return model.Fraction(1 - state) }}
		still, err := solver.Expect(t.Context(), chain, stays, []int{0}, pastTheChain)
		if err != nil {
			t.Fatal(err)
		}
		for _, got := range []solver.Number{top, still[0]} {
			// The planted fault: an allowance of a hundred roundings is too little.
			allowance := new(big.Rat).Mul(halfToThe(count+chain.Fractions().Bits()), rat("100"))
			if lies {
				got = got.Add(solver.Between(new(big.Rat).Neg(allowance), allowance))
			}
			if holdsValue(got, halfToThe(count)) == lies {
				t.Errorf("lies %t: got %v", lies, got)
			}
		}
	}
}

func TestRoundedAmountsThatCancelGiveNoBounds(t *testing.T) {
	chain := build(t, skewed{table: climb(2)})
	fractions := chain.Fractions()
	less := solver.Measure{Each: func(state int) model.Fraction { return fractions.Add(chain.Reward(0, state), fractions.Ratio(-1, 1)) }}
	if got, err := solver.Expect(t.Context(), chain, less, []int{0}, solver.Options{}); err == nil {
		t.Errorf("got %v; want an error", got)
	}
}

func TestOptimaAllowForRoundedNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 30 {
		table := randomTable(random, 2+random.IntN(10), 4, 20*random.IntN(2))
		last := len(table.rows) - 1
		want := table.naive(func(state int) *big.Rat { return big.NewRat(int64(state/last), 1) })[0]
		chain := build(t, skewed{table: table})
		ends := solver.Measure{Final: func(state int) model.Fraction { return model.Fraction(int(chain.State(state)[0]) / last) }}
		got, err := solver.Optimize(t.Context(), chain, ends, solver.Maximize, []int{0}, pastTheChain)
		if err != nil || !holdsValue(got.Values[0], want) || !got.Values[0].Holds(25) {
			t.Fatalf("got %v, with %v; want %v", got, err, want.FloatString(60))
		}
	}
}
