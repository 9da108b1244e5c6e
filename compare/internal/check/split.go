package check

import (
	"context"
	"math/big"
	"slices"

	"fates/model"
	"fates/solver"
)

// splitter is a model whose rewards may need different variables, which would multiply its states.
type splitter interface {
	// Split gives models with the same outcomes, and each reward in one of them. It is nil if that saves nothing.
	Split() []model.Model
	// Untallied has the same outcomes, and no rewards if that can be had.
	Untallied() model.Model
}

// exploreSplit is explore, part by part if the model has parts. The first gives the outcomes, and the Chain.
func exploreSplit(ctx context.Context, m model.Model, options solver.Options) (*solver.Result, error) {
	var parts []model.Model
	if s, has := m.(splitter); has && len(m.Shape().Rewards) > 1 && !isFew(ctx, m, options.Limits) {
		parts = s.Split()
	}
	if parts == nil {
		return explore(ctx, m, options)
	}
	result, stopped := explore(ctx, parts[0], options)
	if result == nil {
		return nil, stopped
	}
	means, watch := slices.Clone(result.Expected), options.Watch
	options.Watch = func(part *solver.Result) []solver.Number { return watch(&solver.Result{Expected: part.Expected}) }
	for _, part := range parts[1:] {
		found, err := explore(ctx, part, options)
		switch {
		case found != nil:
			means = append(means, found.Expected...)
			result.States, result.Transitions = result.States+found.States, result.Transitions+found.Transitions
		case !model.IsLimit(err):
			return nil, err
		}
		if stopped == nil || model.IsLimit(err) && !model.IsLimit(stopped) {
			stopped = err
		}
	}
	result.Expected = inOrder(means, m.Shape())
	return result, stopped
}

// inOrder has a mean for each reward of a shape. One that is missing has no bound.
func inOrder(means []solver.Named, shape model.Shape) (all []solver.Named) {
	for _, name := range shape.Rewards {
		mean := eitherWay(solver.Between(new(big.Rat), nil), shape, name)
		if at := slices.IndexFunc(means, func(found solver.Named) bool { return found.Name == name }); at >= 0 {
			mean = means[at].Number
		}
		all = append(all, solver.Named{Name: name, Number: mean})
	}
	return all
}

// eitherWay is what may be left of a reward, from a bound on its gains and losses.
func eitherWay(left solver.Number, shape model.Shape, reward string) solver.Number {
	if slices.Contains(shape.Signed, reward) {
		return left.Sub(left)
	}
	return left
}
