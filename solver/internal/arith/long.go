package arith

import "math/big"

// Long is a float of any length. The value of a chance with a short numerator
// and denominator also keeps those, since multiplying by one and dividing by the
// other takes linear time.
type Long struct {
	value big.Float
	short *[2]big.Float
}

// Longs is the Rounded arithmetic on Long.
type Longs struct {
	bits             int
	product, scratch big.Float
	outOfRange       bool
}

// NewLongs returns an arithmetic with the given Bits.
func NewLongs(bits int) *Longs {
	l := &Longs{bits: bits}
	l.ready(&l.product)
	l.ready(&l.scratch)
	return l
}

// ready gives z the working precision. An operation rounds at most three times.
func (l *Longs) ready(z *big.Float) *big.Float {
	if z.Prec() == 0 {
		z.SetPrec(uint(l.bits + 2))
	}
	return z
}

func (l *Longs) target(z *Long) *big.Float {
	z.short = nil
	return l.ready(&z.value)
}

// Bits implements Rounded.
func (l *Longs) Bits() int { return l.bits }

// SetRat implements Arithmetic.
func (l *Longs) SetRat(z *Long, x *big.Rat) {
	const leastBitsToGain = 1200
	l.target(z).SetRat(x)
	if l.bits >= leastBitsToGain && x.Num().IsUint64() && x.Denom().IsUint64() {
		z.short = new([2]big.Float)
		z.short[0].SetInt(x.Num())
		z.short[1].SetInt(x.Denom())
	}
}

// Set implements Arithmetic.
func (l *Longs) Set(z, x *Long) { l.target(z).Set(&x.value) }

// Clear implements Arithmetic.
func (*Longs) Clear(z *Long) { *z = Long{} }

// IsZero implements Arithmetic.
func (*Longs) IsZero(x *Long) bool { return x.value.Sign() == 0 }

// Equal implements Real.
func (*Longs) Equal(x, y *Long) bool { return x.value.Cmp(&y.value) == 0 }

// Less implements Real.
func (*Longs) Less(x, y *Long) bool { return x.value.Cmp(&y.value) < 0 }

// Bytes implements Real.
func (*Longs) Bytes(x *Long) int { return int(x.value.Prec()) / 4 }

// Add implements Arithmetic.
func (l *Longs) Add(z, x *Long) { l.add(l.target(z), &x.value) }

// add leaves out a term that rounding would lose, since aligning it takes time
// in proportion to how much smaller it is.
func (l *Longs) add(z, x *big.Float) {
	gap := int64(z.MantExp(nil)) - int64(x.MantExp(nil))
	switch lost := int64(l.bits + 4); {
	case x.Sign() == 0 || z.Sign() != 0 && gap > lost:
	case z.Sign() == 0 || gap < -lost:
		z.Set(x)
	default:
		z.Set(l.scratch.Add(z, x))
	}
}

// Mul implements Arithmetic.
func (l *Longs) Mul(z, x *Long) { l.target(z).Set(l.multiply(z, x)) }

// AddMul implements Arithmetic.
func (l *Longs) AddMul(z, x, y *Long) { l.add(l.target(z), l.multiply(x, y)) }

func (l *Longs) multiply(x, y *Long) *big.Float {
	const mostExponent = 1 << 29 // well within that of big.Float, even when inverted or doubled
	if exponent := int64(x.value.MantExp(nil)) + int64(y.value.MantExp(nil)); max(exponent, -exponent) > mostExponent {
		l.outOfRange = true
		return l.product.SetInt64(1)
	}
	if y.short == nil {
		return l.product.Mul(&x.value, &y.value)
	}
	return l.product.Quo(l.scratch.Mul(&x.value, &y.short[0]), &y.short[1])
}

// OutOfRange implements Rounded.
func (l *Longs) OutOfRange() bool { return l.outOfRange }

// Invert implements Arithmetic.
func (l *Longs) Invert(z *Long) { l.target(z).Set(l.scratch.Quo(big.NewFloat(1), &z.value)) }

// Float implements Rounded.
func (*Longs) Float(x *Long) *big.Float { return new(big.Float).Copy(&x.value) }

// Rough implements Real.
func (l *Longs) Rough(x *Long) Scaled { return l.split(&x.value) }

// Gap implements Rounded.
func (l *Longs) Gap(x, y *Long) Scaled { return l.split(l.product.Sub(&x.value, &y.value)) }

func (l *Longs) split(x *big.Float) Scaled {
	exp := x.MantExp(nil)
	frac, _ := l.scratch.SetMantExp(x, -exp).Float64()
	l.scratch.SetPrec(uint(l.bits + 2)) // SetMantExp copied that of x
	return Scaled{frac, exp}
}

// Nudge implements Rounded.
func (l *Longs) Nudge(z *Long, by Scaled) bool {
	change := big.NewFloat(by.Frac)
	return l.target(z).Set(l.scratch.Add(&z.value, change.SetMantExp(change, by.Exp))).Sign() > 0
}
