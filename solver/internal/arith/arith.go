// Package arith holds the kinds of number that the solver's algorithms run on.
// Those never subtract, which is what keeps relative errors small. Only the
// certificate for iteration does, and it bounds that rounding itself.
package arith

import (
	"math/big"

	"fates/model"
)

// Arithmetic works on non-negative numbers of type T, whose zero value is 0.
// It is for one goroutine at a time.
type Arithmetic[T any] interface {
	SetRat(z *T, x *big.Rat)
	Set(z, x *T)
	Clear(z *T)
	IsZero(x *T) bool
	// Add sets z to z + x.
	Add(z, x *T)
	// Mul sets z to z × x.
	Mul(z, x *T)
	// AddMul sets z to z + x × y.
	AddMul(z, x, y *T)
	// Invert sets z, which is not 0, to 1/z.
	Invert(z *T)
}

// Real is an Arithmetic on real numbers, as opposed to residues.
type Real[T any] interface {
	Arithmetic[T]
	// Equal may miss that two exact values are equal, but never errs the other way.
	Equal(x, y *T) bool
	// Less reports whether x < y.
	Less(x, y *T) bool
	// Rough returns x to 50 bits.
	Rough(x *T) Scaled
	// Bytes is the memory that x points to.
	Bytes(x *T) int
}

// Rounded is a Real with a bounded relative error.
type Rounded[T any] interface {
	Real[T]
	// Bits says that each operation has a relative error below 2^-Bits.
	Bits() int
	// OutOfRange reports that some result overflowed or underflowed, so that none can be trusted.
	OutOfRange() bool
	// Float returns x exactly.
	Float(x *T) *big.Float
	// Gap returns x - y to 50 bits, plus an error below 2^-Bits of the larger.
	Gap(x, y *T) Scaled
	// Nudge adds so much to z, plus an error below 2^-Bits of the largest of the
	// three numbers. It reports whether z is still positive.
	Nudge(z *T, by Scaled) bool
}

// Scaled is Frac × 2^Exp, where Frac is 0 or between 1/2 and 1 in size.
type Scaled struct {
	Frac float64
	Exp  int
}

// Weights converts the fractions of a chain to T, each once.
type Weights[T any] struct {
	Arithmetic Arithmetic[T]
	Fractions  *model.Fractions
	values     []*T
	stays      []*T
	// A dense matrix has too many multiples to keep, so each is worked out here when it is wanted.
	word            big.Rat
	times, multiple T
}

// Of returns the value of a fraction, which the caller must not change, nor keep past the next call.
func (w *Weights[T]) Of(fraction model.Fraction) *T {
	if int(fraction) < len(w.values) && w.values[fraction] != nil {
		return w.values[fraction]
	}
	return w.convert(fraction)
}

func (w *Weights[T]) convert(fraction model.Fraction) *T {
	unit, times := w.Fractions.Factors(fraction)
	if times == 1 {
		return w.remember(&w.values, fraction, w.Fractions.Rat(fraction))
	}
	// A word converts exactly, and each arithmetic has the bits to spare for one more rounding.
	// The unit comes first, so that a product of Ratios shares nothing with the word.
	w.Arithmetic.SetRat(&w.times, w.word.SetUint64(times))
	w.Arithmetic.Set(&w.multiple, w.Of(unit))
	w.Arithmetic.Mul(&w.multiple, &w.times)
	return &w.multiple
}

// Visits returns 1/(1 - stay): the visits to a state for each time that it is
// entered. The subtraction is exact.
func (w *Weights[T]) Visits(stay model.Fraction) *T {
	if int(stay) < len(w.stays) && w.stays[stay] != nil {
		return w.stays[stay]
	}
	leave := Complement(w.Fractions.Rat(stay))
	return w.remember(&w.stays, stay, leave.Inv(leave))
}

func (w *Weights[T]) remember(cache *[]*T, key model.Fraction, value *big.Rat) *T {
	if missing := int(key) + 1 - len(*cache); missing > 0 {
		*cache = append(*cache, make([]*T, missing)...)
	}
	converted := new(T)
	w.Arithmetic.SetRat(converted, value)
	(*cache)[key] = converted
	return converted
}

// Complement returns 1 - chance.
func Complement(chance *big.Rat) *big.Rat {
	one := big.NewRat(1, 1)
	return one.Sub(one, chance)
}
