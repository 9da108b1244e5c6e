package duel

// Without spells, what one side deals does not depend on the other, so a duel is a race between two
// independent counts of rounds. They can be played one after the other, and no state needs both sides' hit points.

import (
	"iter"

	"fates/internal/euclid"
	"fates/internal/pack"
	"fates/model"
)

// leg is how far a relay has got.
type leg int

const (
	firstAttacks  leg = iota // rounds counts up, until the second side falls
	firstRolls               // its hit points
	secondAttacks            // rounds counts down again, until the first side falls or none is left
	decided                  // hp is the place of the outcome in Outcomes
)

// relay has the same odds of each outcome with each number of rounds as its duel.
type relay struct {
	*chain
	fields                pack.Layout
	leg, even, rounds, hp pack.Field
}

// Shortcut returns a model with the same outcomes and rounds whose likely states are far fewer, or nil.
// Its chain is infinite, and its states are not those of the duel.
func (c *chain) Shortcut() model.Model {
	const smallDuel = 40_000 // pairs of hit points
	first, second := &c.fighters[0], &c.fighters[1]
	if len(c.needs)+len(first.casts)+len(second.casts) > 0 || c.rules.Sides[0].HalfAttacks == 0 || c.rules.Sides[1].HalfAttacks == 0 {
		return nil
	}
	hp := [2]int{first.mostHP, second.mostHP}
	if c.start != nil {
		hp = c.start.hp
	}
	rounds := 2 * float64(hp[1]) / (first.attacks[0][0].mean() + first.attacks[0][1].mean())
	hp[0], hp[1] = hp[0]/second.damageUnit(), hp[1]/first.damageUnit()
	if pairs := hp[0] * hp[1]; pairs < smallDuel || rounds*float64(hp[0]+hp[1]) > float64(pairs) {
		return nil
	}
	return c.newRelay()
}

// damageUnit divides all that a side's attacks deal, so that the other's hit points take only so few values.
func (f *fighter) damageUnit() int {
	var unit int
	for _, attack := range f.attacks[0] {
		for _, amount := range attack.amounts {
			unit = euclid.GCD(unit, amount)
		}
	}
	return max(unit, 1)
}

func (c *chain) newRelay() *relay {
	r := &relay{chain: c}
	r.leg, r.even, r.rounds, r.hp = r.fields.Field(int(decided)), r.fields.Field(1), r.fields.Field(roomyRounds), r.fields.Field(maxHitPoints)
	return r
}

func (r *relay) Shape() model.Shape {
	left := r.roundsLeft(position{})
	return model.Shape{Words: r.fields.Words(), Outcomes: r.Outcomes(), Rewards: []string{roundsTerm}, Frontier: &model.Frontier{
		Infinite: "a fight has no last round", RewardLeft: func(model.State, int) float64 { return left },
	}}
}

type relayStepper struct {
	*relay
	duel *stepper
	next model.State
}

func (r *relay) NewStepper(fractions *model.Fractions) model.Stepper {
	return &relayStepper{r, r.newStepper(fractions), make(model.State, r.fields.Words())}
}

func (s *relayStepper) state(at leg, even bool, rounds, hp int) model.State {
	clear(s.next)
	s.leg.Add(s.next, int(at))
	s.even.Add(s.next, bit(even))
	s.rounds.Add(s.next, rounds)
	s.hp.Add(s.next, hp)
	return s.next
}

func (s *relayStepper) Start(add func(model.State, model.Fraction) error) error {
	for state, chance := range s.starts(firstAttacks, 1, 0) {
		if err := add(state, chance); err != nil {
			return err
		}
	}
	return nil
}

// starts yields the first states of a leg, in which the target has all its hit points.
func (s *relayStepper) starts(at leg, target, rounds int) iter.Seq2[model.State, model.Fraction] {
	return func(yield func(model.State, model.Fraction) bool) {
		if s.start != nil {
			yield(s.state(at, s.start.even, rounds, s.start.hp[target]), model.One)
			return
		}
		for _, roll := range s.fighters[target].starts {
			if !yield(s.state(at, false, rounds, int(roll.Value)), s.duel.fractions.Of(roll.Chance)) {
				return
			}
		}
	}
}

func (s *relayStepper) Step(from model.State, row *model.Row) error {
	rounds := s.rounds.Get(from)
	switch leg(s.leg.Get(from)) {
	case firstAttacks:
		fells := s.attack(from, 0, row, func(even bool, hp int) model.State { return s.state(firstAttacks, even, rounds+1, hp) })
		row.To(s.state(firstRolls, false, rounds+1, 0), fells)
	case firstRolls:
		for state, chance := range s.starts(secondAttacks, 0, rounds) {
			row.To(state, chance)
		}
	case secondAttacks:
		row.Earn(0, model.One)
		s.answer(from, rounds, row)
	case decided:
		row.Stop(s.Outcomes()[s.hp.Get(from)])
	}
	return nil
}

// answer is a round of the second side. In the last, it falls itself.
func (s *relayStepper) answer(from model.State, rounds int, row *model.Row) {
	const firstWins, secondWins, bothFall = 0, 1, 2
	ending := func(outcome int) model.State { return s.state(decided, false, 0, outcome) }
	fells := s.attack(from, 1, row, func(even bool, hp int) model.State {
		if rounds == 1 {
			return ending(firstWins)
		}
		return s.state(secondAttacks, even, rounds-1, hp)
	})
	switch fractions := s.duel.fractions; {
	case rounds > 1:
		row.To(ending(secondWins), fells)
	case s.rules.Initiative == Listed:
		row.To(ending(firstWins), fells)
	case s.rules.Initiative == Simultaneous:
		row.To(ending(bothFall), fells)
	default:
		half := fractions.Mul(fells, fractions.Ratio(1, 2))
		row.To(ending(firstWins), half)
		row.To(ending(secondWins), half)
	}
}

// attack lists the amounts of damage that the target survives, and returns the chance of the rest.
func (s *relayStepper) attack(from model.State, side int, row *model.Row, survives func(even bool, hp int) model.State) model.Fraction {
	even, hp := s.even.Get(from), s.hp.Get(from)
	a := s.fighters[side].attacks[0][even]
	weighed, nextEven := s.duel.weigh(a, false), even == 0 && s.rules.Sides[side].HalfAttacks%2 == 1
	for i, amount := range a.amounts {
		if amount >= hp {
			return weighed.tails[i]
		}
		row.To(survives(nextEven, hp-amount), weighed.chances[i])
	}
	return model.Zero
}
