package check

import (
	"context"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// spareStates is how far past twice the states that the rows and the mean took a chain is explored for the variance.
const spareStates = 200_000

// valuer finds a distribution on a chain whose outcomes are its values.
type valuer struct {
	*tableReader
	model model.Model
	// left is the squareLeft of the last result, taken before its chain grew.
	last *solver.Result
	left solver.Number
	// sufficient is the last distribution whose rows and mean held their digits, and mostStates is set by the first.
	sufficient *Distribution
	mostStates int
}

func solveValues(ctx context.Context, question *query.Question, options solver.Options) (Distribution, error) {
	m, err := question.Model()
	if err != nil {
		return Distribution{}, err
	}
	v := &valuer{tableReader: newTableReader(question, m, options), model: m}
	options.Watch = v.watch
	d, err := v.finish(solver.Explore(ctx, m, options))
	if model.IsLimit(err) && v.sufficient != nil { // it was met only for the sake of the variance
		return *v.sufficient, nil
	}
	return d, err
}

func (v *valuer) note(result *solver.Result) {
	if result != v.last && !result.Unexplored.IsZero() {
		v.last, v.left = result, squareLeft(v.model, result.Chain)
	}
}

func (v *valuer) withVariance(d Distribution, t table, result *solver.Result) Distribution {
	v.note(result)
	s := spreadOf(t.rows, d, result.Unexplored)
	s.beyond = v.left.Mul(result.Unexplored)
	d.Variance = v.variance(d, s, t.ended)
	return d
}

// watch lists the numbers that will be shown. The variance comes last, so that it never costs the others their digits.
func (v *valuer) watch(result *solver.Result) []solver.Number {
	if len(result.Outcomes) > 10*maxRows {
		return nil // exploring further is of no use: finish refuses this
	}
	v.note(result)
	t := v.table(result)
	if !isPositive(t.given) {
		return []solver.Number{t.given}
	}
	d := v.read(t, valueReward(result))
	numbers := v.owed(d)
	if v.lacksDigits(d) || len(d.Rows) > maxRows {
		return numbers
	}
	if v.mostStates == 0 {
		v.mostStates = 2*result.States + spareStates
	}
	if d = v.withVariance(d, t, result); !result.Chain.Complete() {
		v.sufficient = &d
	}
	if canNarrow(d.Variance) && result.States < v.mostStates {
		numbers = append(numbers, d.Variance)
	}
	return numbers
}

func (v *valuer) finish(result *solver.Result, stopped error) (Distribution, error) {
	if result == nil {
		return Distribution{Note: unreachedNote}, stopped
	}
	if len(result.Outcomes) <= 10*maxRows {
		t := v.table(result)
		if !isPositive(t.given) {
			return Distribution{Note: whyUnanswered(t.given, stopped)}, stopped
		}
		if d := v.read(t, valueReward(result)); len(d.Rows) <= maxRows {
			return v.withVariance(d, t, result), stopped
		}
	}
	return Distribution{Note: unreachedNote}, tooManyRows()
}
