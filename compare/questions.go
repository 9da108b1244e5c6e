package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

const maxQuestions = 100

// solveGame solves a deck or a duel: its outcomes on one chain, and then each
// question on a chain of its own.
func solveGame(ctx context.Context, outcomes model.Model, game query.Game, questions Questions, options solver.Options) (*Answer, error) {
	if questions.PropsFile != "" || questions.Prop != "" {
		return nil, errors.New("--props and --prop are for PRISM models; ask about a deck or a duel with --query and --by")
	}
	conditions, err := parseAll("--query", questions.Queries, game, query.Condition)
	if err != nil {
		return nil, err
	}
	distributions, err := parseAll("--by", questions.By, game, query.Distribution)
	if err != nil {
		return nil, err
	}
	options.Watch = nil
	result, stopped := solver.Explore(ctx, outcomes, options)
	if result == nil {
		return nil, stopped
	}
	answer := newAnswer(result)
	for i, question := range conditions {
		chance, err := solveCondition(ctx, questions.Queries[i], question, options)
		if err = about("--query", chance.Name, err); err != nil && !model.IsLimit(err) {
			return nil, err
		}
		answer.Queries, stopped = append(answer.Queries, chance), cmp.Or(stopped, err)
	}
	for i, question := range distributions {
		distribution, err := solveDistribution(ctx, question, options)
		distribution.Name = questions.By[i]
		if err = about("--by", distribution.Name, err); err != nil && !model.IsLimit(err) {
			return nil, err
		}
		answer.Distributions, stopped = append(answer.Distributions, distribution), cmp.Or(stopped, err)
	}
	return answer, stopped
}

func parseAll(flag string, texts []string, game query.Game, parse func(string, query.Game) (*query.Question, error)) ([]*query.Question, error) {
	if len(texts) > maxQuestions {
		return nil, fmt.Errorf("%s is given %d times, past the limit of %d", flag, len(texts), maxQuestions)
	}
	questions := make([]*query.Question, len(texts))
	for i, text := range texts {
		var err error
		if questions[i], err = parse(text, game); err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
	}
	return questions, nil
}

func about(flag, text string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %q: %w", flag, text, err)
}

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

func solveCondition(ctx context.Context, name string, question *query.Question, options solver.Options) (Query, error) {
	answer := Query{Name: name, Kind: Unanswered, Note: impossibleNote}
	if !question.Possible() {
		return answer, nil
	}
	m, err := question.Model()
	if err != nil {
		return answer, err
	}
	options.Watch = func(result *solver.Result) []solver.Number {
		chance, _ := chanceOf(question, result)
		return []solver.Number{chance}
	}
	result, err := solver.Explore(ctx, m, options)
	if result == nil {
		answer.Note = unreachedNote
		return answer, err
	}
	chance, known := chanceOf(question, result)
	if !known {
		answer.Note = whyUnanswered(chance, err)
		return answer, err
	}
	answer = Query{Name: name, Kind: Chance, Number: chance}
	if question.UsesNumbers() && isPositive(outcomeChance(result, model.Endless)) {
		answer.Note = "A run that never ends has no final numbers, so it meets no condition that depends on them."
	}
	return answer, err
}

// chanceOf reads the answer to a condition from its chain. While no run is
// known to meet what follows "given", it returns the chance of that instead.
func chanceOf(question *query.Question, result *solver.Result) (chance solver.Number, known bool) {
	yes, no := outcomeChance(result, query.Yes), outcomeChance(result, query.No)
	switch endless := outcomeChance(result, model.Endless); question.EndlessClass() {
	case query.Yes:
		yes = yes.Add(endless)
	case query.No:
		no = no.Add(endless)
	}
	if !question.Conditional() && !no.IsZero() {
		return yes.Min(certain()), true
	}
	if given := yes.Add(no); question.Conditional() && !isPositive(given) {
		return given, false
	}
	return share(yes, no), true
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
