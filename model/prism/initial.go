package prism

import (
	"fmt"
	"slices"

	"fates/model"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

const (
	maxInitialStates = 50_000_000
	// maxSearch limits the parts of expressions read in finding them.
	maxSearch = 300_000_000
)

// initialSet is the states that satisfy init...endinit. They are found by halving
// the variables' ranges until the condition is true or false on a whole box.
type initialSet struct {
	at        syntax.Pos
	condition *expr.Node
	variables []*expr.Variable
	words     int
}

// each counts the states before it lists them, so that too many are refused at once.
func (s *initialSet) each(add func(model.State) error) (err error) {
	defer syntax.Catch(&err)
	count := 0.0
	s.eachBox(func(box *expr.Box) {
		size := 1.0
		for _, span := range box.Spans {
			size *= float64(span.High - span.Low + 1)
		}
		if count += size; count > maxInitialStates {
			s.failAtLimit(fmt.Sprintf("the model has more than the limit of %d initial states", maxInitialStates))
		}
	})
	if count == 0 {
		return s.at.Errorf("no state satisfies init...endinit")
	}
	s.eachBox(func(box *expr.Box) { s.list(box, add) })
	return nil
}

func (s *initialSet) failAtLimit(cause string) {
	syntax.Fail(&model.LimitError{Cause: fmt.Sprintf("%s: %s", s.at.Position(), cause)})
}

func (s *initialSet) eachBox(visit func(*expr.Box)) {
	box := &expr.Box{Spans: make([]expr.Span, len(s.variables)), Corner: make(model.State, s.words)}
	for _, variable := range s.variables {
		box.Narrow(variable, expr.Span{Low: variable.Low, High: variable.High})
	}
	work := 0
	var search func()
	search = func() {
		if work += s.condition.Size(); work > maxSearch {
			s.failAtLimit("the search for the states that satisfy init...endinit is past its limit; state ranges or values for its variables")
		}
		holds, variable := box.Enclose(s.condition)
		if variable == nil {
			if holds.Low == 1 {
				visit(box)
			}
			return
		}
		whole := box.Spans[variable.Index]
		middle := whole.Low + (whole.High-whole.Low)/2
		box.Narrow(variable, expr.Span{Low: whole.Low, High: middle})
		search()
		box.Narrow(variable, expr.Span{Low: middle + 1, High: whole.High})
		search()
		box.Narrow(variable, whole)
	}
	search()
}

// list runs through a box as an odometer does.
func (s *initialSet) list(box *expr.Box, add func(model.State) error) {
	state := slices.Clone(box.Corner)
	for more := true; more; {
		if err := add(state); err != nil {
			syntax.Fail(err)
		}
		more = false
		for _, variable := range slices.Backward(s.variables) {
			span, value := box.Spans[variable.Index], variable.Get(state)
			if more = value < span.High; more {
				variable.Set(state, value+1)
				break
			}
			variable.Set(state, span.Low)
		}
	}
}
