package heap

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"go.starlark.net/syntax"
)

// An abstraction of an infinite game forgets some numbers, but not how fast they can grow.

// vague is a number from least to most, whose size is at most k plus that of each of its terms.
// The ends and k are whole numbers that a float64 holds exactly, or are infinite.
type vague struct {
	terms       terms
	k           float64
	least, most float64
}

// terms is a set of the sizes that are not known.
type terms byte

const (
	// forgotten is the largest number that was forgotten when the step began.
	forgotten terms = 1 << iota
	// exploded is the step's roll that explodes.
	exploded
)

const largestExact = 1 << 52

var infinity = math.Inf(1)

// Forgotten returns a number that is no larger than the largest that is forgotten.
func (h *Heap) Forgotten() Value { return h.vagueNumber(vague{forgotten, 0, -infinity, infinity}) }

// Forget makes a Vague number one of those that are forgotten, but keeps its ends.
func (h *Heap) Forget(v Value) Value {
	n := h.asVague(v)
	return h.vagueNumber(vague{forgotten, 0, n.least, n.most})
}

// Exploded returns the total of a roll that explodes.
func (h *Heap) Exploded(least float64) Value {
	return h.vagueNumber(vague{exploded, 0, least, infinity})
}

func (h *Heap) vagueNumber(n vague) Value {
	if n.k > largestExact {
		return Unknown
	}
	if math.Abs(n.least) > largestExact {
		n.least = -infinity
	}
	if math.Abs(n.most) > largestExact {
		n.most = infinity
	}
	text := []byte{byte(n.terms)}
	for _, part := range []float64{n.k, n.least, n.most} {
		text = binary.BigEndian.AppendUint64(text, math.Float64bits(part))
	}
	return h.internText(Vague, string(text), big.NewRat(int64(n.k), 1))
}

// asVague describes a number, Vague or not. Any other value has an infinite k.
func (h *Heap) asVague(v Value) vague {
	switch kind := h.Kind(v); {
	case v.IsSmall():
		return vague{0, h.Size(v), float64(v.Int()), float64(v.Int())}
	case kind.IsNumber() && h.Size(v) <= largestExact:
		return vague{0, h.Size(v), -h.Size(v), h.Size(v)}
	case kind != Vague || v == Unknown:
		return vague{0, infinity, -infinity, infinity}
	}
	text := []byte(h.Text(v))
	part := func(n int) float64 { return math.Float64frombits(binary.BigEndian.Uint64(text[1+8*n:])) }
	return vague{terms(text[0]), part(0), part(1), part(2)}
}

func (n vague) negated() vague { return vague{n.terms, n.k, -n.most, -n.least} }

// ExpectVague must be called before a Vague value is put in a container.
func (h *Heap) ExpectVague() { h.holdsVague = true }

// IsVague reports whether v itself is Vague.
func (h *Heap) IsVague(v Value) bool { return v&tagMask == constantTag && h.entry(v).kind == Vague }

// HoldsVague reports whether v is Vague, or has anything in it that is.
func (h *Heap) HoldsVague(v Value) bool {
	if !h.holdsVague || v.IsSmall() {
		return h.IsVague(v)
	}
	return h.holds(v, 0, func(kind Kind) bool { return kind == Vague })
}

// vagueBinary is an operator on values of which one HoldsVague.
func (h *Heap) vagueBinary(operator syntax.Token, x, y Value) Value {
	a, b := h.asVague(x), h.asVague(y)
	switch operator {
	case syntax.MINUS:
		b = b.negated()
		fallthrough
	case syntax.PLUS:
		if a.terms&b.terms == 0 {
			return h.vagueNumber(vague{a.terms | b.terms, a.k + b.k, a.least + b.least, a.most + b.most})
		}
	case syntax.SLASH, syntax.SLASHSLASH:
		if y.IsSmall() && y.Int() > 0 { // with 1 to spare at each end, for rounding
			return h.vagueNumber(vague{a.terms, a.k + 1, math.Floor(a.least/b.k) - 1, math.Ceil(a.most/b.k) + 1})
		}
	case syntax.PERCENT:
		if h.IsVague(x) && x != Unknown && h.Kind(y) == Whole {
			return h.vagueNumber(vague{0, b.k, -b.k, b.k})
		}
	case syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.EQL, syntax.NEQ:
		if a.most < b.least || b.most < a.least {
			isLess := operator == syntax.LT || operator == syntax.LE
			return Bool(operator == syntax.NEQ || operator != syntax.EQL && isLess == (a.most < b.least))
		}
	}
	return Unknown
}

// vagueExtreme is the greatest of some numbers, or with a sign of -1 the least.
func (h *Heap) vagueExtreme(args []Value, sign int) Value {
	if len(args) < 2 {
		return Unknown
	}
	numbers := make([]vague, len(args))
	for i, arg := range args {
		if numbers[i] = h.asVague(arg); sign < 0 {
			numbers[i] = numbers[i].negated()
		}
	}
	all := vague{least: -infinity, most: -infinity}
	for _, n := range numbers {
		all = vague{all.terms | n.terms, max(all.k, n.k), max(all.least, n.least), max(all.most, n.most)}
	}
	if at := slices.IndexFunc(numbers, func(n vague) bool { return n.terms == 0 && n.least == all.most }); at >= 0 {
		return args[at]
	}
	if sign < 0 {
		all = all.negated()
	}
	return h.vagueNumber(all)
}

// vagueSize is a function whose result is no larger than its argument.
func (h *Heap) vagueSize(args []Value) Value {
	if len(args) != 1 {
		return Unknown
	}
	n := h.asVague(args[0])
	return h.vagueNumber(vague{n.terms, n.k, -infinity, infinity})
}
