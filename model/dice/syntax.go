package dice

import "fates/model/internal/weights"

// node is a part of a roll: a constant, negation, *binary or *pool.
type node interface {
	roll(Source) int64
	evaluate(evaluator) result
}

type constant int64

type negation struct{ operand node }

type operator uint8

const (
	plus operator = iota
	times
	divide
	lower
	higher
	compare
)

type binary struct {
	operator    operator
	relation    weights.Relation // for compare
	left, right node
	at          int
}

// pool is some like dice with their modifiers.
type pool struct {
	count     int
	low, high int64   // the faces, unless they are listed
	faces     []int64 // nil for low to high
	modifiers []modifier
	keeps     []keep
	keepAt    int // how many modifiers come before the keeps
	at        int
}

type action uint8

const (
	rerollOnce action = iota
	rerollUntil
	explode  // into extra dice
	compound // onto the same die
	raiseTo
	lowerTo
	countIf
)

// modifier acts on each die of a pool that meets its condition.
type modifier struct {
	action action
	condition
	once bool // explodes at most once
	at   int
}

func (m modifier) explodes() bool { return m.action == explode || m.action == compound }

// condition tests a die. A clamp uses only the number; an explosion with no
// relation is given that of the highest face when the roll is checked.
type condition struct {
	relation weights.Relation
	number   int64
}

func (c condition) holds(value int64) bool { return c.relation.Holds(value, c.number) }

func (c condition) split(d weights.Dist) (pass, fail weights.Dist) {
	return d.Split(c.relation, c.number)
}

// keep keeps or drops some of the highest or lowest dice.
type keep struct {
	drop, highest bool
	count         int
}

// window gives the ranks, from the highest, that the keeps leave of so many dice.
func (p *pool) window(dice int) (from, to int) {
	to = dice
	for _, k := range p.keeps {
		n := min(k.count, to-from)
		switch {
		case k.drop && k.highest:
			from += n
		case k.drop:
			to -= n
		case k.highest:
			to = from + n
		default:
			from = to - n
		}
	}
	return from, to
}
