package solver

import (
	"math/big"

	"fates/model"
)

// moments gives the mean of the count still to come, B, and of its square, for runs that stand as in x. Only those with a
// chosen outcome count, and worth is its chance. B(B+1)/2 adds up what is to come at each count, so neither needs a counter.
func (e *engine[T]) moments(job tallyJob, worth, x []T) (first, second Number, err error) {
	chain := job.whole.chain
	lastCount := stage{graph: job.whole.graph, parts: job.whole, Measure: &Measure{Final: func(state int) model.Fraction {
		if e.IsZero(&worth[state]) {
			return model.Zero
		}
		return chain.Reward(0, state)
	}}}
	var totals [2]Number
	amounts, each := make([]T, len(x)), worth
	for i := range totals {
		for state, counts := range job.layer.stops {
			if counts {
				e.Set(&amounts[state], &each[state])
			}
		}
		v, err := (&backwardPass[T]{engine: e, stage: lastCount, amounts: amounts}).untilStopped()
		if err != nil {
			return first, second, err
		}
		each, totals[i] = v.of, e.weighed(v.of, x)
	}
	return totals[0], totals[1].Mul(Exactly(big.NewRat(2, 1))).Sub(totals[0]), e.rangeError()
}

func (e *engine[T]) weighed(values, chances []T) Number {
	var sum T
	for state := range chances {
		if !e.IsZero(&chances[state]) && !e.IsZero(&values[state]) {
			e.AddMul(&sum, &chances[state], &values[state])
		}
	}
	return e.number(&sum)
}

// squareAtFrontier is the mean square of the count on reaching an unexplored state, with the other runs counting as 0.
func (e *engine[T]) squareAtFrontier(job tallyJob) (Number, error) {
	job.chosen = func(string) bool { return false }
	worth, err := e.chanceOfChosen(job, EndlessOne)
	if err != nil {
		return Number{}, err
	}
	_, square, err := e.moments(job, worth, e.newForwardPass(job.whole, nil).x)
	return square, err
}
