package heap

import (
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/internal/game/script"
)

// pureCall is an operator or a Builtin with plain arguments, whose plain result is remembered.
type pureCall struct {
	builtin  *Builtin
	operator syntax.Token
	args     [3]Value
}

func (h *Heap) remembered(call pureCall, work func() Value) Value {
	const mostResults = 1 << 16
	result, known := h.results[call]
	if known {
		return result
	}
	if result = work(); result.IsPlain() {
		if len(h.results) == mostResults {
			clear(h.results)
		}
		h.results[call] = result
	}
	return result
}

// Binary applies any operator but and and or.
func (h *Heap) Binary(operator syntax.Token, x, y Value) Value {
	if h.HoldsVague(x) || h.HoldsVague(y) {
		return h.vagueBinary(operator, x, y)
	}
	switch operator {
	case syntax.EQL, syntax.NEQ:
		return Bool(h.Equal(x, y) == (operator == syntax.EQL))
	case syntax.IN, syntax.NOT_IN:
		return Bool(h.contains(y, x) == (operator == syntax.IN))
	}
	if x.IsSmall() && y.IsSmall() {
		if result, isWhole := smallArithmetic(operator, int64(x.Int()), int64(y.Int())); isWhole {
			return h.Whole(result)
		}
	}
	if x.IsPlain() && y.IsPlain() {
		return h.remembered(pureCall{operator: operator, args: [3]Value{x, y}}, func() Value { return h.binary(operator, x, y) })
	}
	return h.binary(operator, x, y)
}

func smallArithmetic(operator syntax.Token, x, y int64) (result int64, isWhole bool) {
	switch {
	case operator == syntax.STAR:
		return x * y, true
	case y <= 0 || x < 0:
	case operator == syntax.SLASHSLASH:
		return x / y, true
	case operator == syntax.PERCENT:
		return x % y, true
	}
	return 0, false
}

func (h *Heap) binary(operator syntax.Token, x, y Value) Value {
	switch operator {
	case syntax.LT:
		return Bool(h.order(x, y) < 0)
	case syntax.LE:
		return Bool(h.order(x, y) <= 0)
	case syntax.GT:
		return Bool(h.order(x, y) > 0)
	case syntax.GE:
		return Bool(h.order(x, y) >= 0)
	}
	kind, other := h.Kind(x), h.Kind(y)
	switch {
	case kind.IsNumber() && other.IsNumber():
		return h.arithmetic(operator, x, y)
	case operator == syntax.STAR && other == Whole && isSequence(kind):
		return h.repeat(x, y)
	case operator == syntax.STAR && kind == Whole && isSequence(other):
		return h.repeat(y, x)
	case operator == syntax.PERCENT && kind == String:
		return h.format(x, y)
	case kind != other:
	case operator == syntax.PLUS && kind == String:
		return h.Str(h.Text(x) + h.Text(y))
	case operator == syntax.PLUS && isSequence(kind):
		xs, ys := h.Contents(x), h.Contents(y)
		return h.adopt(kind, append(append(h.room(len(xs)+len(ys)), xs...), ys...))
	case operator == syntax.PIPE && kind == Dict:
		union := h.Make(Dict, h.Contents(x))
		h.update(union, y)
		return union
	}
	h.failOperator(operator, x, y)
	return None
}

func isSequence(kind Kind) bool { return kind == String || kind == List || kind == Tuple }

func (h *Heap) failOperator(operator syntax.Token, x, y Value) {
	kinds, hint := []Kind{h.Kind(x), h.Kind(y)}, ""
	switch {
	case slices.Contains(kinds, Truth):
		hint = "; int() makes a truth 1 or 0"
	case slices.Contains(kinds, String) && operator == syntax.PLUS:
		hint = "; str() makes a number a string, and roll() rolls dice"
	case slices.Contains(kinds, Nothing):
		hint = "; does a function lack its return?"
	}
	Fail("cannot work out %s %v %s%s", h.Describe(x), operator, h.Describe(y), hint)
}

func (h *Heap) arithmetic(operator syntax.Token, x, y Value) Value {
	a, b, result := h.Rat(x), h.Rat(y), new(big.Rat)
	switch operator {
	case syntax.PLUS:
		return h.Number(result.Add(a, b))
	case syntax.MINUS:
		return h.Number(result.Sub(a, b))
	case syntax.STAR:
		return h.Number(result.Mul(a, b))
	case syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT:
		if b.Sign() == 0 {
			Fail("cannot divide %s by zero", h.Repr(x))
		}
		if result.Quo(a, b); operator != syntax.SLASH {
			result.SetInt(new(big.Int).Div(result.Num(), result.Denom()))
		}
		if operator == syntax.PERCENT {
			result.Sub(a, result.Mul(result, b))
		}
		return h.Number(result)
	}
	if !a.IsInt() || !b.IsInt() {
		h.failOperator(operator, x, y)
	}
	return h.imported(starlark.Binary(operator, exact.Of(a), exact.Of(b)))
}

func (h *Heap) repeat(sequence, times Value) Value {
	kind, items := h.open(sequence)
	count := script.MaxItems + 1
	if h.Rat(times).Sign() <= 0 || h.Len(sequence) == 0 {
		count = 0
	} else if times.IsSmall() {
		count = times.Int()
	}
	if checkLength(kind, count*h.Len(sequence)); kind == String {
		return h.Str(strings.Repeat(h.Text(sequence), count))
	}
	return h.Make(kind, slices.Repeat(items, count))
}

// Unary applies not, -, + or ~.
func (h *Heap) Unary(operator syntax.Token, x Value) Value {
	kind := h.Kind(x)
	switch {
	case kind == Vague && operator == syntax.MINUS:
		return h.vagueNumber(h.asVague(x).negated())
	case kind == Vague:
		return Unknown
	case operator == syntax.NOT:
		return Bool(!h.IsTrue(x))
	case operator == syntax.TILDE && kind == Whole:
		return h.Binary(syntax.MINUS, Small(-1), x)
	case operator == syntax.TILDE || !kind.IsNumber():
		Fail("cannot work out %v of %s", operator, h.Describe(x))
	}
	return h.Binary(operator, Small(0), x)
}

// ChangesInPlace reports whether x += y or x |= y changes x itself, as it does a list or a dict.
func (h *Heap) ChangesInPlace(operator syntax.Token, x, y Value) bool {
	kind, other := h.Kind(x), h.Kind(y)
	if operator == syntax.PIPE {
		return kind == Dict && (other == Dict || other == Vague)
	}
	return kind == List && (other >= Range && other <= Dict || other == Vague)
}

// ChangeInPlace makes that change.
func (h *Heap) ChangeInPlace(x, y Value) {
	if h.Kind(x) == Dict {
		h.update(x, y)
	} else {
		h.Append(x, h.Items(y)...)
	}
}
