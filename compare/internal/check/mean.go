package check

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// included is the outcome of the runs that a mean is of.
const included = "0"

const (
	neverEndsNote  = "No run that ends was found, so there is no final number."
	endlessWarning = "some runs never end, so they have no final numbers; this is the mean of the others"
)

// ownMean reads a mean off the model's own chain, if it is just one of its rewards.
func ownMean(question *query.Question, result *solver.Result) (mean solver.Number, has bool) {
	term := question.Term()
	at := slices.IndexFunc(result.Expected, func(reward solver.Named) bool { return reward.Name == term.Name })
	if at < 0 || question.Conditional() {
		return mean, false
	}
	return result.Expected[at].Number, true
}

// addMean answers a mean, unless the answer has one of that name.
func (j *job) addMean(ctx context.Context, question named, own *solver.Result, answer *Answer) error {
	if slices.ContainsFunc(answer.Expected, func(mean solver.Named) bool { return mean.Name == question.name }) {
		return nil
	}
	found := mean{note: impossibleNote}
	if value, has := ownMean(question.Question, own); has {
		found = mean{Number: value}
	} else if question.Possible() {
		var err error
		found, err = solveMean(ctx, question.Question, j.options)
		if err := j.fails(question, err); err != nil {
			return err
		}
	}
	if found.note != "" {
		answer.Queries = append(answer.Queries, Query{Name: "expected " + question.name, Kind: Unanswered, Note: found.note})
		return nil
	}
	answer.Expected = append(answer.Expected, solver.Named{Name: question.name, Number: found.Number})
	if found.skipsEndless {
		answer.Warnings = append(answer.Warnings, "expected "+question.name+": "+endlessWarning)
	}
	return nil
}

// mean is a number, or a note on why there is none.
type mean struct {
	solver.Number
	note         string
	skipsEndless bool
	// total is the sum of the values of the runs that count, each times its chance, and among is the chance of those runs.
	total, among solver.Number
}

func solveMean(ctx context.Context, question *query.Question, options solver.Options) (mean, error) {
	m, err := question.Model()
	if err != nil {
		return mean{}, err
	}
	if found, done, err := meanByParts(ctx, m, options); done {
		return found, err
	}
	return meanOfModel(ctx, question, m, options)
}

func meanOfModel(ctx context.Context, question *query.Question, m model.Model, options solver.Options) (mean, error) {
	if !question.Conditional() {
		return exploreMean(ctx, question, m, options, explore)
	}
	if found, done := givenByTurns(ctx, m, options); done {
		return found, nil
	}
	return exploreMean(ctx, question, m, options, solver.Explore) // what is earned on the way needs passes over one chain
}

type explorer func(context.Context, model.Model, solver.Options) (*solver.Result, error)

func exploreMean(ctx context.Context, question *query.Question, m model.Model, options solver.Options, solve explorer) (mean, error) {
	var last *solver.Result
	var found mean
	var failed error
	read := func(result *solver.Result) {
		if result != last {
			last = result
			found, failed = readMean(ctx, question, result, options)
		}
	}
	watching := options
	watching.Watch = func(result *solver.Result) []solver.Number {
		switch read(result); {
		case failed != nil || found.IsInf():
			return nil
		case !isPositive(found.among):
			return []solver.Number{found.among}
		}
		return []solver.Number{found.total, found.among}
	}
	result, stopped := solve(ctx, m, watching)
	if errors.Is(stopped, solver.ErrUndefined) { // only endless runs cause that, and they are left out
		stopped = nil
	}
	if result == nil {
		return mean{note: unreachedNote}, stopped
	}
	switch read(result); {
	case failed != nil:
		return mean{note: unreachedNote}, failed
	case found.IsInf() || isPositive(found.among):
	case stopped == nil && (found.skipsEndless || !question.Conditional()):
		found.note = neverEndsNote
	default:
		found.note = whyUnanswered(found.among, stopped)
	}
	return found, stopped
}

func readMean(ctx context.Context, question *query.Question, result *solver.Result, options solver.Options) (found mean, err error) {
	endless, class := outcomeChance(result, model.Endless), question.EndlessClass()
	found.total, found.among = valueReward(result), outcomeChance(result, included)
	if found.among.IsZero() {
		found.among = result.Unexplored.OrLess()
	}
	if found.skipsEndless = class == model.Endless && isPositive(endless); found.skipsEndless && question.Term().Steps {
		return mean{Number: solver.Infinity()}, nil
	}
	isOfAll := !question.Conditional() && endless.IsZero()
	if !isOfAll && result.Chain != nil && earnsOnTheWay(result.Chain) {
		totals, err := solver.EarnedBy(ctx, result.Chain, func(outcome string) bool { return outcome == included }, options)
		if err != nil {
			return found, err
		}
		found.total = totals[len(totals)-1]
	}
	if value, hasValue := new(big.Rat).SetString(class); hasValue {
		found.total, found.among = found.total.Add(endless.Mul(solver.Exactly(value))), found.among.Add(endless)
		isOfAll = !question.Conditional()
	}
	if isOfAll {
		found.among = certain()
	}
	found.Number = averaged(found.total, found.among)
	return found, nil
}

// earnsOnTheWay reports whether a run may earn some of the value, and then be left out.
func earnsOnTheWay(chain *model.Chain) bool {
	value := len(chain.Shape().Rewards) - 1
	for state := range chain.States() {
		if outcome, _ := chain.Outcome(state); outcome != included && chain.Reward(value, state) != model.Zero {
			return true
		}
	}
	return false
}

// averaged is total/chance, and still knows what cancelled in the total if the chance is 1.
func averaged(total, chance solver.Number) solver.Number {
	if exact := chance.Exact(); exact != nil && exact.Cmp(big.NewRat(1, 1)) == 0 {
		return total
	}
	if chance.IsZero() {
		return solver.Number{}
	}
	return total.Quo(chance)
}
