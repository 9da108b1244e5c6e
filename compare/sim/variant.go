package sim

import (
	"context"
	"fmt"

	"fates/compare"
	"fates/model"
)

// Run simulates a variant: a deck with its cards, a duel with its dice, and any
// other model as Walk does.
func Run(ctx context.Context, variant *compare.Variant, options Options) (*Result, error) {
	if table := variant.DeckGame(); table != nil {
		return run(ctx, deckGame(table.Rules(), table.Starts()), options)
	}
	if options.Trace != nil {
		return nil, fmt.Errorf("--trace is for decks, and %s is not one", variant.Name())
	}
	if rules := variant.Duel(); rules != nil {
		return run(ctx, duelGame(rules), options)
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
	return run(ctx, chainGame(m), options)
}
