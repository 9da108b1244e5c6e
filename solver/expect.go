package solver

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"fates/model"
)

// EndlessValue is what a run that never stops is worth, beside what its steps earn.
type EndlessValue int

// The values that an endless run can have.
const (
	EndlessZero EndlessValue = iota
	EndlessOne
	EndlessInfinite
)

// Measure gives each run a value. A nil function stands for never, or for 0.
type Measure struct {
	// Stop says where a run stops, besides the states that have an outcome.
	Stop func(state int) bool
	// Final is earned in the state where the run stops.
	Final func(state int) model.Fraction
	// Each is earned for each step taken from a state.
	Each func(state int) model.Fraction
	// EachChoice is earned for making a choice, beside Each. Only [Optimize] meets any.
	EachChoice func(state int, choice model.Choice) model.Fraction
	// Endless is the worth of a run that never stops. If that is infinite, the run's losses do not count.
	Endless EndlessValue
	// Average, in place of Endless, makes such a run worth the mean of this over its states, in the long run.
	// A run that stops earns only Final. [Optimize] refuses it.
	Average func(state int) model.Fraction
	// Bounded ends the measure after Steps steps. A run that has not stopped
	// earlier then goes on under Then, or if that is nil stops and earns Final.
	Bounded bool
	Steps   int
	Then    *Measure
	// IsChance promises that no run is worth more than 1, or less than 0.
	IsChance bool
	// NeverLoses promises that no amount is negative, even in an unexplored state.
	// That is taken for granted there if the model has no Signed reward.
	NeverLoses bool
}

// Expect returns the mean value of the runs from each of the given states. The
// graph alone decides which are 0 and which infinite. If the chain is not
// complete, the upper bounds allow for what is unexplored, and there are fractions
// only where a bounded measure ends before it. If the chain has rounded numbers, the bounds
// allow for those, and there are fractions only where none reaches the mean. A mean that does not exist is an [ErrUndefined].
func Expect(ctx context.Context, chain *model.Chain, measure Measure, from []int, options Options) ([]Number, error) {
	options, err := options.checkedFor(chain)
	if err != nil {
		return nil, err
	}
	job, err := newExpectation(ctx, chain, &measure, from)
	if err != nil {
		return nil, err
	}
	values, err := breakingTies(options, func(attempt Options) (values, improvable []Number, err error) {
		values, refined, err := job.solve(ctx, attempt)
		if refined && chain.Complete() && len(from) == 1 {
			improvable = values
		}
		return values, improvable, err
	})
	if err != nil {
		return nil, err
	}
	if isWorthFractions(values, options.Digits, chain, job.gains) {
		options.Exact = true
		if exact, _, err := job.solve(ctx, options); err == nil { // else the bounds stand
			for i := range values {
				values[i] = settled(values[i], exact[i])
			}
		}
	}
	if measure.IsChance {
		for i := range values {
			values[i] = atMostOne(values[i])
		}
	}
	return values, nil
}

// expectation is a measure, ready to be solved from some states.
type expectation struct {
	chain *model.Chain
	// losses is nil unless the measure is signed.
	whole, gains, losses []stage
	spent                cost
	from                 []int
}

func newExpectation(ctx context.Context, chain *model.Chain, measure *Measure, from []int) (e expectation, err error) {
	e = expectation{chain: chain, from: from}
	if e.whole, e.spent, err = prepare(ctx, chain, measure, from); err == nil {
		e.gains, e.losses = splitStages(chain, e.whole)
	}
	return e, err
}

func (e expectation) solve(ctx context.Context, options Options) (values []Number, refined bool, err error) {
	options.Exact = options.Exact && (e.chain.Complete() || e.whole[len(e.whole)-1].Bounded)
	if !options.Exact || !isRounded(e.chain) {
		return e.solveAsStored(ctx, options)
	}
	options.Exact = false
	if values, refined, err = e.solveAsStored(ctx, options); err == nil {
		err = e.findFractions(ctx, values, options)
	}
	return values, refined, err
}

func (e expectation) solveAsStored(ctx context.Context, options Options) (values []Number, refined bool, err error) {
	if e.losses != nil {
		options.Digits += cancelDigits
	}
	passes := newPasses(ctx, e.chain, e.spent, options)
	if values, err = e.part(passes, e.gains); err != nil || e.losses == nil {
		return values, passes.refined(), err
	}
	losses, err := e.part(passes, e.losses)
	if err == nil {
		err = subtract(values, losses, e.whole[len(e.whole)-1].Measure)
	}
	return values, passes.refined(), err
}

func (e expectation) part(passes passes, stages []stage) ([]Number, error) {
	values, err := passes.backward(stages, EndlessZero, e.from)
	if err == nil && !e.chain.Complete() && (len(stages) > 1 || !stages[0].graph.stopsAtFrontier()) {
		err = allowForUnexplored(values, passes, stages, e.from)
	}
	return values, err
}

// stopsAtFrontier reports whether every unexplored state stops a run, so that what follows them cannot matter.
func (g graph) stopsAtFrontier() bool {
	for state, stops := range g.stops {
		if !stops && !g.chain.Explored(state) {
			return false
		}
	}
	return g.stops != nil
}

// allowForUnexplored raises the upper bounds to those of the best that unexplored states could do.
func allowForUnexplored(values []Number, passes passes, stages []stage, from []int) error {
	best := EndlessInfinite
	if stages[0].IsChance {
		best = EndlessOne
	}
	highest, err := passes.backward(stages, best, from)
	for i := range highest {
		if exact, most := values[i].Exact(), highest[i].Exact(); exact != nil && most != nil && exact.Cmp(most) == 0 {
			continue
		}
		if !values[i].IsInf() {
			lower, _ := values[i].Bounds()
			var upper *big.Rat
			if !highest[i].IsInf() {
				_, upper = highest[i].Bounds()
			}
			values[i] = Between(lower, upper)
		}
	}
	return err
}

// stage is one Measure of a sequence, ready to be solved.
type stage struct {
	*Measure
	graph graph
	// parts is nil for a bounded stage.
	parts *components
}

func prepare(ctx context.Context, chain *model.Chain, measure *Measure, from []int) (stages []stage, spent cost, err error) {
	const mostStages = 1000
	for _, state := range from {
		if state < 0 || state >= chain.States() {
			return nil, spent, fmt.Errorf("there is no state %d in a chain of %d", state, chain.States())
		}
	}
	for ; measure != nil; measure = measure.Then {
		if measure.Steps < 0 || len(stages) == mostStages {
			return nil, spent, errors.New("a measure has a negative number of steps, or follows itself")
		}
		if measure.Average != nil && (measure.Bounded || measure.Endless != EndlessZero) {
			return nil, spent, errors.New("a measure with an Average can have no step bound, and no other value for an endless run")
		}
		next := stage{Measure: measure, graph: stoppedGraph(chain, measure.Stop)}
		if measure.Bounded {
			// A step rounds twice for each transition of one row.
			spent.roundings += (float64(measure.Steps) + 1) * (2*float64(chain.States()) + 4)
			spent.factors += float64(measure.Steps) + 1 // a run has a chance for each step, and what it earns
			stages = append(stages, next)
			continue
		}
		var wanted []bool // a later stage may begin anywhere
		if len(stages) == 0 && len(from) < chain.States() {
			wanted = next.graph.reachable(from)
		}
		next.parts, err = findComponents(ctx, next.graph, wanted)
		if err != nil {
			return nil, spent, err
		}
		if measure.Average != nil {
			return append(stages, next), spent.plus(1, longRunCost(next.parts)), nil
		}
		return append(stages, next), spent.plus(1, next.parts.cost()), nil
	}
	return stages, spent, nil
}

func stoppedGraph(chain *model.Chain, stop func(int) bool) graph {
	g := graph{chain: chain}
	if stop != nil {
		g.stops = make([]bool, chain.States())
		for state := range g.stops {
			g.stops[state] = stop(state)
		}
	}
	return g
}
