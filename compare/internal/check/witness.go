package check

import (
	"math/rand/v2"
	"slices"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// keepWitnessed leaves only the endings that some run is known to reach: a model may name more than can occur.
func (a *Answer) keepWitnessed(m model.Model, result *solver.Result) {
	unmet := map[string]bool{}
	for _, outcome := range result.Outcomes {
		if !isPositive(outcome.Number) {
			unmet[outcome.Name] = true
		}
	}
	seek(m, result.Chain, unmet)
	a.Outcomes = slices.DeleteFunc(slices.Clone(result.Outcomes), func(outcome solver.Named) bool { return unmet[outcome.Name] })
	if _, isGame := m.(query.Tracker); len(unmet) > 0 || !isGame && m.Shape().Frontier == nil { // else the model names them all
		a.warnOfOthers(result)
	}
}

// seek strikes from unmet the outcomes that short walks from the frontier reach.
// They take each move alike, so that they meet the rare endings too.
func seek(m model.Model, chain *model.Chain, unmet map[string]bool) {
	const mostMoves, longestWalk = 1 << 20, 1 << 12
	fractions, random := model.NewFractions(), rand.New(rand.NewPCG(0, 0))
	stepper, row := m.NewStepper(fractions), model.NewRow(m.Shape(), fractions)
	for moves := 0; moves < mostMoves && len(unmet) > 0; moves++ {
		start := random.IntN(chain.States())
		if chain.Explored(start) {
			continue
		}
		state := slices.Clone(chain.State(start))
		for steps := 0; steps < longestWalk && moves < mostMoves && row.Fill(stepper, state) == nil; steps++ {
			if outcome, stops := row.Outcome(); stops {
				delete(unmet, outcome)
				break
			}
			next, _ := row.Transition(random.IntN(row.Len()))
			copy(state, next)
			moves += row.Len()
		}
	}
}
