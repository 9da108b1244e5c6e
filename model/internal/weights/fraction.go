package weights

import (
	"math"
	"math/big"
)

// Denominator puts many weights over one total into lowest terms. A total of
// dice is a product of a few small primes, and dividing by those is far
// cheaper than the greatest common divisor that big.Rat would take.
type Denominator struct {
	total  *big.Int
	twos   uint
	primes []primePower
	other  *big.Int // the factor that has no small prime
}

type primePower struct {
	prime    uint64
	exponent int
}

// NewDenominator factors a positive total.
func NewDenominator(total *big.Int) *Denominator {
	const largestTried = 1000
	d := &Denominator{total: total, twos: total.TrailingZeroBits()}
	d.other = new(big.Int).Rsh(total, d.twos)
	for prime := uint64(3); prime < largestTried && d.other.BitLen() > 1; prime += 2 {
		if exponent := divideOut(d.other, nil, primePower{prime, math.MaxInt}); exponent > 0 {
			d.primes = append(d.primes, primePower{prime, exponent})
		}
	}
	return d
}

// Fraction is weight/total.
func (d *Denominator) Fraction(weight *big.Int) *big.Rat {
	fraction := new(big.Rat).SetInt64(0) // once set, Num and Denom are references into it
	if weight.Sign() == 0 {
		return fraction
	}
	twos := min(d.twos, weight.TrailingZeroBits())
	above, below := fraction.Num().Rsh(weight, twos), fraction.Denom().Rsh(d.total, twos)
	for _, factor := range d.primes {
		divideOut(above, below, factor)
	}
	if d.other.BitLen() > 1 {
		shared := new(big.Int).GCD(nil, nil, above, d.other)
		above.Quo(above, shared)
		below.Quo(below, shared)
	}
	return fraction
}

// divideOut divides x, and y unless it is nil, by the highest power of the
// prime that is in x, up to the limit's. It returns that exponent.
func divideOut(x, y *big.Int, limit primePower) (exponent int) {
	var divisor, quotient, remainder big.Int
	for exponent < limit.exponent {
		// One remainder by the largest power that fits a word tells many exponents apart.
		chunk, most := limit.prime, 1
		for most < limit.exponent-exponent && chunk <= math.MaxUint64/limit.prime {
			chunk, most = chunk*limit.prime, most+1
		}
		quotient.QuoRem(x, divisor.SetUint64(chunk), &remainder)
		found := most
		if left := remainder.Abs(&remainder).Uint64(); left != 0 {
			for chunk, found = 1, 0; left%limit.prime == 0; left /= limit.prime {
				chunk, found = chunk*limit.prime, found+1
			}
		}
		if found > 0 {
			x.Quo(x, divisor.SetUint64(chunk))
			if y != nil {
				y.Quo(y, &divisor)
			}
		}
		if exponent += found; found < most {
			break
		}
		exponent += divideOutSquares(x, y, &divisor, most, limit.exponent-exponent)
	}
	return exponent
}

// divideOutSquares goes on with ever higher powers, given the prime to the power step.
func divideOutSquares(x, y, divisor *big.Int, step, limit int) (exponent int) {
	var quotient, remainder big.Int
	for step *= 2; exponent+step <= limit; step *= 2 {
		if quotient.QuoRem(x, divisor.Mul(divisor, divisor), &remainder); remainder.Sign() != 0 {
			break
		}
		x.Set(&quotient)
		if y != nil {
			y.Quo(y, divisor)
		}
		exponent += step
	}
	return exponent
}
