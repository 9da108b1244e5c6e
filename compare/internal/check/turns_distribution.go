package check

import (
	"context"
	"math"

	"fates/internal/final"
	"fates/internal/layers"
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
	_, totals, done := l.solve(ctx, aim, func(result *solver.Result, totals *layers.Totals) []solver.Number {
		t := r.table(result)
		if !isPositive(t.given) {
			return []solver.Number{t.given}
		}
		if d = r.read(t, valueReward(result)); r.lacksDigits(d) || len(d.Rows) == 0 || len(d.Rows) > maxRows {
			return r.owed(d)
		}
		s := spreadOf(t.rows, d, result.Unexplored)
		s.beyond = l.squareLeft(totals).Mul(result.Unexplored)
		if d.Variance = r.variance(d, s, t.ended); canNarrow(d.Variance) && !d.Variance.Holds(l.digits) {
			return append(r.owed(d), d.Variance)
		}
		return r.owed(d)
	})
	done = done && len(d.Rows) > 0 && len(d.Rows) <= maxRows && !r.lacksDigits(d) && d.Variance.Holds(l.digits)
	// A whole chain has a row for every value, but for the unlikely ones of a count with no last row in reach.
	done = done && (d.Rest == nil || counting && r.most > maxRows && isPositive(*d.Rest) || !l.isSmall(ctx, totals))
	if done || counting {
		return d, done
	}
	whole := l.own.solve(ctx, options)
	if whole == nil {
		return d, false
	}
	d, err = (&valuer{tableReader: r, model: m}).finish(whole, nil)
	return d, err == nil
}

// squareLeft bounds the mean square of the number in the runs that were lost.
func (l *layered) squareLeft(totals *layers.Totals) solver.Number {
	left := greatest(l.States, l.horizon.Stepped(l.model).(final.Squared).SquareLeft)
	if l.counting { // (a + b)² ≤ 2a² + 2b², for the counts before and after a run is lost
		return left.Add(squared(whole(totals.MostCount))).Mul(whole(2))
	}
	return left
}
