package arith

import (
	"math"
	"math/big"
	"math/bits"
)

// WideBits is the accuracy of Wides. Each operation cuts off a few of 128 bits.
const WideBits = 120

// Wide is the number (high × 2^64 + low) × 2^(exp - 128). The top bit of high is
// set unless it is 0. It is made of integers, so its results are the same on
// every processor, and no fused multiply-add can upset them.
type Wide struct {
	high, low uint64
	exp       int64
}

// Wides is the Rounded arithmetic on Wide.
type Wides struct{}

// Bits implements Rounded.
func (*Wides) Bits() int { return WideBits }

// OutOfRange implements Rounded. No chain that fits in memory can exhaust a 64-bit exponent.
func (*Wides) OutOfRange() bool { return false }

// SetRat implements Arithmetic.
func (w *Wides) SetRat(z *Wide, x *big.Rat) {
	if x.IsInt() {
		*z = wideFromInt(x.Num())
		return
	}
	*z = wideFromInt(x.Denom())
	w.Invert(z)
	*z = wideFromInt(x.Num()).times(*z)
}

// Set implements Arithmetic.
func (*Wides) Set(z, x *Wide) { *z = *x }

// Clear implements Arithmetic.
func (*Wides) Clear(z *Wide) { *z = Wide{} }

// IsZero implements Arithmetic.
func (*Wides) IsZero(x *Wide) bool { return x.high == 0 }

// Equal implements Real.
func (*Wides) Equal(x, y *Wide) bool { return *x == *y }

// Less implements Real.
func (*Wides) Less(x, y *Wide) bool { return x.less(*y) }

// Bytes implements Real.
func (*Wides) Bytes(*Wide) int { return 0 }

// Add implements Arithmetic.
func (*Wides) Add(z, x *Wide) { *z = z.plus(*x) }

// Mul implements Arithmetic.
func (*Wides) Mul(z, x *Wide) { *z = z.times(*x) }

// AddMul implements Arithmetic. It is the solver's inner loop, so it calls only what is inlined.
func (*Wides) AddMul(z, x, y *Wide) {
	if x.high == 0 || y.high == 0 {
		return
	}
	high, low := x.productBits(y)
	larger, smaller := nearlyNormal(high, low, x.exp+y.exp), *z
	if smaller.high == 0 {
		*z = larger
		return
	}
	if larger.exp < smaller.exp {
		larger, smaller = smaller, larger
	}
	*z = larger.plusBits(smaller.alignedWith(larger))
}

// Invert implements Arithmetic. It takes r a little below 1/z, and with
// e = 1 - zr sums r(1 + e + e²).
func (*Wides) Invert(z *Wide) {
	if z.high == 1<<63 && z.low == 0 {
		z.exp = 2 - z.exp // a power of two stays exact
		return
	}
	quotient, _ := bits.Div64(1<<63-1, math.MaxUint64, z.high)
	rough := normalised(quotient-2, 0, 1-z.exp)
	miss := Wide{high: 1 << 63, exp: 1}.minus(z.times(rough))
	*z = rough.plus(rough.times(miss.plus(miss.times(miss))))
}

// Float implements Rounded. An exponent past the range of big.Float gives 0 or infinity.
func (*Wides) Float(x *Wide) *big.Float {
	mantissa := new(big.Int).SetUint64(x.high)
	mantissa.Lsh(mantissa, 64).Or(mantissa, new(big.Int).SetUint64(x.low))
	value := new(big.Float).SetInt(mantissa)
	return value.SetMantExp(value, int(x.exp-128))
}

// Rough implements Real.
func (*Wides) Rough(x *Wide) Scaled { return Scaled{float64(x.high>>11) / (1 << 53), int(x.exp)} }

// Gap implements Rounded.
func (w *Wides) Gap(x, y *Wide) Scaled {
	if x.less(*y) {
		gap := w.Gap(y, x)
		return Scaled{-gap.Frac, gap.Exp}
	}
	gap := x.minus(*y)
	return w.Rough(&gap)
}

// Nudge implements Rounded.
func (*Wides) Nudge(z *Wide, by Scaled) bool {
	size := normalised(uint64(math.Abs(by.Frac)*(1<<62)), 0, int64(by.Exp)+2)
	switch {
	case by.Frac >= 0:
		*z = z.plus(size)
	case size.less(*z):
		*z = z.minus(size)
	default:
		return false
	}
	return z.high != 0
}

func wideFromInt(x *big.Int) Wide {
	if x.IsUint64() {
		return normalised(x.Uint64(), 0, 64)
	}
	length := x.BitLen()
	top := new(big.Int).Lsh(x, 128)
	top.Rsh(top, uint(length))
	low := new(big.Int).And(top, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	return Wide{top.Rsh(top, 64).Uint64(), low, int64(length)}
}

func normalised(high, low uint64, exp int64) Wide {
	if high == 0 {
		high, low, exp = low, 0, exp-64
	}
	if high == 0 {
		return Wide{}
	}
	shift := uint(bits.LeadingZeros64(high))
	return Wide{high<<shift | low>>(64-shift), low << shift, exp - int64(shift)}
}

func (x Wide) times(y Wide) (product Wide) {
	new(Wides).AddMul(&product, &x, &y)
	return product
}

// productBits returns the top half of the product of two mantissas, less at most 3.
func (x *Wide) productBits(y *Wide) (high, low uint64) {
	high, low = bits.Mul64(x.high, y.high)
	cross, _ := bits.Mul64(x.high, y.low)
	low, carry := bits.Add64(low, cross, 0)
	cross, _ = bits.Mul64(x.low, y.high)
	low, cross = bits.Add64(low, cross, 0)
	return high + carry + cross, low
}

// nearlyNormal is normalised for a mantissa with at most one leading zero.
func nearlyNormal(high, low uint64, exp int64) Wide {
	shift := ^high >> 63
	return Wide{high<<shift | low>>63&shift, low << shift, exp - int64(shift)}
}

func (x Wide) plus(y Wide) Wide {
	switch {
	case x.high == 0:
		return y
	case y.high == 0:
		return x
	case x.exp < y.exp:
		x, y = y, x
	}
	return x.plusBits(y.alignedWith(x))
}

func (x Wide) plusBits(high, low uint64) Wide {
	low, carry := bits.Add64(x.low, low, 0)
	high, carry = bits.Add64(x.high, high, carry)
	return Wide{high>>carry | carry<<63, low>>carry | (high&carry)<<63, x.exp + int64(carry)}
}

// minus needs y to be at most x.
func (x Wide) minus(y Wide) Wide {
	if y.high == 0 {
		return x
	}
	high, low := y.alignedWith(x)
	low, borrow := bits.Sub64(x.low, low, 0)
	return normalised(x.high-high-borrow, low, x.exp)
}

// alignedWith returns the mantissa at the exponent of a number that is no smaller.
func (x Wide) alignedWith(larger Wide) (high, low uint64) {
	shift := uint64(larger.exp - x.exp)
	if shift >= 64 {
		return 0, x.high >> (shift - 64)
	}
	return x.high >> shift, x.low>>shift | x.high<<1<<(63-shift)
}

func (x Wide) less(y Wide) bool {
	switch {
	case x.high == 0 || y.high == 0:
		return y.high != 0
	case x.exp != y.exp:
		return x.exp < y.exp
	case x.high != y.high:
		return x.high < y.high
	}
	return x.low < y.low
}
