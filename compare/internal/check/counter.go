package check

import (
	"cmp"
	"context"
	"math/big"

	"fates/internal/retry"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// counter finds the distribution of a count, such as the cards drawn, on a chain
// that does not hold the count. For the default deck that is thousands of states
// in place of millions, and a finite chain stays finite.
type counter struct {
	*tableReader
	options solver.Options
	earning model.Model
}

// solveCounter is not done if it cannot reach the digits, because some row is
// far less likely than the others.
func solveCounter(ctx context.Context, question *query.Question, options solver.Options) (d Distribution, done bool, err error) {
	earning, err := question.EarningModel()
	if err != nil {
		return d, true, err
	}
	c := counter{newTableReader(question, earning, options), options, earning}
	var sufficient *Distribution // but for its variance
	// A guess at the smallest chance to be shown sets how far to explore.
	d, err = retry.Finer(func(guess retry.Precision) (Distribution, bool, error) {
		d, err := c.solve(ctx, tenToTheMinus(guess.Digits+1))
		if done = err != nil || !c.lacksDigits(d); done && err == nil && canNarrow(d.Variance) && fallsShort(d.Variance, c.digits) {
			sufficient = &d
			return d, false, nil
		}
		return d, done, err
	}, retry.Precision{Digits: c.digits}, retry.Precision{Digits: 2 * c.digits}, retry.Precision{Digits: 3 * c.digits})
	if sufficient != nil && (!done || model.IsLimit(err)) {
		return *sufficient, true, nil
	}
	return d, done, err
}

func (c counter) solve(ctx context.Context, smallest *big.Rat) (Distribution, error) {
	options := c.options
	options.Watch = func(result *solver.Result) []solver.Number {
		t := c.table(result)
		given, _ := t.given.Bounds()
		if given.Sign() == 0 {
			return []solver.Number{t.given}
		}
		return []solver.Number{t.given, result.Expected[0].Number, solver.Exactly(new(big.Rat).Mul(given, smallest)).Add(t.unexplored)}
	}
	result, stopped := solver.Explore(ctx, c.earning, options)
	if result == nil {
		return Distribution{Note: unreachedNote}, stopped
	}
	t := c.table(result)
	if !isPositive(t.given) {
		return Distribution{Note: whyUnanswered(t.given, stopped)}, stopped
	}
	options.Exact = options.Exact && stopped == nil
	chosen := func(outcome string) bool { return outcome != query.Excluded }
	enough := c.enough(t, result.Chain)
	tally, err := solver.Count(ctx, result.Chain, chosen, func(rows int, rest solver.Number) bool {
		if enough(rows, rest) {
			return true
		} else if rows > maxRows { // the rows so far, the mean and the variance still stand
			stopped = cmp.Or(stopped, tooManyRows())
		}
		return rows > maxRows
	}, options)
	if err != nil {
		return Distribution{Note: unreachedNote}, err
	}
	t.rows, t.unexplored = nil, tally.Rest
	for count, chance := range tally.Chances {
		if isPositive(chance) { // the rest allows for any other
			t.rows = append(t.rows, Row{At: count, Number: chance})
		}
	}
	d := c.read(t, tally.Sum)
	s := spreadOf(t.rows, d, tally.Unexplored)
	s.addRest(tally)
	// (a + b)² ≤ 2a² + 2b², for the counts before and after the frontier.
	s.beyond = tally.UnexploredSquared.Add(squareLeft(c.earning, result.Chain).Mul(tally.Unexplored)).Mul(whole(2))
	d.Variance = c.variance(d, s, t.ended)
	return d, stopped
}

// enough says when there are enough rows. Where there is a last row within reach, it is never.
func (c counter) enough(t table, chain *model.Chain) func(rows int, rest solver.Number) bool {
	toTheEnd := c.hasFewValues() || c.most <= maxRows && chain.Complete()
	budget := c.restBudget(t)
	return func(_ int, rest solver.Number) bool {
		_, upper := rest.Bounds()
		return !toTheEnd && upper.Cmp(budget) < 0
	}
}
