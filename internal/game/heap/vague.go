package heap

import (
	"math"
	"math/big"

	"go.starlark.net/syntax"
)

// An abstraction of an infinite game forgets some numbers, but not how fast they can grow. With M the
// size of the largest number that was forgotten when a step began, a Vague number is at most M + k in size.

// VagueNumber returns the Vague number with this k.
func (h *Heap) VagueNumber(k float64) Value {
	const largestExact = 1 << 52
	if k > largestExact {
		return Unknown
	}
	bound := big.NewRat(int64(math.Ceil(k)), 1)
	return h.internText(Vague, bound.String(), bound)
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
	isSum := operator == syntax.PLUS || operator == syntax.MINUS
	switch {
	case isSum && (h.IsVague(x) && h.Kind(y).IsNumber() || h.Kind(x).IsNumber() && h.IsVague(y)):
		return h.VagueNumber(h.Size(x) + h.Size(y))
	case !h.IsVague(x) || x == Unknown || h.Kind(y) != Whole:
	case operator == syntax.SLASH || operator == syntax.SLASHSLASH:
		return h.VagueNumber(h.Size(x) + 1)
	case operator == syntax.PERCENT:
		return h.VagueNumber(h.Size(y))
	}
	return Unknown
}

// vagueChoice is a function whose result is no larger than its largest argument.
func (h *Heap) vagueChoice(args []Value) Value {
	var k float64
	for _, arg := range args {
		if kind := h.Kind(arg); kind != Vague && !kind.IsNumber() {
			return Unknown
		}
		k = max(k, h.Size(arg))
	}
	return h.VagueNumber(k)
}
