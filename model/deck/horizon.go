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
	resume := func(state model.State) bool {
		if !c.paused(state) {
			return false
		}
		c.draws.Add(state, 1)
		for _, need := range c.earned {
			c.counters[need].Clear(state)
		}
		return true
	}
	return &layers.Horizon{Turns: c.declared, Open: open, Resume: resume, Family: c.family}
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
