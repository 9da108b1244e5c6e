package solver

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"fates/model"
	"fates/solver/internal/arith"
	"fates/solver/internal/block"
	"fates/solver/internal/mdp"
)

// bestPass finds the optimum from each state, backwards through the stages and their components.
type bestPass[T any] struct {
	*optimization
	*mdp.Solver[T]
	numbers arith.Real[T]
	weights *arith.Weights[T]
	budget  block.Budget
	beyond  func(state int) amount
	signs   signParts

	stage     stage
	values    []mdp.Value[T]
	picks     []int32
	unchecked int
	// These are scratch space.
	moves   []move
	options []mdp.Value[T]
	game    mdp.Game[T]
}

// move is a choice, or the only row of a state that has none, with what the choice itself earns.
type move struct {
	row    []model.Edge
	earned model.Fraction
}

func (p *bestPass[T]) run(number func(*mdp.Value[T]) Number) (*optimal, error) {
	if err := p.budget.Check(0); err != nil {
		return nil, err
	}
	p.HasRival = p.chain.HasRival()
	p.assume(&p.Endless, p.endless)
	for _, p.stage = range slices.Backward(p.stages) {
		solve := p.untilStopped
		if p.stage.Bounded {
			solve = p.steps
		}
		if err := solve(); err != nil {
			return nil, err
		}
	}
	p.game = mdp.Game[T]{}
	return &optimal{reading: &passReading[T]{bestPass: p, finite: number}, picks: p.picks}, nil
}

func (p *bestPass[T]) untilStopped() error {
	p.values, p.picks = make([]mdp.Value[T], p.chain.States()), make([]int32, p.chain.States())
	for component := range p.stage.parts.sinksFirst {
		if component.size() > 1 || !p.singleState(p.stage.parts.order[component.start]) {
			if err := p.solveComponent(component); err != nil {
				return err
			}
		}
		if err := p.checkpoint(component.size()); err != nil {
			return err
		}
	}
	return nil
}

// singleState takes each move as repeated until it leaves the state. It reports false if one never does.
func (p *bestPass[T]) singleState(state int32) bool {
	if !p.listMoves(state) {
		p.stop(&p.values[state], state)
		return true
	}
	for i, move := range p.moves {
		option, stay := &p.options[i], model.Zero
		for _, edge := range move.row {
			if edge.To == state {
				stay = edge.Chance
			} else {
				p.AddShare(option, &p.values[edge.To], edge.Chance)
			}
		}
		if stay == model.One {
			return false
		}
		p.Repeat(option, stay)
	}
	p.picks[state] = int32(p.Best(&p.values[state], p.options, p.maximises(int(state)), true))
	return true
}

func (p *bestPass[T]) solveComponent(component span) error {
	parts := p.stage.parts
	members, choices, edges := parts.members(component), 0, 0
	for _, state := range members {
		choices, edges = choices+max(1, p.chain.ChoiceCount(int(state))), edges+len(parts.row(state))
	}
	// A game is copied as it is collapsed, and once more for its radii.
	const choiceBytes, edgeBytes, copies = 100, 40, 4
	if err := p.budget.Check(int64(choices)*int64(choiceBytes+copies*unsafe.Sizeof(p.Endless)) + int64(edges)*edgeBytes); err != nil {
		return err
	}
	p.game.Reset()
	p.game.Reserve(choices, edges)
	for _, state := range members {
		p.game.AddNode(p.maximises(int(state)))
		p.listMoves(state)
		for i, move := range p.moves {
			earned := &p.options[i]
			worth := p.game.AddChoice(!p.numbers.IsZero(&earned.Gain), !p.numbers.IsZero(&earned.Loss))
			p.Set(worth, earned)
			for _, edge := range move.row {
				if parts.leaves(component, edge) {
					p.game.AddEdge(mdp.Outside, edge.Chance)
					p.AddShare(worth, &p.values[edge.To], edge.Chance)
				} else {
					p.game.AddEdge(^parts.place[edge.To]-component.start, edge.Chance)
				}
			}
		}
	}
	values, picks, err := p.Solve(&p.game)
	if errors.Is(err, mdp.ErrEndless) {
		return fmt.Errorf("%w, near the state %s", ErrEndlessPlay, p.chain.Name(int(members[0])))
	} else if err != nil {
		return err
	}
	for i, state := range members {
		p.values[state], p.picks[state] = values[i], picks[i]
	}
	return nil
}

// listMoves fills in the moves of a state, and an option for each with what that step earns. It reports false if there are none.
func (p *bestPass[T]) listMoves(state int32) bool {
	row := p.stage.graph.row(state)
	if len(row) == 0 {
		return false
	}
	p.moves = p.moves[:0]
	for choice := range p.chain.Choices(int(state)) {
		if p.moves = append(p.moves, move{row: choice.Row}); p.stage.EachChoice != nil {
			p.moves[len(p.moves)-1].earned = p.stage.EachChoice(int(state), choice)
		}
	}
	if len(p.moves) == 0 {
		p.moves = append(p.moves, move{row: row})
	} else if p.only != nil {
		p.moves = append(p.moves[:0], p.moves[p.only[state]])
	}
	each := model.Zero
	if p.stage.Each != nil {
		each = p.stage.Each(int(state))
	}
	p.options = slices.Grow(p.options[:0], len(p.moves))[:len(p.moves)]
	for i, move := range p.moves {
		p.Clear(&p.options[i])
		if fractions := p.weights.Fractions; move.earned == model.Zero || !fractions.IsRounded(each) && !fractions.IsRounded(move.earned) {
			p.earn(&p.options[i], fractions.Add(each, move.earned))
		} else { // a rounded sum of opposite signs would have no bounds
			p.earn(&p.options[i], each)
			p.earn(&p.options[i], move.earned)
		}
	}
	return true
}

// stop sets the value of a state with no moves to follow.
func (p *bestPass[T]) stop(z *mdp.Value[T], state int32) {
	if g := p.stage.graph; p.chain.Explored(int(state)) || g.stops != nil && g.stops[state] {
		p.final(z, state)
	} else {
		p.assume(z, p.beyond(int(state)))
	}
}

func (p *bestPass[T]) final(z *mdp.Value[T], state int32) {
	if p.stage.Final == nil {
		p.Clear(z)
	} else {
		p.assume(z, amount{fraction: p.stage.Final(int(state))})
	}
}

func (p *bestPass[T]) assume(z *mdp.Value[T], worth amount) {
	p.Clear(z)
	z.Kind = worth.kind
	p.earn(z, worth.fraction)
	p.Round(z)
}

func (p *bestPass[T]) earn(z *mdp.Value[T], earned model.Fraction) {
	gain, loss := p.signs.split(earned)
	p.Earn(z, gain, loss)
}

// checkpoint looks at the context now and then, and at the memory that a sample of the values suggests.
func (p *bestPass[T]) checkpoint(states int) error {
	if p.unchecked += states; p.unchecked < checkEvery {
		return nil
	}
	p.unchecked = 0
	const samples = 32
	bytes := 0
	for i := range samples {
		bytes += p.bytes(&p.values[i*len(p.values)/samples])
	}
	return p.budget.Check(2 * int64(bytes) * int64(len(p.values)) / samples)
}

func (p *bestPass[T]) bytes(x *mdp.Value[T]) int {
	return p.numbers.Bytes(&x.Gain) + p.numbers.Bytes(&x.Loss) + p.numbers.Bytes(&x.Radius)
}

func (p *bestPass[T]) isOutOfRange() bool {
	isExtreme := func(x *T) bool {
		rough := p.numbers.Rough(x)
		return rough.Frac != 0 && max(rough.Exp, -rough.Exp) > mostExponent
	}
	for i := range p.values {
		if isExtreme(&p.values[i].Gain) || isExtreme(&p.values[i].Loss) || isExtreme(&p.values[i].Radius) {
			return true
		}
	}
	return false
}
