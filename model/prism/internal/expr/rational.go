package expr

import (
	"cmp"
	"math/big"
)

// Rational is an exact number. While its terms fit in 31 bits they are kept in
// words, unreduced, so that most arithmetic neither allocates nor takes a GCD.
type Rational struct {
	num, den int64
	large    *big.Rat
}

const smallLimit = 1 << 31

// Whole returns an integer as a Rational.
func Whole(value int64) Rational { return ratio(value, 1) }

// FromRat returns a Rational that shares value, which must not change afterwards.
func FromRat(value *big.Rat) Rational {
	if num, den := value.Num(), value.Denom(); num.BitLen() < 32 && den.BitLen() < 32 {
		return Rational{num: num.Int64(), den: den.Int64()}
	}
	return Rational{large: value}
}

// ratio needs a positive den.
func ratio(num, den int64) Rational {
	if -smallLimit < num && num < smallLimit && den < smallLimit {
		return Rational{num: num, den: den}
	}
	return FromRat(big.NewRat(num, den))
}

// Terms returns a numerator and a positive denominator, if they are small.
func (a Rational) Terms() (num, den int64, small bool) { return a.num, a.den, a.large == nil }

// Rat returns the value, which the caller must not change.
func (a Rational) Rat() *big.Rat {
	if a.large != nil {
		return a.large
	}
	return big.NewRat(a.num, a.den)
}

// Sign is -1, 0 or 1.
func (a Rational) Sign() int {
	if a.large != nil {
		return a.large.Sign()
	}
	return cmp.Compare(a.num, 0)
}

// Cmp is -1, 0 or 1 as a is below, at or above b.
func (a Rational) Cmp(b Rational) int {
	if a.large == nil && b.large == nil {
		return cmp.Compare(a.num*b.den, b.num*a.den)
	}
	return a.Rat().Cmp(b.Rat())
}

// Add returns a + b.
func (a Rational) Add(b Rational) Rational {
	switch {
	case a.large != nil || b.large != nil:
		return FromRat(new(big.Rat).Add(a.Rat(), b.Rat()))
	case a.den == b.den:
		return ratio(a.num+b.num, a.den)
	}
	return ratio(a.num*b.den+b.num*a.den, a.den*b.den)
}

func (a Rational) negated() Rational {
	if a.large != nil {
		return Rational{large: new(big.Rat).Neg(a.large)}
	}
	return Rational{num: -a.num, den: a.den}
}

func (a Rational) times(b Rational) Rational {
	if a.large != nil || b.large != nil {
		return FromRat(new(big.Rat).Mul(a.Rat(), b.Rat()))
	}
	return ratio(a.num*b.num, a.den*b.den)
}

// Quo returns a / b, where b is not 0.
func (a Rational) Quo(b Rational) Rational { return a.times(b.inverse()) }

func (a Rational) inverse() Rational {
	switch {
	case a.large != nil:
		return Rational{large: new(big.Rat).Inv(a.large)}
	case a.num < 0:
		return Rational{num: -a.den, den: -a.num}
	}
	return Rational{num: a.den, den: a.num}
}

func (a Rational) floor() (value int64, fits bool) {
	if a.large != nil {
		whole := new(big.Int).Div(a.large.Num(), a.large.Denom())
		return whole.Int64(), whole.IsInt64()
	}
	value = a.num / a.den
	if a.num%a.den < 0 {
		value--
	}
	return value, true
}

// IsTooLong reports whether a is past the limit on the size of numbers.
func (a Rational) IsTooLong() bool { return a.large != nil && bitsOf(a.large) > MaxBits }

func bitsOf(value *big.Rat) int { return max(value.Num().BitLen(), value.Denom().BitLen()) }

// String spells the number for a message: as a decimal if it is a short one.
func (a Rational) String() string {
	const longest = 40
	value := a.Rat()
	if places, ends := value.FloatPrec(); ends && places < longest && value.Num().BitLen() < 3*longest {
		return value.FloatString(places)
	}
	if bitsOf(value) < 2*longest {
		return value.RatString()
	}
	return "about " + new(big.Float).SetPrec(128).SetRat(value).Text('g', 20)
}
