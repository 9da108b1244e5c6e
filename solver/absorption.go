package solver

// What lies ahead of each transient state: the closed class that its runs come to, and how long they take.

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"unsafe"

	"fates/model"
)

// Reach returns, for each of some closed classes, the chance that each transient state's runs come to it.
func (c *Classes) Reach(ctx context.Context, closed []int, options Options) ([]Vector, error) {
	options, err := options.checkedForVectors(c.parts.chain, nil)
	if err != nil {
		return nil, err
	}
	for _, class := range closed {
		if class < 0 || class >= c.Len() || !c.Closed(class) {
			return nil, fmt.Errorf("there is no closed class %d", class)
		}
	}
	return newPasses(ctx, c.parts.chain, c.parts.cost(), options).reach(c, closed)
}

// reach solves only the classes that lead to each, so that many endings cost no more than their figures.
func (e *engine[T]) reach(c *Classes, closed []int) (vectors []Vector, err error) {
	defer e.release()
	p := &backwardPass[T]{engine: e, stage: stage{&Measure{}, c.parts.graph, c.parts}}
	v, lineage := newValues[T](len(c.of)), c.newLineage()
	isCertain := func(state int) bool { return c.destinies[c.of[state]] != several }
	for _, class := range closed {
		var states []int32
		for _, component := range lineage.ancestors(int32(class)) {
			members := c.parts.members(component)
			if states = append(states, members...); isCertain(int(members[0])) {
				for _, state := range members {
					e.Set(&v.of[state], e.weights.Of(model.One))
				}
			} else if err := p.visit(v, component); err != nil {
				return nil, err
			}
		}
		slices.Sort(states)
		x := make([]T, len(states))
		for i, state := range states {
			if !c.isRecurrent(int(state)) {
				e.Set(&x[i], &v.of[state])
			}
			e.Clear(&v.of[state])
			e.budget.Held += int64(unsafe.Sizeof(x[i])) + int64(2*unsafe.Sizeof(state)) + int64(e.Bytes(&x[i]))
		}
		chances, err := e.chances(x, states, isCertain)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, chances)
	}
	return vectors, nil
}

// lineage is the graph of the classes, backwards.
type lineage struct {
	*Classes
	parents [][]int32
	seen    []bool
}

func (c *Classes) newLineage() lineage {
	l := lineage{c, make([][]int32, c.Len()), make([]bool, c.Len())}
	for class := range int32(c.Len()) {
		for _, state := range c.States(int(class)) {
			for _, edge := range c.parts.row(state) {
				if parents := &l.parents[c.of[edge.To]]; c.of[edge.To] != class && (*parents == nil || (*parents)[len(*parents)-1] != class) {
					*parents = append(*parents, class)
				}
			}
		}
	}
	return l
}

// ancestors lists a class and all that lead to it, each after all that it leads to.
func (l lineage) ancestors(class int32) []span {
	found := []span{l.spans[class]}
	for i := 0; i < len(found); i++ {
		for _, parent := range l.parents[l.classOf(found[i])] {
			if !l.seen[parent] {
				l.seen[parent], found = true, append(found, l.spans[parent])
			}
		}
	}
	for _, component := range found {
		l.seen[l.classOf(component)] = false
	}
	slices.SortFunc(found, func(a, b span) int { return int(a.start - b.start) })
	return found
}

// Duration returns the mean and the variance of the steps from each state until a closed class.
// A variance is a difference, so it is sure to hold its digits only in the states that are wanted.
func (c *Classes) Duration(ctx context.Context, wanted func(state int) bool, options Options) (mean, variance Vector, err error) {
	const mostDigits = 16 * MaxDigits
	options, err = options.checkedForVectors(c.parts.chain, nil)
	if err != nil {
		return mean, variance, err
	}
	job := durationJob{c, c.fixedSteps(), wanted, options.Digits}
	for cancels := true; cancels && err == nil && options.Digits < mostDigits; options.Digits *= 2 {
		mean, variance, cancels, err = newPasses(ctx, c.parts.chain, cost{}.plus(3, c.parts.cost()), options).duration(job)
	}
	return mean, variance, err
}

type durationJob struct {
	*Classes
	fixed  []int32
	wanted func(state int) bool
	digits int
}

// fixedSteps has the steps from each state whose runs all take the same number, and else several.
func (c *Classes) fixedSteps() []int32 {
	steps := make([]int32, len(c.of))
	for component := range c.parts.sinksFirst {
		if c.Closed(int(c.classOf(component))) {
			continue
		}
		members := c.parts.members(component)
		for _, state := range members {
			steps[state] = several
		}
		row := c.parts.row(members[0])
		if next := steps[row[0].To]; next != several && !slices.ContainsFunc(row, func(edge model.Edge) bool { return steps[edge.To] != next }) {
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
		if job.fixed[state] != several {
			continue
		}
		states, larger, smaller = append(states, int32(state)), append(larger, *new(T)), append(smaller, *new(T))
		twice, less := &larger[len(larger)-1], &smaller[len(smaller)-1]
		e.Set(twice, &sums.of[state])
		e.Add(twice, &sums.of[state])
		e.Set(less, &steps.of[state])
		e.AddMul(less, &steps.of[state], &steps.of[state])
		if e.bits > 0 && job.wanted(state) {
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
		if fixed := job.fixed[mean.states[place]]; fixed != several {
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
