package check

import (
	"context"

	"fates/model"
	"fates/solver"
)

// mostShortCutDigits leaves room in the fixed point of the layers.
const mostShortCutDigits = 30

// allowShortCuts is false for fractions, for many digits, and for digits that the solver will refuse.
func allowShortCuts(options solver.Options) bool {
	return !options.Exact && options.Digits >= 0 && options.Digits <= mostShortCutDigits
}

// explore is solver.Explore, but by a short cut if there is one. The result's Chain is then nil, or not the model's own.
func explore(ctx context.Context, m model.Model, options solver.Options) (*solver.Result, error) {
	if l := newLayered(m, false, options); l != nil {
		if result, done := l.solveWatching(ctx, options.Watch); done {
			return result, nil
		} else if stopped := context.Cause(ctx); result != nil && model.IsLimit(stopped) {
			return result, stopped
		} else if result := l.own.solve(ctx, options); result != nil {
			return result, nil
		}
	}
	if result := solveCapped(ctx, m, options); result != nil {
		return result, nil
	}
	return exploreShortened(ctx, m, options)
}
