package arith

import "math/big"

// Ratio is an exact fraction that is seldom reduced. The denominators in one
// chain share most of their factors, so their GCD takes a few steps, whereas
// that of a numerator and a denominator takes time quadratic in their length.
//
// The integers never change, and may be shared. A nil Num is 0.
type Ratio struct {
	Num, Den *big.Int
	// reducedBits is the length of the denominator when it was last reduced.
	reducedBits int
}

// Rat returns the fraction in lowest terms.
func (x *Ratio) Rat() *big.Rat {
	if x.Num == nil {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(x.Num, x.Den)
}

// NewRatio returns num/den, which is taken to be near its lowest terms.
func NewRatio(num, den *big.Int) Ratio {
	if num.Sign() == 0 {
		return Ratio{}
	}
	return Ratio{num, den, den.BitLen()}
}

// Ratios is the Real arithmetic on Ratio.
type Ratios struct {
	common, left, right, rest big.Int
}

// SetRat implements Arithmetic.
func (*Ratios) SetRat(z *Ratio, x *big.Rat) { *z = NewRatio(x.Num(), x.Denom()) }

// Set implements Arithmetic.
func (*Ratios) Set(z, x *Ratio) { *z = *x }

// Clear implements Arithmetic.
func (*Ratios) Clear(z *Ratio) { *z = Ratio{} }

// IsZero implements Arithmetic.
func (*Ratios) IsZero(x *Ratio) bool { return x.Num == nil }

// Equal implements Real.
func (*Ratios) Equal(x, y *Ratio) bool {
	if x.Num == nil || y.Num == nil {
		return x.Num == y.Num
	}
	return x.Num.Cmp(y.Num) == 0 && x.Den.Cmp(y.Den) == 0
}

// Less implements Real.
func (r *Ratios) Less(x, y *Ratio) bool {
	if x.Num == nil || y.Num == nil {
		return y.Num != nil
	}
	return r.left.Mul(x.Num, y.Den).Cmp(r.right.Mul(y.Num, x.Den)) < 0
}

// Rough implements Real.
func (*Ratios) Rough(x *Ratio) Scaled {
	if x.Num == nil {
		return Scaled{}
	}
	var num, den big.Float
	num.SetPrec(64).SetInt(x.Num)
	exp := num.Quo(&num, den.SetPrec(64).SetInt(x.Den)).MantExp(&num)
	frac, _ := num.Float64()
	return Scaled{frac, exp}
}

// Bytes implements Real.
func (*Ratios) Bytes(x *Ratio) int {
	const headers = 128
	if x.Num == nil {
		return 0
	}
	return headers + (x.Num.BitLen()+x.Den.BitLen())/8
}

// Add implements Arithmetic.
func (r *Ratios) Add(z, x *Ratio) {
	switch {
	case x.Num == nil:
	case z.Num == nil:
		*z = *x
	default:
		den, scaleZ, scaleX := r.CommonDenominator(z.Den, x.Den)
		num := new(big.Int).Mul(z.Num, scaleZ)
		*z = Ratio{num.Add(num, r.common.Mul(x.Num, scaleX)), den, max(z.reducedBits, x.reducedBits)}
	}
}

var one = big.NewInt(1)

// CommonDenominator returns the least common multiple of a and b, and what each
// is multiplied by to get it. The multipliers are valid until the next call.
func (r *Ratios) CommonDenominator(a, b *big.Int) (multiple, scaleA, scaleB *big.Int) {
	order := a.Cmp(b)
	if order == 0 {
		return a, one, one
	}
	if order < 0 {
		multiple, scaleB, scaleA = r.CommonDenominator(b, a)
		return multiple, scaleA, scaleB
	}
	if r.right.QuoRem(a, b, &r.rest); r.rest.Sign() == 0 {
		return a, one, &r.right
	}
	r.common.GCD(nil, nil, b, &r.rest)
	r.left.QuoRem(b, &r.common, &r.rest)
	r.right.QuoRem(a, &r.common, &r.rest)
	return new(big.Int).Mul(a, &r.left), &r.left, &r.right
}

// Factor writes fractions, not all 0, as coprime whole numbers times one fraction.
func (r *Ratios) Factor(fractions []Ratio) (wholes []big.Int, factor Ratio) {
	factor = Ratio{Num: new(big.Int), Den: one}
	for _, x := range fractions {
		if x.Num != nil {
			factor.Den, _, _ = r.CommonDenominator(factor.Den, x.Den)
			factor.reducedBits = max(factor.reducedBits, x.reducedBits)
		}
	}
	wholes = make([]big.Int, len(fractions))
	for i, x := range fractions {
		if x.Num != nil {
			wholes[i].Mul(r.left.Quo(factor.Den, x.Den), x.Num)
			factor.Num.GCD(nil, nil, factor.Num, &wholes[i])
		}
	}
	for i := range wholes {
		wholes[i].Quo(&wholes[i], factor.Num)
	}
	return wholes, factor
}

// Mul implements Arithmetic.
func (r *Ratios) Mul(z, x *Ratio) {
	if z.Num == nil || x.Num == nil {
		*z = Ratio{}
		return
	}
	*z = Ratio{product(z.Num, x.Num), product(z.Den, x.Den), max(z.reducedBits, x.reducedBits)}
	// Reducing at each doubling bounds the waste where factors do cancel.
	if z.Den.BitLen() > 2*z.reducedBits+1024 {
		r.SetRat(z, z.Rat())
	}
}

func product(a, b *big.Int) *big.Int {
	if b.BitLen() == 1 {
		return a
	}
	return new(big.Int).Mul(a, b)
}

// AddMul implements Arithmetic.
func (r *Ratios) AddMul(z, x, y *Ratio) {
	term := *x
	r.Mul(&term, y)
	r.Add(z, &term)
}

// Invert implements Arithmetic.
func (*Ratios) Invert(z *Ratio) { *z = NewRatio(z.Den, z.Num) }
