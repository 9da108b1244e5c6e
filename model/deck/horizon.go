package deck

import (
	"fmt"

	"fates/internal/layers"
	"fates/model"
)

// hasHorizon reports whether declared draws repeat the same rows, and a declared draw leads to only so many extra ones.
func (s *bounds) hasHorizon() bool {
	return s.declared != None && s.budget != unbounded && s.has(func(c weightedCard) bool { return c.lasts && !c.Ends && c.Extra == 0 })
}

// Horizon implements layers.Limited. A turn is one declared draw, with the extra ones that it leads to.
// No rule reads the draws left until they are 0, so n draws are one, and then n - 1 from where that leaves off.
func (c *chain) Horizon() *layers.Horizon {
	if !c.hasHorizon() {
		return nil
	}
	open := func(state model.State) {
		c.draws.Clear(state)
		c.draws.Add(state, 1)
		c.byTurns.Add(state, 1)
	}
	spare := c.spareWishes()
	needs := func(state model.State) int {
		if !c.paused(state) {
			return 0
		}
		return max(c.wishes.Get(state)-spare, 1)
	}
	resume := func(state model.State, left int) {
		c.draws.Add(state, 1)
		c.wishes.Add(state, min(plus(left, spare)-c.wishes.Get(state), 0))
		for _, need := range c.earned {
			c.counters[need].Clear(state)
		}
	}
	return &layers.Horizon{
		Turns: c.declared, Open: open, Needs: needs, Resume: resume, Family: c.family,
		Lasting: 1 - c.leastChance(func(card *Card) bool { return card.Ends })*(1-1e-15), Late: []string{Safe, Hunted},
	}
}

// spareWishes is how many wishes can matter beyond one for each turn: for threats among the extra draws, and for a question.
// No countdown outlasts a card that is drawn with a wish in hand, so there is none to cancel after a pause.
func (c *chain) spareWishes() int {
	if c.has(func(card weightedCard) bool { return card.lasts && card.Threat != NoThreat && card.Extra > 0 }) {
		return unbounded
	}
	spare := c.fromLeavers(func(card *Card) int { return max(card.Extra-1+min(int(card.Threat), 1), 0) })
	return plus(spare, c.ceilingOf(wishesTerm))
}

// ceilingOf is the value from which a question takes a number's final values to be alike, or 0 if none asks for it.
func (c *chain) ceilingOf(term string) (ceiling int) {
	for _, need := range c.needs {
		if need.Name == term {
			ceiling = max(ceiling, need.Ceiling)
		}
	}
	return ceiling
}

func (c *chain) paused(state model.State) bool {
	return c.byTurns.Get(state) == 1 && c.draws.Get(state) == 0
}

// family spells out all that the rows depend on, but for the draws.
func (c *chain) family() string {
	rules := *c.rules
	rules.Name, rules.Draws, rules.Cards, rules.Warnings, rules.origins, rules.idle = "", 0, nil, nil, nil, nil
	text := fmt.Sprint(rules, c.needs)
	for i, card := range c.cards {
		text += fmt.Sprintln(likeness(card.Card, c.counts[i]), card.Copies, card.weight)
	}
	for _, start := range c.starts {
		start.Draws -= c.declared
		text += fmt.Sprintln(start)
	}
	return text
}

// stopPaused ends a run whose turn was its last. The paused state has earned what the last card counted.
func (s *stepper) stopPaused(from model.State, position *Position, row *model.Row) {
	copy(s.drawn, from)
	for _, need := range s.earned {
		s.counters[need].Clear(s.drawn)
	}
	s.end(s.endingNumber(position.lastEnding()), position)
	row.To(s.next, model.One)
}
