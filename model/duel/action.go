package duel

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"fates/model/dice"
	"fates/model/internal/weights"
)

// workBudget is for the chances of all actions of a duel, in the units of weights.Calc.
const workBudget = 3e9

// action is what a side does with its turn, with the dice already worked out.
type action struct {
	id      int // among the duel's actions
	effect  Effect
	amounts []int // of damage or healing, ascending
	// chances[i] is that of amounts[i], and tails[i] that of it or more.
	chances, tails []*big.Rat
}

// mean is that of the amounts, roughly.
func (a *action) mean() (sum float64) {
	for i, amount := range a.amounts {
		chance, _ := a.chances[i].Float64()
		sum += chance * float64(amount)
	}
	return sum
}

// fighter is a side as the chain needs it.
type fighter struct {
	starts  []dice.Outcome
	mostHP  int
	attacks [2][2]*action // by blessing, and by whether the round is even
	casts   []*action
	// Once so many spells are spent, no healing is left.
	healsUntil int
}

// planner works out the actions of both sides.
type planner struct {
	*weights.Calc
	rules   *Rules
	budget  dice.Budget
	actions []*action
	err     error
}

func planFighters(rules *Rules) (fighters [2]fighter, actions []*action, err error) {
	p := &planner{Calc: weights.NewCalc(context.Background(), workBudget), rules: rules, budget: rules.budget}
	for i := range fighters {
		f := &fighters[i]
		f.starts = rules.Sides[i].starts
		f.mostHP = int(f.starts[len(f.starts)-1].Value)
	}
	for i, side := range rules.Sides {
		err := p.Try(func() { p.plan(&fighters[i], side, rules.Sides[1-i], fighters[1-i].mostHP) })
		if err != nil {
			return fighters, nil, fmt.Errorf("what %s deals in a round is too large to work out: %w", side.Name, err)
		}
		if p.err != nil {
			return fighters, nil, fmt.Errorf("the damage of %s: %w", side.Name, p.err)
		}
	}
	return fighters, p.actions, nil
}

// plan needs no amount above fatal, since all that fells the target is alike.
func (p *planner) plan(f *fighter, side, target Side, fatal int) {
	blessings := 1
	for _, spell := range side.Spells {
		cast := p.cast(spell, target, fatal)
		if spell.Effect == Bless && side.Blessed {
			cast.effect = Harm // of nothing: blessings do not add up
		}
		f.casts = append(f.casts, slices.Repeat([]*action{cast}, spell.Count)...)
		switch cast.effect {
		case Heal:
			f.healsUntil = len(f.casts)
		case Bless:
			blessings = 2
		case Harm, Sleep:
		}
	}
	for bonus := range blessings {
		one, round := p.attack(side, target, bonus, fatal), weights.Point(0)
		for range side.HalfAttacks / 2 {
			round = p.Min(p.Add(round, one), weights.Point(int64(fatal)))
		}
		odd := p.newAction(Harm, round)
		f.attacks[bonus] = [2]*action{odd, odd}
		if side.HalfAttacks%2 == 1 {
			f.attacks[bonus][1] = p.newAction(Harm, p.Min(p.Add(round, one), weights.Point(int64(fatal))))
		}
	}
}

// attack is the damage of one attack roll, misses included.
func (p *planner) attack(side, target Side, bonus, fatal int) weights.Dist {
	hit := p.Add(p.clamped(side.Damage, 1-bonus, fatal), weights.Point(int64(bonus)))
	critical := p.Multiply(hit, weights.Point(int64(p.rules.CriticalDamage)))
	hits := hittingFaces(side.THAC0-bonus, target.AC)
	return p.Mix([]weights.Term{faces(20-hits, weights.Point(0)), faces(hits-1, hit), faces(1, critical)})
}

func (p *planner) cast(spell Spell, target Side, fatal int) *action {
	nothing, save := weights.Point(0), target.Save
	var full weights.Dist
	switch {
	case spell.Effect == Heal:
		return p.newAction(Heal, p.clamped(spell.Amount, 0, maxHitPoints))
	case spell.Effect == Bless:
		return p.newAction(Bless, nothing)
	case spell.BelowLevel > 0 && target.Level >= spell.BelowLevel:
		return p.newAction(Harm, nothing)
	case spell.Effect == Sleep:
		full, save = weights.Point(int64(fatal)), target.DeathSave
	default:
		full = p.clamped(spell.Amount, 0, 2*fatal)
	}
	saved, saves := nothing, min(max(21-save-spell.SavePenalty, 0), 20)
	switch spell.Save {
	case Unsaved:
		saves = 0
	case Half:
		saved = p.Divide(full, weights.Point(2))
	case Negates:
	}
	mixed := p.Mix([]weights.Term{faces(20-saves, full), faces(saves, saved)})
	return p.newAction(Harm, p.Min(mixed, weights.Point(int64(fatal))))
}

// faces is what follows on so many faces of the d20.
func faces(count int, then weights.Dist) weights.Term {
	return weights.Term{Dist: then, Factor: big.NewInt(int64(count))}
}

func (p *planner) clamped(roll *dice.Expr, low, high int) weights.Dist {
	if p.err != nil {
		return weights.Point(0)
	}
	outcomes, err := p.budget.Clamped(roll, int64(low), int64(high))
	if err != nil {
		p.err = err
		return weights.Point(0)
	}
	common := big.NewInt(1)
	for _, outcome := range outcomes {
		if below := outcome.Chance.Denom(); new(big.Int).Rem(common, below).Sign() != 0 {
			shared := new(big.Int).GCD(nil, nil, common, below)
			common.Mul(common, shared.Quo(below, shared))
		}
	}
	d := weights.Dist{Values: make([]int64, len(outcomes)), Weights: make([]big.Int, len(outcomes))}
	for i, outcome := range outcomes {
		d.Values[i] = outcome.Value
		d.Weights[i].Quo(common, outcome.Chance.Denom()).Mul(&d.Weights[i], outcome.Chance.Num())
	}
	return d
}

func (p *planner) newAction(effect Effect, d weights.Dist) *action {
	a := &action{id: len(p.actions), effect: effect}
	p.actions = append(p.actions, a)
	tail := d.Total()
	over := weights.NewDenominator(d.Total())
	p.Spend(float64(len(d.Values)) * float64(2000+20*tail.BitLen()))
	for i, amount := range d.Values {
		a.amounts = append(a.amounts, int(amount))
		a.chances, a.tails = append(a.chances, over.Fraction(&d.Weights[i])), append(a.tails, over.Fraction(tail))
		tail.Sub(tail, &d.Weights[i])
	}
	return a
}
