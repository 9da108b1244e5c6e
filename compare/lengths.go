package compare

import (
	"context"
	"math"
	"math/big"
	"slices"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// lengths finds the distribution of the steps of a run by following time on a
// chain that has no counter. For the default deck that is fifty thousand states
// in place of millions.
type lengths struct {
	*tableReader
	options solver.Options
	// hasLastRow says that the steps are bounded.
	hasLastRow bool
}

// solveLengths is not done if this way does not suit the question.
func solveLengths(ctx context.Context, question *query.Question, whole model.Model, options solver.Options) (d Distribution, done bool, err error) {
	if !question.Term().Steps || options.Exact || options.Digits > solver.MaxDigitsIfInfinite || slices.Contains(whole.Shape().Outcomes, model.Endless) {
		return d, false, nil
	}
	earning, err := question.EarningModel()
	if err != nil {
		return d, true, err
	}
	l := lengths{tableReader: newTableReader(question, options), options: options, hasLastRow: !mayBeInfinite(whole)}
	// The smallest chance to be shown sets how far to explore. It is first guessed, and then known.
	smallest := new(big.Rat).Mul(l.small, big.NewRat(1, 10))
	for tries := 1; ; tries++ {
		d, done, err = l.solve(ctx, earning, smallest)
		if !done || err != nil || len(d.Rows) == 0 {
			return d, done, err
		}
		if !slices.ContainsFunc(d.numbers(), l.fallsShort) {
			return d, true, nil
		}
		if tries == 3 {
			return d, false, nil
		}
		smallest.Mul(smallest, l.small)
	}
}

func (l lengths) fallsShort(n solver.Number) bool {
	const negligible = 1e-40
	_, upper := n.Bounds()
	return !n.Holds(l.digits) && (upper == nil || solver.Exactly(upper).Float64() >= negligible)
}

func (l lengths) solve(ctx context.Context, earning model.Model, smallest *big.Rat) (Distribution, bool, error) {
	options := l.options
	options.Watch = func(result *solver.Result) []solver.Number {
		t := l.table(result)
		given, _ := t.given.Bounds()
		if given.Sign() == 0 {
			return []solver.Number{t.given}
		}
		return []solver.Number{t.given, result.Expected[0].Number, solver.Exactly(new(big.Rat).Mul(given, smallest)).Add(t.unexplored)}
	}
	result, stopped := solver.Explore(ctx, earning, options)
	if result == nil {
		return Distribution{Note: unreachedNote}, true, stopped
	}
	if !stepsEarnOne(result.Chain) {
		return Distribution{}, false, nil
	}
	t := l.table(result)
	if !isPositive(t.given) {
		return Distribution{Note: whyUnanswered(t.given, stopped)}, true, stopped
	}
	total, err := l.follow(ctx, result, &t, smallest)
	if err != nil {
		return Distribution{Note: unreachedNote}, true, err
	}
	return l.read(t, total), true, stopped
}

// stepsEarnOne reports whether the steps of the game are those of its chain.
func stepsEarnOne(chain *model.Chain) bool {
	for state := range chain.States() {
		if moves := len(chain.Row(state)) > 0; moves && chain.Reward(0, state) != model.One || !moves && chain.Reward(0, state) != model.Zero {
			return false
		}
	}
	return true
}

// follow fills in the rows of a table and what is left over, and returns the
// sum of the lengths that are not excluded, each times its chance.
func (l lengths) follow(ctx context.Context, result *solver.Result, t *table, smallest *big.Rat) (total solver.Number, err error) {
	given, _ := t.given.Bounds()
	// With no "given", what is still moving is the rest. With one, it only blurs the rest.
	enough := new(big.Rat).Mul(l.small, big.NewRat(99, 100))
	if l.question.Conditional() {
		enough.Mul(l.small, smallest).Mul(enough, given).Mul(enough, big.NewRat(1, 1000))
	}
	toTheEnd := l.most-l.least < fewValues || l.hasLastRow && result.Chain.Complete()
	t.rows = nil
	var last solver.Moment
	err = solver.Timeline(ctx, result.Chain, func(outcome string) bool { return outcome != query.Excluded }, l.options, func(now solver.Moment) bool {
		if last = now; !now.Stopping.IsZero() {
			t.rows = append(t.rows, Row{At: now.Steps, Number: now.Stopping.Add(upTo(now.Lost))})
			total = total.Add(now.Stopping.Mul(solver.Exactly(big.NewRat(int64(now.Steps), 1))))
		}
		_, moving := now.Moving.Bounds()
		return now.Steps < min(l.most, 3*maxRows) && moving.Sign() > 0 && (toTheEnd || moving.Cmp(enough) >= 0)
	})
	switch {
	case err != nil:
		return total, err
	case len(t.rows) > 2*maxRows || last.Steps == 3*maxRows:
		return total, tooManyRows()
	case last.Steps >= l.most:
		last.Moving = solver.Number{} // these can only be excluded
	}
	if !l.question.Conditional() {
		t.unexplored = last.Moving.Add(upTo(last.Lost))
		return result.Expected[0].Number, nil
	}
	t.unexplored = upTo(last.Moving.Add(last.Lost))
	return total.Add(t.unexplored.Mul(l.longest(result.Chain, last.Steps))), nil
}

// longest bounds the mean length of the runs that have not stopped within so many steps.
func (l lengths) longest(chain *model.Chain, steps int) solver.Number {
	if l.most != query.Unbounded {
		return solver.Between(new(big.Rat), big.NewRat(int64(l.most), 1))
	}
	frontier := chain.Shape().Frontier
	left := math.Inf(1)
	if frontier != nil && frontier.RewardLeft != nil {
		left = 0
		for state := range chain.States() {
			left = max(left, frontier.RewardLeft(chain.State(state), 0))
		}
	}
	most := new(big.Rat).SetFloat64(left) // nil, for no bound, if left is infinite
	if most != nil {
		most.Add(most, big.NewRat(int64(steps), 1))
	}
	return solver.Between(new(big.Rat), most)
}

// upTo is the Number from 0 to the most that n can be.
func upTo(n solver.Number) solver.Number {
	if n.IsZero() {
		return solver.Number{}
	}
	_, upper := n.Bounds()
	return solver.Between(new(big.Rat), upper)
}
