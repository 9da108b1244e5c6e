package check

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// The most states that are solved in fractions for a percentile, which nobody asked to wait for.
const mostWithCycles, mostWithoutCycles = 3000, 50_000

var percents = []int{5, 25, 50, 75, 95}

// percentilesOf finds the first row up to which the chances may reach each share.
func percentilesOf(rows []Row) []Percentile {
	found := make([]Percentile, len(percents))
	var sum solver.Number
	next := 0
	for i, percent := range percents {
		share := big.NewRat(int64(percent), 100)
		lower, upper := sum.Bounds()
		for ; upper.Cmp(share) < 0 && next < len(rows); next++ {
			sum = sum.Add(rows[next].Number)
			lower, upper = sum.Bounds()
		}
		if found[i].Percent = percent; upper.Cmp(share) >= 0 {
			found[i].At, found[i].Undecided = new(rows[next-1].At), lower.Cmp(share) < 0
		}
	}
	return found
}

// openPercentiles is for a count whose rows a limit has cut short. Those that they do not reach lie past them.
func (d *Distribution) openPercentiles() {
	for i, p := range d.Percentiles {
		if p.At == nil && d.Rest != nil && len(d.Rows) > 0 {
			d.Percentiles[i].At, d.Percentiles[i].Undecided = new(d.Rows[len(d.Rows)-1].At+1), true
		}
	}
}

func isUndecided(p Percentile) bool { return p.Undecided }

// settlePercentiles turns to fractions where rows may add up to just the share, as a fair coin's do.
// The start of a chain may be enough for that. Whatever goes wrong only leaves them undecided.
func (d *Distribution) settlePercentiles(ctx context.Context, question *query.Question, limits model.Limits) {
	most := limits.States()
	for _, states := range []int{300, mostWithCycles, mostWithoutCycles} {
		if !slices.ContainsFunc(d.Percentiles, isUndecided) {
			return
		}
		limits.MaxStates = min(states, most)
		rows, isWhole := exactRows(ctx, question, limits)
		for i, exact := range percentilesOf(rows) {
			if known := &d.Percentiles[i]; known.Undecided && (isWhole || exact.At != nil && *exact.At == *known.At) {
				*known = exact
			}
		}
	}
}

// exactRows gives fractions that the rows are at least, from the states within the limits. If those are all, they are the rows.
func exactRows(ctx context.Context, question *query.Question, limits model.Limits) (rows []Row, isWhole bool) {
	m, err := question.Model()
	if err != nil {
		return nil, false
	}
	chain, _ := model.Build(ctx, m, limits)
	if chain == nil || chain.States() > mostWithCycles && hasCycle(chain) {
		return nil, false
	}
	fractions := chain.Fractions()
	isWhole = chain.Complete()
	part := model.Define(-1, func(state int, next *model.Next[int]) {
		edges, outcome := chain.Initial(), ""
		if state >= 0 {
			edges = chain.Row(state)
			outcome, _ = chain.Outcome(state)
		}
		if slices.ContainsFunc(edges, func(edge model.Edge) bool { return fractions.IsRounded(edge.Chance) }) {
			edges, isWhole = nil, false
		}
		for _, edge := range edges {
			next.To(int(edge.To), fractions.Rat(edge.Chance))
		}
		if len(edges) == 0 {
			next.Stop(cmp.Or(outcome, "unknown"))
		}
	})
	limits.MaxStates++
	result, err := solver.Explore(ctx, part, solver.Options{Exact: true, Limits: limits})
	if err != nil {
		return nil, false
	}
	given := certain().Sub(outcomeChance(result, query.Excluded))
	if question.EndlessClass() == query.Excluded {
		given = given.Sub(outcomeChance(result, model.Endless))
	}
	rows = rowsOf(result, question)
	for i := range rows {
		rows[i].Number = rows[i].Quo(given)
	}
	return rows, isWhole
}

// hasCycle reports whether a run can leave a state and come back.
func hasCycle(chain *model.Chain) bool {
	entries := make([]int32, chain.States())
	change := func(state int, by int32) (freed []int) {
		for _, edge := range chain.Row(state) {
			if int(edge.To) != state {
				if entries[edge.To] += by; entries[edge.To] == 0 {
					freed = append(freed, int(edge.To))
				}
			}
		}
		return freed
	}
	for state := range entries {
		change(state, +1)
	}
	var order []int
	for state, count := range entries {
		if count == 0 {
			order = append(order, state)
		}
	}
	for i := 0; i < len(order); i++ {
		order = append(order, change(order[i], -1)...)
	}
	return len(order) < len(entries)
}

// percentileWarnings has one for each that is undecided.
func (d *Distribution) percentileWarnings() (warnings []string) {
	for _, p := range d.Percentiles {
		if p.Undecided {
			warnings = append(warnings, fmt.Sprintf("by %s: the bounds cannot tell whether the rows up to %d reach %d%%, so that percentile may be higher",
				d.Name, *p.At, p.Percent))
		}
	}
	return warnings
}
