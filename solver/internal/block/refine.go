package block

// Iterative refinement with a certificate. Write the system as x = b + Mx, with
// M ≥ 0. If y ≥ g/2 + My for a positive g, and the residual of a guess is at most
// ρg, then the guess is off by at most 2ρy, component by component.

import (
	"math"

	"golang.org/x/sync/errgroup"

	"fates/solver/internal/arith"
)

// refinement is a solution on its way to being proven.
type refinement[T any] struct {
	arith.Rounded[T]
	weights *arith.Weights[T]
	system  *system
	x, b    []T
	// guess is g, in units of 2^unit. Every entry of x stays within a factor of 2 of it.
	guess []float64
	unit  int
	// These are scratch space.
	sums []T
	gaps []arith.Scaled
}

// residual is b + Mx - x.
type residual struct {
	// values count in units of 2^exp.
	values []float64
	exp    int
	// logSize is the binary logarithm of a proven ρ, or infinite if there is none.
	logSize float64
}

func (s *Rounded[T]) newRefinement(b []T) *refinement[T] {
	return &refinement[T]{
		Rounded: s.arithmetic, weights: s.weights, system: &s.system,
		x: make([]T, len(b)), b: b, sums: make([]T, len(b)), gaps: make([]arith.Scaled, len(b)),
	}
}

// refine replaces b with a solution that is proven to be within the tolerance.
// On an error b is unchanged.
func (s *Rounded[T]) refine(approximate approximator, b []T) error {
	const floatBits = 49
	system, r := &s.system, s.newRefinement(b)
	if err := r.makeGuess(approximate); err != nil {
		return err
	}
	var steps float64
	var beside errgroup.Group
	beside.Go(func() (err error) {
		steps, err = system.boundSteps(r.guess, approximate)
		return err
	})
	left := r.residual()
	if err := beside.Wait(); err != nil {
		return err
	}
	// With x at least half the guess, its relative error is at most 4ρ × steps.
	// A sixteenth of a bit covers the float arithmetic of this test.
	enough := -float64(s.toleranceBits) - math.Log2(4*steps) - 1.0/16
	for before := math.Inf(1); !(left.logSize <= enough); before, left = left.logSize, r.residual() {
		if !(left.logSize <= before-1) || math.IsInf(left.logSize, 1) {
			return errStiff
		}
		// A correction can be many times its residual, and is rounded at that size.
		aim := max(enough-0.5, left.logSize-max(floatBits-math.Log2(steps), 4))
		correction, err := approximate(left.values, r.guess, math.Exp2(aim-float64(left.exp-r.unit)))
		if err != nil {
			return err
		}
		if !r.nudge(correction, left.exp) {
			return errStiff
		}
		if r.withRounding(math.Log2(system.leftBy(correction, left.values, r.guess))+float64(left.exp-r.unit)) <= enough {
			break
		}
	}
	copy(b, r.x)
	return nil
}

func (r *refinement[T]) makeGuess(approximate approximator) (err error) {
	const accuracy = 0x1p-20
	for i := range r.b {
		r.gaps[i] = r.Rough(&r.b[i])
		r.gaps[i].Frac *= r.system.visits[i]
	}
	entries, unit := unscaled(r.gaps)
	if r.guess, err = approximate(entries, nil, accuracy); err != nil {
		return err
	}
	for _, value := range r.guess {
		if !(value >= leastValue && value <= mostValue) {
			return errStiff
		}
	}
	if r.unit = unit; !r.nudge(r.guess, unit) {
		return errStiff
	}
	return nil
}

// boundSteps finds y ≥ guess/2 + My, and returns the most that y is of the guess.
// Every term is positive and in range, so a margin covers the rounding, fused or not.
func (s *system) boundSteps(guess []float64, approximate approximator) (float64, error) {
	y, err := approximate(guess, guess, 0.4)
	if err != nil {
		return 0, err
	}
	margin := 1 + float64(s.longest+12)*0x1p-51
	steps := 0.0
	for i := range y {
		if !(y[i] >= guess[i]/2 && y[i] <= mostValue && y[i] >= (guess[i]/2+inflow(s.equation(i), y))*margin) {
			return 0, errStiff
		}
		steps = max(steps, y[i]/guess[i])
	}
	return steps, nil
}

// residual works in the high precision. It also checks that b + Mx is near the guess, so that Mg ≤ 4g.
func (r *refinement[T]) residual() residual {
	block := r.system.block
	for i := range r.sums {
		r.Set(&r.sums[i], &r.b[i])
	}
	for from := range r.x {
		for _, edge := range block.inner.at(from) {
			i, other := r.system.direction.term(from, edge)
			r.AddMul(&r.sums[i], &r.x[other], r.weights.Of(edge.Chance))
		}
	}
	rho := arith.Scaled{Exp: math.MinInt32}
	for i := range r.sums {
		sum := &r.sums[i]
		r.Mul(sum, r.weights.Visits(block.stays[i]))
		if !r.nearGuess(i, sum) {
			return residual{logSize: math.Inf(1)}
		}
		r.gaps[i] = r.Gap(sum, &r.x[i])
		frac, shift := math.Frexp(math.Abs(r.gaps[i].Frac) / r.guess[i])
		if shift += r.gaps[i].Exp - r.unit; frac > 0 && (shift > rho.Exp || shift == rho.Exp && frac > rho.Frac) {
			rho = arith.Scaled{Frac: frac, Exp: shift}
		}
	}
	values, exp := unscaled(r.gaps)
	return residual{values, exp, r.withRounding(math.Log2(rho.Frac) + float64(rho.Exp))}
}

// withRounding adds to the logarithm of a ρ what the high precision loses in one
// residual and one nudge.
func (r *refinement[T]) withRounding(logSize float64) float64 {
	rounding := math.Log2(4*float64(r.system.longest+8)) - float64(r.Bits())
	return max(logSize, rounding) + math.Log2(1+math.Exp2(-math.Abs(logSize-rounding)))
}

// leftBy bounds r + Mc - c, the residual that a correction c leaves of r, as a
// part of the guess. Both are small, so float64 will do: with Mg ≤ 4g, the margin
// covers its rounding.
func (s *system) leftBy(correction, residual, guess []float64) float64 {
	var left, terms float64
	for i, c := range correction {
		left = max(left, math.Abs(residual[i]+inflow(s.equation(i), correction)-c)/guess[i])
		terms = max(terms, max(math.Abs(residual[i]), math.Abs(c))/guess[i])
	}
	return left + terms*float64(s.longest+12)*0x1p-50
}

func (r *refinement[T]) nearGuess(i int, value *T) bool {
	scaled := r.Rough(value)
	rough := math.Ldexp(scaled.Frac, scaled.Exp-r.unit)
	return rough >= r.guess[i]/2 && rough <= 2*r.guess[i]
}

// nudge adds change × 2^exp to x, and reports whether all of x is near the guess.
func (r *refinement[T]) nudge(change []float64, exp int) bool {
	for i := range r.x {
		if math.IsNaN(change[i]) || math.IsInf(change[i], 0) {
			return false
		}
		frac, shift := math.Frexp(change[i])
		if !r.Nudge(&r.x[i], arith.Scaled{Frac: frac, Exp: exp + shift}) || !r.nearGuess(i, &r.x[i]) {
			return false
		}
	}
	return true
}

// unscaled returns values in units of 2^unit, the largest of their exponents.
func unscaled(values []arith.Scaled) (floats []float64, unit int) {
	unit = math.MinInt32
	for _, value := range values {
		if value.Frac != 0 {
			unit = max(unit, value.Exp)
		}
	}
	floats = make([]float64, len(values))
	for i, value := range values {
		floats[i] = math.Ldexp(value.Frac, value.Exp-unit)
	}
	return floats, unit
}
