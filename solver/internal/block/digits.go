package block

import (
	"context"
	"math/big"
	"math/bits"

	"fates/solver/internal/arith"
)

// lifting is the solution of a whole matrix modulo a growing power of a prime.
type lifting struct {
	matrix  *wholeMatrix
	field   *arith.Residues
	modulus *big.Int
	// digits has a vector for each step; rest is what they leave of the right side.
	digits [][]arith.Residue
	rest   []big.Int
	latest []big.Int
	// powers[k] is the prime to the power 2^k.
	powers []*big.Int
}

func newLifting(matrix *wholeMatrix, right []big.Int, field *arith.Residues) *lifting {
	l := &lifting{
		matrix: matrix, field: field, modulus: big.NewInt(1), powers: []*big.Int{new(big.Int).SetUint64(field.Prime)},
		rest: make([]big.Int, len(right)), latest: make([]big.Int, len(right)),
	}
	for i := range right {
		l.rest[i].Set(&right[i])
	}
	return l
}

// step adds a digit, given a solver modulo the prime.
func (l *lifting) step(solve func([]arith.Residue)) {
	digits := make([]arith.Residue, len(l.rest))
	for i := range digits {
		digits[i] = l.field.FromInt(&l.rest[i])
	}
	solve(digits)
	for i, digit := range digits {
		l.latest[i].SetUint64(l.field.Uint64(digit))
	}
	var remainder big.Int
	for i := range l.rest {
		l.matrix.subtractRow(&l.rest[i], i, l.latest)
		l.rest[i].QuoRem(&l.rest[i], l.powers[0], &remainder)
	}
	l.digits = append(l.digits, digits)
	l.modulus.Mul(l.modulus, l.powers[0])
}

// bytes allows for the digits, the numerators and the right side.
func (l *lifting) bytes() int64 { return 32 * int64(len(l.digits)) * int64(len(l.rest)) }

// value joins digits of one unknown, by halves so that it is not quadratic.
func (l *lifting) value(unknown int, digits [][]arith.Residue) *big.Int {
	const fewDigits = 32
	if len(digits) <= fewDigits {
		sum, digit, shifted := new(big.Int), new(big.Int), new(big.Int)
		for i := len(digits) - 1; i >= 0; i-- {
			sum.Add(shifted.Mul(sum, l.powers[0]), digit.SetUint64(l.field.Uint64(digits[i][unknown])))
		}
		return sum
	}
	level := bits.Len(uint(len(digits)-1)) - 1
	for len(l.powers) <= level {
		last := l.powers[len(l.powers)-1]
		l.powers = append(l.powers, new(big.Int).Mul(last, last))
	}
	high := l.value(unknown, digits[1<<level:])
	return high.Add(high.Mul(high, l.powers[level]), l.value(unknown, digits[:1<<level]))
}

// fractions guesses the solution as numerators over one denominator of at most
// denBits. It returns nil if there are too few digits yet.
func (l *lifting) fractions(ctx context.Context, denBits int) (nums []big.Int, den *big.Int) {
	nums, den = make([]big.Int, len(l.rest)), big.NewInt(1)
	for i := range nums {
		num := nums[i].Mul(l.value(i, l.digits), den)
		// Most unknowns need no factor that earlier ones did not.
		factor := reconstruct(ctx, num.Mod(num, l.modulus), l.modulus, denBits-den.BitLen())
		if factor == nil {
			return nil, nil
		}
		if factor.BitLen() > 1 {
			den.Mul(den, factor)
			for j := range nums[:i] {
				nums[j].Mul(&nums[j], factor)
			}
		}
	}
	return nums, den
}

// reconstruct finds a fraction that is congruent to value and much shorter than
// the modulus, as M. Monagan, "Maximal quotient rational reconstruction" (2004).
// It returns the denominator and leaves the numerator in value, or returns nil.
func reconstruct(ctx context.Context, value, modulus *big.Int, denBits int) *big.Int {
	const convincingBits = 40
	previous, current := new(big.Int).Set(modulus), new(big.Int).Set(value)
	previousDen, den := new(big.Int), big.NewInt(1)
	quotient, remainder, product := new(big.Int), new(big.Int), new(big.Int)
	for previous.BitLen()-current.BitLen() < convincingBits {
		if current.Sign() == 0 || den.BitLen() > denBits || ctx.Err() != nil {
			return nil
		}
		quotient.QuoRem(previous, current, remainder)
		previous, current, remainder = current, remainder, previous
		previousDen, den = den, previousDen.Sub(previousDen, product.Mul(quotient, den))
	}
	if den.Sign() < 0 {
		return nil // the solution is positive
	}
	value.Set(current)
	return den
}
