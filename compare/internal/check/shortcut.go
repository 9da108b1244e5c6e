package check

import (
	"context"
	"slices"

	"fates/internal/timelimit"
	"fates/model"
	"fates/solver"
)

// shortened is a model that may know another with the same outcomes and rewards, of which less must be built.
type shortened interface {
	// Shortcut is nil if there is none. Its chain may be infinite.
	Shortcut() model.Model
}

// exploreShortened tries a model's shortcut first. An infinite chain gives no fractions, and leaves
// a negligible chance as a bound, so the model's own is solved for those, if it fits.
func exploreShortened(ctx context.Context, m model.Model, options solver.Options) (*solver.Result, error) {
	const moreDigits = 3 // so that its bounds are as narrow as those of a whole chain
	var shortcut model.Model
	finer := options
	finer.Digits = digitsOf(options) + moreDigits
	if s, has := m.(shortened); has && !options.Exact && finer.Digits <= solver.MaxDigitsIfInfinite {
		shortcut = s.Shortcut()
	}
	if shortcut == nil {
		return solver.Explore(ctx, m, options)
	}
	quick, stopped := solver.Explore(ctx, shortcut, finer)
	lacksDigits := func(outcome solver.Named) bool { return !outcome.Holds(finer.Digits) }
	if timelimit.Stopped(ctx, stopped) || stopped == nil && !slices.ContainsFunc(quick.Outcomes, lacksDigits) {
		return quick, stopped
	}
	result, err := solver.Explore(ctx, m, options)
	if model.IsLimit(err) && stopped == nil {
		return quick, nil
	}
	return result, err
}
