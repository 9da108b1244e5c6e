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
	chain, limit := plan.Build(ctx, options.Limits)
	if chain == nil {
		return nil, limit
	}
	answer := &Answer{States: chain.States(), Transitions: chain.Transitions(), Warnings: plan.Warnings}
	for _, asked := range plan.Properties {
		query := Query{Name: asked.Name}
		switch result, err := property.Check(ctx, chain, asked.Term, options); {
		case model.IsLimit(err) || errors.Is(err, property.ErrUndecided) && limit != nil:
			query.Kind, query.Note, limit = Unanswered, err.Error(), cmp.Or(limit, err)
		case err != nil:
			return nil, err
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
	return answer, limit
}

func isChance(term *prism.Term) bool {
	if term.Kind == prism.Filter && !slices.Contains([]string{"sum", "count"}, term.Operator) {
		return isChance(term.Args[0])
	}
	return term.Kind == prism.Until
}
