package sim

import (
	"context"

	"fates/compare"
	"fates/compare/internal/load"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/runtable"
	"fates/model"
	"fates/solver"
)

// Run simulates a variant: a deck with its cards, a duel with its dice, a game by running
// its file under best play, and any other model as Walk does.
func Run(ctx context.Context, variant *compare.Variant, options Options) (*Result, error) {
	loaded := kind.Of(variant)
	var form *runtable.Form
	var err error
	if tabled, has := loaded.Source.(kind.Tabled); has && options.Trace != nil {
		if form, err = tabled.Table(); err == nil {
			options.heading = form.Heading()
		}
	} else if options.Trace != nil {
		_, err = load.Can[kind.Simulated](loaded, option.Trace, load.Has[kind.Tabled])
	}
	if err == nil {
		variant, err = variant.Played(ctx, solver.Options{})
	}
	if err != nil {
		return nil, err
	}
	if simulated, has := kind.Of(variant).Source.(kind.Simulated); has {
		return run(ctx, simulated.NewPlayer, options)
	}
	if form != nil {
		options.walks, options.cutsTrapped = true, options.MaxSteps == 0
		return run(ctx, chainGame(form.Model, form.Cells, options.cutsTrapped), options)
	}
	m, err := variant.Model()
	if err != nil {
		return nil, err
	}
	return Walk(ctx, m, options)
}

// Walk simulates any model by following its transitions, without building its
// chain, so it serves models that are too large to solve. It prints no trace.
func Walk(ctx context.Context, m model.Model, options Options) (*Result, error) {
	options.Trace, options.walks = nil, true
	return run(ctx, chainGame(m, nil, true), options)
}
