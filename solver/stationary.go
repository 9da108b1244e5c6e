package solver

// A closed class is cut at one state, so that a run ends on coming back to it. The visits
// until then are in proportion to the stationary distribution, and solving for them needs no subtraction.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"fates/model"
	"fates/solver/internal/block"
)

// LongRun returns the stationary distribution of each closed class, side by side in one vector,
// and the share of time that runs from the start spend in each state. Both are averages over time, so a periodic class has them too.
// The start is a distribution, such as the chain's Initial.
func (c *Classes) LongRun(ctx context.Context, start []model.Edge, options Options) (stationary, shares Vector, err error) {
	chain := c.parts.chain
	options, err = options.checkedForVectors(chain)
	if err = cmp.Or(err, checkStart(chain, start)); err != nil {
		return stationary, shares, err
	}
	return newPasses(ctx, chain, longRunCost(c.parts), options).longRun(c, start)
}

// longRunCost allows for the way in, the visits, and their sum.
func longRunCost(parts *components) cost { return cost{}.plus(3, parts.cost()) }

func checkStart(chain *model.Chain, start []model.Edge) error {
	fractions, sum := chain.Fractions(), new(big.Rat)
	for _, edge := range start {
		if edge.To < 0 || int(edge.To) >= chain.States() {
			return fmt.Errorf("there is no state %d in a chain of %d", edge.To, chain.States())
		} else if fractions.Rat(edge.Chance).Sign() < 0 {
			return errors.New("a chance of the start is negative")
		}
		sum.Add(sum, fractions.Rat(edge.Chance))
	}
	if sum.Cmp(fractions.Rat(model.One)) != 0 {
		return fmt.Errorf("the chances of the start sum to %s, not 1", sum.RatString())
	}
	return nil
}

func (o Options) checkedForVectors(chain *model.Chain) (Options, error) {
	o.Exact = o.Exact && !isRounded(chain)
	return o.checkedFor(chain)
}

func (e *engine[T]) longRun(c *Classes, start []model.Edge) (stationary, shares Vector, err error) {
	defer e.release()
	entered, err := e.entries(c, start)
	if err != nil {
		return stationary, shares, err
	}
	within := make([]T, len(entered))
	for class, component := range c.spans {
		if !c.Closed(class) {
			continue
		}
		if err := e.stationary(c.parts, component, within); err != nil {
			return stationary, shares, err
		}
		var chance T
		for _, state := range c.States(class) {
			e.Add(&chance, &entered[state])
		}
		for _, state := range c.States(class) {
			e.Set(&entered[state], &chance)
			e.Mul(&entered[state], &within[state])
		}
	}
	if stationary, err = e.chances(within, nil, func(state int) bool { return c.spans[c.of[state]].size() == 1 }); err == nil {
		shares, err = e.distribution(entered)
	}
	return stationary, shares, err
}

// entries gives the chance that each recurrent state is the first that a run comes to.
// A run that can come to only one class is taken straight to its first state.
func (e *engine[T]) entries(c *Classes, start []model.Edge) ([]T, error) {
	p := &forwardPass[T]{engine: e, components: c.parts, x: make([]T, len(c.of))}
	for _, edge := range start {
		if destiny := c.destinies[c.of[edge.To]]; destiny != several {
			edge.To = c.States(int(destiny))[0]
		}
		e.Add(&p.x[edge.To], e.weights.Of(edge.Chance))
	}
	for component := range c.parts.sourcesFirst {
		if c.Closed(int(c.classOf(component))) {
			continue
		}
		if err := p.visit(component); err != nil {
			return nil, err
		}
	}
	return p.x, e.budget.Check(0)
}

// stationary sets the entries of x for a closed class to its stationary distribution.
func (e *engine[T]) stationary(parts *components, class span, x []T) error {
	members := parts.members(class)
	for _, state := range members {
		e.Clear(&x[state])
	}
	cut := e.busiest(parts, class)
	if e.Set(&x[cut], e.weights.Of(model.One)); len(members) == 1 {
		return nil
	}
	if err := e.fillCut(parts, class, cut); err != nil {
		return err
	}
	if err := e.solveBlock(members, block.Forward, x); err != nil {
		return err
	}
	var scale T
	for _, state := range members {
		e.Add(&scale, &x[state])
	}
	e.Invert(&scale)
	for _, state := range members {
		e.Mul(&x[state], &scale)
	}
	return e.checkpoint(x, len(members))
}

// busiest guesses which state of a closed class is entered most often. Any state would do for the
// cut, but iteration settles only as fast as runs come back to it.
func (e *engine[T]) busiest(parts *components, class span) int32 {
	const work, mostSweeps = 1 << 22, 50
	members, transitions := parts.members(class), parts.transitions(class)
	if !block.MayRefine(len(members)) {
		return members[0]
	}
	// Each state in turn passes on all that it holds, which comes to be its share of the entries.
	waiting, passed := slices.Repeat([]float64{1}, len(members)), make([]float64, len(members))
	for range min(1+work/transitions, mostSweeps) {
		for i, state := range members {
			passed[i], waiting[i] = waiting[i], 0
			for _, edge := range parts.row(state) {
				waiting[parts.within(class, edge.To)] += passed[i] * e.weights.Fractions.Float64(edge.Chance)
			}
		}
	}
	return members[slices.Index(passed, slices.Max(passed))]
}

// average sets the values of a closed class to the mean, over time, of what its states earn.
func (p *backwardPass[T]) average(v values[T], class span) error {
	members := p.parts.members(class)
	first := p.Average(int(members[0]))
	var mean T
	if !slices.ContainsFunc(members, func(state int32) bool { return p.Average(int(state)) != first }) {
		p.Set(&mean, p.weights.Of(first))
	} else if err := p.stationary(p.parts, class, v.of); err != nil {
		return err
	}
	for _, state := range members {
		p.AddMul(&mean, &v.of[state], p.weights.Of(p.Average(int(state))))
	}
	for _, state := range members {
		p.Set(&v.of[state], &mean)
	}
	return nil
}
