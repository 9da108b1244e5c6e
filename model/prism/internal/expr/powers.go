package expr

import (
	"math"
	"math/big"

	"fates/model/prism/internal/syntax"
)

// MaxBits limits the numerator and the denominator of any value.
const MaxBits = 1 << 16

func failTooLong(at syntax.Pos) {
	at.Failf("this number needs more than the limit of %d bits", MaxBits)
}

func wholePower(at syntax.Pos, base, exponent int64) int64 {
	if exponent < 0 {
		at.Failf("the int %d cannot have the negative exponent %d; write %d.0 for a fraction", base, exponent, base)
	}
	result := int64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = multiply(at, result, base)
		}
		if exponent > 1 {
			base = multiply(at, base, base)
		}
	}
	return result
}

// raise returns base to a whole power.
func raise(at syntax.Pos, base *big.Rat, exponent *big.Int) *big.Rat {
	if exponent.Sign() < 0 {
		if base.Sign() == 0 {
			at.Failf("division by zero: 0 has a negative exponent")
		}
		base, exponent = new(big.Rat).Inv(base), new(big.Int).Neg(exponent)
	}
	if growth := int64(bitsOf(base) - 1); growth > 0 && (exponent.BitLen() > 30 || growth*exponent.Int64() > MaxBits) {
		failTooLong(at)
	}
	return new(big.Rat).SetFrac(new(big.Int).Exp(base.Num(), exponent, nil), new(big.Int).Exp(base.Denom(), exponent, nil))
}

// root returns the floor of a root of value, which is not negative.
func root(value, degree *big.Int) (floor *big.Int, exact bool) {
	if value.BitLen() <= 1 {
		return value, true
	}
	if degree.Cmp(big.NewInt(int64(value.BitLen()))) >= 0 {
		return big.NewInt(1), false
	}
	lesser := big.NewInt(degree.Int64() - 1)
	floor = new(big.Int).Lsh(big.NewInt(1), uint(int64(value.BitLen())/degree.Int64()+1))
	for { // Newton's method, from above
		next := new(big.Int).Exp(floor, lesser, nil)
		next.Quo(value, next).Add(next, new(big.Int).Mul(lesser, floor)).Quo(next, degree)
		if next.Cmp(floor) >= 0 {
			return floor, next.Exp(floor, degree, nil).Cmp(value) == 0
		}
		floor = next
	}
}

func checkRootable(at syntax.Pos, base, exponent Rational) {
	if base.Sign() < 0 && !exponent.Rat().IsInt() {
		at.Failf("pow(%s, %s) is not a real number", base, exponent)
	}
}

func power(at syntax.Pos, base, exponent Rational) Rational {
	checkRootable(at, base, exponent)
	value, degree := base.Rat(), exponent.Rat()
	if !degree.IsInt() {
		num, numExact := root(value.Num(), degree.Denom())
		den, denExact := root(value.Denom(), degree.Denom())
		if !numExact || !denExact {
			at.Failf("pow(%s, %s) is irrational, and only rational numbers are supported", base, exponent)
		}
		value = new(big.Rat).SetFrac(num, den)
	}
	return FromRat(raise(at, value, degree.Num()))
}

// floorOfPower is exact even where the power is irrational.
func floorOfPower(at syntax.Pos, base, exponent Rational) (floor Rational, isWhole bool) {
	checkRootable(at, base, exponent)
	raised := raise(at, base.Rat(), exponent.Rat().Num())
	whole, exact := new(big.Int).Div(raised.Num(), raised.Denom()), true
	if !exponent.Rat().IsInt() {
		whole, exact = root(whole, exponent.Rat().Denom())
	}
	return FromRat(new(big.Rat).SetInt(whole)), exact && raised.IsInt()
}

// floorOfLog is exact even where the logarithm is irrational.
func floorOfLog(at syntax.Pos, value, base Rational) (floor Rational, isWhole bool) {
	if value.Sign() <= 0 || base.Sign() <= 0 || base.Cmp(Whole(1)) == 0 {
		at.Failf("log(%s, %s) is not defined", value, base)
	}
	if base.Cmp(Whole(1)) < 0 {
		value, base = value.inverse(), base.inverse()
	}
	guess := math.Floor(roughLog(value.Rat()) / roughLog(base.Rat()))
	if !(math.Abs(guess) <= MaxBits) {
		failTooLong(at)
	}
	compare := func(exponent int64) int { return raise(at, base.Rat(), big.NewInt(exponent)).Cmp(value.Rat()) }
	exponent := int64(guess)
	for compare(exponent) > 0 {
		exponent--
	}
	for compare(exponent+1) <= 0 {
		exponent++
	}
	return Whole(exponent), compare(exponent) == 0
}

func roughLog(value *big.Rat) float64 {
	if excess, _ := new(big.Rat).Sub(value, big.NewRat(1, 1)).Float64(); math.Abs(excess) < 0.5 {
		return math.Log1p(excess) / math.Ln2
	}
	mantissa := new(big.Float)
	exponent := new(big.Float).SetRat(value).MantExp(mantissa)
	rough, _ := mantissa.Float64()
	return math.Log2(rough) + float64(exponent)
}

// logarithm finds a rational logarithm as a continued fraction. If there is one,
// value and base are powers of one number, so the terms shrink at every turn.
func logarithm(at syntax.Pos, value, base Rational) Rational {
	var terms []Rational
	longest := max(bitsOf(value.Rat()), bitsOf(base.Rat()))
	for x, b := value, base; bitsOf(b.Rat()) <= longest; {
		term, isWhole := floorOfLog(at, x, b)
		if isWhole {
			for i := len(terms) - 1; i >= 0; i-- {
				term = terms[i].Add(term.inverse())
			}
			return term
		}
		terms = append(terms, term)
		x, b = b, x.Quo(power(at, b, term))
	}
	at.Failf("log(%s, %s) is irrational, and only rational numbers are supported", value, base)
	return Rational{}
}
