// Package arith holds the kinds of number that the solver's algorithms run on.
// Those never subtract, which is what keeps relative errors small. Only the
// certificate for iteration does, and it bounds that rounding itself.
package arith

import "math/big"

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

// Complement returns 1 - chance.
func Complement(chance *big.Rat) *big.Rat {
	one := big.NewRat(1, 1)
	return one.Sub(one, chance)
}
