package block

import (
	"context"
	"math"
	"slices"
)

// gaussSeidel is an approximator that gives up after so many sweeps.
//
// Where runs rarely leave the block, the changes soon shrink by the same factor
// with each sweep, and that is close to 1. It then adds all the changes to come
// as one geometric series, which is Aitken's extrapolation.
func (s *system) gaussSeidel(ctx context.Context, b, scale []float64, accuracy float64, sweeps int) ([]float64, error) {
	const slow, steadyWithin, noise = 0.8, 0.01, 1e-3
	x := make([]float64, len(b))
	if scale == nil {
		scale = x
	}
	var lastChange, lastFactor float64
	var before []float64
	for range sweeps {
		change, settled := s.sweep(x, b, scale, accuracy)
		if err := ctx.Err(); settled || err != nil {
			return x, err
		}
		factor := change / lastChange
		// Once the changes are small, rounding hides the factor; so it is kept from earlier.
		if s.slowFactor == 0 && factor > slow && math.Abs(factor-lastFactor) < steadyWithin*(1-factor) {
			s.slowFactor = factor
		}
		lastChange, lastFactor = change, factor
		switch {
		case !(s.slowFactor > 0 && math.Abs(factor-s.slowFactor) < noise):
			before = nil
		case before == nil:
			before = slices.Clone(x)
		default:
			for i := range x {
				x[i] += (x[i] - before[i]) * s.slowFactor / (1 - s.slowFactor)
			}
			before, lastChange, lastFactor = nil, 0, 0
		}
	}
	s.slowFactor = 0 // it may have misled
	return nil, errOverBudget
}

// sweep goes in the direction in which states were found, or against it for a
// backward solve, so that a change travels far within one sweep.
func (s *system) sweep(x, b, scale []float64, accuracy float64) (totalChange float64, settled bool) {
	first, step := 0, 1
	if s.direction == Backward {
		first, step = len(x)-1, -1
	}
	b, scale, settled = b[:len(x)], scale[:len(x)], true
	for i := first; uint(i) < uint(len(x)); i += step {
		next := b[i] + s.inflow(i, x)
		change := next - x[i]
		x[i] = next
		totalChange += change
		settled = settled && math.Abs(change) <= accuracy*scale[i]
	}
	return totalChange, settled
}
