package query

import (
	"math"
	"math/big"
)

// span is the values from least to most. Its arithmetic rounds outward, and is exact on small whole numbers.
type span struct{ least, most float64 }

var (
	anything = span{math.Inf(-1), math.Inf(1)}
	// The spans of a truth.
	never, perhaps, always = span{0, 0}, span{0, 1}, span{1, 1}
)

// mostExact is below where floats stop telling whole numbers apart.
const mostExact = 1 << 52

func isExact(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < mostExact }

// around holds a result that may have been rounded.
func around(x float64, exact bool) span {
	if exact {
		return span{x, x}
	}
	return span{math.Nextafter(x, math.Inf(-1)), math.Nextafter(x, math.Inf(1))}
}

func spanOf(value *big.Rat) span { return around(value.Float64()) }

// between is a game's range.
func between(least, most int) span {
	s := span{around(float64(least), least < mostExact).least, around(float64(most), most < mostExact).most}
	if most == Unbounded {
		s.most = math.Inf(1)
	}
	return s
}

// wholes gives the ends of the whole numbers in s, where one that is too far off is Unbounded, or its opposite.
func (s span) wholes() (least, most int) {
	least, most = -Unbounded, Unbounded
	if s.least > -mostExact {
		least = int(math.Ceil(min(s.least, mostExact)))
	}
	if s.most < mostExact {
		most = int(math.Floor(max(s.most, -mostExact)))
	}
	return least, most
}

func (s span) hull(other span) span { return span{min(s.least, other.least), max(s.most, other.most)} }
func (s span) hasZero() bool        { return s.least <= 0 && 0 <= s.most }
func (s span) isPoint() bool        { return s.least == s.most }

// size is the furthest that a value is from 0.
func (s span) size() float64 { return max(-s.least, s.most) }

func (s span) plus(other span) span {
	add := func(a, b float64) span { return around(a+b, a == 0 || b == 0 || isExact(a) && isExact(b)) }
	return span{add(s.least, other.least).least, add(s.most, other.most).most}
}

func (s span) times(other span) span {
	multiply := func(a, b float64) span {
		if a == 0 || b == 0 {
			return span{}
		}
		return around(a*b, isExact(a) && isExact(b) && isExact(a*b))
	}
	return multiply(s.least, other.least).hull(multiply(s.least, other.most)).hull(multiply(s.most, other.least)).hull(multiply(s.most, other.most))
}

// inverse is for a span without 0.
func (s span) inverse() span {
	invert := func(x float64) span { return around(1/x, math.IsInf(x, 0) || math.Abs(x) == 1) }
	return invert(s.least).hull(invert(s.most))
}

func (s span) truth() span { return verdict(!s.hasZero(), s == never) }

func verdict(isAlways, isNever bool) span {
	switch {
	case isAlways:
		return always
	case isNever:
		return never
	}
	return perhaps
}

// anyOutcome stands for an outcome that is not known. No game has one of this name.
const anyOutcome = "\x00any"

// span bounds e in the runs with this outcome whose quantities lie in these spans. A nil condition always holds.
func (e *expression) span(outcome string, values []span) span {
	if e == nil {
		return always
	}
	switch e.operator {
	case constant:
		return e.fixed
	case quantity:
		return values[e.need]
	case endsAs:
		return verdict(outcome == e.outcome, outcome != anyOutcome)
	}
	result := e.parts[0].span(outcome, values)
	switch e.operator {
	case floor:
		return span{math.Floor(result.least), math.Floor(result.most)}
	case negation:
		return verdict(result == never, !result.hasZero())
	case allOf, anyOf:
		result = result.truth()
	}
	for _, part := range e.parts[1:] {
		result = e.combine(result, part.span(outcome, values))
	}
	return result
}

func (op operator) combine(a, b span) span {
	switch op {
	case sum:
		return a.plus(b)
	case product:
		return a.times(b)
	case quotient:
		if b.hasZero() {
			return anything
		}
		return a.times(b.inverse())
	case smallest:
		return span{min(a.least, b.least), min(a.most, b.most)}
	case largest:
		return span{max(a.least, b.least), max(a.most, b.most)}
	case allOf:
		return smallest.combine(a, b.truth())
	case anyOf:
		return largest.combine(a, b.truth())
	case less:
		return verdict(a.most < b.least, a.least >= b.most)
	}
	return verdict(a.isPoint() && a == b, a.most < b.least || b.most < a.least)
}
