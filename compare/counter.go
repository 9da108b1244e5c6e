package compare

import (
	"context"
	"math/big"
	"slices"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// solveCounter serves a counter, such as the cards drawn, that has no last value
// on a chain which is finite without it. Where exploring would not do (for
// fractions, for many digits, or when runs may be endless) it stops the counter
// just past the last row, and finds the mean on another finite chain.
// It is not done if the question's whole chain should be explored.
func solveCounter(ctx context.Context, question *query.Question, whole model.Model, options solver.Options) (d Distribution, done bool, err error) {
	if !question.Term().Counts || !mayBeInfinite(whole) {
		return d, false, nil
	}
	earning, err := question.EarningModel()
	if err != nil {
		return d, true, err
	}
	needsAnEnd := options.Exact || options.Digits > solver.MaxDigitsIfInfinite
	if !needsAnEnd && (mayBeInfinite(earning) || !slices.Contains(whole.Shape().Outcomes, model.Endless)) {
		return d, false, nil
	}
	c := counter{question: question, options: options, reader: newTableReader(question, options)}
	if d, err = c.solve(ctx, earning); isLimit(err) {
		d = Distribution{Note: unreachedNote}
	}
	return d, true, err
}

func mayBeInfinite(m model.Model) bool {
	frontier := m.Shape().Frontier
	return frontier != nil && frontier.Infinite != ""
}

type counter struct {
	question *query.Question
	options  solver.Options
	reader   *tableReader
}

func (c counter) solve(ctx context.Context, earning model.Model) (Distribution, error) {
	total, given, err := c.total(ctx, earning)
	if err != nil {
		return Distribution{}, err
	}
	if given.IsZero() {
		return Distribution{Note: impossibleNote}, nil
	}
	ceiling, err := c.findCeiling(ctx)
	if err != nil {
		return Distribution{}, err
	}
	t, err := c.tableUpTo(ctx, ceiling, c.options)
	if err != nil {
		return Distribution{}, err
	}
	rows, rest := t.rows, solver.Number{}
	if last := len(rows) - 1; last >= 0 && rows[last].At == ceiling {
		rows, rest = rows[:last], rows[last].Number
	}
	return c.reader.distribution(t, rows, rest, total), nil
}

// findCeiling returns the first value that needs no row.
func (c counter) findCeiling(ctx context.Context) (int, error) {
	rough := solver.Options{Limits: c.options.Limits}
	for ceiling := fewValues; ; ceiling = min(2*ceiling, maxRows) {
		t, err := c.tableUpTo(ctx, ceiling, rough)
		if err != nil || len(t.rows) == 0 || t.rows[len(t.rows)-1].At < ceiling {
			return ceiling, err // the counter has a last value after all
		}
		if rows, _ := c.reader.trim(t); len(rows) == 0 {
			return t.rows[0].At + 1, nil
		} else if last := rows[len(rows)-1].At; last < ceiling {
			return last + 1, nil
		}
		if ceiling == maxRows {
			return 0, tooManyRows()
		}
	}
}

func (c counter) tableUpTo(ctx context.Context, ceiling int, options solver.Options) (table, error) {
	m, err := c.question.ModelUpTo(ceiling)
	if err != nil {
		return table{}, err
	}
	chain, err := model.Build(ctx, m, options.Limits)
	if err != nil {
		return table{}, err
	}
	result, err := solver.Solve(ctx, chain, options)
	if err != nil {
		return table{}, err
	}
	return c.reader.table(result), nil
}

// total is the expected count in the runs that end and are not excluded, with
// the chance of not being excluded. Each count is worth the chance that the run
// it is made in goes on to be one of those.
func (c counter) total(ctx context.Context, earning model.Model) (total, given solver.Number, err error) {
	options := c.options
	options.Watch = func(*solver.Result) []solver.Number { return nil }
	result, err := solver.Explore(ctx, finiteOrRefused{earning}, options)
	if err != nil {
		return total, given, err
	}
	given = c.reader.table(result).given
	if len(result.Outcomes) == 1 && result.Outcomes[0].Name != model.Endless {
		return result.Expected[0].Number, given, nil
	}
	worth, err := c.chancesToCount(ctx, result.Chain)
	if err != nil {
		return total, given, err
	}
	lower, err := c.earned(ctx, result.Chain, func(state int) *big.Rat { lower, _ := worth[state].Bounds(); return lower })
	if err != nil || c.options.Exact {
		return lower, given, err
	}
	upper, err := c.earned(ctx, result.Chain, func(state int) *big.Rat { _, upper := worth[state].Bounds(); return upper })
	least, _ := lower.Bounds()
	_, most := upper.Bounds()
	return solver.Between(least, most), given, err
}

// finiteOrRefused makes the solver build all of a chain that is known to be
// finite. One that may not be keeps its Frontier, to be refused if it is large.
type finiteOrRefused struct{ model.Model }

func (m finiteOrRefused) Shape() model.Shape {
	shape := m.Model.Shape()
	if !mayBeInfinite(m.Model) {
		shape.Frontier = nil
	}
	return shape
}

// chancesToCount is, for each state, the chance of an ending that is not excluded.
func (c counter) chancesToCount(ctx context.Context, chain *model.Chain) ([]solver.Number, error) {
	states := make([]int, chain.States())
	for state := range states {
		states[state] = state
	}
	return solver.Expect(ctx, chain, solver.Measure{IsChance: true, Final: func(state int) model.Fraction {
		if outcome, _ := chain.Outcome(state); outcome == query.Excluded {
			return model.Zero
		}
		return model.One
	}}, states, c.options)
}

// earned is the expected reward 0, with what each state earns scaled by its worth.
func (c counter) earned(ctx context.Context, chain *model.Chain, worth func(state int) *big.Rat) (solver.Number, error) {
	fractions := chain.Fractions()
	amounts := make([]model.Fraction, chain.States())
	for state := range amounts {
		if reward := chain.Reward(0, state); reward != model.Zero {
			amounts[state] = fractions.Mul(reward, fractions.Of(worth(state)))
		}
	}
	amount := func(state int) model.Fraction { return amounts[state] }
	measure := solver.Measure{Each: amount, Final: amount, Stop: func(state int) bool { return worth(state).Sign() == 0 }}
	var starts []int
	for _, edge := range chain.Initial() {
		starts = append(starts, int(edge.To))
	}
	values, err := solver.Expect(ctx, chain, measure, starts, c.options)
	var sum solver.Number
	for i, value := range values {
		sum = sum.Add(value.Mul(solver.Exactly(fractions.Rat(chain.Initial()[i].Chance))))
	}
	return sum, err
}
