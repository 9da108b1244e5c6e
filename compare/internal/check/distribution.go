package check

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

const (
	maxRows = solver.MaxTally
	// A number with at most fewValues possible values gets a row for each, however unlikely.
	fewValues = 64
)

func tooManyRows() error {
	return &model.LimitError{Cause: fmt.Sprintf("the distribution has more than the limit of %d rows", maxRows)}
}

func solveDistribution(ctx context.Context, question *query.Question, options solver.Options) (Distribution, error) {
	if !question.Possible() {
		return Distribution{Note: impossibleNote}, nil
	}
	if distribution, done := distributionByTurns(ctx, question, options); done {
		return distribution, nil
	}
	if question.Term().Counts {
		if distribution, done, err := solveCounter(ctx, question, options); done {
			return distribution, err
		}
	}
	return solveValues(ctx, question, options)
}

// tableReader reads a distribution from the outcomes of its question's chain.
type tableReader struct {
	question    *query.Question
	least, most int
	steps       bool
	digits      int
	// isGrowing says that the model cannot tell which values, or whether endless runs, lie past its frontier.
	isGrowing bool
	// small is what the rest may add up to.
	small *big.Rat
}

func newTableReader(question *query.Question, m model.Model, options solver.Options) *tableReader {
	r := &tableReader{question: question, steps: question.Term().Steps, digits: digitsOf(options), isGrowing: isGrowing(m.Shape())}
	r.small = tenToTheMinus(r.digits)
	r.least, r.most = question.Range()
	return r
}

func (r *tableReader) hasFewValues() bool { return float64(r.most)-float64(r.least) < fewValues }

func tenToTheMinus(power int) *big.Rat {
	return new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(power)), nil))
}

// table is the chances of the runs that are not excluded, out of all runs.
type table struct {
	rows []Row
	// ended is the sum of the rows and of what is unexplored; given adds endless to it.
	endless, ended, given solver.Number
	// unexplored is the chance of values that have not been worked out.
	unexplored solver.Number
	// endlessTotal is what endless runs add to the mean, where they have a value.
	endlessTotal solver.Number
}

// rowsOf lists the outcomes that are values, in rising order.
func rowsOf(result *solver.Result, question *query.Question) (rows []Row) {
	for _, outcome := range result.Outcomes {
		if outcome.Name == model.Endless && isPositive(outcome.Number) {
			outcome.Name = question.EndlessClass()
		}
		if value, err := strconv.Atoi(outcome.Name); err == nil {
			rows = append(rows, Row{At: value, Number: outcome.Number})
		}
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Compare(a.At, b.At) })
	for i := 1; i < len(rows); i++ {
		if rows[i].At == rows[i-1].At { // the endless runs share their value with some that end
			rows[i-1].Number = rows[i-1].Add(rows[i].Number)
			return slices.Delete(rows, i, i+1)
		}
	}
	return rows
}

func (r *tableReader) table(result *solver.Result) table {
	t := table{rows: rowsOf(result, r.question), unexplored: result.Unexplored.OrLess()}
	t.ended = t.unexplored
	for _, row := range t.rows {
		t.ended = t.ended.Add(row.Number)
	}
	endless, class := outcomeChance(result, model.Endless), r.question.EndlessClass()
	if value, hasValue := new(big.Rat).SetString(class); hasValue {
		t.endlessTotal = endless.Mul(solver.Exactly(value))
	} else if class == model.Endless && (!r.isGrowing || isPositive(endless)) { // else the rest allows for it
		t.endless = endless
	}
	if t.given = t.ended.Add(t.endless); !r.question.Conditional() {
		t.given = certain()
		if class != model.Endless || endless.IsZero() {
			t.ended = certain()
		}
	}
	return t
}

// restBudget is how likely the rest may be. It leaves room for the width of the bounds.
func (r *tableReader) restBudget(t table) *big.Rat {
	given, _ := t.given.Bounds()
	budget := new(big.Rat).Mul(r.small, given)
	return budget.Mul(budget, big.NewRat(99, 100))
}

// trim moves unlikely rows into the rest: those at an open end, while they sum to
// less than the digits show, and any that is far less likely still.
func (r *tableReader) trim(t table) (rows []Row, rest solver.Number) {
	budget := r.restBudget(t)
	tiny := new(big.Rat).Mul(budget, r.small)
	beyond, _ := t.unexplored.Bounds()
	budget.Sub(budget, beyond)
	lowerOf := func(row Row) *big.Rat { lower, _ := row.Bounds(); return lower }
	inner := t.rows
	for len(inner) > 0 {
		end, others := inner[len(inner)-1], inner[:len(inner)-1]
		if r.least == -query.Unbounded && lowerOf(inner[0]).Cmp(lowerOf(end)) < 0 {
			end, others = inner[0], inner[1:]
		}
		if budget.Sub(budget, lowerOf(end)).Sign() <= 0 {
			break
		}
		rest, inner = rest.Add(end.Number), others
	}
	for _, row := range inner {
		if lowerOf(row).Cmp(tiny) < 0 {
			rest = rest.Add(row.Number)
		} else {
			rows = append(rows, row)
		}
	}
	return rows, rest
}

// distribution scales rows and a rest to the runs that are not excluded.
// The total is the sum of the values of those runs, each times its chance.
func (r *tableReader) distribution(t table, rows []Row, rest, total solver.Number) Distribution {
	scaled := func(n solver.Number) *solver.Number {
		if n.IsZero() {
			return nil
		}
		return new(n.Quo(t.given).Min(certain()))
	}
	d := Distribution{Rest: scaled(rest), Endless: scaled(t.endless)}
	for _, row := range rows {
		if chance := scaled(row.Number); chance != nil {
			d.Rows = append(d.Rows, Row{At: row.At, Number: *chance})
		}
	}
	switch {
	case len(d.Rows) == 0:
		d.Note = neverEndsNote
	case isPositive(t.endless) && r.steps:
		d.Mean, d.Note = solver.Infinity(), "Some runs never end, so they have no row and the mean is infinite."
	case isPositive(t.endless):
		d.Mean, d.Note = total.Quo(t.ended), "Some runs never end. They have no row, and the mean is that of the others."
	default:
		d.Mean = averaged(total, t.ended)
	}
	return d
}

func (r *tableReader) read(t table, total solver.Number) Distribution {
	rows, rest := t.rows, t.unexplored
	switch {
	case rest.IsZero():
	case !r.hasFewValues():
		rows, rest = r.trim(t)
		rest = rest.Add(t.unexplored)
	case len(rows) == r.most-r.least+1:
		rest = solver.Number{}
	}
	return r.distribution(t, rows, rest, total.Add(t.endlessTotal))
}

// valueReward is the total that a question's model earns in its endings.
func valueReward(result *solver.Result) solver.Number {
	return result.Expected[len(result.Expected)-1].Number
}

// owed lists the numbers that must hold their digits. A rest that may well be 0 need only be small, if nothing limits the values.
func (r *tableReader) owed(d Distribution) []solver.Number {
	if d.Rest != nil && !isPositive(*d.Rest) && (r.isGrowing || r.least == -query.Unbounded) {
		d.Rest = new(d.Rest.Add(certain()))
	}
	numbers := []solver.Number{d.Mean}
	for _, row := range d.Rows {
		numbers = append(numbers, row.Number)
	}
	for _, number := range []*solver.Number{d.Rest, d.Endless} {
		if number != nil {
			numbers = append(numbers, *number)
		}
	}
	return numbers
}

func (r *tableReader) lacksDigits(d Distribution) bool {
	return slices.ContainsFunc(r.owed(d), func(n solver.Number) bool { return fallsShort(n, r.digits) })
}
