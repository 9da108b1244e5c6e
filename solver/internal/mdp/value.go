package mdp

import (
	"math"
	"math/big"

	"fates/model"
	"fates/solver/internal/arith"
)

// Kind tells a finite value from the others. Those of a sum are joined as bits.
type Kind uint8

// The kinds of value.
const (
	Finite Kind = iota
	PlusInfinite
	MinusInfinite
	Undefined
)

// Opposite swaps the two infinities.
func (k Kind) Opposite() Kind { return k>>1 | k&1<<1 }

// BestFor is the infinity that a player wants.
func BestFor(maximises bool) Kind {
	if maximises {
		return PlusInfinite
	}
	return MinusInfinite
}

// Value is a number within Radius of Gain - Loss, if it is Finite. None of the three is negative.
type Value[T any] struct {
	Gain, Loss, Radius T
	Kind               Kind
}

// Precision has binary logarithms of relative errors.
type Precision struct {
	// RoundingBits bounds all that the sum of one row loses, through the arithmetic or the chain's own rounded numbers.
	RoundingBits int
	// SolvedBits is how well the value of a strategy is sought, and TieBits how near two choices are if they are tied.
	SolvedBits, TieBits int
}

// Values is arithmetic on a Value.
type Values[T any] struct {
	// Endless is the worth of a run that never ends. If it is infinite, so is any sum that it is part of.
	Endless Value[T]
	// HasLoss records that some loss was earned. Until then, no work is spent on losses.
	HasLoss bool

	numbers arith.Real[T]
	// rounded is nil if the numbers are exact. Every radius is then 0, and so are the three relative errors.
	rounded               arith.Rounded[T]
	weights               *arith.Weights[T]
	precision             Precision
	rounding, margin, tie T
	left, right, scratch  T
}

func newValues[T any](numbers arith.Real[T], weights *arith.Weights[T], precision Precision) Values[T] {
	v := Values[T]{numbers: numbers, weights: weights, precision: precision}
	if v.rounded, _ = numbers.(arith.Rounded[T]); v.rounded != nil {
		const spareBits = 4
		v.setPower(&v.rounding, -precision.RoundingBits)
		v.setPower(&v.margin, -min(precision.SolvedBits, precision.RoundingBits-spareBits))
		v.setPower(&v.tie, -precision.TieBits)
	}
	return v
}

func (v *Values[T]) setPower(z *T, exponent int) {
	power, _ := new(big.Float).SetMantExp(big.NewFloat(1), exponent).Rat(nil)
	v.numbers.SetRat(z, power)
}

// Clear sets z to exactly 0.
func (v *Values[T]) Clear(z *Value[T]) { *z = Value[T]{} }

// Set sets z to x.
func (v *Values[T]) Set(z, x *Value[T]) {
	v.numbers.Set(&z.Gain, &x.Gain)
	v.numbers.Set(&z.Loss, &x.Loss)
	v.numbers.Set(&z.Radius, &x.Radius)
	z.Kind = x.Kind
}

// Earn adds a gain and a loss to z.
func (v *Values[T]) Earn(z *Value[T], gain, loss model.Fraction) {
	if gain != model.Zero {
		v.numbers.Add(&z.Gain, v.weights.Of(gain))
	}
	if loss != model.Zero {
		v.numbers.Add(&z.Loss, v.weights.Of(loss))
		v.HasLoss = true
	}
}

// AddShare adds x × chance to z.
func (v *Values[T]) AddShare(z, x *Value[T], chance model.Fraction) {
	weight := v.weights.Of(chance)
	v.numbers.AddMul(&z.Gain, &x.Gain, weight)
	if v.HasLoss {
		v.numbers.AddMul(&z.Loss, &x.Loss, weight)
	}
	v.numbers.AddMul(&z.Radius, &x.Radius, weight)
	if z.Kind |= x.Kind; z.Kind == Undefined && v.Endless.Kind != Finite {
		z.Kind = v.Endless.Kind
	}
}

// Repeat divides z by 1 - stay.
func (v *Values[T]) Repeat(z *Value[T], stay model.Fraction) {
	if stay != model.Zero {
		visits := v.weights.Visits(stay)
		v.numbers.Mul(&z.Gain, visits)
		v.numbers.Mul(&z.Loss, visits)
		v.numbers.Mul(&z.Radius, visits)
	}
}

// Round widens z by the rounding of the one row that it was summed from.
func (v *Values[T]) Round(z *Value[T]) {
	if v.rounded != nil {
		v.numbers.Set(&v.left, &z.Radius)
		v.addSize(&v.left, z)
		v.numbers.AddMul(&z.Radius, &v.left, &v.rounding)
	}
}

func (v *Values[T]) addSize(z *T, x *Value[T]) {
	v.numbers.Add(z, &x.Gain)
	v.numbers.Add(z, &x.Loss)
}

// sides sets left and right so that their difference is what a player gains by having x for y.
func (v *Values[T]) sides(x, y *Value[T], maximises bool) {
	if !maximises {
		x, y = y, x
	}
	v.numbers.Set(&v.left, &x.Gain)
	v.numbers.Add(&v.left, &y.Loss)
	v.numbers.Set(&v.right, &y.Gain)
	v.numbers.Add(&v.right, &x.Loss)
}

// inflate multiplies z by 1 + part.
func (v *Values[T]) inflate(z, part *T) {
	v.numbers.Set(&v.scratch, z)
	v.numbers.AddMul(z, &v.scratch, part)
}

// beats reports whether a player prefers x to y by more than a relative part, which may be nil.
func (v *Values[T]) beats(x, y *Value[T], maximises bool, part *T) bool {
	if best := BestFor(maximises); x.Kind != Finite || y.Kind != Finite {
		return x.Kind != y.Kind && (x.Kind == best || y.Kind == best.Opposite())
	}
	if v.sides(x, y, maximises); part != nil && v.rounded != nil {
		v.inflate(&v.right, part)
	}
	return v.numbers.Less(&v.right, &v.left)
}

// covers proves that the radius of x reaches as far up, or down, as that of y, even if y has still to be rounded.
// It leaves left - right as an upper bound on what is missing.
func (v *Values[T]) covers(x, y *Value[T], up bool) bool {
	v.sides(y, x, up)
	v.numbers.Add(&v.left, &y.Radius)
	v.numbers.Add(&v.right, &x.Radius)
	v.inflate(&v.left, &v.rounding)
	return !v.numbers.Less(&v.right, &v.left)
}

// cover widens x until it covers y on one side.
func (v *Values[T]) cover(x, y *Value[T], up bool) {
	if v.rounded == nil || v.covers(x, y, up) {
		return
	}
	const roughness = 1 + 0x1p-40 // of a Gap
	missing := v.rounded.Gap(&v.left, &v.right)
	v.addScaled(&x.Radius, math.Abs(missing.Frac)*roughness, missing.Exp)
}

// addScaled adds amount × 2^exp to z.
func (v *Values[T]) addScaled(z *T, amount float64, exp int) {
	if amount > 0 {
		frac, shift := math.Frexp(amount)
		v.rounded.Nudge(z, arith.Scaled{Frac: frac, Exp: exp + shift})
	}
}

// Best sets z to the best of some options, each summed from one row, and returns the first that is tied with it.
// The radius of z covers that one too. Without ties it returns the best itself.
func (v *Values[T]) Best(z *Value[T], options []Value[T], maximises, withTies bool) (pick int) {
	best := 0
	for i := range options {
		if options[i].Kind == Undefined {
			z.Kind = Undefined
			return i
		}
		if i > 0 && v.beats(&options[i], &options[best], maximises, nil) {
			best = i
		}
	}
	for pick < best && (!withTies || v.beats(&options[best], &options[pick], maximises, &v.tie)) {
		pick++
	}
	if v.Set(z, &options[best]); z.Kind != Finite {
		return pick
	}
	v.Round(z)
	for i := range options {
		if i != best && options[i].Kind == Finite {
			v.cover(z, &options[i], maximises)
		}
	}
	if pick != best {
		v.cover(z, &options[pick], !maximises)
	}
	return pick
}
