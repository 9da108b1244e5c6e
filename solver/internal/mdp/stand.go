package mdp

import (
	"math/big"
	"math/bits"

	"fates/model"
)

// Alike reports whether x and y differ only in their radii.
func (v *Values[T]) Alike(x, y *Value[T]) bool {
	return x.Kind == y.Kind && (x.Kind != Finite || v.numbers.Equal(&x.Gain, &y.Gain) && v.numbers.Equal(&x.Loss, &y.Loss))
}

// Stand is for values that one more step leaves Alike. It widens them to hold after so many steps more, and reports whether it could.
func (v *Values[T]) Stand(values []Value[T], steps int) bool {
	switch {
	case v.rounded == nil:
		return true
	case v.HasLoss || bits.Len(uint(steps))+2 > v.precision.RoundingBits:
		return false
	}
	// drift is twice the rounding of all the steps, which allows for compounding.
	var drift T
	v.numbers.SetRat(&drift, new(big.Rat).SetInt64(int64(steps)))
	v.numbers.Mul(&drift, &v.rounding)
	v.inflate(&drift, v.weights.Of(model.One))
	// With no losses a step keeps relative errors, so the worst of them bounds all.
	var worst T
	for i := range values {
		switch x := &values[i]; {
		case x.Kind != Finite || v.numbers.IsZero(&x.Radius):
		case v.numbers.IsZero(&x.Gain):
			return false
		default:
			v.numbers.Set(&v.left, &x.Gain)
			v.numbers.Invert(&v.left)
			if v.numbers.Mul(&v.left, &x.Radius); v.numbers.Less(&worst, &v.left) {
				v.numbers.Set(&worst, &v.left)
			}
		}
	}
	v.inflate(&worst, v.weights.Of(model.One))
	v.numbers.Add(&worst, &drift)
	for i := range values {
		v.numbers.Set(&values[i].Radius, &values[i].Gain)
		v.numbers.Mul(&values[i].Radius, &worst)
	}
	return true
}
