package check

import (
	"cmp"
	"context"
	"slices"

	"fates/internal/chainsize"
	"fates/internal/layers"
	"fates/model"
	"fates/model/deck"
	"fates/solver"
)

// SolveTogether gives the results of those games that differ from another only in their turns, with one matrix
// and one pass for all that are alike. It leaves the others nil, and skips a nil game. Each is for [Solve] to take as known.
func SolveTogether(ctx context.Context, games []*deck.Game, options solver.Options) []*solver.Result {
	families, turns, models := map[string][]int{}, make([]int, len(games)), make([]model.Model, len(games))
	for i, game := range games {
		if game != nil {
			models[i] = game.Model()
		}
		if horizon := layers.HorizonOf(models[i]); horizon != nil && horizon.Family != nil {
			family := horizon.Family()
			families[family], turns[i] = append(families[family], i), horizon.Turns
		}
	}
	results := make([]*solver.Result, len(models))
	for _, family := range families {
		slices.SortFunc(family, func(a, b int) int { return cmp.Compare(turns[a], turns[b]) })
		last := len(family) - 1
		l := newLayered(models[family[last]], false, options)
		if l == nil || last == 0 {
			continue
		}
		var wanted []int
		for _, member := range family {
			wanted = append(wanted, turns[member])
		}
		l.refine(ctx, wanted, 0, func(i int, totals *layers.Totals) float64 {
			result := l.result(models[family[i]].Shape(), totals)
			shrink := l.shrinkNeeded(numbersOf(slices.Concat(result.Outcomes, result.Expected)), totals)
			if shrink >= 1 {
				results[family[i]] = result
			} else if hasUnmet(result) && totals.Unrolled <= chainsize.Small && i < last { // perhaps too few turns for some outcome
				return 0
			}
			return shrink
		})
	}
	return results
}

func numbersOf(list []solver.Named) (numbers []solver.Number) {
	for _, named := range list {
		numbers = append(numbers, named.Number)
	}
	return numbers
}
