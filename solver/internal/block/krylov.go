package block

// BiCGSTAB, after H. A. van der Vorst, "Bi-CGSTAB: a fast and smoothly converging variant of Bi-CG" (1992),
// on the fixed point of a Gauss-Seidel sweep. It takes out a few slow modes at once, as a closed class that
// is cut at one state has, or one that nearly falls into parts.

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// krylov is an approximator that gives up after about so many sweeps.
func (s *system) krylov(sweeps int, budget Budget) approximator {
	return func(b, scale []float64, accuracy float64) ([]float64, error) {
		const ofGuess = 0x1p-44 // a slow mode hides a large error behind a small change
		k := &krylov{system: s, b: b, x: make([]float64, len(b)), scale: scale, accuracy: accuracy, left: sweeps}
		if scale == nil {
			k.scale, k.accuracy = k.x, ofGuess
		}
		return k.x, k.solve(budget.Context)
	}
}

type krylov struct {
	*system
	b, x, scale []float64
	accuracy    float64
	// left counts the sweeps.
	left int
}

// relax is one sweep in place. A nil b stands for zeros.
func (k *krylov) relax(x, b []float64) {
	i, step := 0, 1
	if k.direction == Backward {
		i, step = len(x)-1, -1
	}
	for k.left--; uint(i) < uint(len(x)); i += step {
		if x[i] = inflow(k.equation(i), x); b != nil {
			x[i] += b[i]
		}
	}
}

// changeOf sets into to what a sweep would add to x.
func (k *krylov) changeOf(into, x, b []float64) {
	copy(into, x)
	k.relax(into, b)
	floats.Sub(into, x)
}

func (k *krylov) isSettled(change []float64) bool {
	for i, by := range change {
		if !(math.Abs(by) <= k.accuracy*k.scale[i]) {
			return false
		}
	}
	return true
}

// solve starts afresh from the true residual whenever the recurred one says that it is done, or breaks down.
func (k *krylov) solve(ctx context.Context) error {
	const warmUp = 8
	vector := func() []float64 { return make([]float64, len(k.x)) }
	residual, shadow, direction, moved, turned := vector(), vector(), vector(), vector(), vector()
	random := rand.New(rand.NewPCG(1, 1))
	for range warmUp {
		k.relax(k.x, k.b)
	}
	for k.left > 0 && ctx.Err() == nil {
		if k.changeOf(residual, k.x, k.b); k.isSettled(residual) {
			return nil
		}
		for i := range shadow { // the residual itself would break down, where runs start in one state
			shadow[i] = random.Float64()
		}
		copy(direction, residual)
		for rho := floats.Dot(shadow, residual); k.left > 0 && ctx.Err() == nil; {
			k.changeOf(moved, direction, nil)
			alpha := -rho / floats.Dot(shadow, moved)
			if !isStep(alpha) {
				break
			}
			floats.AddScaled(k.x, alpha, direction)
			floats.AddScaled(residual, alpha, moved)
			k.changeOf(turned, residual, nil)
			omega := -floats.Dot(turned, residual) / floats.Dot(turned, turned)
			if !isStep(omega) {
				break
			}
			floats.AddScaled(k.x, omega, residual)
			if floats.AddScaled(residual, omega, turned); k.isSettled(residual) {
				break
			}
			next := floats.Dot(shadow, residual)
			floats.AddScaled(direction, omega, moved)
			floats.AddScaledTo(direction, residual, next/rho*alpha/omega, direction)
			rho = next
		}
		k.relax(k.x, k.b)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errOverBudget
}

func isStep(size float64) bool { return size != 0 && !math.IsNaN(size) && !math.IsInf(size, 0) }
