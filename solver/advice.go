package solver

import (
	"slices"

	"fates/model"
)

// Advice is best play for a goal. Several goroutines may read it.
type Advice struct {
	// Value is the best mean of the goal, from the model's start. The strategy's own mean lies within
	// its bounds, unless the goal can be raised without limit: then Value is infinite, and the strategy merely ends the run.
	Value Number
	// Chain has the states that were explored, with all their choices. The methods take its numbers; see [model.NumberOf].
	Chain *model.Chain

	source model.Model
	job    *optimization
	found  *optimal
	digits int
}

// Option is one of a state's choices, as advice sees it.
type Option struct {
	Name string
	// Worth is the mean of the goal from that state on, if this choice is made now and best play follows.
	Worth Number
	// Tied says that the digits cannot tell this option from the best, or that it is the best.
	Tied bool
}

// ValueAt is the best mean of what the goal earns from a state on. It has no bounds if there is no such state.
func (a *Advice) ValueAt(state int) Number {
	if state < 0 || state >= a.Chain.States() {
		return spanning(nil, nil)
	}
	return a.found.value(state)
}

// Choice is what the strategy does in a state, counted from 0: the first choice that is not proven worse and makes progress.
// In a rival's state it is the rival's best. It is 0 in a state that has no choices, or is not explored.
func (a *Advice) Choice(state int) int { return a.found.choice(state) }

// Options weighs each of a state's choices, in the model's order. Those of the first choice in a run hold
// their digits. Others may have wider bounds, above all near the frontier.
func (a *Advice) Options(state int) []Option {
	if state < 0 || a.Chain.ChoiceCount(state) == 0 {
		return nil
	}
	worths, pick := a.found.worths(state), Number.Min
	if a.job.maximises(state) {
		pick = Number.Max
	}
	best, options := worths[0], make([]Option, 0, len(worths))
	for _, worth := range worths[1:] {
		best = pick(best, worth)
	}
	for choice := range a.Chain.Choices(state) {
		worth := worths[len(options)]
		options = append(options, Option{choice.Name, worth, areTied(worth, best, a.digits)})
	}
	return options
}

// areTied reports whether two numbers may be equal, or are not fractions and print alike.
func areTied(a, b Number, digits int) bool {
	isBelow := func(a, b Number) bool {
		_, upper := a.Bounds()
		lower, _ := b.Bounds()
		if a.infinite && a.bottomless || b.infinite && !b.bottomless {
			return a.infinite != b.infinite || a.bottomless != b.bottomless
		}
		return upper != nil && lower != nil && upper.Cmp(lower) < 0
	}
	if !isBelow(a, b) && !isBelow(b, a) {
		return true
	}
	if a.Exact() != nil && b.Exact() != nil || !a.Holds(digits) || !b.Holds(digits) {
		return false
	}
	first, _, _ := a.Decimal(digits)
	second, _, _ := b.Decimal(digits)
	return first == second
}

// Model plays the strategy, for both players. It has the states and the Shape of the model that was advised, and no choices.
// Past the explored states it makes the first choice.
func (a *Advice) Model() model.Model {
	return model.Following(a.source, func(state model.State) int {
		if number, found := a.Chain.Number(state); found {
			return a.Choice(number)
		}
		return 0
	})
}

// FirstChoices lists the states in which a run can meet its first choice, nearest first, up to so many.
func (a *Advice) FirstChoices(most int) []int { return firstChoices(a.Chain, most) }

func firstChoices(chain *model.Chain, most int) (states []int) {
	seen, queue := make([]bool, chain.States()), slices.Clone(chain.Initial())
	for _, edge := range queue {
		seen[edge.To] = true
	}
	for i := 0; i < len(queue) && len(states) < most && chain.HasChoices(); i++ {
		state := int(queue[i].To)
		if chain.ChoiceCount(state) > 0 {
			states = append(states, state)
			continue
		}
		for _, edge := range chain.Row(state) {
			if !seen[edge.To] {
				seen[edge.To], queue = true, append(queue, edge)
			}
		}
	}
	return states
}
