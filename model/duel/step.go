package duel

import (
	"math/big"

	"fates/model"
)

// stepper lists the moves of a duel.
type stepper struct {
	*chain
	fractions *model.Fractions
	weighed   [2][]*weighedAction // by whether a coin chose the side, and by action
	scratch   model.State
}

// weighedAction has the chances of an action in the form that a row takes.
type weighedAction struct{ chances, tails []model.Fraction }

// NewStepper implements model.Model.
func (c *chain) NewStepper(fractions *model.Fractions) model.Stepper { return c.newStepper(fractions) }

func (c *chain) newStepper(fractions *model.Fractions) *stepper {
	s := &stepper{chain: c, fractions: fractions, scratch: make(model.State, c.Words())}
	for i := range s.weighed {
		s.weighed[i] = make([]*weighedAction, len(c.actions))
	}
	return s
}

func (s *stepper) weigh(a *action, byCoin bool) *weighedAction {
	cached := &s.weighed[bit(byCoin)][a.id]
	if *cached == nil {
		share := s.fractions.Ratio(1, 1+int64(bit(byCoin)))
		convert := func(chances []*big.Rat) (list []model.Fraction) {
			for _, chance := range chances {
				list = append(list, s.fractions.Mul(share, s.fractions.Of(chance)))
			}
			return list
		}
		*cached = &weighedAction{convert(a.chances), convert(a.tails)}
	}
	return *cached
}

func (s *stepper) Start(add func(model.State, model.Fraction) error) error {
	if s.start != nil {
		return add(s.pack(s.start, s.scratch), model.One)
	}
	for _, roll := range s.fighters[0].starts {
		p := position{phase: secondRolls}
		s.setOut(&p, 0, roll.Value)
		if second := s.fighters[1].starts; len(second) == 1 {
			p.phase = roundBegins
			s.setOut(&p, 1, second[0].Value)
		}
		if err := add(s.pack(&p, s.scratch), s.fractions.Of(roll.Chance)); err != nil {
			return err
		}
	}
	return nil
}

func (s *stepper) setOut(p *position, side int, hp int64) {
	if p.hp[side] = int(hp); s.fighters[side].healsUntil > 0 {
		p.startHP[side] = int(hp)
	}
}

func (s *stepper) Step(from model.State, row *model.Row) error {
	switch p := s.unpack(from); p.phase {
	case over:
		row.Stop(s.outcome(p))
	case secondRolls:
		p.phase = roundBegins
		for _, roll := range s.fighters[1].starts {
			s.setOut(&p, 1, roll.Value)
			row.To(s.pack(&p, s.scratch), s.fractions.Of(roll.Chance))
		}
	case secondActs:
		s.act(p, p.side, false, row)
	case roundBegins:
		s.beginRound(p, row)
	}
	return nil
}

func (s *stepper) beginRound(p position, row *model.Row) {
	row.Earn(0, model.One)
	if p.rounds < s.roundsCeiling {
		p.rounds++
	}
	switch {
	case s.rules.Initiative == Random:
		s.act(p, 0, true, row)
		s.act(p, 1, true, row)
	case s.rules.Initiative == Simultaneous && s.nextAction(p, 1).effect == Heal:
		s.act(p, 1, false, row) // healing comes before the round's damage, whoever is listed first
	default:
		s.act(p, 0, false, row)
	}
}

func (s *stepper) hasSpells(p position, side int) bool {
	return p.spent[side] < len(s.fighters[side].casts)
}

func (s *stepper) nextAction(p position, side int) *action {
	if s.hasSpells(p, side) {
		return s.fighters[side].casts[p.spent[side]]
	}
	return s.fighters[side].attacks[bit(p.blessed[side])][bit(p.even)]
}

// act lists what may come of one side's action.
func (s *stepper) act(p position, side int, byCoin bool, row *model.Row) {
	a, startHP := s.nextAction(p, side), p.startHP[side]
	if s.hasSpells(p, side) {
		if p.spent[side]++; p.spent[side] >= s.fighters[side].healsUntil {
			p.startHP[side] = 0
		}
	}
	if p.hurt {
		s.moveOn(p, side, model.One, row)
		return
	}
	weighed, target := s.weigh(a, byCoin), 1-side
	canInterrupt := p.phase == roundBegins && s.rules.Initiative != Simultaneous && s.hasSpells(p, target)
	for i, amount := range a.amounts {
		next := p
		switch {
		case a.effect == Heal:
			next.hp[side] = min(p.hp[side]+amount, startHP)
		case a.effect == Bless:
			next.blessed[side] = true
		case amount >= p.hp[target]:
			next.hp[target] = 0
			s.moveOn(next, side, weighed.tails[i], row)
			return
		default:
			next.hp[target] -= amount
			next.hurt = canInterrupt && amount > 0
		}
		s.moveOn(next, side, weighed.chances[i], row)
	}
}

// moveOn goes from a side's action to the other's, the next round, or the end.
func (s *stepper) moveOn(p position, acted int, chance model.Fraction, row *model.Row) {
	fallen := p.hp[0] == 0 || p.hp[1] == 0
	switch {
	case p.phase == roundBegins && (!fallen || s.rules.Initiative == Simultaneous):
		p.phase, p.side = secondActs, 1-acted
	case fallen:
		p = position{phase: over, rounds: p.rounds, hp: [2]int{min(p.hp[0], s.hpCeiling[0]), min(p.hp[1], s.hpCeiling[1])}}
	default:
		p.phase, p.side, p.hurt = roundBegins, 0, false
		p.even = !p.even && s.hasHalfAttack
	}
	row.To(s.pack(&p, s.scratch), chance)
}
