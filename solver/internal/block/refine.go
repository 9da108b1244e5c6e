package block

// Iterative refinement with a certificate. Write the system as x = b + Mx, with
// M ≥ 0. If y ≥ g/2 + My for a positive g, and the residual of a guess is at most
// ρg, then the guess is off by at most 2ρy, component by component.

import (
	"math"

	"fates/solver/internal/arith"
)

// refine replaces b with a solution that is proven to be within the tolerance.
// On an error b is unchanged.
func (s *Rounded[T]) refine(system *system, approximate approximator, b []T) error {
	const firstAccuracy, floatBits = 0x1p-20, 49
	a := s.arithmetic
	rough := make([]arith.Scaled, len(b)) // then reused for residuals
	for i := range b {
		rough[i] = a.Rough(&b[i])
		rough[i].Frac *= system.visits[i]
	}
	// The float vectors count in units of 2^unit.
	entries, unit := unscaled(rough)
	guess, err := approximate(entries, nil, firstAccuracy)
	if err != nil {
		return err
	}
	steps, err := system.boundSteps(guess, approximate)
	if err != nil {
		return err
	}
	x := make([]T, len(b))
	if !s.nudge(x, guess, unit) {
		return errStiff
	}
	// With x at least half the guess, its relative error is at most 4ρ × steps.
	// One more bit covers the float arithmetic of this test.
	enough := -float64(s.toleranceBits) - 3 - math.Log2(steps)
	for before := math.Inf(1); ; {
		residual, exp, logSize := s.residual(system, x, b, guess, unit, rough)
		if logSize <= enough {
			copy(b, x)
			return nil
		}
		if !(logSize <= before-1) || math.IsInf(logSize, 1) {
			return errStiff
		}
		before = logSize
		// A correction can be many times its residual, and is rounded at that size.
		accuracy := math.Exp2(max(enough-1, logSize-max(floatBits-math.Log2(steps), 4)) - float64(exp-unit))
		correction, err := approximate(residual, guess, accuracy)
		if err != nil {
			return err
		}
		if !s.nudge(x, correction, exp) {
			return errStiff
		}
	}
}

// boundSteps finds y ≥ guess/2 + My, and returns the most that y is of the guess.
// Every term is positive and in range, so a margin covers the rounding, fused or not.
func (s *system) boundSteps(guess []float64, approximate approximator) (float64, error) {
	for _, value := range guess {
		if !(value >= leastValue && value <= mostValue) {
			return 0, errStiff
		}
	}
	y, err := approximate(guess, guess, 0.4)
	if err != nil {
		return 0, err
	}
	margin := 1 + float64(s.longest+12)*0x1p-51
	steps := 0.0
	for i := range y {
		if !(y[i] >= guess[i]/2 && y[i] <= mostValue && y[i] >= (guess[i]/2+s.inflow(i, y))*margin) {
			return 0, errStiff
		}
		steps = max(steps, y[i]/guess[i])
	}
	return steps, nil
}

// residual returns b + Mx - x in units of 2^exp, and the binary logarithm of a
// proven ρ. That is infinite if x has strayed from the guess.
func (s *Rounded[T]) residual(system *system, x, b []T, guess []float64, unit int, gaps []arith.Scaled) (residual []float64, exp int, logSize float64) {
	a := s.arithmetic
	var sum T
	// ρ leaves out the rounding of the sums until the end.
	rho := arith.Scaled{Exp: math.MinInt32}
	for i := range x {
		a.Set(&sum, &b[i])
		for _, edge := range system.terms.at(i) {
			a.AddMul(&sum, &x[edge.To], s.weights.Of(edge.Chance))
		}
		a.Mul(&sum, s.weights.Visits(system.stays[i]))
		if !near(a.Rough(&x[i]), guess[i], unit) || !near(a.Rough(&sum), guess[i], unit) {
			return nil, 0, math.Inf(1)
		}
		gaps[i] = a.Gap(&sum, &x[i])
		frac, shift := math.Frexp(math.Abs(gaps[i].Frac) / guess[i])
		if shift += gaps[i].Exp - unit; frac > 0 && (shift > rho.Exp || shift == rho.Exp && frac > rho.Frac) {
			rho = arith.Scaled{Frac: frac, Exp: shift}
		}
	}
	rounding := math.Log2(4*float64(system.longest+4)) - float64(a.Bits())
	residual, exp = unscaled(gaps)
	return residual, exp, 1 + max(math.Log2(rho.Frac)+float64(rho.Exp), rounding)
}

// near reports whether a value is within a factor of 2 of guess × 2^unit.
func near(value arith.Scaled, guess float64, unit int) bool {
	rough := math.Ldexp(value.Frac, value.Exp-unit)
	return rough >= guess/2 && rough <= 2*guess
}

// nudge adds change × 2^exp to x, and reports whether all of x is positive.
func (s *Rounded[T]) nudge(x []T, change []float64, exp int) bool {
	for i := range x {
		if math.IsNaN(change[i]) || math.IsInf(change[i], 0) {
			return false
		}
		frac, shift := math.Frexp(change[i])
		if !s.arithmetic.Nudge(&x[i], arith.Scaled{Frac: frac, Exp: exp + shift}) {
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
