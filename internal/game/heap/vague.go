package heap

import (
	"math"
	"math/big"

	"go.starlark.net/syntax"
)

// An abstraction of an infinite game forgets some numbers, but not how fast they can grow. A Vague
// number is at most k in size, plus the size of each of its terms.

// terms is a set of the sizes that are not known.
type terms byte

const (
	// forgotten is the largest number that was forgotten when the step began.
	forgotten terms = 1 << iota
	// exploded is the step's roll that explodes.
	exploded
)

// Forgotten returns a number that is no larger than the largest that is forgotten.
func (h *Heap) Forgotten() Value { return h.vagueNumber(forgotten, 0) }

// Exploded returns the total of a roll that explodes.
func (h *Heap) Exploded() Value { return h.vagueNumber(exploded, 0) }

func (h *Heap) vagueNumber(of terms, k float64) Value {
	const largestExact = 1 << 52
	if k > largestExact {
		return Unknown
	}
	bound := big.NewRat(int64(math.Ceil(k)), 1)
	return h.internText(Vague, string(rune(of))+bound.String(), bound)
}

func (h *Heap) termsOf(v Value) terms {
	if v == Unknown || !h.IsVague(v) {
		return 0
	}
	return terms(h.Text(v)[0])
}

// Size is a whole number that bounds the size of a number or a truth, or the k of a Vague number.
// It is +Inf for Unknown, and 0 for anything else.
func (h *Heap) Size(v Value) float64 {
	switch {
	case v.IsSmall():
		return math.Abs(float64(v.Int()))
	case v == Unknown:
		return math.Inf(1)
	case v == True:
		return 1
	case !v.IsPlain() || h.entry(v).number == nil:
		return 0
	}
	size, isExact := h.entry(v).number.Float64()
	if size = math.Abs(size); !isExact {
		size = math.Nextafter(size, math.Inf(1))
	}
	return math.Ceil(size)
}

// Largest is the greatest Size of anything in a plain value or a snapshot.
func (h *Heap) Largest(v Value) float64 {
	if v&tagMask == aliasTag || v == Unknown {
		return 0
	}
	largest := h.Size(v)
	for _, item := range h.Contents(v) {
		largest = max(largest, h.Largest(item))
	}
	return largest
}

// Bulk grows with a plain value or a snapshot, whether its numbers get larger or finer, or its items more.
func (h *Heap) Bulk(v Value) float64 {
	switch {
	case v.IsSmall():
		return h.Size(v)
	case v&tagMask == aliasTag || v == Unknown:
		return 0
	case h.KindOf(v).IsNumber():
		return h.Size(v) + float64(h.Rat(v).Denom().BitLen())
	}
	bulk := float64(len(h.Text(v)) + len(h.Contents(v)))
	for _, item := range h.Contents(v) {
		bulk += h.Bulk(item)
	}
	return bulk
}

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
	switch isSum := operator == syntax.PLUS || operator == syntax.MINUS; {
	case !h.mayBeNumber(x) || !h.mayBeNumber(y):
	case isSum && h.termsOf(x)&h.termsOf(y) == 0:
		return h.vagueNumber(h.termsOf(x)|h.termsOf(y), h.Size(x)+h.Size(y))
	case x == Unknown || h.Kind(y) != Whole:
	case operator == syntax.SLASH || operator == syntax.SLASHSLASH:
		return h.vagueNumber(h.termsOf(x), h.Size(x)+1)
	case operator == syntax.PERCENT:
		return h.vagueNumber(0, h.Size(y))
	}
	return Unknown
}

func (h *Heap) mayBeNumber(v Value) bool { return h.Kind(v) == Vague || h.Kind(v).IsNumber() }

// vagueChoice is a function whose result is no larger than its largest argument.
func (h *Heap) vagueChoice(args []Value) Value {
	var k float64
	var of terms
	for _, arg := range args {
		if !h.mayBeNumber(arg) {
			return Unknown
		}
		of, k = of|h.termsOf(arg), max(k, h.Size(arg))
	}
	return h.vagueNumber(of, k)
}
