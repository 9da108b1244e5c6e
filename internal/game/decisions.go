package game

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"fates/internal/game/machine"
	"fates/internal/policy"
	"fates/solver"
)

// Decisions has what the strategy does at each choice in the file, for the player and then for the rival.
func (a *Advice) Decisions(digits int) []*policy.Table {
	type place struct {
		origin int32
		// side is 1 for the rival.
		side int
	}
	p, states := a.strategy.Program, map[place][]int{}
	for state := range a.Chain.States() {
		if a.Chain.ChoiceCount(state) > 0 {
			at := place{origin: p.PlaceOf(a.Chain.State(state)).Origin}
			if a.Chain.IsRival(state) {
				at.side = 1
			}
			states[at] = append(states[at], state)
		}
	}
	reached, tables := a.reached(), make([]*policy.Table, len(states))
	var group sync.WaitGroup
	for i, at := range slices.SortedFunc(maps.Keys(states), func(x, y place) int { return cmp.Or(cmp.Compare(x.origin, y.origin), x.side-y.side) }) {
		group.Go(func() { tables[i] = a.decision(states[at], reached, digits) })
	}
	group.Wait()
	return tables
}

func (a *Advice) decision(states []int, reached []bool, digits int) *policy.Table {
	p, chain := a.strategy.Program, a.Chain
	t := &policy.Table{
		Line: int(p.PlaceOf(chain.State(states[0])).Site), Prompt: a.Prompt(states[0]), IsRival: chain.IsRival(states[0]),
		Weigh: func(position int) []solver.Option { return a.Options(states[position]) },
	}
	if state, options := a.AtHand(); options != nil {
		t.IsAtHand = slices.Contains(states, state)
	}
	features, options := newFeatures(p, p.Unpack(chain.State(states[0]), nil)), map[string]int32{}
	var moment machine.Moment
	for _, state := range states {
		moment = p.Unpack(chain.State(state), moment)
		features.add(moment)
		for option := range chain.Choices(state) {
			if _, known := options[option.Name]; !known {
				options[option.Name], t.Options = int32(len(t.Options)), append(t.Options, option.Name)
			}
		}
		t.Choices = append(t.Choices, options[chain.Choice(state, a.Choice(state)).Name])
		t.Reached, t.Unproven = append(t.Reached, reached[state]), append(t.Unproven, !chain.Complete() && isInDoubt(a.Options(state), digits))
	}
	t.Features = features.telling()
	// While the value is open, the positions in doubt may be the ones that matter, and rules for the others would mislead.
	t.IsOpen = !chain.Complete() && !a.Value.Holds(digits) && slices.Contains(t.Unproven, true)
	return t
}

// Prompt is the comment on the line of a state's choice, or of the call that makes it.
func (a *Advice) Prompt(state int) string {
	p := a.strategy.Program
	in, comments := p.PlaceOf(a.Chain.State(state)), p.Script.Comments()
	return cmp.Or(comments[in.Site], comments[in.At.Line])
}

// isInDoubt reports whether options are tied only because their bounds are wide.
func isInDoubt(options []solver.Option, digits int) bool {
	tied := slices.DeleteFunc(options, func(option solver.Option) bool { return !option.Tied })
	return len(tied) > 1 && slices.ContainsFunc(tied, func(option solver.Option) bool { return !option.Worth.IsInf() && !option.Worth.Holds(digits) })
}

// reached marks the states that best play can come to.
func (a *Advice) reached() []bool {
	reached, waiting := make([]bool, a.Chain.States()), slices.Clone(a.Chain.Initial())
	for len(waiting) > 0 {
		state := int(waiting[len(waiting)-1].To)
		if waiting = waiting[:len(waiting)-1]; reached[state] {
			continue
		}
		if reached[state] = true; a.Chain.ChoiceCount(state) > 0 {
			waiting = append(waiting, a.Chain.Choice(state, a.Choice(state)).Row...)
		} else {
			waiting = append(waiting, a.Chain.Row(state)...)
		}
	}
	return reached
}
