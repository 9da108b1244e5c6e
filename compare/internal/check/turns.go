package check

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"

	"fates/internal/final"
	"fates/internal/layers"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

const (
	// With fewer turns one chain is as quick, and with more digits the fixed point has too few.
	leastTurns, mostShortCutDigits = 10, 30
	// solver.Explore builds a chain whole up to smallChain, and neglects no chance up to hugeChain. Layers must tell as much.
	smallChain, hugeChain = 200_000, 2_000_000
)

// layered solves a model with a horizon turn by turn. It is a short cut: where it falls short, the model is solved as one chain.
type layered struct {
	*layers.Matrix
	model    model.Model
	horizon  *layers.Horizon
	counting bool
	digits   int
	memory   int64
	// left bounds each reward from any state of the matrix.
	left []solver.Number
}

// newLayered is nil if that is of no use.
func newLayered(m model.Model, counting bool, options solver.Options) *layered {
	horizon := layers.HorizonOf(m)
	if horizon == nil || horizon.Turns < leastTurns || options.Exact || digitsOf(options) < 1 || digitsOf(options) > mostShortCutDigits {
		return nil
	}
	if shape := m.Shape(); len(shape.Signed) > 0 || slices.Contains(shape.Outcomes, model.Endless) {
		return nil
	}
	return &layered{Matrix: layers.NewMatrix(m, horizon, counting, options.Limits), model: m, horizon: horizon, counting: counting, digits: digitsOf(options), memory: options.Limits.MaxMemory}
}

// explore is solver.Explore, but by a short cut if there is one. The result's Chain is then nil, or not the model's own.
func explore(ctx context.Context, m model.Model, options solver.Options) (*solver.Result, error) {
	if l := newLayered(m, false, options); l != nil {
		if result, _ := l.solve(ctx, 0, options.Watch); result != nil {
			return result, nil
		}
	}
	if result := solveCapped(ctx, m, options); result != nil {
		return result, nil
	}
	return solver.Explore(ctx, m, options)
}

// solve returns nil unless the watched numbers hold their digits. The aim is as for refine.
func (l *layered) solve(ctx context.Context, aim float64, watch func(*solver.Result) []solver.Number) (result *solver.Result, totals *layers.Totals) {
	shape, shrink := l.model.Shape(), 0.0
	l.refine(ctx, []int{l.horizon.Turns}, aim, func(_ int, found *layers.Totals) float64 {
		result, totals = l.result(shape, found), found
		shrink = l.shrinkNeeded(watch(result), found)
		return shrink
	})
	if shrink < 1 || hasUnmet(result) && l.isSmall(ctx, totals) { // a whole chain tells whether an outcome can occur
		return nil, nil
	}
	return result, totals
}

func hasUnmet(result *solver.Result) bool {
	return slices.ContainsFunc(result.Outcomes, func(outcome solver.Named) bool { return !isPositive(outcome.Number) })
}

// isSmall reports whether the model would be built whole.
func (l *layered) isSmall(ctx context.Context, totals *layers.Totals) bool {
	if totals.Unrolled > smallChain {
		return false
	}
	_, err := model.Build(ctx, l.model, model.Limits{MaxStates: smallChain, MaxMemory: l.memory})
	return err == nil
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
	for range mostPasses {
		all, err := l.Run(ctx, turns, cut)
		if err != nil { // which solving as one chain will meet too, if it matters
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

// shrinkNeeded says by what factor the lost chance must fall for the numbers to round one way. It is 1 if they do, and 0 if they never will.
func (l *layered) shrinkNeeded(numbers []solver.Number, totals *layers.Totals) float64 {
	const tieDigits = 5
	shrink := 1.0
	for _, n := range numbers {
		lower, upper := n.Bounds()
		if upper == nil {
			return 0
		}
		least, most, digits := solver.Exactly(lower).Float64(), solver.Exactly(upper).Float64(), l.digits+2
		switch {
		case n.Holds(l.digits+tieDigits) || isSettled(n, l.digits):
			continue
		case n.Holds(l.digits + 1):
			digits = l.digits + tieDigits + 1
		case most < solver.Negligible && totals.Unrolled > hugeChain:
			continue
		case most < solver.Negligible && solver.Exactly(totals.Lost).Float64() < solver.Negligible:
			return 0
		case most < solver.Negligible: // the chain may yet show itself to be huge
			shrink = min(shrink, 1e-4)
			continue
		case least == 0: // twice the digits may find it
			shrink = min(shrink, 0.5, max(most, solver.Negligible/2/most))
			continue
		case least < solver.Negligible:
			shrink = min(shrink, 0.5, solver.Negligible/2/most)
			continue
		}
		width := solver.Exactly(new(big.Rat).Sub(upper, lower)).Float64()
		shrink = min(shrink, 0.5, math.Pow10(-digits)*least/width)
	}
	return shrink
}

func (l *layered) boundRewards() {
	shape := l.model.Shape()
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
		result.Expected = append(result.Expected, solver.Named{Name: shape.Rewards[reward], Number: earned.Add(left.Mul(lost))})
	}
	return result
}

// distributionByTurns is done only if it has all that one chain would give.
func distributionByTurns(ctx context.Context, question *query.Question, options solver.Options) (d Distribution, done bool) {
	build, counting := question.Model, question.Term().Counts
	if counting {
		build = question.EarningModel
	}
	m, err := build()
	if err != nil {
		return d, false
	}
	l := newLayered(m, counting, options)
	if l == nil {
		return d, false
	}
	r := newTableReader(question, m, options)
	// A row may be as unlikely as the rest, which allows for what is lost with each row in it.
	aim := math.Pow10(-2*l.digits - 2)
	if !r.hasFewValues() {
		aim /= fewValues
	}
	result, totals := l.solve(ctx, aim, func(result *solver.Result) []solver.Number {
		t := r.table(result)
		if !isPositive(t.given) {
			return []solver.Number{t.given}
		}
		d = r.read(t, valueReward(result))
		return r.owed(d)
	})
	if result == nil || len(d.Rows) == 0 || len(d.Rows) > maxRows || d.Rest != nil && l.isSmall(ctx, totals) { // a whole chain has a row for every value
		return d, false
	}
	t, left := r.table(result), greatest(l.States, m.(final.Squared).SquareLeft)
	if counting { // (a + b)² ≤ 2a² + 2b², for the counts before and after a run is lost
		left = left.Add(squared(whole(totals.MostCount))).Mul(whole(2))
	}
	s := spreadOf(t.rows, d, result.Unexplored)
	s.beyond = left.Mul(result.Unexplored)
	d.Variance = r.variance(d, s, t.ended)
	return d, d.Variance.Holds(l.digits)
}

// SolveTogether gives the results of those models that differ from another only in their turns, with one matrix
// and one pass for all that are alike. It leaves the others nil. Each is for [Solve] to take as known.
func SolveTogether(ctx context.Context, models []model.Model, options solver.Options) []*solver.Result {
	families, turns := map[string][]int{}, make([]int, len(models))
	for i, m := range models {
		if horizon := layers.HorizonOf(m); horizon != nil && horizon.Family != nil {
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
			} else if hasUnmet(result) && totals.Unrolled <= smallChain && i < last { // perhaps too few turns for some outcome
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
