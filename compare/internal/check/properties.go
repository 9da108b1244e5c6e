package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"fates/compare/internal/property"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/retry"
	"fates/model"
	"fates/model/input"
	"fates/model/prism"
	"fates/solver"
)

// solveChecked stops early at a runaway. Questions that so much of the chain answers are served as usual.
func (j *job) solveChecked(ctx context.Context, source kind.Checked) (*Answer, error) {
	compiled, err := source.Compiled()
	if err != nil {
		return nil, err
	}
	asked := j.questions
	plan, err := compiled.Ask(prism.Request{File: asked.PropsFile, FS: j.loaded.Folder.FS, Only: asked.Prop, Queries: asked.Queries, Lenient: true})
	if err != nil {
		return nil, err
	}
	growing := runaway(ctx, plan, j.options.Limits)
	if growing != "" {
		j.options.Limits.MaxStates = runawayStates
	}
	answer, err := j.solvePlan(ctx, compiled, plan)
	if reached := new(model.LimitError); growing != "" && errors.As(err, &reached) && reached.Option == string(option.MaxStates) {
		err = &model.LimitError{Option: reached.Option, Cause: fmt.Sprintf(
			"there is no end in sight to %s: the bounds do not close: after %d states, runs still go on past them", growing, runawayStates)}
	}
	return answer, err
}

// solvePlan checks the properties. It gives the outcomes if there are none, or if there are other questions too.
func (j *job) solvePlan(ctx context.Context, compiled *prism.Model, plan *prism.Plan) (*Answer, error) {
	asked := j.questions
	if j.questions.Queries = nil; len(plan.Properties) == 0 {
		return j.solveOutcomes(ctx, compiled)
	}
	checked, unchecked := checkProperties(ctx, plan, j.options)
	if checked == nil || len(asked.By)+len(asked.Means) == 0 {
		return checked, unchecked
	}
	answer, err := j.solveOutcomes(ctx, compiled)
	if errors.Is(err, model.ErrChoices) {
		return nil, option.Errorf("%w; leave out %v and %v, since only properties can ask for the most or the least", model.ErrChoices, option.By, option.Means)
	}
	if answer == nil && !model.IsLimit(err) {
		return nil, err
	}
	answer = cmp.Or(answer, &Answer{States: checked.States, Transitions: checked.Transitions})
	answer.Queries, answer.Printouts = append(checked.Queries, answer.Queries...), checked.Printouts
	answer.Warnings = append(checked.Warnings, answer.Warnings...)
	return answer, cmp.Or(err, unchecked)
}

// solveOutcomes says what to ask instead, if the model has choices.
func (j *job) solveOutcomes(ctx context.Context, compiled *prism.Model) (*Answer, error) {
	refusal := compiled.NeedsProperty()
	if refusal != nil && choosesEarly(ctx, compiled, j.options.Limits) {
		return nil, refusal
	}
	answer, err := j.solve(ctx, compiled)
	if errors.Is(err, model.ErrChoices) {
		return nil, cmp.Or(refusal, err)
	}
	return answer, err
}

// choosesEarly saves building the whole of most MDPs, only to refuse them.
func choosesEarly(ctx context.Context, m model.Model, limits model.Limits) bool {
	const fewStates = 1000
	start, _ := model.Build(ctx, m, model.Limits{MaxStates: min(fewStates, limits.States()), MaxMemory: limits.MaxMemory}) // a fault is met again
	return start != nil && start.HasChoices()
}

// checkProperties builds one chain for all the properties. At a limit it gives
// the bounds that the part built allows.
func checkProperties(ctx context.Context, plan *prism.Plan, options solver.Options) (*Answer, error) {
	var lacking refusals
	for _, asked := range plan.Properties {
		if asked.Refusal != nil {
			lacking.add(asked.Name, asked.Refusal)
		}
	}
	if len(lacking) == len(plan.Properties) {
		return nil, lacking.joined()
	}
	most := options.Limits.States()
	var earlier checked
	for _, states := range plan.Parts {
		if states >= most {
			break
		}
		part := checkPart(ctx, plan, options, states)
		if part.answer == nil && model.IsLimit(part.err) {
			break // there may be more initial states than that
		}
		if !model.IsLimit(part.err) || IsMemoryLimit(part.err) || part.unsolved != nil {
			return part.mended(ctx, plan, options, earlier), cmp.Or(part.unsolved, part.err, part.refused.besideAnswer())
		}
		if earlier = part; !part.open {
			return part.answer, part.refused.besideAnswer()
		}
	}
	whole := checkPart(ctx, plan, options, most)
	return whole.mended(ctx, plan, options, earlier), cmp.Or(whole.err, whole.refused.besideAnswer())
}

// checked is what a chain of at most so many states says of the properties.
type checked struct {
	answer *Answer
	err    error
	// unsolved is a limit that some property reached, as opposed to the build.
	unsolved error
	refused  refusals
	// open says that more of the chain might give a better answer.
	open bool
}

// mended fills in from smaller parts the answers that the chain left too little memory. One part may be in hand.
func (c checked) mended(ctx context.Context, plan *prism.Plan, options solver.Options, inHand checked) *Answer {
	if !IsMemoryLimit(c.unsolved) {
		return c.answer
	}
	retry.Smaller(c.answer.States, func(most int) (built int, fits bool) {
		part := inHand
		if inHand = (checked{}); part.answer == nil {
			part = checkPart(ctx, plan, options, most)
		}
		if part.answer == nil {
			return 0, true
		}
		for i, query := range c.answer.Queries {
			if query.Kind == Unanswered && part.answer.Queries[i].Kind != Unanswered {
				c.answer.Queries[i] = part.answer.Queries[i]
				for _, printout := range part.answer.Printouts {
					if printout.Name == query.Name {
						c.answer.Printouts = append(c.answer.Printouts, printout)
					}
				}
			}
		}
		return part.answer.States, !IsMemoryLimit(part.unsolved)
	})
	return c.answer
}

func checkPart(ctx context.Context, plan *prism.Plan, options solver.Options, states int) checked {
	options.Limits.MaxStates, options.Limits.Digits = states, max(options.Limits.Digits, options.Digits)
	chain, limit := plan.Build(ctx, options.Limits)
	if chain == nil {
		return checked{err: limit}
	}
	isSettled := func(n solver.Number) bool {
		if options.Exact {
			return property.IsExact(n)
		}
		digits := cmp.Or(options.Digits, solver.DefaultDigits) + 1
		return n.Holds(digits) || n.Cancels(digits)
	}
	answer := &Answer{States: chain.States(), Transitions: chain.Transitions(), Warnings: slices.Concat(plan.Warnings, plan.BuildWarnings(ctx))}
	part, undirected := checked{answer: answer, err: limit}, 0
	for _, asked := range plan.Properties {
		result, err := property.Result{}, asked.Refusal
		if err == nil {
			result, err = property.Check(ctx, plan, chain, asked.Term, options)
		}
		switch {
		case err == nil:
			answer.add(asked, result)
			part.open = part.open || !result.All(isSettled)
			continue
		case model.IsLimit(err):
			part.err, part.unsolved = cmp.Or(part.err, err), err
		case errors.Is(err, property.ErrUndecided) && limit != nil:
			part.open = true
		case errors.As(err, new(*input.Error)):
			if part.refused.add(asked.Name, err); errors.Is(err, model.ErrChoices) {
				undirected++
			}
		default:
			return checked{err: err}
		}
		answer.Queries = append(answer.Queries, Query{Name: asked.Name, Kind: Unanswered, Note: option.In(ctx).Text(err)})
	}
	if undirected > 0 && len(part.refused) == len(plan.Properties) {
		return checked{err: part.refused.joined()}
	}
	return part
}

func (a *Answer) add(asked prism.Property, result property.Result) {
	query := queryOf(asked.Name, asked.Term, result.Least)
	if result.IsRange {
		query.Kind, query.Most = Range, result.Most
	}
	a.Queries = append(a.Queries, query)
	for _, found := range result.Printouts {
		printout := Printout{Name: asked.Name, Omitted: found.Omitted}
		for i, state := range found.States {
			printout.States = append(printout.States, queryOf(state, found.Of, found.Values[i]))
		}
		a.Printouts = append(a.Printouts, printout)
	}
}

func queryOf(name string, term *prism.Term, value solver.Number) Query {
	switch {
	case term.IsBool():
		return Query{Name: name, Kind: Truth, Holds: !value.IsZero()}
	case isChance(term):
		return Query{Name: name, Kind: Chance, Number: value}
	}
	return Query{Name: name, Kind: Amount, Number: value}
}

func isChance(term *prism.Term) bool {
	if term.Kind == prism.Filter && !slices.Contains([]string{"sum", "count"}, term.Operator) {
		return isChance(term.Args[0])
	}
	return term.Kind == prism.Until || term.Kind == prism.LongRun
}
