package machine

import (
	"math"
	"math/big"
	"math/bits"

	"fates/internal/euclid"
	"fates/internal/game/heap"
	"fates/model"
)

// Weight is an exact fraction, in two words while it fits them. A row is added up in these,
// so that the chain's table gets only the finished chances. The zero Weight is 0.
type Weight struct {
	top, bottom int64
	large       *big.Rat
}

// Certain is the Weight 1.
var Certain = Weight{top: 1, bottom: 1}

// WeightOf keeps the number, which must not be changed.
func WeightOf(number *big.Rat) Weight {
	if number.Num().BitLen() < 63 && number.Denom().BitLen() < 63 {
		return Weight{top: number.Num().Int64(), bottom: number.Denom().Int64()}
	}
	return Weight{large: number}
}

func (m *machine) weightOf(number heap.Value) Weight {
	if number.IsSmall() {
		return Weight{top: int64(number.Int()), bottom: 1}
	}
	return WeightOf(m.heap.Rat(number))
}

// Rat is its value, which must not be changed.
func (w Weight) Rat() *big.Rat {
	if w.large != nil {
		return w.large
	}
	return big.NewRat(w.top, max(w.bottom, 1))
}

// Float64 is close to its value.
func (w Weight) Float64() float64 {
	if w.large != nil {
		rough, _ := w.large.Float64()
		return rough
	}
	return float64(w.top) / float64(max(w.bottom, 1))
}

// In gives it as one of a chain's fractions.
func (w Weight) In(fractions *model.Fractions) model.Fraction {
	if w.large != nil {
		return fractions.Of(w.large)
	}
	return fractions.Ratio(w.top, max(w.bottom, 1))
}

func (w Weight) isZero() bool { return w.large == nil && w.top == 0 }

func (w Weight) isNegative() bool { return w.top < 0 || w.large != nil && w.large.Sign() < 0 }

// product reports whether a × b leaves room for a sum of two such.
func product(a, b int64) (result int64, fits bool) {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	return a * b, high == 0 && low <= math.MaxInt64/2
}

func (w Weight) times(other Weight) Weight {
	top, topFits := product(w.top, other.top)
	bottom, bottomFits := product(w.bottom, other.bottom)
	if topFits && bottomFits && w.large == nil && other.large == nil {
		return Weight{top: top, bottom: bottom}
	}
	return WeightOf(new(big.Rat).Mul(w.Rat(), other.Rat()))
}

// over is for a positive other.
func (w Weight) over(other Weight) Weight {
	if other.large != nil {
		return w.times(WeightOf(new(big.Rat).Inv(other.large)))
	}
	return w.times(Weight{top: other.bottom, bottom: other.top})
}

func (w Weight) plus(other Weight) Weight {
	switch {
	case w.isZero():
		return other
	case other.isZero():
		return w
	case w.large == nil && other.large == nil:
		mine, theirs := int64(1), int64(1)
		if w.bottom != other.bottom {
			common := euclid.GCD(w.bottom, other.bottom)
			mine, theirs = other.bottom/common, w.bottom/common
		}
		a, aFits := product(w.top, mine)
		b, bFits := product(other.top, theirs)
		if bottom, fits := product(w.bottom, mine); fits && aFits && bFits {
			return Weight{top: a + b, bottom: bottom}
		}
	}
	return WeightOf(new(big.Rat).Add(w.Rat(), other.Rat()))
}
