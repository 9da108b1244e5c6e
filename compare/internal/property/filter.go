package property

import (
	"slices"

	"fates/model/prism"
	"fates/solver"
)

// filtered gives the values that a filter combines.
func (c *checker) filtered(term *prism.Term) ([]solver.Number, error) {
	candidates := c.initialStates()
	if !term.OfInitial {
		if !c.chain.Complete() {
			return nil, ErrUndecided
		}
		candidates = c.allStates()
	}
	passes, err := c.values(term.Args[1], candidates)
	if err != nil {
		return nil, err
	}
	states := candidates[:0]
	for i, state := range candidates {
		if !passes[i].IsZero() {
			states = append(states, state)
		}
	}
	switch {
	case term.Operator == "state" && len(states) != 1:
		return nil, term.Position().Errorf("the filter must match exactly one state, but matches %d", len(states))
	case len(states) == 0 && !slices.Contains([]string{"sum", "count", "forall", "exists"}, term.Operator):
		return nil, term.Position().Errorf("the filter matches no reachable state")
	case term.Operator == "first":
		states = []int{term.First(c.chain, states)}
	}
	return c.values(term.Args[0], states)
}

func (c *checker) filter(term *prism.Term) (solver.Number, error) {
	values, err := c.filtered(term)
	if err != nil {
		return solver.Number{}, err
	}
	switch term.Operator {
	case "forall":
		return truth(!slices.ContainsFunc(values, solver.Number.IsZero)), nil
	case "exists":
		return truth(len(slices.DeleteFunc(values, solver.Number.IsZero)) > 0), nil
	case "count":
		return whole(len(slices.DeleteFunc(values, solver.Number.IsZero))), nil
	case "sum":
		return fold(append(values, solver.Number{}), solver.Number.Add), nil
	case "avg":
		return arithmetic(term, "/", fold(values, solver.Number.Add), whole(len(values)))
	case "max":
		return fold(values, solver.Number.Max), nil
	}
	return fold(values, solver.Number.Min), nil
}
