package validate

import (
	"context"
	"math"

	"fates/compare"
	"fates/compare/sim"
	"fates/internal/kind"
	"fates/model"
	"fates/model/deck"
)

// mostStatesSearched keeps the diagnosis of counts, which solves some hundred chains, to seconds.
const mostStatesSearched = 20_000

// A countJudge weighs rules by the chance that they give to the counts.
type countJudge struct {
	variant *compare.Variant
	seen    map[string]int64
	root    score
	alpha   float64
	limits  model.Limits
	// mostTried is for each parent.
	mostTried int
}

func newCountJudge(variant *compare.Variant, seen map[string]int64, exact *odds, options Options) *countJudge {
	const statesInAll, costOfOpening = 1_000_000, 2000
	j := &countJudge{variant: variant, seen: seen, alpha: options.Alpha, mostTried: statesInAll / (exact.states + costOfOpening)}
	j.limits = model.Limits{MaxStates: 3*exact.states + 10_000, MaxMemory: options.Limits.MaxMemory}
	j.root = j.score(exact)
	return j
}

func (j *countJudge) beams() []int { return []int{1, 3} }

func (j *countJudge) score(exact *odds) (s score) {
	for _, name := range sortedKeys(j.seen) {
		switch count, chance := j.seen[name], exact.of(name); {
		case name == sim.Unfinished || count == 0:
		case chance.high == 0:
			s.illegal += count
		default:
			s.logChance += float64(count) * math.Log(chance.high)
		}
	}
	return s
}

// solve has digits for so many times the runs.
func (j *countJudge) solve(ctx context.Context, rules kind.Source, times int64) *odds {
	exact, err := solveVariant(ctx, withSource(j.variant, rules), times*total(j.seen), j.limits)
	if err != nil {
		return nil
	}
	return exact
}

// likelihood needs more digits than a test does, since a curve is fitted to its differences.
func (j *countJudge) likelihood(ctx context.Context) likelihood {
	return func(rules kind.Source) float64 {
		if exact := j.solve(ctx, rules, 1000); exact != nil && j.score(exact).illegal == 0 {
			return j.score(exact).logChance
		}
		return math.Inf(-1)
	}
}

func (j *countJudge) improve(ctx context.Context, parents []*hypothesis) (children []*hypothesis) {
	for _, parent := range parents {
		if len(parent.changes) == 0 {
			parent.score = j.root
		}
		var changes changeList
		chances := []string{"wish-expiry"}
		if j.variant.Deck() != nil {
			changes = outcomeChanges(parent.deck(), j.seen[deck.Safe]+j.seen[deck.Hunted] > 0)
		} else {
			changes, chances = guesses(parent.rules, nil, nil), chanceKeys(parent.rules)
			changes, chances = changes[:min(len(changes), j.mostTried)], chances[:min(len(chances), j.mostTried/2)]
		}
		children = append(children, measureEach(ctx, parent, chances, j.likelihood(ctx))...)
		children = append(children, tryEach(ctx, parent, changes, func(child *hypothesis) bool {
			exact := j.solve(ctx, child.rules, 1)
			if exact != nil {
				child.score = j.score(exact)
			}
			return exact != nil && child.score.improvesOn(parent.score)
		})...)
	}
	return children
}

func (j *countJudge) confirm(ctx context.Context, h *hypothesis) *hypothesis {
	h = remeasured(h, j.likelihood(ctx))
	exact := j.solve(ctx, h.rules, 1)
	if exact == nil || !outcomesFit(j.seen, exact, j.alpha) || restsOnUnfinished(j.seen, exact, j.alpha) {
		return nil
	}
	h.fit = j.score(exact).logChance
	return h
}
