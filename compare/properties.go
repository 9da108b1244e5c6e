package compare

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fates/compare/internal/property"
	"fates/model"
	"fates/model/prism"
	"fates/solver"
)

// checkProperties builds one chain for all the properties. At a limit it gives
// the bounds that the part built allows.
func checkProperties(ctx context.Context, plan *prism.Plan, options solver.Options) (*Answer, error) {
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
		if !model.IsLimit(part.err) || isMemoryLimit(part.err) || part.unsolved != nil {
			return part.mended(ctx, plan, options, earlier), cmp.Or(part.unsolved, part.err)
		}
		if earlier = part; part.settles(options) {
			return part.answer, nil
		}
	}
	whole := checkPart(ctx, plan, options, most)
	return whole.mended(ctx, plan, options, earlier), whole.err
}

// checked is what a chain of at most so many states says of the properties.
type checked struct {
	answer *Answer
	err    error
	// unsolved is a limit that some property reached, as opposed to the build.
	unsolved error
}

// mended fills in from a smaller part the answers that the chain left too little memory.
func (c checked) mended(ctx context.Context, plan *prism.Plan, options solver.Options, smaller checked) *Answer {
	const shrink = 16
	if !isMemoryLimit(c.unsolved) || c.answer.States < shrink {
		return c.answer
	}
	if smaller.answer == nil {
		smaller = checkPart(ctx, plan, options, c.answer.States/shrink)
	}
	if bounds := smaller.mended(ctx, plan, options, checked{}); bounds != nil {
		for i, query := range c.answer.Queries {
			if query.Kind == Unanswered && bounds.Queries[i].Kind != Unanswered {
				c.answer.Queries[i] = bounds.Queries[i]
			}
		}
	}
	return c.answer
}

func (c checked) settles(options solver.Options) bool {
	holds := func(n solver.Number) bool {
		if options.Exact {
			return n.IsInf() || n.Exact() != nil
		}
		return n.Holds(cmp.Or(options.Digits, solver.DefaultDigits) + 1)
	}
	return !slices.ContainsFunc(c.answer.Queries, func(q Query) bool {
		return q.Kind == Unanswered || !holds(q.Number) || !holds(q.Most)
	})
}

func checkPart(ctx context.Context, plan *prism.Plan, options solver.Options, states int) checked {
	options.Limits.MaxStates = states
	chain, limit := plan.Build(ctx, options.Limits)
	if chain == nil {
		return checked{err: limit}
	}
	var unsolved error
	answer := &Answer{States: chain.States(), Transitions: chain.Transitions(), Warnings: plan.Warnings}
	for _, asked := range plan.Properties {
		query := Query{Name: asked.Name}
		switch result, err := property.Check(ctx, chain, asked.Term, options); {
		case model.IsLimit(err) || errors.Is(err, property.ErrUndecided) && limit != nil:
			query.Kind, query.Note, limit = Unanswered, err.Error(), cmp.Or(limit, err)
			if model.IsLimit(err) {
				unsolved = err
			}
		case err != nil:
			return checked{err: err}
		case asked.Term.IsBool():
			query.Kind, query.Holds = Truth, !result.Least.IsZero()
		case result.IsRange:
			query.Kind, query.Number, query.Most = Range, result.Least, result.Most
		case isChance(asked.Term):
			query.Kind, query.Number = Chance, result.Least
		default:
			query.Kind, query.Number = Amount, result.Least
		}
		answer.Queries = append(answer.Queries, query)
	}
	return checked{answer, limit, unsolved}
}

func isChance(term *prism.Term) bool {
	if term.Kind == prism.Filter && !slices.Contains([]string{"sum", "count"}, term.Operator) {
		return isChance(term.Args[0])
	}
	return term.Kind == prism.Until
}
