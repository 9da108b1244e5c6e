package check

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"fates/internal/final"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// seekUnmet is the size up to which a chain is explored for the sake of outcomes that it may not have.
const seekUnmet = 200_000

// isGrowing reports whether a model cannot tell which of its outcomes occur, nor whether it is finite.
func isGrowing(shape model.Shape) bool { return shape.Frontier != nil && shape.Frontier.Growing != nil }

// explore solves the model's own chain, far enough for the questions that are read off it.
func (j *job) explore(ctx context.Context, m model.Model) (*solver.Result, error) {
	options, growing := j.options, isGrowing(m.Shape())
	options.Watch = func(result *solver.Result) []solver.Number {
		numbers := j.owed(result)
		for _, outcome := range result.Outcomes {
			if !growing || result.States < seekUnmet && outcome.Name != model.Endless && outcome.Name != final.Unnamed {
				numbers = append(numbers, outcome.Number)
			}
		}
		for _, mean := range result.Expected {
			if !growing || !j.questions.OutcomesOnly {
				numbers = append(numbers, j.watchedMean(mean.Name, mean.Number))
			}
		}
		return numbers
	}
	isOpen := func(n solver.Number) bool { return !isSettled(n, digitsOf(options)) && !isNegligible(n) }
	if j.known != nil && !slices.ContainsFunc(options.Watch(j.known), isOpen) {
		return j.known, nil
	}
	result, err := exploreSplit(ctx, m, options)
	if growing && result != nil && result.Chain == nil && len(result.Outcomes) == 1 && isPositive(result.Outcomes[0].Number) { // layers list all that may occur
		result.Outcomes[0].Number = solver.Between(big.NewRat(1, 1), big.NewRat(1, 1))
	}
	lacksDigits := func(n solver.Number) bool { return fallsShort(n, digitsOf(options)) }
	if growing && result != nil && model.IsLimit(err) && !options.Exact && !slices.ContainsFunc(j.owed(result), lacksDigits) {
		err = nil
	}
	for i := 0; result != nil && i < len(result.Expected); i++ {
		result.Expected[i].Number = j.withSoFar(result.Expected[i].Name, result.Expected[i].Number)
	}
	return result, err
}

// withSoFar adds to the mean of a reward what a run under way has earned.
func (j *job) withSoFar(reward string, mean solver.Number) solver.Number {
	if resumed, has := j.loaded.Source.(kind.Resumed); has && resumed.SoFar(reward) != nil {
		return mean.Add(solver.Exactly(resumed.SoFar(reward)))
	}
	return mean
}

// watchedMean is the mean as it is shown, once that is settled. What is still to be earned may be 0, and never hold digits.
func (j *job) watchedMean(reward string, mean solver.Number) solver.Number {
	if shown := j.withSoFar(reward, mean); isSettled(shown, digitsOf(j.options)) {
		return shown
	}
	return mean
}

// owed lists the numbers of the model's own chain that must hold their digits: the outcomes met, their sum, and what was asked.
func (j *job) owed(result *solver.Result) []solver.Number {
	numbers := []solver.Number{certain().Add(result.Unexplored.OrLess())}
	for _, outcome := range result.Outcomes {
		if isPositive(outcome.Number) {
			numbers = append(numbers, outcome.Number)
		}
	}
	for _, condition := range j.conditions {
		if condition.isOfOutcomes {
			chance, _ := chanceOf(query.Batch{condition.Question}, 0, result)
			numbers = append(numbers, chance)
		}
	}
	for _, question := range j.means {
		if mean, has := ownMean(question.Question, result); has {
			numbers = append(numbers, j.watchedMean(question.Term().Name, mean))
		}
	}
	return numbers
}

func digitsOf(options solver.Options) int { return cmp.Or(options.Digits, solver.DefaultDigits) }

// fallsShort reports whether a number lacks its digits, and is not negligible either.
func fallsShort(n solver.Number, digits int) bool {
	return !n.IsInf() && !n.Holds(digits) && !n.Cancels(digits) && !isNegligible(n)
}

func isNegligible(n solver.Number) bool {
	_, upper := n.Abs().Bounds()
	return upper != nil && solver.Exactly(upper).Float64() < solver.Negligible
}

// newAnswer is the part of an Answer that any chain has.
func newAnswer(m model.Model, result *solver.Result, stopped error) *Answer {
	answer := &Answer{States: result.States, Transitions: result.Transitions, Outcomes: result.Outcomes, Expected: slices.Clip(result.Expected)}
	switch {
	case isWhole(result):
	case isGrowing(m.Shape()):
		answer.keepMet(result)
	case stopped != nil && result.Chain != nil:
		answer.keepWitnessed(m, result)
	}
	return answer
}

// stuckWarnings are for a matrix whose first row happens to be absorbing, as in the gambler's ruin.
func stuckWarnings(ctx context.Context, source kind.Source, result *solver.Result) []string {
	if listing := kind.ListingOf(source); listing == nil || listing.FindState == nil || listing.States == 1 || result.States > 1 {
		return nil
	}
	return []string{fmt.Sprintf("runs start in %q, which they never leave; %s picks another start", result.Chain.Name(0), option.In(ctx).Of(option.From))}
}

// keepMet leaves only the outcomes that the explored part has, and bounds the others together.
func (a *Answer) keepMet(result *solver.Result) {
	a.Outcomes = slices.DeleteFunc(slices.Clone(result.Outcomes), func(outcome solver.Named) bool { return !isPositive(outcome.Number) })
	if len(a.Outcomes) < len(result.Outcomes) {
		a.Unmet = result.Unexplored.OrLess()
		a.warnOfOthers(result)
	}
}

func (a *Answer) warnOfOthers(result *solver.Result) {
	_, _, most := result.Unexplored.Decimal(1)
	a.Warnings = append(a.Warnings, "only endings that are known to occur are listed; any others have a chance of at most "+most+" in all")
}

// taught is a game that has been told the outcomes that it could not foresee.
type taught struct {
	query.Game
	final.Scope
	met *solver.Result
}

func (t taught) Outcomes() []string { return t.with(t.Game.Outcomes()) }

func (t taught) Vocabulary() query.Vocabulary {
	return query.Vocabulary{Outcomes: t.with(t.Game.Vocabulary().Outcomes)}
}

func (t taught) with(foreseen []string) []string {
	all := slices.Clone(foreseen)
	for _, outcome := range t.met.Outcomes {
		if !slices.Contains(foreseen, outcome.Name) {
			all = append(all, outcome.Name)
		}
	}
	return all
}
