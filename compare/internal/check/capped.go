package check

import (
	"context"
	"math"
	"math/big"
	"slices"

	"fates/model"
	"fates/solver"
)

// cappable is an infinite model that knows finite ones, whose runs are its own but for a proven chance.
type cappable interface {
	Capped(aim float64) (capped model.Model, miss, steps float64)
}

// solveCapped is a short cut, which returns nil unless a small chain gives the watched numbers their digits.
func solveCapped(ctx context.Context, m model.Model, options solver.Options) *solver.Result {
	const mostStates, tries, usualLeast = 50_000, 2, 0.02
	infinite, has := m.(cappable)
	digits, limits := digitsOf(options), options.Limits
	if !has || !allowShortCuts(options) {
		return nil
	}
	limits.MaxStates = min(limits.States(), mostStates)
	for try, least := 0, usualLeast; try < tries; try++ {
		capped, miss, steps := infinite.Capped(2 * least * math.Pow10(-digits-2))
		if capped == nil {
			return nil
		}
		chain, err := model.Build(ctx, capped, limits)
		if err != nil {
			return nil
		}
		result, err := solver.Solve(ctx, chain, solver.Options{Digits: digits, Limits: limits})
		if err != nil || len(result.Outcomes) < len(m.Shape().Outcomes) { // the others may need what is past the caps
			return nil
		}
		widen(result.Outcomes, miss)
		widen(result.Expected, miss*steps)
		watched := options.Watch(result)
		if !slices.ContainsFunc(watched, func(n solver.Number) bool { return !isSettled(n, digits) }) {
			return result
		}
		for _, n := range watched {
			least = min(least, n.Float64())
		}
		least /= 100 // which also breaks most ties
	}
	return nil
}

func widen(numbers []solver.Named, by float64) {
	most := new(big.Rat).SetFloat64(by)
	for i, n := range numbers {
		numbers[i].Number = n.Add(solver.Between(new(big.Rat).Neg(most), most)).Max(solver.Number{})
	}
}
