package generic

import (
	"context"
	"math"
	"slices"
	"sync"

	"fates/internal/pack"
	"fates/model"
	"fates/solver"
)

// prospects are what the model's whole chain shows of the runs from any state.
type prospects struct {
	// endless has the states from which no run ends.
	endless map[string]bool
	// mostLeft gives the most of a tally, in size, that any state expects before a run ends or no longer can.
	mostLeft func(tally int) float64
	// largest has the greatest size of each variable in an ending.
	largest []float64
}

func keyOf(state model.State) string {
	return string(pack.AppendKey(make([]byte, 0, 8*len(state)), state))
}

// findProspects knows nothing if the chain is not whole, or a limit stops it.
func (g *Game) findProspects(ctx context.Context, limits model.Limits) *prospects {
	chain := g.solved.Chain
	p := &prospects{
		endless: map[string]bool{}, mostLeft: func(int) float64 { return math.Inf(1) }, largest: slices.Repeat([]float64{math.Inf(1)}, len(g.shape.Variables)),
	}
	if !chain.Complete() {
		return p
	}
	clear(p.largest)
	all := make([]int, chain.States())
	for state := range all {
		all[state] = state
		if _, stops := chain.Outcome(state); stops {
			for i, variable := range g.shape.Variables {
				p.largest[i] = max(p.largest[i], math.Abs(float64(variable.Value(chain.State(state)))))
			}
		}
	}
	expect := func(measure solver.Measure) ([]solver.Number, error) {
		return solver.Expect(ctx, chain, measure, all, solver.Options{Digits: 1, Limits: limits})
	}
	isEndless := make([]bool, len(all))
	if slices.Contains(g.Outcomes(), model.Endless) {
		ends, _ := expect(solver.Measure{Final: func(int) model.Fraction { return model.One }, IsChance: true})
		for state, chance := range ends {
			if isEndless[state] = chance.IsZero(); isEndless[state] {
				p.endless[keyOf(chain.State(state))] = true
			}
		}
	}
	bounds := make([]func() float64, len(g.tallies))
	for tally := range bounds {
		bounds[tally] = sync.OnceValue(func() float64 {
			size := g.sizeEarned(tally, isEndless)
			return greatest(expect(solver.Measure{Stop: func(state int) bool { return isEndless[state] }, Each: size, Final: size, NeverLoses: true}))
		})
	}
	p.mostLeft = func(tally int) float64 { return bounds[tally]() }
	return p
}

// sizeEarned gives at least the size of what a state earns, or 0 if no run ends from it.
func (g *Game) sizeEarned(tally int, isEndless []bool) func(state int) model.Fraction {
	chain := g.solved.Chain
	fractions := chain.Fractions()
	sizes := make([]model.Fraction, len(isEndless))
	for state := range sizes {
		switch {
		case isEndless[state]:
		case tally == len(g.shape.Rewards):
			sizes[state] = model.One
		default:
			amount := chain.Reward(tally, state)
			sizes[state] = fractions.Mul(amount, fractions.Ratio(int64(fractions.Rat(amount).Sign()), 1))
		}
	}
	return func(state int) model.Fraction { return sizes[state] }
}

func greatest(numbers []solver.Number, err error) (most float64) {
	for _, number := range numbers {
		_, upper := number.Bounds()
		if upper == nil {
			return math.Inf(1)
		}
		rough, _ := upper.Float64()
		most = max(most, math.Nextafter(rough, math.Inf(1)))
	}
	if err != nil {
		return math.Inf(1)
	}
	return most
}
