// Package check answers questions about a loaded model of any kind.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fates/compare/internal/generic"
	"fates/compare/internal/load"
	"fates/internal/final"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/timelimit"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

const maxQuestions = 100

// Solve gives the chance of every outcome, and answers the questions. It sets options.Watch
// itself. With a *model.LimitError it also returns the bounds that it reached, if any, and with
// ErrUnanswered the other answers. If known is not nil, it is the result of the source's own model.
func Solve(ctx context.Context, loaded kind.Loaded, known *solver.Result, questions Questions, options solver.Options) (*Answer, error) {
	answer, err := solveKind(ctx, loaded, known, questions, options)
	if answer != nil && errors.Is(err, solver.ErrUndefined) && !errors.Is(err, ErrUnanswered) {
		_, hasTallies := loaded.Source.(kind.Resumed) // whose means are shown unasked
		if err = answer.refuseUndefined(); questions.OutcomesOnly || hasTallies && len(questions.Means) == 0 {
			err = nil
		}
	}
	return answer, err
}

func solveKind(ctx context.Context, loaded kind.Loaded, known *solver.Result, questions Questions, options solver.Options) (*Answer, error) {
	j := &job{loaded: loaded, known: known, questions: questions, options: options, answers: map[*query.Question]Query{}}
	checked, noProperties := load.Can[kind.Checked](loaded, option.PropsFile)
	switch {
	case noProperties == nil:
		return j.solveChecked(ctx, checked)
	case questions.PropsFile != "" || questions.Prop != "":
		return nil, noProperties
	}
	m, err := loaded.Source.Model()
	if err != nil {
		return nil, err
	}
	if s, has := m.(splitter); has && questions.OutcomesOnly && len(questions.Means) == 0 {
		m = s.Untallied()
	}
	return j.solve(ctx, m)
}

// job is the questions about one game. Each takes a chain of its own, unless it can share one.
type job struct {
	loaded                           kind.Loaded
	known                            *solver.Result
	questions                        Questions
	options                          solver.Options
	conditions, distributions, means []named
	answers                          map[*query.Question]Query
	// stopped is the first limit that was met.
	stopped error
}

// named is a question as it was typed, or with no option, an unasked one.
type named struct {
	*query.Question
	name   string
	option option.Name
	// isOfOutcomes says that a condition is read off the model's own chain.
	isOfOutcomes bool
}

// read parses all the questions, or none.
func (j *job) read(game query.Game) error {
	conditions, first := parseAll(option.Queries, j.questions.Queries, game, query.Condition)
	distributions, second := parseAll(option.By, j.questions.By, game, query.Distribution)
	means, third := parseAll(option.Means, j.questions.Means, game, query.Mean)
	if err := cmp.Or(first, second, third); err != nil {
		return err
	}
	if volunteer, has := j.loaded.Source.(kind.Volunteering); has && !j.questions.OutcomesOnly {
		for _, condition := range volunteer.Unasked() {
			question, err := query.Condition(condition.Text, game)
			if err != nil {
				return err
			}
			conditions = append(conditions, named{Question: question, name: condition.Name})
		}
	}
	for i, condition := range conditions {
		conditions[i].isOfOutcomes = !condition.UsesNumbers() && condition.Possible()
	}
	j.conditions, j.distributions, j.means = conditions, distributions, means
	return nil
}

func parseAll(name option.Name, texts []string, game query.Game, parse func(string, query.Game) (*query.Question, error)) ([]named, error) {
	if len(texts) > maxQuestions {
		return nil, option.Errorf("%v is given %d times, past the limit of %d", name, len(texts), maxQuestions)
	}
	questions := make([]named, len(texts))
	for i, text := range texts {
		question, err := parse(text, game)
		if err != nil {
			return nil, option.Errorf("%v: %w", name, err)
		}
		questions[i] = named{Question: question, name: text, option: name}
	}
	return questions, nil
}

// fails notes a limit, and returns any other error.
func (j *job) fails(question named, err error) error {
	if err != nil && question.option != "" {
		err = option.Errorf("%v %q: %w", question.option, question.name, err)
	}
	if !model.IsLimit(err) {
		return err
	}
	j.stopped = cmp.Or(j.stopped, err)
	return nil
}

// start reads the questions and solves the model's own chain. It does so in
// that order if it can, but some models learn their outcomes only by being solved.
func (j *job) start(ctx context.Context, m model.Model) (result *solver.Result, warnings []string, err error) {
	texts := slices.Concat(j.questions.Queries, j.questions.By, j.questions.Means)
	if questioned, has := j.loaded.Source.(kind.Questioned); has {
		game := questioned.Game()
		if j.loaded.Widen != nil {
			game = j.loaded.Widen(game)
		}
		err := j.read(game)
		if scope, isScope := game.(final.Scope); err != nil && isScope && slices.Contains(game.Outcomes(), final.Unnamed) {
			if met, _ := j.explore(ctx, m); met != nil {
				err = j.read(taught{game, scope, met})
			}
		}
		if err != nil {
			return nil, nil, err
		}
		if cautioning, has := j.loaded.Source.(kind.Cautioning); has {
			warnings = cautioning.Caveats(strings.Join(texts, " "))
		}
		result, err = j.explore(ctx, m)
		return result, slices.Compact(slices.Sorted(slices.Values(warnings))), err
	}
	result, err = j.explore(ctx, m)
	if result == nil || len(texts) == 0 {
		return result, nil, err
	}
	game := generic.New(ctx, m, result, j.options.Limits)
	if err := j.read(game); err != nil {
		return nil, nil, err
	}
	for i := range j.conditions {
		j.conditions[i].isOfOutcomes = j.conditions[i].isOfOutcomes && result.Chain.Complete()
	}
	for _, name := range game.Hidden() {
		if strings.Contains(strings.Join(texts, " "), name) {
			warnings = append(warnings, fmt.Sprintf("%s is both a reward and a variable; in a question it is the reward", name))
		}
	}
	return result, warnings, err
}

func (j *job) solve(ctx context.Context, m model.Model) (*Answer, error) {
	result, warnings, err := j.start(ctx, m)
	if j.stopped = err; result == nil {
		return nil, err
	}
	answer := newAnswer(m, result, err)
	answer.Warnings = slices.Concat(answer.Warnings, warnings, stuckWarnings(ctx, j.loaded.Source, result))
	if !j.questions.OutcomesOnly {
		answer.Note = endlessNote(ctx, result)
	}
	if _, isChecked := j.loaded.Source.(kind.Checked); isChecked && len(result.Chain.Initial()) > 1 {
		answer.Warnings = append(answer.Warnings, fmt.Sprintf(
			"these are averages over the %d initial states, each given equal weight; a property gives the range", len(result.Chain.Initial())))
	}
	switch err := j.addAnswers(ctx, result, answer); {
	case timelimit.Stopped(ctx, err):
		answer.Warnings = append(answer.Warnings, "questions that there was no time for are left out")
		return answer, timelimit.Reached(ctx)
	case err != nil:
		return nil, err
	}
	return answer, j.stopped
}

func (j *job) addAnswers(ctx context.Context, result *solver.Result, answer *Answer) error {
	if err := j.addConditions(ctx, result, answer); err != nil {
		return err
	}
	for _, question := range j.means {
		if err := j.addMean(ctx, question, result, answer); err != nil {
			return err
		}
	}
	for _, question := range j.distributions {
		distribution, stopped := solveDistribution(ctx, question.Question, j.options)
		if err := j.fails(question, stopped); err != nil {
			return err
		}
		if distribution.Name, distribution.Percentiles = question.name, percentilesOf(distribution.Rows); stopped == nil {
			distribution.settlePercentiles(ctx, question.Question, j.options.Limits)
		} else if question.Term().Counts {
			distribution.openPercentiles()
		}
		answer.Distributions, answer.Warnings = append(answer.Distributions, distribution), append(answer.Warnings, distribution.percentileWarnings()...)
	}
	return nil
}

func (j *job) addConditions(ctx context.Context, own *solver.Result, answer *Answer) error {
	var others []*query.Question
	for _, condition := range j.conditions {
		switch {
		case condition.isOfOutcomes:
			j.answers[condition.Question] = readBatch(query.Batch{condition.Question}, own, j.stopped)[0]
		case condition.Possible():
			others = append(others, condition.Question)
		default:
			j.answers[condition.Question] = Query{Kind: Unanswered, Note: impossibleNote}
		}
	}
	if err := j.solveConditions(ctx, others); err != nil {
		return err
	}
	for _, condition := range j.conditions {
		found := j.answers[condition.Question]
		if found.Name = condition.name; condition.option != "" {
			answer.Queries = append(answer.Queries, found)
		} else {
			answer.Unasked = append(answer.Unasked, found)
		}
	}
	return nil
}

// solveConditions explores each batch only as far as its first question needs, so that sharing
// never costs more. The others take what that gives, or else get chains of their own.
func (j *job) solveConditions(ctx context.Context, conditions []*query.Question) error {
	for _, batch := range query.Batches(conditions) {
		m, err := batch.Model()
		if err != nil {
			return err
		}
		answers, result, stopped := solveBatch(ctx, m, batch, j.options)
		if stopped != nil && !model.IsLimit(stopped) && len(batch) > 1 { // alone, the one that is at fault shows itself
			for _, question := range batch {
				if err := j.solveConditions(ctx, []*query.Question{question}); err != nil {
					return err
				}
			}
			continue
		}
		first := j.conditions[slices.IndexFunc(j.conditions, func(condition named) bool { return condition.Question == batch[0] })]
		if err := j.fails(first, stopped); err != nil {
			return err
		}
		var unsettled []*query.Question
		for i, question := range batch {
			j.answers[question] = answers[i]
			if i > 0 && (stopped != nil || !isAsGoodAsAlone(answers[i], result, digitsOf(j.options))) {
				unsettled = append(unsettled, question)
			}
		}
		if err := j.solveConditions(ctx, unsettled); err != nil {
			return err
		}
	}
	return nil
}

// IsMemoryLimit reports whether err is a limit that more memory would lift.
func IsMemoryLimit(err error) bool {
	var limit *model.LimitError
	return errors.As(err, &limit) && limit.Memory
}
