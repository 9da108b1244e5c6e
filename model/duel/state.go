package duel

import "fates/model"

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

// The hit points and spells of both sides fill the first word. The second, which
// few duels need, has the starting hit points and the rounds.
const (
	hpBits    = 14
	spentBits = 8
	flagsAt   = 2 * (hpBits + spentBits)
	roundsAt  = 2 * hpBits
)

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func (p *position) pack(state model.State) model.State {
	flags := uint64(p.phase) | uint64(p.side)<<2 | bit(p.hurt)<<3 | bit(p.even)<<4 | bit(p.blessed[0])<<5 | bit(p.blessed[1])<<6
	state[0] = uint64(p.hp[0]) | uint64(p.hp[1])<<hpBits |
		uint64(p.spent[0])<<(2*hpBits) | uint64(p.spent[1])<<(2*hpBits+spentBits) | flags<<flagsAt
	if len(state) > 1 {
		state[1] = uint64(p.startHP[0]) | uint64(p.startHP[1])<<hpBits | uint64(p.rounds)<<roundsAt
	}
	return state
}

func unpack(state model.State) (p position) {
	field := func(word uint64, at, width int) int { return int(word >> at & (1<<width - 1)) }
	flags := state[0] >> flagsAt
	p.phase, p.side = phase(field(flags, 0, 2)), field(flags, 2, 1)
	p.hurt, p.even = field(flags, 3, 1) == 1, field(flags, 4, 1) == 1
	for i := range p.hp {
		p.hp[i] = field(state[0], i*hpBits, hpBits)
		p.spent[i] = field(state[0], 2*hpBits+i*spentBits, spentBits)
		p.blessed[i] = field(flags, 5+i, 1) == 1
	}
	if len(state) > 1 {
		p.startHP = [2]int{field(state[1], 0, hpBits), field(state[1], hpBits, hpBits)}
		p.rounds = int(state[1] >> roundsAt)
	}
	return p
}
