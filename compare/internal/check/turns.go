package check

import (
	"context"
	"maps"
	"math"
	"math/big"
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
	limits   model.Limits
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
		digits: digitsOf(options), limits: options.Limits, quick: quickChain, huge: chainsize.Huge,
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
	return result, totals, shrink >= 1 && (!hasUnmet(result) || !l.isSmall(ctx, totals)) // a whole chain tells whether an outcome can occur
}

func hasUnmet(result *solver.Result) bool {
	return slices.ContainsFunc(result.Outcomes, func(outcome solver.Named) bool { return !isPositive(outcome.Number) })
}

// isSmall reports whether the model would be built whole.
func (l *layered) isSmall(ctx context.Context, totals *layers.Totals) bool {
	return totals.Unrolled <= chainsize.Small && fitsIn(ctx, l.model, chainsize.Small, l.limits)
}

// refine makes passes that drop ever less, for as long as some of the totals need their lost chance to shrink, by a factor above 0.
// The first is meant to lose the aim. If that is 0, it is a rough one, which only finds about how large the numbers are.
func (l *layered) refine(ctx context.Context, turns []int, aim float64, shrinkNeeded func(i int, totals *layers.Totals) float64) {
	// A pass loses some 2^dropped times its cut.
	const mostPasses, dropped, finest = 7, 16, -210
	cutAt := func(least float64) layers.Cut { return layers.Cut{Least: int(max(least, finest)), Share: finest} }
	rough := layers.Cut{Least: -107, Share: -10}
	cut := rough
	if aim > 0 {
		cut = cutAt(math.Log2(aim) - dropped)
	}
	for pass := range mostPasses {
		all, err := l.Run(ctx, turns, cut)
		if err != nil { // which solving as one chain will meet too, if it matters
			return
		}
		if pass == 0 && all[len(all)-1].Unrolled <= l.quick/10 && fitsIn(ctx, l.model, l.quick, l.limits) {
			return
		}
		l.boundRewards()
		least := math.Inf(1)
		for i, totals := range all {
			switch shrink := shrinkNeeded(i, totals); {
			case shrink == 0 || shrink >= 1:
			case cut == rough:
				least = min(least, math.Log2(solver.Exactly(totals.Lost).Float64()*shrink)-dropped)
			default:
				least = min(least, float64(cut.Least)+1.15*math.Log2(shrink)-1) // a finer cut drops from more states
			}
		}
		if math.IsInf(least, 1) || cut.Least == finest {
			return
		}
		cut = cutAt(least)
	}
}

// shrinkNeeded says by what factor the lost chance must fall for the numbers to be settled. It is 1 if they are, and 0 if they never will be.
func (l *layered) shrinkNeeded(numbers []solver.Number, totals *layers.Totals) float64 {
	const tieDigits = 5
	shrink, lost := 1.0, solver.Exactly(totals.Lost).Float64()
	for _, n := range numbers {
		lower, upper := n.Bounds()
		if lower == nil || upper == nil {
			return 0
		}
		huge := l.huge
		if lower.Sign() < 0 { // a whole chain may show that gains and losses cancel
			huge = chainsize.Huge
		}
		least, width := extent(n)
		step, isTiny := math.Pow10(-l.digits-2)*least/width, isNegligible(n)
		switch {
		case n.Holds(l.digits+tieDigits) || isSettled(n, l.digits) || isTiny && totals.Unrolled > huge:
			continue
		case n.Holds(l.digits + 1): // but lies near a tie
			step *= math.Pow10(1 - tieDigits)
		case isTiny && lost < solver.Negligible:
			return 0
		case isTiny: // the chain may yet show itself to be huge
			step = 1e-4
		case least == 0: // twice the digits may find it
			step = max(lost, solver.Negligible/2/max(width, lost))
		case least < solver.Negligible:
			step = solver.Negligible / 2 / max(width, lost)
		}
		shrink = min(shrink, step, 0.5)
	}
	return shrink
}

// extent is about the least size that a number may have, or its likely size if it may have either sign, and the distance between its bounds.
func extent(n solver.Number) (least, width float64) {
	lower, upper := n.Bounds()
	size, _ := n.Abs().Bounds()
	if least, _ = size.Float64(); lower.Sign() < 0 && upper.Sign() > 0 {
		least = math.Abs(n.Float64())
	}
	width, _ = new(big.Rat).Sub(upper, lower).Float64()
	return least, width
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
		if slices.Contains(l.horizon.Late, name) && totals.Lasting < 1 {
			// Not every outcome now allows for all that is lost, so none of it may be taken off a sum.
			result.Unexplored, beyond = beyond, beyond.Mul(solver.Exactly(new(big.Rat).SetFloat64(totals.Lasting)))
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
