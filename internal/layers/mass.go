package layers

import (
	"math"
	"math/big"
	"math/bits"
)

// mass is a chance in fixed point. A struct, unlike an array, stays in registers.
type mass struct{ low, high half }

// half is two words, the lower first.
type half struct{ a, b uint64 }

// massOf rounds down a number of at most 1.
func massOf(x *big.Rat, point int) mass {
	whole, mask := new(big.Int).Lsh(x.Num(), uint(point)), new(big.Int).SetUint64(math.MaxUint64)
	whole.Quo(whole, x.Denom())
	word := func(i uint) uint64 { return new(big.Int).And(new(big.Int).Rsh(whole, 64*i), mask).Uint64() }
	return mass{half{word(0), word(1)}, half{word(2), word(3)}}
}

func (x mass) rat(point int) *big.Rat {
	whole := new(big.Int)
	for _, word := range [...]uint64{x.high.b, x.high.a, x.low.b, x.low.a} {
		whole.Lsh(whole, 64).Or(whole, new(big.Int).SetUint64(word))
	}
	return new(big.Rat).SetFrac(whole, new(big.Int).Lsh(big.NewInt(1), uint(point)))
}

func (x mass) bitLen() int {
	if x.high != (half{}) {
		return 128 + x.high.bitLen()
	}
	return x.low.bitLen()
}

func (x half) bitLen() int {
	if x.b != 0 {
		return 64 + bits.Len64(x.b)
	}
	return bits.Len64(x.a)
}

func (x *mass) add(y mass) { x.high.add(y.high, x.low.add(y.low, 0)) }

// add returns the carry.
func (x *half) add(y half, carry uint64) uint64 {
	x.a, carry = bits.Add64(x.a, y.a, carry)
	x.b, carry = bits.Add64(x.b, y.b, carry)
	return carry
}

// times returns the low half of the product, and the word above it.
func (x half) times(n uint64) (product half, above uint64) {
	middle, a := bits.Mul64(x.a, n)
	above, b := bits.Mul64(x.b, n)
	b, carry := bits.Add64(b, middle, 0)
	return half{a, b}, above + carry
}

// over divides x, with a word above it that is less than n.
func (x half) over(above, n uint64) (quotient half, rest uint64) {
	x.b, rest = bits.Div64(above, x.b, n)
	x.a, rest = bits.Div64(rest, x.a, n)
	return x, rest
}
