package deck

import (
	"fmt"

	"fates/internal/layers"
	"fates/internal/pack"
	"fates/model"
)

// The values of byTurns, which is 0 in an ending and in a run that is not taken by turns.
const inTurn, paused = 1, 2

// repeatsDraws reports whether declared draws meet the same rows again, and one leads to only so many extra ones.
func (s *bounds) repeatsDraws() bool {
	return s.declared != None && s.budget != unbounded && s.has(func(c weightedCard) bool { return c.lasts && !c.Ends && c.Extra == 0 })
}

// commonest finds the card with most copies, among those that leave the deck and add to no number. It is
// None if there is none, or if the last card can be drawn: that is, if draws are declared, or no card ends the run.
func (s *bounds) commonest() int {
	best := None
	if s.declared != None || !s.has(func(c weightedCard) bool { return c.Ends }) {
		return best
	}
	for i, card := range s.cards {
		addsNothing := card.Intelligence == nil && card.Wishes == nil && card.Fates == 0 && card.Extra == 0
		if !card.lasts && card.Copies > 1 && addsNothing && (best == None || card.Copies > s.cards[best].Copies) {
			best = i
		}
	}
	return best
}

// Horizon implements layers.Limited.
func (c *chain) Horizon() *layers.Horizon {
	switch {
	case c.repeatsDraws():
		return c.byDeclaredDraws()
	case c.turnCard != None:
		return c.byCopies()
	}
	return nil
}

// byDeclaredDraws makes a turn of each, with the extra ones that it leads to. No rule reads
// the draws left until they are 0, so n draws are one, and then n - 1 from where that leaves off.
func (c *chain) byDeclaredDraws() *layers.Horizon {
	horizon, spare := c.byOneOf(c.draws, c.declared), c.spareWishes()
	needs, resume := horizon.Needs, horizon.Resume
	horizon.Needs = func(state model.State) int { return needs(state) * max(c.wishes.Get(state)-spare, 1) }
	horizon.Resume = func(state model.State, left int) {
		resume(state, left)
		c.wishes.Add(state, min(plus(left, spare)-c.wishes.Get(state), 0))
	}
	horizon.Lasting = 1 - c.leastChance(func(card *Card) bool { return card.Ends })*(1-1e-15)
	horizon.Late, horizon.Family = []string{Safe, Hunted}, c.family
	return horizon
}

// byCopies ends a turn with each copy of the commonest card. In the last there are none left.
func (c *chain) byCopies() *layers.Horizon {
	horizon := c.byOneOf(c.left[c.turnCard], c.cards[c.turnCard].Copies+1)
	horizon.Dwindles = true
	return horizon
}

// byOneOf holds a counter at 1 for each turn.
func (c *chain) byOneOf(counter pack.Field, turns int) *layers.Horizon {
	open := func(state model.State) {
		counter.Clear(state)
		if c.byTurns.Clear(state); c.ending.Get(state) == 0 {
			counter.Add(state, 1)
			c.byTurns.Add(state, inTurn)
		}
	}
	needs := func(state model.State) int { return c.byTurns.Get(state) / paused }
	resume := func(state model.State, _ int) {
		open(state)
		for _, need := range c.earned { // which the paused state has earned
			c.counters[need].Clear(state)
		}
	}
	return &layers.Horizon{Turns: turns, Open: open, Needs: needs, Resume: resume, Lasting: 1}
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

// pause makes next a state that waits for another turn.
func (s *stepper) pause() {
	s.byTurns.Clear(s.next)
	s.byTurns.Add(s.next, paused)
}
