package solver

import (
	"fates/model"
	"fates/solver/internal/block"
)

// values has a number for each state, unless infinite is set for it.
type values[T any] struct {
	of       []T
	infinite []bool
}

func newValues[T any](states int) values[T] {
	return values[T]{make([]T, states), make([]bool, states)}
}

// backwardPass finds the mean of one stage from each state: v = r + Pv.
type backwardPass[T any] struct {
	*engine[T]
	stage
	// beyond is what an unexplored state is taken to be worth.
	beyond EndlessValue
	// amounts, if not nil, is what a step from each state earns, in place of Each.
	amounts []T
}

func (e *engine[T]) backward(stages []stage, beyond EndlessValue, from []int) ([]Number, error) {
	if err := e.budget.Check(0); err != nil {
		return nil, err
	}
	var v values[T]
	for i := len(stages) - 1; i >= 0; i-- {
		var err error
		if p := (&backwardPass[T]{engine: e, stage: stages[i], beyond: beyond}); p.Bounded {
			v, err = p.steps(v)
		} else {
			v, err = p.untilStopped()
		}
		if err != nil {
			return nil, err
		}
	}
	numbers := make([]Number, len(from))
	for i, state := range from {
		if i%checkEvery == 0 && e.budget.Context.Err() != nil {
			return nil, e.budget.Context.Err()
		}
		if numbers[i] = Infinity(); !v.infinite[state] {
			numbers[i] = e.number(&v.of[state])
		}
	}
	return numbers, e.rangeError()
}

func (p *backwardPass[T]) untilStopped() (values[T], error) {
	v := newValues[T](p.graph.chain.States())
	for component := range p.parts.sinksFirst {
		if err := p.visit(v, component); err != nil {
			return v, err
		}
	}
	return v, nil
}

// visit needs the values of all that the component leads to.
func (p *backwardPass[T]) visit(v values[T], component span) (err error) {
	if component.size() == 1 {
		err = p.singleState(v, component)
	} else {
		err = p.nontrivialSCC(v, component)
	}
	if err != nil {
		return err
	}
	return p.checkpoint(v.of, component.size())
}

func (p *backwardPass[T]) singleState(v values[T], component span) error {
	state := p.parts.order[component.start]
	row := p.graph.row(state)
	switch stay := stayOf(state, row); {
	case len(row) == 0:
		p.stop(v, state)
	case stay == model.One:
		return p.bottomSCC(v, component)
	default:
		p.step(v, v, state, row, func(edge model.Edge) bool { return edge.To != state })
		if stay != model.Zero {
			p.Mul(&v.of[state], p.weights.Visits(stay))
		}
	}
	return nil
}

func (p *backwardPass[T]) nontrivialSCC(v values[T], component span) error {
	if p.parts.isBottom(component) {
		return p.bottomSCC(v, component)
	}
	members := p.parts.members(component)
	if err := p.fill(p.parts, component); err != nil {
		return err
	}
	infinite := false
	for _, state := range members {
		p.step(v, v, state, p.graph.row(state), func(edge model.Edge) bool { return p.parts.leaves(component, edge) })
		infinite = infinite || v.infinite[state]
	}
	if !infinite {
		return p.solveBlock(members, block.Backward, v.of)
	}
	for _, state := range members {
		v.infinite[state] = true
	}
	return nil
}

// step sets the value of a state to what one step earns, over some of its transitions.
func (p *backwardPass[T]) step(v, after values[T], state int32, row []model.Edge, counts func(model.Edge) bool) {
	sum, infinite := &v.of[state], false
	if p.amounts != nil {
		p.Set(sum, &p.amounts[state])
	} else {
		p.earn(sum, p.Each, state)
	}
	for _, edge := range row {
		if counts(edge) {
			p.AddMul(sum, &after.of[edge.To], p.weights.Of(edge.Chance))
			infinite = infinite || after.infinite[edge.To]
		}
	}
	v.infinite[state] = infinite
}

// stop sets the value of a state with no transitions to follow.
func (p *backwardPass[T]) stop(v values[T], state int32) {
	if p.graph.chain.Explored(int(state)) || p.graph.stops != nil && p.graph.stops[state] {
		p.earn(&v.of[state], p.Final, state)
		v.infinite[state] = false
	} else {
		p.assume(v, state, p.beyond)
	}
}

// bottomSCC sets the values of an SCC that no run leaves.
func (p *backwardPass[T]) bottomSCC(v values[T], component span) error {
	members, worth := p.parts.members(component), p.Endless
	for _, state := range members {
		if p.Each != nil && p.Each(int(state)) != model.Zero {
			worth = EndlessInfinite
		}
	}
	if p.Average != nil && worth == EndlessZero {
		return p.average(v, component)
	}
	for _, state := range members {
		p.assume(v, state, worth)
	}
	return nil
}

func (p *backwardPass[T]) assume(v values[T], state int32, worth EndlessValue) {
	p.Clear(&v.of[state])
	if v.infinite[state] = worth == EndlessInfinite; worth == EndlessOne {
		p.Set(&v.of[state], p.weights.Of(model.One))
	}
}

func (p *backwardPass[T]) earn(z *T, amount func(int) model.Fraction, state int32) {
	earned := model.Zero
	if amount != nil {
		earned = amount(int(state))
	}
	p.Set(z, p.weights.Of(earned))
}
