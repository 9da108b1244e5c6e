package arith

import (
	"math/big"

	"fates/model"
)

// Weights converts the fractions of a chain to T, each once.
type Weights[T any] struct {
	Arithmetic    Arithmetic[T]
	Fractions     *model.Fractions
	values, stays cache[T]
	// A dense matrix has too many multiples to keep, so each is worked out here when it is wanted.
	word            big.Rat
	times, multiple T
}

// cache is a list by Fraction, and a map for those that lie scattered among multiples.
type cache[T any] struct {
	near  []*T
	far   map[model.Fraction]*T
	count int
}

// Of returns the value of a fraction, which the caller must not change, nor keep past the next call.
func (w *Weights[T]) Of(fraction model.Fraction) *T {
	if near := w.values.near; int(fraction) < len(near) && near[fraction] != nil {
		return near[fraction]
	}
	return w.convert(fraction)
}

func (w *Weights[T]) convert(fraction model.Fraction) *T {
	unit, times := w.Fractions.Factors(fraction)
	value := w.values.get(unit)
	if value == nil {
		value = w.remember(&w.values, unit, w.Fractions.Rat(unit))
	}
	if times == 1 {
		return value
	}
	// A word converts exactly, and each arithmetic has the bits to spare for one more rounding.
	// The unit comes first, so that a product of Ratios shares nothing with the word.
	w.Arithmetic.SetRat(&w.times, w.word.SetUint64(times))
	w.Arithmetic.Set(&w.multiple, value)
	w.Arithmetic.Mul(&w.multiple, &w.times)
	return &w.multiple
}

// Visits returns 1/(1 - stay): the visits to a state for each time that it is
// entered. The subtraction is exact.
func (w *Weights[T]) Visits(stay model.Fraction) *T {
	if known := w.stays.get(stay); known != nil {
		return known
	}
	leave := Complement(w.Fractions.Rat(stay))
	return w.remember(&w.stays, stay, leave.Inv(leave))
}

func (c *cache[T]) get(key model.Fraction) *T {
	if int(key) < len(c.near) && c.near[key] != nil {
		return c.near[key]
	}
	return c.far[key]
}

func (w *Weights[T]) remember(c *cache[T], key model.Fraction, value *big.Rat) *T {
	const alwaysNear, sparsest = 1 << 18, 4
	converted := new(T)
	w.Arithmetic.SetRat(converted, value)
	if c.count++; int(key) < alwaysNear+sparsest*c.count {
		c.near = append(c.near, make([]*T, max(int(key)+1-len(c.near), 0))...)
		c.near[key] = converted
		return converted
	}
	if c.far == nil {
		c.far = map[model.Fraction]*T{}
	}
	c.far[key] = converted
	return converted
}
