package duel

import (
	"fates/internal/pack"
	"fates/model"
)

// phase is how far a round has got. Each side's action is a step of its own, so
// a state has as many transitions as one side has amounts of damage, and not
// the product of both sides'.
type phase uint8

const (
	roundBegins phase = iota
	secondActs        // position.side has yet to act
	secondRolls       // before the fight: the second side's hit points are not yet rolled
	over              // position.hp tells who fell
)

// position is a state of the chain. What can no longer matter is kept at zero.
type position struct {
	phase phase
	side  int
	hurt  bool // the side that has yet to act is a caster, and took damage this round
	even  bool // the round is even, and some side has a half attack

	hp, startHP, spent [2]int // startHP only while healing is left; spent counts spells
	blessed            [2]bool
	rounds             int // only as far as a question needs
}

// layout places the parts of a position.
type layout struct {
	pack.Layout
	phase, side, hurt, even, rounds pack.Field
	hp, startHP, spent, blessed     [2]pack.Field
}

// roomyRounds is more than a chain has states.
const roomyRounds = 1<<36 - 1

func newLayout(fighters *[2]fighter, mostRounds int) (l layout) {
	l.phase, l.side, l.hurt, l.even = l.Field(int(over)), l.Field(1), l.Field(1), l.Field(1)
	for i, f := range fighters {
		l.hp[i], l.spent[i], l.blessed[i] = l.Field(f.mostHP), l.Field(len(f.casts)), l.Field(1)
		l.startHP[i] = l.Field(min(f.healsUntil, 1) * f.mostHP)
	}
	l.rounds = l.Field(min(mostRounds, roomyRounds))
	return l
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (l *layout) pack(p *position, state model.State) model.State {
	clear(state)
	l.phase.Add(state, int(p.phase))
	l.side.Add(state, p.side)
	l.hurt.Add(state, bit(p.hurt))
	l.even.Add(state, bit(p.even))
	l.rounds.Add(state, p.rounds)
	for i := range p.hp {
		l.hp[i].Add(state, p.hp[i])
		l.startHP[i].Add(state, p.startHP[i])
		l.spent[i].Add(state, p.spent[i])
		l.blessed[i].Add(state, bit(p.blessed[i]))
	}
	return state
}

func (l *layout) unpack(state model.State) (p position) {
	p.phase, p.side, p.rounds = phase(l.phase.Get(state)), l.side.Get(state), l.rounds.Get(state)
	p.hurt, p.even = l.hurt.Get(state) == 1, l.even.Get(state) == 1
	for i := range p.hp {
		p.hp[i], p.startHP[i] = l.hp[i].Get(state), l.startHP[i].Get(state)
		p.spent[i], p.blessed[i] = l.spent[i].Get(state), l.blessed[i].Get(state) == 1
	}
	return p
}
