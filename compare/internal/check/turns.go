package check

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"fates/internal/chainsize"
	"fates/internal/layers"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// quickChain is as soon solved whole, which also shows what is certain, and a fault in any ending.
const quickChain = 50_000

// layered solves a model with a horizon turn by turn. It is a short cut: where it falls short, the model is solved as one chain.
type layered struct {
	*layers.Matrix
	model    model.Model
	horizon  *layers.Horizon
	counting bool
	digits   int
	own      *probe
	// A chain of up to quick states is solved whole. Past huge, one chain would leave a negligible number as a bound too.
	quick, huge int
	// left bounds each reward from any state of the matrix.
	left []solver.Number
}

// newLayered is nil if that is of no use.
func newLayered(m model.Model, counting bool, options solver.Options) *layered {
	horizon := layers.HorizonOf(m)
	if horizon == nil || horizon.Turns < layers.LeastTurns || !allowShortCuts(options) || slices.Contains(m.Shape().Outcomes, model.Endless) {
		return nil
	}
	l := &layered{
		Matrix: layers.NewMatrix(m, horizon, counting, options.Limits), model: m, horizon: horizon, counting: counting,
		digits: digitsOf(options), own: &probe{model: m, limits: options.Limits}, quick: quickChain, huge: chainsize.Huge,
	}
	if isGrowing(m.Shape()) && m.Shape().Frontier.Infinite != "" { // it is taken to be infinite
		l.quick, l.huge = chainsize.Tiny, chainsize.Small
	}
	return l
}

// solve is done if the watched numbers hold their digits. Otherwise it returns its last result, if any. The aim is as for refine.
func (l *layered) solve(ctx context.Context, aim float64, watch func(*solver.Result, *layers.Totals) []solver.Number) (result *solver.Result, totals *layers.Totals, done bool) {
	shape, shrink := l.model.Shape(), 0.0
	l.refine(ctx, []int{l.horizon.Turns}, aim, func(_ int, found *layers.Totals) float64 {
		result, totals = l.result(shape, found), found
		shrink = l.shrinkNeeded(watch(result, found), found)
		return shrink
	})
	done = shrink >= 1 && (!hasUnmet(result) || !l.isSmall(ctx, totals)) // a whole chain tells whether an outcome can occur
	return result, totals, done && !l.hidesFault(ctx, totals)
}

// solveWatching is solve, for a watch that needs no totals.
func (l *layered) solveWatching(ctx context.Context, watch func(*solver.Result) []solver.Number) (result *solver.Result, done bool) {
	result, _, done = l.solve(ctx, 0, func(result *solver.Result, _ *layers.Totals) []solver.Number { return watch(result) })
	return result, done
}

func hasUnmet(result *solver.Result) bool {
	return slices.ContainsFunc(result.Outcomes, func(outcome solver.Named) bool { return !isPositive(outcome.Number) })
}

// isQuick reports whether the model is as soon solved whole. One that must be built anyway, for its faults, is given more of a try.
func (l *layered) isQuick(ctx context.Context, totals *layers.Totals) bool {
	return (totals.Unrolled <= l.quick/10 || l.seeksFaults() && totals.Unrolled <= l.quick) && l.own.fits(ctx, l.quick)
}

// isSmall reports whether the model would be built whole.
func (l *layered) isSmall(ctx context.Context, totals *layers.Totals) bool {
	return totals.Unrolled <= chainsize.Small && l.own.fits(ctx, chainsize.Small)
}

func (l *layered) seeksFaults() bool {
	shape := l.model.Shape()
	return isGrowing(shape) && shape.Frontier.Infinite == ""
}

// hidesFault reports whether a finite game that would be built whole has a fault, which may be too rare for a pass to reach.
func (l *layered) hidesFault(ctx context.Context, totals *layers.Totals) bool {
	return l.seeksFaults() && !l.isSmall(ctx, totals) && l.own.err != nil && !model.IsLimit(l.own.err)
}

func (l *layered) boundRewards() {
	shape := l.horizon.Stepped(l.model).Shape()
	l.left = l.left[:0]
	for reward := range shape.Rewards {
		if l.counting && reward > 0 {
			break
		}
		l.left = append(l.left, greatest(l.States, func(state model.State) float64 { return shape.Frontier.RewardLeft(state, reward) }))
	}
}

// result has the outcomes of a shape, and any others that were met. If counting, those are the counts, and the one mean is of them.
func (l *layered) result(shape model.Shape, totals *layers.Totals) *solver.Result {
	lost := solver.Between(totals.Lost, totals.Lost)
	result := &solver.Result{Unexplored: lost}
	result.States, result.Transitions = l.Size()
	chances, counted := map[string]solver.Number{}, solver.Number{}
	for ending, chance := range totals.Endings {
		name := ending.Outcome
		if l.counting && name != query.Excluded {
			name, counted = strconv.Itoa(ending.Count), counted.Add(solver.Exactly(chance).Mul(whole(ending.Count)))
		}
		chances[name] = chances[name].Add(solver.Between(chance, chance))
	}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(chances)), func(name string) bool { return slices.Contains(shape.Outcomes, name) })
	for _, name := range slices.Concat(shape.Outcomes, others) {
		beyond := lost.OrLess()
		if slices.Contains(l.horizon.Late, name) && totals.LostLate.Cmp(totals.Lost) < 0 {
			// Not every outcome now allows for all that is lost, so none of it may be taken off a sum.
			result.Unexplored, beyond = beyond, solver.Between(totals.LostLate, totals.LostLate).OrLess()
		}
		if chance := chances[name].Add(beyond); !chance.IsZero() {
			result.Outcomes = append(result.Outcomes, solver.Named{Name: name, Number: chance})
		}
	}
	for reward, left := range l.left {
		earned := solver.Exactly(totals.Earned[reward])
		if l.counting {
			earned, left = counted, left.Add(whole(totals.MostCount).OrLess())
		}
		name := shape.Rewards[reward]
		result.Expected = append(result.Expected, solver.Named{Name: name, Number: earned.Add(eitherWay(left.Mul(lost), shape, name))})
	}
	return result
}
