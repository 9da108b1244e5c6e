package check

import (
	"context"
	"math"

	"fates/internal/final"
	"fates/model/query"
	"fates/solver"
)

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
	result, totals, done := l.solve(ctx, aim, func(result *solver.Result) []solver.Number {
		t := r.table(result)
		if !isPositive(t.given) {
			return []solver.Number{t.given}
		}
		d = r.read(t, valueReward(result))
		return r.owed(d)
	})
	if !done || len(d.Rows) == 0 || len(d.Rows) > maxRows || d.Rest != nil && l.isSmall(ctx, totals) { // a whole chain has a row for every value
		return d, false
	}
	t, left := r.table(result), greatest(l.States, l.horizon.Stepped(m).(final.Squared).SquareLeft)
	if counting { // (a + b)² ≤ 2a² + 2b², for the counts before and after a run is lost
		left = left.Add(squared(whole(totals.MostCount))).Mul(whole(2))
	}
	s := spreadOf(t.rows, d, result.Unexplored)
	s.beyond = left.Mul(result.Unexplored)
	d.Variance = r.variance(d, s, t.ended)
	return d, d.Variance.Holds(l.digits)
}
