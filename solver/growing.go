package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"fates/internal/chainsize"
	"fates/model"
)

// exploreUnknown is for a model that cannot tell whether it is finite. It looks for
// the end of the chain only if that is near, or if nothing else gives an answer.
func (e *explorer) exploreUnknown(ctx context.Context) (*Result, error) {
	err := e.builder.Widen(ctx, chainsize.Tiny)
	if err != nil || e.chain.Complete() {
		return solvePart(ctx, e.chain, e.options, err)
	}
	if e.options.Exact || e.options.Digits > MaxDigitsIfInfinite {
		if err = e.seekEnd(ctx); err != nil || e.chain.Complete() {
			return solvePart(ctx, e.chain, e.options, err)
		}
		lack := "has no exact fractions"
		if !e.options.Exact {
			lack = fmt.Sprintf("gives at most %d digits", MaxDigitsIfInfinite)
		}
		frontier := e.chain.Shape().Frontier
		return nil, fmt.Errorf("the chain seems infinite, so it %s: after %d states there is no end to %s; %w", lack, e.chain.States(), frontier.Growing(e.chain), remedyOf(frontier))
	}
	result, err := e.follow(ctx)
	isOpen := func(n Number) bool { _, upper := n.Abs().Bounds(); return upper == nil }
	if model.IsLimit(err) && e.stopped == nil && slices.ContainsFunc(e.watched, isOpen) && e.seekEnd(ctx) == nil && e.chain.Complete() {
		return Solve(ctx, e.chain, e.options)
	}
	if result != nil && result.States < e.chain.States() { // whose Chain must be the one that was solved
		whole, _, _ := solveOnce(ctx, e.chain, Options{Digits: e.options.Digits, Limits: e.options.Limits})
		result = cmp.Or(whole, result) // unless there is no room for that
	}
	return result, err
}

// seekEnd builds a small chain whole, and a larger one for as long as nothing in it grows.
func (e *explorer) seekEnd(ctx context.Context) error {
	growing := e.chain.Shape().Frontier.Growing
	err := e.builder.Widen(ctx, chainsize.Small)
	for err == nil && !e.chain.Complete() && growing != nil && growing(e.chain) == "" {
		err = e.builder.Widen(ctx, 2*e.chain.States())
	}
	return err
}

// BuildFinite is [model.Build], but refuses a model that is or seems infinite, and says what would make it finite.
func BuildFinite(ctx context.Context, m model.Model, limits model.Limits) (*model.Chain, error) {
	frontier := m.Shape().Frontier
	if frontier == nil || frontier.Infinite == "" {
		return model.Build(ctx, m, limits)
	}
	builder, err := model.NewBuilder(ctx, m, limits)
	if err != nil {
		return nil, err
	}
	e := &explorer{builder: builder, chain: builder.Chain()}
	switch err := e.seekEnd(ctx); {
	case err != nil || e.chain.Complete():
		return e.chain, err
	case frontier.Growing != nil:
		return nil, fmt.Errorf("the chain seems infinite: after %d states there is no end to %s; %w", e.chain.States(), frontier.Growing(e.chain), remedyOf(frontier))
	}
	return nil, fmt.Errorf("the chain is infinite, so its states cannot be listed; %w", remedyOf(frontier))
}

// withGrowth adds to a limit what makes the chain so large.
func (e *explorer) withGrowth(err error) error {
	var limit *model.LimitError
	if !errors.As(err, &limit) || e.chain.Complete() {
		return err
	}
	if names := e.chain.Shape().Frontier.Growing(e.chain); names != "" {
		named := *limit
		named.Cause = "there is no end in sight to " + names + ": " + named.Cause
		return &named
	}
	return err
}
