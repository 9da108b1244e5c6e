package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"fates/model"
	"fates/solver"
)

var precisions = []solver.Options{{Exact: true}, {Digits: 1}, {Digits: 10}, {Digits: 24}, {Digits: 60}, {Digits: 400}}

func TestSmallRandomChainsMatchANaiveSolve(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		chain := randomTable(random, 1+random.IntN(12), 4, []int{0, 30, 400}[seed%3])
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { checkAgainstNaive(t, chain) })
	}
}

func checkAgainstNaive(t *testing.T, table *table) {
	chain := build(t, table)
	endless := big.NewRat(1, 1)
	chances := map[string]*big.Rat{model.Endless: endless}
	for end := len(table.rows) - 3; end < len(table.rows); end++ {
		chances[outcomeOf(end)] = table.naive(func(state int) *big.Rat {
			if state == end {
				return big.NewRat(1, 1)
			}
			return new(big.Rat)
		})[0]
		endless.Sub(endless, chances[outcomeOf(end)])
	}
	score := table.naive(rewardOf)[0]
	// The naive solve does not count what is earned once a run can no longer stop.
	scoreKnown := endless.Sign() == 0
	if table.earnsForEver()[0] {
		score, scoreKnown = nil, true
	}
	for _, options := range precisions {
		result := solve(t, chain, options)
		for name, want := range chances {
			check(t, name, find(result.Outcomes, name), want, options)
		}
		for _, outcome := range result.Outcomes {
			if chances[outcome.Name].Sign() == 0 {
				t.Errorf("%s cannot happen, but is listed", outcome.Name)
			}
		}
		if scoreKnown {
			check(t, "score", result.Expected[0].Number, score, options)
			check(t, "score backwards", expect(t, chain, scoreMeasure(chain), options), score, options)
		}
	}
}

func scoreMeasure(chain *model.Chain) solver.Measure {
	score := func(state int) model.Fraction { return chain.Reward(0, state) }
	return solver.Measure{Final: score, Each: score}
}

func TestALargeBlockMatchesANaiveSolve(t *testing.T) {
	checkAgainstNaive(t, ring(rand.New(rand.NewPCG(5, 5)), 70, 2, 0))
}

// ring is one block in which every state also leads to the next.
func ring(random *rand.Rand, states, degree, stiffness int) *table {
	t := randomTable(random, states, degree, 0)
	leak := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(2), uint(stiffness)))
	for state, row := range t.rows[:states] {
		next := (state + 1) % states
		rest := big.NewRat(1, 1)
		delete(row, next)
		for to, chance := range row {
			if chance.Mul(chance, big.NewRat(3, 4)); to >= states {
				chance.Mul(chance, leak)
			}
			rest.Sub(rest, chance)
		}
		row[next] = rest
	}
	t.rows[0] = map[int]*big.Rat{1: new(big.Rat).Sub(big.NewRat(1, 1), leak), states: leak}
	return t
}

// These blocks are sparse or dense and mix quickly or hardly at all, so between
// them they take every method. The fractions are checked by substitution.
func TestBoundsOnLargeBlocksHoldTheFractions(t *testing.T) {
	for i, c := range []struct{ states, degree, stiffness int }{
		{90, 40, 0}, {90, 40, 20}, {80, 6, 45}, {70, 6, 200}, {200, 1, 0}, {150, 5, 8},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			checkAgainstFractions(t, build(t, ring(rand.New(rand.NewPCG(uint64(i), 2)), c.states, c.degree, c.stiffness)))
		})
	}
	for _, leak := range []int64{5, 5000} {
		t.Run(fmt.Sprint("grid ", leak), func(t *testing.T) { checkAgainstFractions(t, build(t, grid(22, leak))) })
	}
}

func checkAgainstFractions(t *testing.T, chain *model.Chain) {
	exact := solve(t, chain, precisions[0])
	for _, options := range precisions {
		result := solve(t, chain, options)
		for _, want := range exact.Outcomes {
			check(t, want.Name, find(result.Outcomes, want.Name), want.Exact(), options)
		}
		want := exact.Expected[0].Exact()
		check(t, "reward", result.Expected[0].Number, want, options)
		check(t, "reward backwards", expect(t, chain, scoreMeasure(chain), options), want, options)
	}
}

// grid is a walk on a square that ends with chance 1/leak, or in the far corner.
func grid(side int, leak int64) model.Model {
	return model.Define([2]int{}, func(at [2]int, next *model.Next[[2]int]) {
		switch at {
		case [2]int{-1, -1}:
			next.Stop("leaked")
		case [2]int{side, side}:
			next.Stop("corner")
		default:
			next.To([2]int{-1, -1}, big.NewRat(1, leak))
			for _, move := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
				to := [2]int{min(max(at[0]+move[0], 0), side), min(max(at[1]+move[1], 0), side)}
				next.To(to, big.NewRat(leak-1, 4*leak))
			}
		}
	})
}

// tightrope must take so many steps in a row to either side, or start again.
func tightrope(length int) model.Model {
	return model.Define(0, func(at int, next *model.Next[int]) {
		switch at {
		case 0:
			next.To(-1, big.NewRat(7, 10))
			next.To(1, big.NewRat(3, 10))
		case -length:
			next.Stop("left")
		case length:
			next.Stop("right")
		default:
			next.To(at+min(max(at, -1), 1), big.NewRat(1, 2))
			next.To(0, big.NewRat(1, 2))
		}
	})
}

func TestAChainBeyondTheRangeOfFloats(t *testing.T) {
	const length = 3000
	steps := new(big.Int).Lsh(big.NewInt(3), length-1)
	for _, options := range precisions {
		result := solve(t, build(t, tightrope(length)), options)
		check(t, "left", find(result.Outcomes, "left"), big.NewRat(7, 10), options)
		check(t, "steps", result.Expected[0].Number, new(big.Rat).SetInt(new(big.Int).Sub(steps, big.NewInt(2))), options)
	}
}

func TestADenominatorThatIsTheFirstPrime(t *testing.T) {
	const prime = 1<<62 - 57
	chance := big.NewRat(1, prime)
	rest := new(big.Rat).Sub(big.NewRat(1, 1), chance)
	checkAgainstNaive(t, &table{rows: []map[int]*big.Rat{{1: chance, 2: rest}, {0: rest, 3: chance}, nil, nil, nil}})
}

func TestLimitsAndCancelling(t *testing.T) {
	chain := build(t, grid(40, 5))
	result, err := solver.Solve(t.Context(), chain, solver.Options{Exact: true, Limits: model.Limits{MaxMemory: 1 << 20}})
	if !model.IsLimit(err) || result == nil || !result.Outcomes[0].Holds(10) {
		t.Errorf("fractions past the memory limit gave %v, %v; want bounds and a limit", result, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Solve(ctx, chain, solver.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled solve gave %v", err)
	}
	if _, err := solver.Solve(t.Context(), chain, solver.Options{Digits: 1001}); err == nil {
		t.Error("1001 digits were accepted")
	}
}

func BenchmarkSolveGrid(b *testing.B) {
	for _, leak := range []int64{5, 1e6} {
		chain := build(b, grid(100, leak))
		b.Run(fmt.Sprint("leak=", leak), func(b *testing.B) {
			for b.Loop() {
				solve(b, chain, solver.Options{})
			}
		})
	}
}
