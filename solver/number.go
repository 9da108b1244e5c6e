package solver

import (
	"math"
	"math/big"
)

// Number is a value known to lie within proven bounds. It may be known exactly,
// or be infinite. The zero Number is exactly 0. Numbers never change, and the
// fractions that go in or come out must not be changed either.
type Number struct {
	// A nil lower is 0. Only an unbounded number has a nil upper beside a lower.
	lower, upper *big.Rat
	infinite     bool
	// rounded marks a point that was not asked for as a fraction.
	rounded bool
}

// Exactly returns the Number equal to value.
func Exactly(value *big.Rat) Number { return Number{lower: value, upper: value} }

// Between returns a Number from lower to upper. A nil upper means no bound.
func Between(lower, upper *big.Rat) Number {
	return Number{lower: lower, upper: upper, rounded: true}
}

// Infinity returns the Number that is proven to be infinite.
func Infinity() Number { return Number{lower: new(big.Rat), infinite: true} }

// Bounds returns the ends between which the value lies. The upper is nil if
// there is none, as for Infinity.
func (n Number) Bounds() (lower, upper *big.Rat) {
	if n.lower == nil {
		return new(big.Rat), new(big.Rat)
	}
	return n.lower, n.upper
}

// OrLess returns the Number from 0 to the most that n, which is not negative, can be.
func (n Number) OrLess() Number {
	if n.IsZero() {
		return Number{}
	}
	_, upper := n.Bounds()
	return Between(new(big.Rat), upper)
}

// Exact returns the value as a fraction, or nil if only bounds are known.
func (n Number) Exact() *big.Rat {
	if n.rounded || n.infinite {
		return nil
	}
	lower, _ := n.Bounds()
	return lower
}

// IsInf reports whether the value is proven to be infinite.
func (n Number) IsInf() bool { return n.infinite }

// IsZero reports whether the value is proven to be 0.
func (n Number) IsZero() bool {
	lower, upper := n.Bounds()
	return upper != nil && upper.Sign() == 0 && lower.Sign() == 0
}

// Float64 is the float nearest to the middle of the bounds; with no upper
// bound, to the lower.
func (n Number) Float64() float64 {
	if n.infinite {
		return math.Inf(1)
	}
	value, _ := n.middle().Float64()
	return value
}

func (n Number) middle() *big.Rat {
	lower, upper := n.Bounds()
	if upper == nil || upper == lower {
		return lower
	}
	sum := new(big.Rat).Add(lower, upper)
	return sum.Mul(sum, big.NewRat(1, 2))
}

// Holds reports whether the bounds are close enough to give so many significant
// digits: as Decimal prints them, they differ by at most 10^-digits of the value.
func (n Number) Holds(digits int) bool {
	if !n.rounded || n.IsZero() {
		return true
	}
	lower, upper := n.Bounds()
	if upper == nil || lower.Sign() != upper.Sign() {
		return false
	}
	// Half of the width is left for rounding outward.
	width := new(big.Rat).Sub(upper, lower)
	width.Mul(width, new(big.Rat).SetInt(new(big.Int).Lsh(powerOfTen(digits), 1)))
	if lower.Sign() < 0 {
		return width.Cmp(new(big.Rat).Neg(upper)) <= 0
	}
	return width.Cmp(lower) <= 0
}
