package check

import (
	"context"
	"math/big"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// The reasons for giving no number.
const (
	impossibleNote = `What follows "given" cannot happen.`
	negligibleNote = `What follows "given" cannot happen, or has a chance below 1e-40.`
	unreachedNote  = "A limit was reached before there was an answer."
)

// whyUnanswered explains a condition whose chance has no lower bound above 0.
func whyUnanswered(condition solver.Number, stopped error) string {
	switch {
	case condition.IsZero():
		return impossibleNote
	case stopped != nil:
		return unreachedNote
	}
	return negligibleNote
}

// solveBatch answers conditions on one chain, whose result it also returns. It explores until the first holds its digits.
func solveBatch(ctx context.Context, m model.Model, batch query.Batch, options solver.Options) ([]Query, *solver.Result, error) {
	options.Watch = func(result *solver.Result) []solver.Number {
		chance, _ := chanceOf(batch, 0, result)
		return []solver.Number{chance}
	}
	result, err := explore(ctx, m, options)
	return readBatch(batch, result, err), result, err
}

func readBatch(batch query.Batch, result *solver.Result, stopped error) []Query {
	answers := make([]Query, len(batch))
	for i, question := range batch {
		if answers[i] = (Query{Kind: Unanswered, Note: unreachedNote}); result == nil {
			continue
		}
		chance, known := chanceOf(batch, i, result)
		if !known {
			answers[i].Note = whyUnanswered(chance, stopped)
			continue
		}
		answers[i] = Query{Kind: Chance, Number: chance}
		if question.UsesNumbers() && isPositive(outcomeChance(result, model.Endless)) {
			answers[i].Note = "A run that never ends has no final numbers, so it meets no condition that depends on them."
		}
	}
	return answers
}

// chanceOf reads the answer to a condition from its batch's chain. While no run is
// known to meet what follows "given", it returns the chance of that instead.
func chanceOf(batch query.Batch, question int, result *solver.Result) (chance solver.Number, known bool) {
	yes, no := classChance(batch, question, query.Yes, result), classChance(batch, question, query.No, result)
	conditional := batch[question].Conditional()
	if !conditional && !no.IsZero() {
		return yes.Min(certain()), true
	}
	if given := yes.Add(no); conditional && !isPositive(given) {
		return given, false
	}
	return share(yes, no), true
}

func classChance(batch query.Batch, question int, class string, result *solver.Result) (sum solver.Number) {
	parts, clipped := int64(0), false
	for _, outcome := range result.Outcomes {
		if batch.Class(question, outcome.Name) == class {
			_, upper := outcome.Bounds()
			sum, parts, clipped = sum.Add(outcome.Number), parts+1, clipped || upper.IsInt()
		}
	}
	if parts > 1 && !clipped && !isWhole(result) {
		// Each outcome allows for all that is unexplored, which the sum need do only once.
		lower, upper := sum.Bounds()
		beyond, _ := result.Unexplored.Bounds()
		spare := new(big.Rat).Mul(beyond, big.NewRat(parts-1, 1))
		sum = solver.Between(lower, spare.Sub(upper, spare))
	}
	return sum.Min(certain())
}

// isAsGoodAsAlone reports whether an answer from another question's chain is what its own would give.
func isAsGoodAsAlone(answer Query, result *solver.Result, digits int) bool {
	if !outcomeChance(result, model.Endless).IsZero() { // its own chain may settle it before a run is known to be endless
		return false
	}
	if isWhole(result) {
		return true
	}
	_, upper := answer.Bounds()
	return answer.Kind == Chance && isSettled(answer.Number, digits) && !upper.IsInt()
}

// isWhole reports whether every run was followed to its end.
func isWhole(result *solver.Result) bool { return result.Unexplored.IsZero() }

// isSettled reports whether a number holds its digits with one to spare, and both its bounds round to them.
func isSettled(n solver.Number, digits int) bool {
	if n.IsInf() || !n.Holds(digits+1) {
		return false
	}
	lower, upper := n.Bounds()
	rounded := func(bound *big.Rat) *big.Rat { // not as text, since a short bound is printed with no trailing zeros
		text, _, _ := solver.Exactly(bound).Decimal(digits)
		value, _ := new(big.Rat).SetString(text)
		return value
	}
	return rounded(lower).Cmp(rounded(upper)) == 0
}

// share is part/(part+other). It rises with one and falls with the other, so
// this is tighter than dividing by the sum.
func share(part, other solver.Number) solver.Number {
	switch {
	case other.IsZero():
		return certain()
	case part.IsZero():
		return part
	case part.Exact() != nil && other.Exact() != nil:
		return part.Quo(part.Add(other))
	}
	ratio := func(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, new(big.Rat).Add(a, b)) }
	partLower, partUpper := part.Bounds()
	otherLower, otherUpper := other.Bounds()
	return solver.Between(ratio(partLower, otherUpper), ratio(partUpper, otherLower))
}

func certain() solver.Number { return solver.Exactly(big.NewRat(1, 1)) }

func isPositive(n solver.Number) bool {
	lower, _ := n.Bounds()
	return n.IsInf() || lower.Sign() > 0
}

func outcomeChance(result *solver.Result, name string) solver.Number {
	for _, outcome := range result.Outcomes {
		if outcome.Name == name {
			return outcome.Number
		}
	}
	return solver.Number{}
}
