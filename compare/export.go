package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"fates/compare/internal/check"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/model"
	"fates/model/explicit"
	"fates/model/prism"
	"fates/solver"
)

// List builds the variant's chain for [explicit.Export]. A finite chain is built
// whole. An infinite one is built until what lies beyond is below options.Digits, under
// any strategy. If it has choices it may instead be cut at a given Limits.MaxStates, with a warning.
func (v *Variant) List(ctx context.Context, options solver.Options) (*prism.Listing, error) {
	source, err := v.Model()
	if exporting, has := v.source().(kind.Exporting); has {
		source, err = exporting.Exported(ctx)
	}
	if err != nil {
		return nil, err
	}
	if listing := kind.ListingOf(v.source()); listing != nil && listing.FindState != nil {
		whole := *listing // a matrix, whose states all have their names
		whole.Warnings = v.Warnings()
		return &whole, nil
	}
	if checked, has := v.source().(kind.Checked); has {
		written, err := checked.Compiled()
		if err != nil {
			return nil, err
		}
		options.Limits.Digits = max(options.Limits.Digits, options.Digits)
		listing, err := written.List(ctx, options.Limits)
		if err == nil && listing.Rounded && options.Exact {
			return nil, option.Errorf("the chain has irrational numbers, so it has no exact fractions; without %v they are rounded", option.Exact)
		}
		return listing, err
	}
	var warnings []string
	chain, err := buildForExport(ctx, source, options)
	if errors.Is(err, model.ErrChoices) {
		chain, warnings, err = buildForAnyStrategy(ctx, source, options)
	}
	if err != nil {
		return nil, err
	}
	listing := explicit.List(v.Name(), chain)
	listing.Warnings = slices.Concat(v.Warnings(), warnings)
	return listing, nil
}

func buildForExport(ctx context.Context, source model.Model, options solver.Options) (*model.Chain, error) {
	if frontier := source.Shape().Frontier; frontier == nil || frontier.Infinite == "" {
		return model.Build(ctx, source, options.Limits)
	}
	exploring := solver.Options{Digits: options.Digits, Limits: options.Limits}
	if source.Shape().Frontier.Growing != nil { // whose means may have no bound, and whose outcomes may not occur
		exploring.Watch = func(result *solver.Result) []solver.Number {
			return []solver.Number{solver.Exactly(big.NewRat(1, 1)).Add(result.Unexplored.OrLess())}
		}
	}
	result, err := solver.Explore(ctx, source, exploring)
	if err != nil {
		return nil, err
	}
	return result.Chain, nil
}

// buildForAnyStrategy doubles a chain with choices, which may be infinite, until no strategy is likely to leave it.
func buildForAnyStrategy(ctx context.Context, source model.Model, options solver.Options) (*model.Chain, []string, error) {
	// A model may call itself infinite because it cannot tell, so a small one gets the chance to end.
	const fewStates, smallStates, hugeStates = 16, 200_000, 2_000_000
	limits := options.Limits
	limits.MaxStates = min(smallStates, limits.States())
	if small, err := model.Build(ctx, source, limits); !model.IsLimit(err) {
		return small, nil, err
	}
	builder, err := model.NewBuilder(ctx, source, options.Limits)
	if err != nil {
		return nil, nil, err
	}
	chain, isCapped := builder.Chain(), options.Limits.States() != model.Limits{}.States()
	for before := 1.0; ; {
		stopped := builder.Widen(ctx, 2*max(chain.States(), fewStates))
		isAtCap := isCapped && model.IsLimit(stopped) && !check.IsMemoryLimit(stopped)
		switch {
		case stopped != nil && !isAtCap:
			return nil, nil, stopped
		case chain.Complete() || chain.HasRival(): // which Export refuses
			return chain, nil, nil
		}
		beyond, err := mostBeyond(ctx, chain, options.Limits)
		switch {
		case err != nil || beyond <= math.Pow10(-cmp.Or(options.Digits, solver.DefaultDigits)):
			return chain, nil, err
		case isAtCap:
			return chain, []string{fmt.Sprintf("the model is cut at %d states, and some strategy goes beyond them with a chance of %.3g", chain.States(), beyond)}, nil
		case !isCapped && chain.States() > hugeStates && beyond > 0.95*before:
			return nil, nil, &model.LimitError{Cause: option.In(ctx).Text(option.Errorf(
				"after %d states, some strategy still goes on past them; give %v to write the model as far as that many", chain.States(), option.MaxStates))}
		}
		before = beyond
	}
}

// mostBeyond is the greatest chance of coming to an unexplored state, near enough.
func mostBeyond(ctx context.Context, chain *model.Chain, limits model.Limits) (float64, error) {
	starts := make([]int, len(chain.Initial()))
	for i, start := range chain.Initial() {
		starts[i] = int(start.To)
	}
	// No run that stays is worth anything, so the upper bound is all from those that leave.
	optimum, err := solver.Optimize(ctx, chain, solver.Measure{IsChance: true}, solver.Maximize, starts, solver.Options{Digits: 3, Limits: limits})
	if err != nil {
		return 0, err
	}
	sum := 0.0
	for i, value := range optimum.Values {
		_, upper := value.Bounds()
		sum += solver.Exactly(upper).Float64() * chain.Fractions().Float64(chain.Initial()[i].Chance)
	}
	return sum, nil
}
