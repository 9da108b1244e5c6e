package solver

import (
	"math"
	"math/big"

	"fates/model"
	"fates/solver/internal/block"
)

// totals is what a forward pass finds in the explored part of a chain.
type totals struct {
	outcomes   map[string]Number
	unexplored Number
	// earned is the expected reward within the explored part; left bounds the rest.
	earned, left []Number
}

// forwardPass finds the expected visits x = α(I - Q)⁻¹. An entry of x first
// collects what enters its state, is then solved for, and is last passed on.
type forwardPass[T any] struct {
	*engine[T]
	*components
	x          []T
	outcomes   map[string]*T
	unexplored T
	rewards    []rewardSum[T]
	// bounds has the values of Frontier.RewardLeft, converted.
	bounds map[float64]*T
}

type rewardSum[T any] struct {
	earned, left        T
	infinite, unbounded bool
}

func (e *engine[T]) forward(c *components) (*totals, error) {
	p := &forwardPass[T]{
		engine: e, components: c, x: make([]T, c.chain.States()), outcomes: map[string]*T{},
		rewards: make([]rewardSum[T], len(c.chain.Shape().Rewards)), bounds: map[float64]*T{},
	}
	for _, edge := range c.chain.Initial() {
		e.Set(&p.x[edge.To], e.weights.Of(edge.Chance))
	}
	for component := range c.sourcesFirst {
		if component.size() == 1 {
			p.single(component)
		} else if err := p.cycle(component); err != nil {
			return nil, err
		}
		if err := e.checkpoint(p.x, component.size()); err != nil {
			return nil, err
		}
	}
	return p.totals(), nil
}

func (p *forwardPass[T]) single(component span) {
	state := p.order[component.start]
	row := p.row(state)
	switch stay := stayOf(state, row); {
	case len(row) == 0:
		p.stop(state)
	case stay == model.One:
		p.trap(state)
	default:
		if stay != model.Zero {
			p.Mul(&p.x[state], p.weights.Visits(stay))
		}
		p.passOn(state, component)
	}
}

func (p *forwardPass[T]) cycle(component span) error {
	members := p.members(component)
	if p.fill(&p.block, component); p.block.Closed() {
		for _, state := range members {
			p.trap(state)
		}
		return nil
	}
	if err := p.solveBlock(members, block.Forward, p.x); err != nil {
		return err
	}
	for _, state := range members {
		p.passOn(state, component)
	}
	return nil
}

// passOn counts the visits to a state in its rewards and in later components.
func (p *forwardPass[T]) passOn(state int32, component span) {
	visits := &p.x[state]
	for _, edge := range p.row(state) {
		if edge.To != state && (component.size() == 1 || p.leaves(component, edge)) {
			p.AddMul(&p.x[edge.To], visits, p.weights.Of(edge.Chance))
		}
	}
	for i := range p.rewards {
		if amount := p.chain.Reward(i, int(state)); amount != model.Zero {
			p.AddMul(&p.rewards[i].earned, visits, p.weights.Of(amount))
		}
	}
	p.Clear(visits)
}

// stop handles a state that is absorbing or unexplored.
func (p *forwardPass[T]) stop(state int32) {
	if name, stops := p.chain.Outcome(int(state)); stops {
		p.end(name, state)
		p.passOn(state, span{})
		return
	}
	p.Add(&p.unexplored, &p.x[state])
	for i := range p.rewards {
		if bound := p.rewardLeft(state, i); bound != nil {
			p.AddMul(&p.rewards[i].left, &p.x[state], bound)
		} else {
			p.rewards[i].unbounded = true
		}
	}
}

// trap handles a state of a closed component, which runs visit for ever.
func (p *forwardPass[T]) trap(state int32) {
	p.end(model.Endless, state)
	for i := range p.rewards {
		p.rewards[i].infinite = p.rewards[i].infinite || p.chain.Reward(i, int(state)) != model.Zero
	}
}

func (p *forwardPass[T]) end(outcome string, state int32) {
	sum := p.outcomes[outcome]
	if sum == nil {
		sum = new(T)
		p.outcomes[outcome] = sum
	}
	p.Add(sum, &p.x[state])
}

// rewardLeft returns the model's bound for an unexplored state, or nil.
func (p *forwardPass[T]) rewardLeft(state int32, reward int) *T {
	frontier := p.chain.Shape().Frontier
	if frontier == nil || frontier.RewardLeft == nil {
		return nil
	}
	bound := frontier.RewardLeft(p.chain.State(int(state)), reward)
	if !(bound >= 0) || math.IsInf(bound, 1) {
		return nil
	}
	if p.bounds[bound] == nil {
		p.bounds[bound] = new(T)
		p.SetRat(p.bounds[bound], new(big.Rat).SetFloat64(bound))
	}
	return p.bounds[bound]
}

func (p *forwardPass[T]) totals() *totals {
	t := &totals{outcomes: map[string]Number{}, unexplored: p.number(&p.unexplored)}
	for name, sum := range p.outcomes {
		t.outcomes[name] = p.number(sum)
	}
	for i := range p.rewards {
		sum := &p.rewards[i]
		earned, left := p.number(&sum.earned), p.number(&sum.left)
		if sum.infinite {
			earned = Infinity()
		}
		if sum.unbounded {
			left = Between(new(big.Rat), nil)
		}
		t.earned, t.left = append(t.earned, earned), append(t.left, left)
	}
	return t
}
