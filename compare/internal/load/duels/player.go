package duels

import (
	"fmt"
	"math/rand/v2"

	"fates/internal/kind"
	"fates/model/duel"
)

func (s *source) NewPlayer(trace *kind.Trace) kind.Player {
	return &arena{rules: s.fight, start: s.start, trace: trace}
}

// arena fights duels blow by blow, with real dice.
type arena struct {
	rules    *duel.Rules
	start    *duel.Midfight
	trace    *kind.Trace
	random   *rand.Rand
	fighters [2]fighter
}

type fighter struct {
	*duel.Side
	hp, startHP int64
	spell, cast int // its place in the list, and how often that spell is spent
	bonus       int // from a Bless cast in this fight
}

// deed is what a fighter's turn comes to.
type deed struct{ damage, healing int64 }

func (a *arena) Outcomes() []string {
	return []string{a.rules.Sides[0].Outcome(), a.rules.Sides[1].Outcome(), duel.BothFall}
}

func (a *arena) Play(random *rand.Rand, maxRounds int) (outcome, rounds int, err error) {
	a.random = random
	for i := range a.fighters {
		a.fighters[i] = a.enter(i)
	}
	first, second := &a.fighters[0], &a.fighters[1]
	a.print()
	for round := 1; round <= maxRounds; round++ {
		switch {
		case a.rules.Initiative == duel.Simultaneous:
			a.fightAtOnce(first, second, round)
		case a.rules.Initiative == duel.Random && random.IntN(2) == 1:
			a.fightInTurn(second, first, round)
		default:
			a.fightInTurn(first, second, round)
		}
		switch a.print(); {
		case first.hp <= 0 && second.hp <= 0:
			return 2, round, nil
		case first.hp <= 0:
			return 1, round, nil
		case second.hp <= 0:
			return 0, round, nil
		}
	}
	return kind.CutOff, maxRounds, nil
}

func (a *arena) print() {
	if a.trace != nil {
		a.trace.Row(fmt.Sprintf("%d,%d\n", max(a.fighters[0].hp, 0), max(a.fighters[1].hp, 0)))
	}
}

// enter brings in a side, fresh or as it stands in mid-fight.
func (a *arena) enter(side int) fighter {
	f := fighter{Side: &a.rules.Sides[side]}
	if a.start == nil {
		f.hp = max(1, f.HP.Roll(a.random))
		f.startHP = f.hp
		return f
	}
	f.hp = int64(a.start.HP[side])
	f.startHP = max(f.hp, int64(a.start.StartHP[side]))
	for range a.start.Spent[side] {
		f.takeSpell()
	}
	if a.start.Blessed[side] {
		f.bonus = 1
	}
	return f
}

// isEven is for a round of this run, which may start in an even round of the fight.
func (a *arena) isEven(round int) bool {
	return (round%2 == 0) != (a.start != nil && a.start.EvenRound)
}

func (a *arena) fightAtOnce(one, other *fighter, round int) {
	ones := a.act(one, other, round)
	others := a.act(other, one, round)
	one.hp = min(one.hp+ones.healing, one.startHP) - others.damage
	other.hp = min(other.hp+others.healing, other.startHP) - ones.damage
}

func (a *arena) fightInTurn(quick, slow *fighter, round int) {
	blow := a.act(quick, slow, round)
	blow.apply(quick, slow)
	if slow.hp <= 0 {
		return
	}
	if blow.damage > 0 && slow.takeSpell() != nil {
		return // the spell is lost, and the turn with it
	}
	a.act(slow, quick, round).apply(slow, quick)
}

func (d deed) apply(doer, target *fighter) {
	doer.hp = min(doer.hp+d.healing, doer.startHP)
	target.hp -= d.damage
}

// takeSpell spends the next spell, or returns nil if none is left.
func (f *fighter) takeSpell() *duel.Spell {
	if f.spell == len(f.Spells) {
		return nil
	}
	spell := &f.Spells[f.spell]
	if f.cast++; f.cast == spell.Count {
		f.spell, f.cast = f.spell+1, 0
	}
	return spell
}

func (a *arena) d20() int { return 1 + a.random.IntN(20) }

func (a *arena) act(doer, target *fighter, round int) (d deed) {
	if spell := doer.takeSpell(); spell != nil {
		return a.cast(spell, doer, target)
	}
	attacks := doer.HalfAttacks / 2
	if doer.HalfAttacks%2 == 1 && a.isEven(round) {
		attacks++
	}
	for range attacks {
		roll := a.d20()
		if roll == 1 || roll < 20 && roll+doer.bonus < doer.THAC0-target.AC {
			continue
		}
		damage := max(1, doer.Damage.Roll(a.random)+int64(doer.bonus))
		if roll == 20 {
			damage *= int64(a.rules.CriticalDamage)
		}
		d.damage += damage
	}
	return d
}

func (a *arena) cast(spell *duel.Spell, caster, target *fighter) (d deed) {
	saves := func(needed int) bool { return spell.Save != duel.Unsaved && a.d20()-spell.SavePenalty >= needed }
	switch spell.Effect {
	case duel.Heal:
		d.healing = max(0, spell.Amount.Roll(a.random))
	case duel.Bless:
		if !caster.Blessed {
			caster.bonus = 1
		}
	case duel.Sleep:
		if target.Level < spell.BelowLevel && !saves(target.DeathSave) {
			d.damage = target.startHP // it falls, whatever it heals
		}
	case duel.Harm:
		d.damage = max(0, spell.Amount.Roll(a.random))
		if saves(target.Save) {
			if d.damage /= 2; spell.Save == duel.Negates {
				d.damage = 0
			}
		}
	}
	return d
}
