package check

import (
	"context"

	"fates/model"
	"fates/solver"
)

// probe finds how large a model's chain is, to choose a method. It builds no state twice.
type probe struct {
	model   model.Model
	limits  model.Limits
	builder *model.Builder
	// err is the fault or the limit that ended the building.
	err error
}

// fits reports whether the chain has about so many states at most, and no fault.
func (p *probe) fits(ctx context.Context, states int) bool {
	if p.builder == nil && p.err == nil {
		p.builder, p.err = model.NewBuilder(ctx, p.model, model.Limits{MaxStates: p.limits.MaxStates, MaxMemory: p.limits.MaxMemory})
	}
	if p.err == nil {
		p.err = p.builder.Widen(ctx, states+1)
	}
	return p.isWhole()
}

func (p *probe) isWhole() bool {
	return p.builder != nil && p.err == nil && p.builder.Chain().Complete()
}

// solve is nil unless the chain has been built whole, and is solved with no error.
func (p *probe) solve(ctx context.Context, options solver.Options) *solver.Result {
	if !p.isWhole() {
		return nil
	}
	result, err := solver.Solve(ctx, p.builder.Chain(), options)
	if err != nil {
		return nil
	}
	return result
}

// isFew reports whether a model is solved sooner than its parts are found.
func isFew(ctx context.Context, m model.Model, limits model.Limits) bool {
	const fewStates = 1000
	return (&probe{model: m, limits: limits}).fits(ctx, fewStates)
}
