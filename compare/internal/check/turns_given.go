package check

import (
	"context"

	"fates/internal/chainsize"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// holder is the model of a mean.
type holder interface {
	// Held is the same mean, with all of its value earned where a run ends.
	Held() *query.Question
}

// givenByTurns is for a game's mean with "given". A pass cannot tell which runs earned what, so the state
// holds the tallies. That is given up if they take many values, and is not tried if one chain is quick.
func givenByTurns(ctx context.Context, m model.Model, options solver.Options) (found mean, done bool) {
	const mostHeld = chainsize.Small / 2
	h, has := m.(holder)
	if !has || !isGrowing(m.Shape()) {
		return found, false
	}
	if earning := newLayered(m, false, options); earning == nil || earning.own.fits(ctx, quickChain) {
		return found, false
	}
	question := h.Held()
	held, err := question.Model()
	if err != nil {
		return found, false
	}
	options.Limits.MaxStates = min(options.Limits.States(), mostHeld)
	l := newLayered(held, false, options)
	if l == nil {
		return found, false
	}
	found, err = exploreMean(ctx, question, held, options, func(ctx context.Context, _ model.Model, options solver.Options) (result *solver.Result, _ error) {
		result, done = l.solveWatching(ctx, options.Watch)
		return result, nil
	})
	return found, done && err == nil && found.note == "" && found.Holds(l.digits)
}
