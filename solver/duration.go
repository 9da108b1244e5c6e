package solver

import (
	"context"
	"math"
	"math/big"
	"slices"

	"fates/model"
)

// Duration returns the mean and the variance of the steps from each state until a closed class.
// A variance is a difference, so it is sure to hold its digits only in the states that are wanted, or in all if that is nil.
func (c *Classes) Duration(ctx context.Context, wanted []int32, options Options) (mean, variance Vector, err error) {
	const mostDigits = 16 * MaxDigits
	options, err = options.checkedForVectors(c.parts.chain)
	if err != nil {
		return mean, variance, err
	}
	job := durationJob{c, c.fixedSteps(), slices.Sorted(slices.Values(wanted)), options.Digits}
	for cancels := true; cancels && err == nil && options.Digits < mostDigits; options.Digits *= 2 {
		mean, variance, cancels, err = newPasses(ctx, c.parts.chain, cost{}.plus(3, c.parts.cost()), options).duration(job)
	}
	return mean, variance, err
}

type durationJob struct {
	*Classes
	fixed  []int32
	wanted []int32
	digits int
}

const varying = -1

// fixedSteps has the steps from each state whose runs all take the same number, and else varying.
func (c *Classes) fixedSteps() []int32 {
	steps := make([]int32, len(c.of))
	for component := range c.parts.sinksFirst {
		if c.Closed(int(c.classOf(component))) {
			continue
		}
		members := c.parts.members(component)
		for _, state := range members {
			steps[state] = varying
		}
		row := c.parts.row(members[0])
		if next := steps[row[0].To]; next != varying && !slices.ContainsFunc(row, func(edge model.Edge) bool { return steps[edge.To] != next }) {
			steps[members[0]] = next + 1
		}
	}
	return steps
}

// duration finds m, the mean of T, and then the mean of T(T+1)/2, which is what a run earns
// at m a step. Twice that, less m + m², is the variance. It reports whether too much of that cancels.
func (e *engine[T]) duration(job durationJob) (mean, variance Vector, cancels bool, err error) {
	defer e.release()
	eachStep := &Measure{Each: func(state int) model.Fraction {
		if job.isRecurrent(state) {
			return model.Zero
		}
		return model.One
	}}
	steps, err := (&backwardPass[T]{engine: e, stage: stage{eachStep, job.parts.graph, job.parts}}).untilStopped()
	if err != nil {
		return mean, variance, false, err
	}
	sums, err := (&backwardPass[T]{engine: e, stage: stage{&Measure{}, job.parts.graph, job.parts}, amounts: steps.of}).untilStopped()
	if err != nil {
		return mean, variance, false, err
	}
	var margin, square T
	spareBits := e.heldBits() - 4 - int(math.Ceil(float64(job.digits+1)*math.Log2(10)))
	e.SetRat(&margin, onePlusHalfToThe(max(spareBits, 0)))
	var states []int32
	var larger, smaller []T
	for state := range job.fixed {
		if job.fixed[state] != varying {
			continue
		}
		states, larger, smaller = append(states, int32(state)), append(larger, *new(T)), append(smaller, *new(T))
		twice, less := &larger[len(larger)-1], &smaller[len(smaller)-1]
		e.Set(twice, &sums.of[state])
		e.Add(twice, &sums.of[state])
		e.Set(less, &steps.of[state])
		e.AddMul(less, &steps.of[state], &steps.of[state])
		if _, isWanted := slices.BinarySearch(job.wanted, int32(state)); e.bits > 0 && (isWanted || job.wanted == nil) {
			e.Set(&square, less)
			e.Mul(&square, &margin)
			cancels = cancels || !e.Less(&square, twice)
		}
	}
	if mean, err = e.vector(steps.of, nil); err != nil {
		return mean, variance, false, err
	}
	computed := mean.number
	mean.number = func(place int) Number {
		if fixed := job.fixed[mean.states[place]]; fixed != varying {
			return e.whole(fixed)
		}
		return computed(place)
	}
	variance, err = e.vector(larger, states)
	variance.number = func(place int) Number { return e.number(&larger[place]).Sub(e.number(&smaller[place])).Max(Number{}) }
	variance.rough = func(place int) float64 { return variance.number(place).Float64() }
	return mean, variance, cancels, err
}

func onePlusHalfToThe(power int) *big.Rat {
	unit := new(big.Int).Lsh(big.NewInt(1), uint(power))
	return new(big.Rat).SetFrac(new(big.Int).Add(unit, big.NewInt(1)), unit)
}
