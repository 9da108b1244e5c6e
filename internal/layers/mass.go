package layers

import (
	"math"
	"math/big"
	"math/bits"
)

// point is how many of a mass's bits follow the point. The others let 2^32 chances be added up.
const point = 224

// mass is a number in fixed point, lowest word first. A struct, unlike an array, stays in registers.
type mass struct{ a, b, c, d uint64 }

// massOf rounds down a number of at most 1.
func massOf(x *big.Rat) mass {
	whole, mask := new(big.Int).Lsh(x.Num(), point), new(big.Int).SetUint64(math.MaxUint64)
	whole.Quo(whole, x.Denom())
	word := func(i uint) uint64 { return new(big.Int).And(new(big.Int).Rsh(whole, 64*i), mask).Uint64() }
	return mass{word(0), word(1), word(2), word(3)}
}

func (x mass) rat() *big.Rat {
	whole := new(big.Int)
	for _, word := range [...]uint64{x.d, x.c, x.b, x.a} {
		whole.Lsh(whole, 64).Or(whole, new(big.Int).SetUint64(word))
	}
	return new(big.Rat).SetFrac(whole, new(big.Int).Lsh(big.NewInt(1), point))
}

// exponent is the least e such that x < 2^e.
func (x mass) exponent() int {
	switch {
	case x.d != 0:
		return 192 - point + bits.Len64(x.d)
	case x.c != 0:
		return 128 - point + bits.Len64(x.c)
	case x.b != 0:
		return 64 - point + bits.Len64(x.b)
	}
	return bits.Len64(x.a) - point
}

func (x *mass) add(y mass) {
	var carry uint64
	x.a, carry = bits.Add64(x.a, y.a, 0)
	x.b, carry = bits.Add64(x.b, y.b, carry)
	x.c, carry = bits.Add64(x.c, y.c, carry)
	x.d, _ = bits.Add64(x.d, y.d, carry)
}

// times needs the product to fit.
func (x mass) times(n uint64) mass {
	aHigh, a := bits.Mul64(x.a, n)
	bHigh, b := bits.Mul64(x.b, n)
	cHigh, c := bits.Mul64(x.c, n)
	product := mass{a, b, c, x.d * n}
	product.add(mass{0, aHigh, bHigh, cHigh})
	return product
}

// over rounds down.
func (x mass) over(n uint64) mass {
	var rest uint64
	x.d, rest = bits.Div64(0, x.d, n)
	x.c, rest = bits.Div64(rest, x.c, n)
	x.b, rest = bits.Div64(rest, x.b, n)
	x.a, _ = bits.Div64(rest, x.a, n)
	return x
}
