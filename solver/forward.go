package solver

import (
	"math"
	"math/big"
	"slices"

	"fates/model"
	"fates/solver/internal/block"
)

// totals is what a forward pass finds in the explored part of a chain.
type totals struct {
	outcomes   map[string]Number
	unexplored Number
	// earned and lost are the expected gains and losses within the explored part; left bounds the rest.
	earned, lost, left []Number
}

// forwardPass finds the expected visits to transient states, x = α(I - Q)⁻¹. An entry of x first
// collects what enters its state, is then solved for, and is last passed on.
type forwardPass[T any] struct {
	*engine[T]
	*components
	x []T
	// worth, if not nil, scales what each state earns.
	worth      []T
	outcomes   sums[T]
	unexplored T
	rewards    []rewardSum[T]
	signs      signParts
	// bounds has the values of Frontier.RewardLeft, converted.
	bounds map[float64]*T
}

type rewardSum[T any] struct {
	earned, lost, left T
	// signed is as the model declares. The others are found.
	signed, earnsForEver, losesForEver, unbounded bool
}

// sums has a sum for each name, in order of first use.
type sums[T any] struct {
	names  []string
	byName map[string]*T
}

func (s *sums[T]) of(name string) *T {
	sum := s.byName[name]
	if sum == nil {
		sum = new(T)
		s.names, s.byName[name] = append(s.names, name), sum
	}
	return sum
}

func (s *sums[T]) all(yield func(string, *T) bool) {
	for _, name := range s.names {
		if !yield(name, s.byName[name]) {
			return
		}
	}
}

func (e *engine[T]) forward(c *components) (*totals, error) {
	if err := e.budget.Check(0); err != nil {
		return nil, err
	}
	return e.newForwardPass(c, nil).run()
}

func (e *engine[T]) newForwardPass(c *components, worth []T) *forwardPass[T] {
	p := &forwardPass[T]{
		engine: e, components: c, x: make([]T, c.chain.States()), worth: worth, outcomes: sums[T]{byName: map[string]*T{}},
		rewards: make([]rewardSum[T], len(c.chain.Shape().Rewards)), bounds: map[float64]*T{},
	}
	for i, name := range c.chain.Shape().Rewards {
		if slices.Contains(c.chain.Shape().Signed, name) {
			p.rewards[i].signed, p.signs = true, newSignParts(c.chain)
		}
	}
	for _, edge := range c.chain.Initial() {
		e.Set(&p.x[edge.To], e.weights.Of(edge.Chance))
	}
	return p
}

func (p *forwardPass[T]) run() (*totals, error) {
	if err := p.sweep(); err != nil {
		return nil, err
	}
	found := p.totals()
	return found, p.rangeError()
}

// sweep passes on all of x, except what reaches the graph's extra stops.
func (p *forwardPass[T]) sweep() error {
	for component := range p.sourcesFirst {
		if err := p.visit(component); err != nil {
			return err
		}
	}
	return nil
}

func (p *forwardPass[T]) visit(component span) error {
	if component.size() == 1 {
		p.singleState(component)
	} else if err := p.nontrivialSCC(component); err != nil {
		return err
	}
	return p.checkpoint(p.x, component.size())
}

func (p *forwardPass[T]) singleState(component span) {
	state := p.order[component.start]
	if p.stops != nil && p.stops[state] || p.IsZero(&p.x[state]) {
		return
	}
	row := p.row(state)
	switch stay := stayOf(state, row); {
	case len(row) == 0:
		p.stop(state)
	case stay == model.One:
		p.bottomSCC(state)
	default:
		if stay != model.Zero {
			p.Mul(&p.x[state], p.weights.Visits(stay))
		}
		p.passOn(state, component)
	}
}

func (p *forwardPass[T]) nontrivialSCC(component span) error {
	members := p.members(component)
	if err := p.fill(p.components, component); err != nil {
		return err
	}
	if p.block.Closed() {
		for _, state := range members {
			p.bottomSCC(state)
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
	if p.worth != nil {
		p.Mul(visits, &p.worth[state])
	}
	for i := range p.rewards {
		amount := p.chain.Reward(i, int(state))
		if amount == model.Zero {
			continue
		}
		sum := &p.rewards[i].earned
		if p.rewards[i].signed {
			if _, loss := p.signs.split(amount); loss != model.Zero {
				sum, amount = &p.rewards[i].lost, loss
			}
		}
		p.AddMul(sum, visits, p.weights.Of(amount))
	}
	p.Clear(visits)
}

// stop handles a state that is absorbing or unexplored.
func (p *forwardPass[T]) stop(state int32) {
	if name, stops := p.chain.Outcome(int(state)); stops {
		p.Add(p.outcomes.of(name), &p.x[state])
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
	p.Clear(&p.x[state])
}

// bottomSCC handles a recurrent state, which runs visit for ever.
func (p *forwardPass[T]) bottomSCC(state int32) {
	p.Add(p.outcomes.of(model.Endless), &p.x[state])
	p.Clear(&p.x[state])
	if p.worth != nil && p.IsZero(&p.worth[state]) {
		return
	}
	for i := range p.rewards {
		sum, gain, loss := &p.rewards[i], p.chain.Reward(i, int(state)), model.Zero
		if sum.signed {
			gain, loss = p.signs.split(gain)
		}
		sum.earnsForEver, sum.losesForEver = sum.earnsForEver || gain != model.Zero, sum.losesForEver || loss != model.Zero
	}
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
	for name, sum := range p.outcomes.all {
		t.outcomes[name] = p.number(sum)
	}
	for i := range p.rewards {
		sum := &p.rewards[i]
		earned, lost, left := p.number(&sum.earned), p.number(&sum.lost), p.number(&sum.left)
		if sum.earnsForEver {
			earned = Infinity()
		}
		if sum.losesForEver {
			lost = Infinity()
		}
		if sum.unbounded {
			left = Between(new(big.Rat), nil)
		}
		t.earned, t.lost, t.left = append(t.earned, earned), append(t.lost, lost), append(t.left, left)
	}
	return t
}
