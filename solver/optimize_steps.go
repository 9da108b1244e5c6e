package solver

import "fates/solver/internal/mdp"

// steps works back through a bounded stage, from the values after it.
func (p *bestPass[T]) steps() error {
	states := int32(p.chain.States())
	if p.picks = nil; p.values == nil {
		p.values = make([]mdp.Value[T], states)
		for state := range states {
			if p.stage.knowsFinal(state) {
				p.final(&p.values[state], state)
			} else {
				p.assume(&p.values[state], p.beyond(int(state)))
			}
		}
	}
	after := make([]mdp.Value[T], states)
	for taken := range p.stage.Steps {
		p.values, after = after, p.values
		changed, longest := false, 0
		for state := range states {
			value := &p.values[state]
			p.step(value, state, after)
			changed = changed || !p.Alike(value, &after[state])
			longest = max(longest, p.bytes(value))
			if err := p.checkpoint(1); err != nil {
				return err
			}
		}
		if !changed && p.Stand(p.values, p.stage.Steps-taken-1) {
			break
		}
		if err := checkSteps(taken, longest); err != nil {
			return err
		}
	}
	return nil
}

func (p *bestPass[T]) step(z *mdp.Value[T], state int32, after []mdp.Value[T]) {
	if !p.listMoves(state) {
		p.stop(z, state)
		return
	}
	for i, move := range p.moves {
		for _, edge := range move.row {
			p.AddShare(&p.options[i], &after[edge.To], edge.Chance)
		}
	}
	p.Best(z, p.options, p.maximises(int(state)), false)
}
