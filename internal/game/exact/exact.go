// Package exact gives Starlark fractions in place of floats.
package exact

import (
	"fmt"
	"math/big"

	"go.starlark.net/starlark"
)

// MaxBits limits a whole number, and the top and bottom of a fraction.
const MaxBits = 10_000

// ErrTooLarge is the fault of a number past MaxBits.
var ErrTooLarge = fmt.Errorf("a number is past the limit of %d bits", MaxBits)

// Fraction is a number that is not whole. A whole one is always a starlark.Int, however it came about.
type Fraction struct{ rat *big.Rat }

// Of returns a starlark.Int or a Fraction. It keeps the number, which must not be changed.
func Of(number *big.Rat) starlark.Value {
	if number.IsInt() {
		return starlark.MakeBigInt(number.Num())
	}
	return Fraction{number}
}

// Rat returns the number that a value is, which must not be changed, or nil if it is none.
func Rat(value starlark.Value) *big.Rat {
	switch value := value.(type) {
	case starlark.Int:
		return new(big.Rat).SetInt(value.BigInt())
	case Fraction:
		return value.rat
	}
	return nil
}

// Fits reports whether a number is within MaxBits.
func Fits(number *big.Rat) bool {
	return max(number.Num().BitLen(), number.Denom().BitLen()) <= MaxBits
}

// String is a decimal if that ends, and else top/bottom.
func (f Fraction) String() string {
	if places, ends := f.rat.FloatPrec(); ends {
		return f.rat.FloatString(places)
	}
	return f.rat.RatString()
}

// Type is Starlark's name for what a fraction replaces.
func (Fraction) Type() string { return "float" }

// Freeze has nothing to do.
func (Fraction) Freeze() {}

// Truth is true, since 0 is whole.
func (Fraction) Truth() starlark.Bool { return true }

// Hash lets a fraction be a key.
func (f Fraction) Hash() (uint32, error) { return starlark.String(f.rat.RatString()).Hash() }

// Cmp orders two Fractions.
func (f Fraction) Cmp(other starlark.Value, _ int) (int, error) {
	return f.rat.Cmp(other.(Fraction).rat), nil
}
