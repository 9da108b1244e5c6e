package block

// BiCGSTAB, after H. A. van der Vorst, "Bi-CGSTAB: a fast and smoothly converging variant of Bi-CG" (1992),
// with a multigrid cycle as its preconditioner. It takes out the few slow modes that the cycle leaves,
// as in a closed class that is cut at one state, or one that nearly falls into parts.

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// krylov is an approximator that gives up after about so many cycles.
func (l *level) krylov(cycles int, budget Budget) approximator {
	return func(b, scale []float64, accuracy float64) ([]float64, error) {
		const ofGuess = 0x1p-44 // a slow mode hides a large error behind a small residual
		k := &krylov{level: l, b: b, x: make([]float64, len(b)), scale: scale, accuracy: accuracy, left: cycles}
		if scale == nil {
			k.scale, k.accuracy = k.x, ofGuess
		}
		return k.x, k.solve(budget.Context)
	}
}

type krylov struct {
	*level
	b, x, scale []float64
	accuracy    float64
	// left counts the cycles.
	left int
}

// precondition sets step to a rough solution for a residual, and effect to what that step takes off the residual.
func (k *krylov) precondition(step, effect, residual []float64) {
	k.left--
	clear(step)
	k.cycle(step, residual)
	for i := range effect {
		effect[i] = step[i] - inflow(k.equation(i), step)
	}
}

func (k *krylov) isSettled(residual []float64) bool {
	for i, by := range residual {
		if !(math.Abs(by) <= k.accuracy*k.scale[i]) {
			return false
		}
	}
	return true
}

// solve starts afresh from the true residual whenever the recurred one says that it is done, or breaks down.
func (k *krylov) solve(ctx context.Context) error {
	vector := func() []float64 { return make([]float64, len(k.x)) }
	residual, shadow, direction, step, moved, turned := vector(), vector(), vector(), vector(), vector(), vector()
	advance := func(size float64, effect []float64) (goesOn bool) {
		if size == 0 || math.IsNaN(size) || math.IsInf(size, 0) {
			return false
		}
		floats.AddScaled(k.x, size, step)
		floats.AddScaled(residual, -size, effect)
		return !k.isSettled(residual)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for k.left > 0 && ctx.Err() == nil {
		k.relax(k.x, k.b, k.direction)
		for i := range residual {
			residual[i] = k.b[i] + inflow(k.equation(i), k.x) - k.x[i]
			shadow[i] = random.Float64() // the residual itself would break down, where runs start in one state
		}
		if k.isSettled(residual) {
			return nil
		}
		copy(direction, residual)
		for rho := floats.Dot(shadow, residual); k.left > 0 && ctx.Err() == nil; {
			k.precondition(step, moved, direction)
			alpha := rho / floats.Dot(shadow, moved)
			if !advance(alpha, moved) {
				break
			}
			k.precondition(step, turned, residual)
			omega := floats.Dot(turned, residual) / floats.Dot(turned, turned)
			if !advance(omega, turned) {
				break
			}
			next := floats.Dot(shadow, residual)
			floats.AddScaled(direction, -omega, moved)
			floats.AddScaledTo(direction, residual, next/rho*alpha/omega, direction)
			rho = next
		}
	}
	return cmp.Or(ctx.Err(), errOverBudget)
}
