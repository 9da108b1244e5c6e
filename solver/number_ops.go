package solver

import (
	"math/big"
	"slices"
)

// Add returns n + other.
func (n Number) Add(other Number) Number {
	if n.infinite || other.infinite {
		return Infinity()
	}
	return n.monotone(other, func(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) })
}

// Sub returns n - other. It needs other to have an upper bound, and panics if it has none.
func (n Number) Sub(other Number) Number { return n.Add(other.negated()) }

// Max returns the larger of n and other.
func (n Number) Max(other Number) Number {
	if n.infinite || other.infinite {
		return Infinity()
	}
	return n.monotone(other, larger)
}

// Min returns the smaller of n and other.
func (n Number) Min(other Number) Number {
	switch {
	case n.infinite:
		return other
	case other.infinite:
		return n
	}
	result := n.monotone(other, smaller)
	if result.upper == nil {
		_, upper := n.Bounds()
		if upper == nil {
			_, upper = other.Bounds()
		}
		result.upper = upper
	}
	return result
}

// Abs returns the size of n.
func (n Number) Abs() Number {
	lower, upper := n.Bounds()
	switch {
	case lower.Sign() >= 0:
		return n
	case upper == nil:
		return Between(new(big.Rat), nil)
	case upper.Sign() <= 0:
		return n.negated()
	}
	return Between(new(big.Rat), larger(upper, new(big.Rat).Neg(lower)))
}

// Mul returns n × other. Zero times infinity is zero, as in an expectation.
// It panics if one has no upper bound and either may be negative.
func (n Number) Mul(other Number) Number {
	if n.IsZero() && !n.rounded || other.IsZero() && !other.rounded {
		return Number{}
	}
	a, b := n.Bounds()
	c, d := other.Bounds()
	product := func(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
	switch {
	case n.IsZero() || other.IsZero():
		return Between(new(big.Rat), new(big.Rat))
	case n.infinite && (other.infinite || c.Sign() > 0), other.infinite && a.Sign() > 0:
		return Infinity()
	case a.Sign() >= 0 && c.Sign() >= 0, n.Exact() != nil && other.Exact() != nil:
		return n.monotone(other, product)
	case b == nil || d == nil:
		panic("solver: a product has no lower bound")
	}
	corners := []*big.Rat{product(a, c), product(a, d), product(b, c), product(b, d)}
	return Between(slices.MinFunc(corners, (*big.Rat).Cmp), slices.MaxFunc(corners, (*big.Rat).Cmp))
}

// Quo returns n / other. If other may be 0, the result has no upper bound; it
// panics if, in addition, either may be negative.
func (n Number) Quo(other Number) Number { return n.Mul(other.inverse()) }

// Sqrt returns the square root of n to at least so many digits. What lies
// below 0 counts as 0.
func (n Number) Sqrt(digits int) Number {
	if n.infinite {
		return n
	}
	lower, upper := n.Bounds()
	below, above := squareRoot(lower, digits+guardDigits)
	switch {
	case upper == nil:
		return Between(below, nil)
	case !n.rounded && below == above:
		return Exactly(below)
	}
	_, above = squareRoot(upper, digits+guardDigits)
	return Between(below, above)
}

// squareRoot returns fractions on both sides of the root, or the root twice.
func squareRoot(value *big.Rat, digits int) (below, above *big.Rat) {
	if value.Sign() <= 0 {
		zero := new(big.Rat)
		return zero, zero
	}
	scale := new(big.Int).Mul(value.Denom(), powerOfTen(digits))
	square := new(big.Int).Mul(value.Num(), scale)
	square.Mul(square, powerOfTen(digits))
	root := new(big.Int).Sqrt(square)
	below = new(big.Rat).SetFrac(root, scale)
	if new(big.Int).Mul(root, root).Cmp(square) == 0 {
		return below, below
	}
	return below, new(big.Rat).SetFrac(root.Add(root, big.NewInt(1)), scale)
}

// monotone applies an operation that never falls as its operands rise.
func (n Number) monotone(other Number, operation func(a, b *big.Rat) *big.Rat) Number {
	a, b := n.Bounds()
	c, d := other.Bounds()
	switch {
	case b == nil || d == nil:
		return Between(operation(a, c), nil)
	case !n.rounded && !other.rounded:
		return Exactly(operation(a, c))
	}
	return Between(operation(a, c), operation(b, d))
}

func (n Number) negated() Number {
	lower, upper := n.Bounds()
	switch {
	case upper == nil:
		panic("solver: a difference has no lower bound")
	case !n.rounded:
		return Exactly(new(big.Rat).Neg(lower))
	}
	return Between(new(big.Rat).Neg(upper), new(big.Rat).Neg(lower))
}

func (n Number) inverse() Number {
	lower, upper := n.Bounds()
	switch {
	case n.infinite:
		return Number{}
	case n.IsZero():
		return Infinity()
	case !n.rounded:
		return Exactly(new(big.Rat).Inv(lower))
	case lower.Sign() < 0 && (upper == nil || upper.Sign() >= 0):
		panic("solver: a quotient has no lower bound")
	}
	inverse := Between(new(big.Rat), nil)
	if upper != nil {
		inverse.lower.Inv(upper)
	}
	if lower.Sign() != 0 {
		inverse.upper = new(big.Rat).Inv(lower)
	}
	return inverse
}

func larger(a, b *big.Rat) *big.Rat {
	if a.Cmp(b) >= 0 {
		return a
	}
	return b
}

func smaller(a, b *big.Rat) *big.Rat {
	if a.Cmp(b) <= 0 {
		return a
	}
	return b
}
