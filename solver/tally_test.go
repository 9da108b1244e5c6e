package solver_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"fates/model"
	"fates/solver"
)

// oddVisits is a table whose reward counts the visits to odd states.
type oddVisits struct{ *table }

func (t oddVisits) NewStepper(f *model.Fractions) model.Stepper {
	return oddStepper{tableStepper{t.table, f}}
}

type oddStepper struct{ tableStepper }

func (s oddStepper) Step(from model.State, row *model.Row) error {
	row.Earn(0, model.Fraction(from[0]%2))
	s.move(int(from[0]), row)
	return nil
}

// withCounter keeps the count in the state, up to a ceiling, and names outcomes by it.
func withCounter(t *table, ceiling, excluded int) model.Model {
	type state struct{ at, count int }
	return model.Define(state{}, func(from state, next *model.Next[state]) {
		switch {
		case from.at == excluded:
			next.Stop("excluded")
		case t.rows[from.at] == nil:
			next.Stop(fmt.Sprint(from.count))
		}
		for to, chance := range t.rows[from.at] {
			next.To(state{to, min(from.count+to%2, ceiling)}, chance)
		}
	})
}

func TestCountMatchesACounterInTheState(t *testing.T) {
	const rows = 5
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 6))
		table := randomTable(random, 1+random.IntN(9), 4, []int{0, 30}[seed%2])
		excluded := len(table.rows) - 1
		want := solve(t, build(t, withCounter(table, rows, excluded)), solver.Options{Exact: true}).Outcomes
		for _, options := range precisions {
			tally, err := solver.Count(t.Context(), build(t, oddVisits{table}), func(outcome string) bool { return outcome != outcomeOf(excluded) },
				func(done int, _ solver.Number) bool { return done == rows }, options)
			if err != nil {
				t.Fatal(err)
			}
			for count, got := range append(append(tally.Chances, make([]solver.Number, rows-len(tally.Chances))...), tally.Rest) {
				check(t, fmt.Sprint("seed ", seed, " row ", count), got, find(want, fmt.Sprint(count)).Exact(), options)
			}
			check(t, fmt.Sprint("seed ", seed, " sum"), tally.Sum, naiveSum(table, excluded), options)
			if options.Exact {
				checkSquares(t, tally, naiveSquare(table, excluded))
			}
		}
	}
}

// naiveSum adds, over odd states, the visits times the chance to end well from there.
func naiveSum(t *table, excluded int) *big.Rat {
	worth := t.naive(func(state int) *big.Rat {
		if t.rows[state] == nil && state != excluded {
			return big.NewRat(1, 1)
		}
		return new(big.Rat)
	})
	return t.naive(func(state int) *big.Rat { return new(big.Rat).Mul(worth[state], big.NewRat(int64(state%2), 1)) })[0]
}

// naiveSquare is the mean square of the count: a visit with B more to come adds (B+1)² - B² = 2(B+1) - 1.
func naiveSquare(t *table, excluded int) *big.Rat {
	ifOdd := func(state int, n *big.Rat) *big.Rat { return new(big.Rat).Mul(n, big.NewRat(int64(state%2), 1)) }
	worth := t.naive(func(state int) *big.Rat {
		if t.rows[state] == nil && state != excluded {
			return big.NewRat(1, 1)
		}
		return new(big.Rat)
	})
	toCome := t.naive(func(state int) *big.Rat { return ifOdd(state, worth[state]) })
	return t.naive(func(state int) *big.Rat {
		adds := new(big.Rat).Add(toCome[state], toCome[state])
		return ifOdd(state, adds.Sub(adds, worth[state]))
	})[0]
}

func checkSquares(t *testing.T, tally *solver.Tally, want *big.Rat) {
	t.Helper()
	times := func(n solver.Number, factor int) solver.Number {
		return n.Mul(solver.Exactly(big.NewRat(int64(factor), 1)))
	}
	rows := len(tally.Chances)
	got := times(tally.Rest, rows*rows).Add(times(tally.Excess, 2*rows)).Add(tally.ExcessSquared)
	for count, chance := range tally.Chances {
		got = got.Add(times(chance, count*count))
	}
	if got.Exact() == nil || got.Exact().Cmp(want) != 0 {
		t.Errorf("the mean square is %v; want %v", got, want)
	}
}

func TestCountOnAPartOfAChain(t *testing.T) {
	chain, _ := model.Build(t.Context(), ladder{up: 4}, model.Limits{MaxStates: 12})
	tally, err := solver.Count(t.Context(), chain, func(string) bool { return true }, func(rows int, _ solver.Number) bool { return rows == 4 }, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		got  solver.Number
		want string
	}{{tally.Chances[1], "0.6"}, {tally.Chances[2], "0"}, {tally.Chances[3], "0.144"}, {tally.Rest, "0.256"}, {tally.Sum, "5"}} {
		lower, upper := c.got.Bounds()
		if lower.Cmp(rat(c.want)) > 0 || upper.Cmp(rat(c.want)) < 0 || new(big.Rat).Sub(upper, lower).Cmp(rat("0.7")) > 0 {
			t.Errorf("number %d = %v; want about %s", i, c.got, c.want)
		}
	}
}
