package query

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"fates/internal/final"
)

type operator int

const (
	constant operator = iota
	quantity
	sum
	product
	quotient
	floor
	smallest
	largest
	// The rest give a truth, as 1 or 0.
	endsAs
	less // every other order is built from this one
	equal
	allOf
	anyOf
	negation
)

// expression is a number, a truth or a text at the end of a run.
type expression struct {
	operator
	parts []*expression
	// value is that of a constant, and fixed is its span.
	value final.Value
	fixed span
	// outcome is that of endsAs.
	outcome string
	// word is what a quantity stands for, and need is its place among the question's needs.
	word word
	need int
	// text is a quotient as it was typed.
	text string
	// size counts the operators, those of a shared part once for each use.
	size int
}

// word is a quantity, and what its game says of it.
type word struct {
	Quantity
	// isRanged says that the game's Range holds for it, and isWhole that it is a whole number from 0 up.
	isRanged, isWhole bool
	// hasCeiling says that the game honours a Ceiling, and isEarnable that it can serve it as a reward.
	hasCeiling, isEarnable bool
	counts                 bool
	// soFar, if set, is the part of it that is not earned.
	soFar *big.Rat
}

var zero, one, minusOne = new(big.Rat), big.NewRat(1, 1), big.NewRat(-1, 1)

func number(value *big.Rat) *expression {
	return &expression{value: final.Value{Number: value}, fixed: spanOf(value), size: 1}
}

func literal(text string) *expression {
	return &expression{value: final.Value{Text: text}, fixed: anything, size: 1}
}

// apply works out arithmetic on constants at once, so that they can be told from what varies.
func apply(op operator, parts ...*expression) *expression {
	e := &expression{operator: op, parts: parts, size: 1}
	for _, part := range parts {
		e.size += part.size
	}
	if !slices.ContainsFunc(parts, func(part *expression) bool { return !part.isNumber() }) {
		if value := e.evaluate("", nil); value.Fault == nil {
			return number(value.Number)
		}
	}
	return e
}

func (e *expression) isNumber() bool { return e.operator == constant && e.value.Number != nil }

func scaled(weight *big.Rat, e *expression) *expression {
	if weight.Cmp(one) == 0 {
		return e
	}
	return apply(product, number(weight), e)
}

func compare(left *expression, relation string, right *expression) *expression {
	if left.operator == quantity && right.operator == quantity && left.word == right.word {
		left, right = number(zero), number(zero)
	}
	switch relation {
	case "<":
		return apply(less, left, right)
	case ">":
		return apply(less, right, left)
	case ">=":
		return apply(negation, apply(less, left, right))
	case "<=":
		return apply(negation, apply(less, right, left))
	case "!=":
		return apply(negation, apply(equal, left, right))
	}
	return apply(equal, left, right)
}

// walk visits e, if it is not nil, and all that it holds.
func (e *expression) walk(visit func(*expression)) {
	if e == nil {
		return
	}
	visit(e)
	for _, part := range e.parts {
		part.walk(visit)
	}
}

func truthOf(holds bool) final.Value {
	if holds {
		return final.Value{Number: one}
	}
	return final.Value{Number: zero}
}

func isFalse(v final.Value) bool { return v.Fault == nil && v.Number.Sign() == 0 }
func isTrue(v final.Value) bool  { return v.Fault == nil && v.Number.Sign() != 0 }

// amount is evaluate where only a number will do. A nil condition always holds.
func (e *expression) amount(outcome string, values []final.Value) final.Value {
	if e == nil {
		return truthOf(true)
	}
	v := e.evaluate(outcome, values)
	if v.Fault == nil && v.Number == nil {
		v.Fault = fmt.Errorf("%s is %.60q, which is not a number; ask for the chance of %[1]s = %.60[2]q", e.word, v.Text)
	}
	return v
}

// evaluate gives the exact value in one ending. It has a part's Fault only if it depends on that part.
func (e *expression) evaluate(outcome string, values []final.Value) final.Value {
	switch e.operator {
	case constant:
		return e.value
	case quantity:
		return values[e.need]
	case endsAs:
		return truthOf(outcome == e.outcome)
	case allOf, anyOf:
		result := truthOf(e.operator == allOf)
		for _, part := range e.parts {
			if v := part.amount(outcome, values); v.Fault != nil {
				result.Fault = cmp.Or(result.Fault, v.Fault)
			} else if isTrue(v) == (e.operator == anyOf) {
				return truthOf(isTrue(v))
			}
		}
		return result
	case equal:
		return same(e.parts[0].evaluate(outcome, values), e.parts[1].evaluate(outcome, values))
	}
	left, right := e.parts[0].amount(outcome, values), truthOf(true)
	if len(e.parts) > 1 {
		right = e.parts[1].amount(outcome, values)
	}
	if e.operator == product && (isFalse(left) || isFalse(right)) {
		return final.Value{Number: zero}
	}
	if fault := cmp.Or(left.Fault, right.Fault); fault != nil {
		return final.Value{Fault: fault}
	}
	return e.calculate(left.Number, right.Number)
}

func same(left, right final.Value) final.Value {
	switch {
	case left.Fault != nil || right.Fault != nil:
		return final.Value{Fault: cmp.Or(left.Fault, right.Fault)}
	case left.Number != nil && right.Number != nil:
		return truthOf(left.Number.Cmp(right.Number) == 0)
	}
	return truthOf(left.Number == nil && right.Number == nil && left.Text == right.Text)
}

func (e *expression) calculate(a, b *big.Rat) final.Value {
	switch e.operator {
	case sum:
		a = new(big.Rat).Add(a, b)
	case product:
		a = new(big.Rat).Mul(a, b)
	case quotient:
		if b.Sign() == 0 {
			return final.Value{Fault: fmt.Errorf("%s divides by zero", e.text)}
		}
		a = new(big.Rat).Quo(a, b)
	case floor:
		a = new(big.Rat).SetInt(new(big.Int).Div(a.Num(), a.Denom()))
	case smallest, largest:
		if (b.Cmp(a) < 0) == (e.operator == smallest) {
			a = b
		}
	case less:
		return truthOf(a.Cmp(b) < 0)
	default:
		return truthOf(a.Sign() == 0)
	}
	return final.Value{Number: a}
}

// addend is one part of a sum, times a constant.
type addend struct {
	weight *big.Rat
	*expression
}

// addends writes weight × e as a sum, as far as it is linear.
func (e *expression) addends(weight *big.Rat) []addend {
	switch {
	case e.operator == sum:
		return append(e.parts[0].addends(weight), e.parts[1].addends(weight)...)
	case e.operator == product && e.parts[0].isNumber():
		return e.parts[1].addends(new(big.Rat).Mul(weight, e.parts[0].value.Number))
	case e.operator == product && e.parts[1].isNumber():
		return e.parts[0].addends(new(big.Rat).Mul(weight, e.parts[1].value.Number))
	case e.operator == quotient && e.parts[1].isNumber() && e.parts[1].value.Number.Sign() != 0:
		return e.parts[0].addends(new(big.Rat).Quo(weight, e.parts[1].value.Number))
	}
	return []addend{{weight, e}}
}
