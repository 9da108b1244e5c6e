package check

import (
	"cmp"
	"context"
	"slices"

	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// summed is the model of a mean that may be a sum of others, whose states add up where its own multiply.
type summed interface {
	// Parts is nil if there are none.
	Parts() []*query.Question
}

// meanByParts is not done if there are no parts, or if too much cancels between them.
func meanByParts(ctx context.Context, m model.Model, options solver.Options) (found mean, done bool, err error) {
	s, has := m.(summed)
	if !has || !isGrowing(m.Shape()) || isFew(ctx, m, options.Limits) {
		return found, false, nil
	}
	parts, digits := s.Parts(), digitsOf(options)
	if parts == nil {
		return found, false, nil
	}
	spared := func(spare int) int { return max(min(digits+spare, mostShortCutDigits), digits) }
	for _, options.Digits = range slices.Compact([]int{spared(1), spared(2 + tieDigits)}) {
		found, err = sumOfMeans(ctx, parts, options)
		switch isLimit := model.IsLimit(err); {
		case err != nil && !isLimit || found.note != "":
			return found, true, err
		case isLimit && !options.Exact && found.Holds(digits): // only the spare digits met it
			return found, true, nil
		case isLimit || isSettled(found.Number, digits) || found.Holds(digits+tieDigits):
			return found, true, err
		}
	}
	return found, false, nil
}

func sumOfMeans(ctx context.Context, parts []*query.Question, options solver.Options) (sum mean, stopped error) {
	for _, part := range parts {
		m, err := part.Model()
		if err != nil {
			return sum, err
		}
		found, err := meanOfModel(ctx, part, m, options)
		if err != nil && !model.IsLimit(err) || found.note != "" {
			return found, err
		}
		sum.Number, stopped = sum.Add(found.Number), cmp.Or(stopped, err)
	}
	return sum, stopped
}
