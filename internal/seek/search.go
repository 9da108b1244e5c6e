package seek

import (
	"context"
	"slices"

	"fates/model"
)

const maxStates, maxMemory = 2_000_000, 256 << 20

// search is a look through the reachable states, nearest first.
type search struct {
	*Space
	conditions []condition

	fits   []model.State
	states int
	// seen has the values of each condition's variable, and met whether some state meets it.
	seen []*Span
	met  []bool
	// settled says that no other state fits, and pruned that some states which cannot fit were not seen.
	settled, pruned bool
}

func (s *Space) search(conditions []condition) (*search, error) {
	found := &search{Space: s, conditions: conditions, seen: make([]*Span, len(conditions)), met: make([]bool, len(conditions))}
	oneAtMost := mentions(conditions, stateNumber) || !s.Numbered && len(s.leftOut(conditions)) == 0
	ctx := context.Background() // the limits keep it short
	builder, err := model.NewBuilder(ctx, prunedModel{s.Model, found}, model.Limits{MaxStates: maxStates, MaxMemory: maxMemory})
	if err != nil {
		return nil, err
	}
	for chain := builder.Chain(); ; err = builder.Widen(ctx, 2*chain.States()) {
		for ; found.states < chain.States(); found.states++ {
			found.visit(chain.State(found.states))
		}
		found.settled = chain.Complete() || oneAtMost && len(found.fits) > 0
		if found.settled || model.IsLimit(err) {
			return found, nil
		} else if err != nil {
			return nil, err
		}
	}
}

func (s *Space) leftOut(conditions []condition) (left []*Variable) {
	for i := range s.Variables {
		if variable := &s.Variables[i]; !mentions(conditions, variable) && !variable.Bounds.isPoint() {
			left = append(left, variable)
		}
	}
	return left
}

func (s *search) visit(state model.State) {
	if s.pruned = s.pruned || s.isPast(state); s.CanStart != nil && !s.CanStart(state) {
		return
	}
	fits := true
	for i, c := range s.conditions {
		value := c.Value(state)
		s.seen[i], s.met[i], fits = s.seen[i].with(value), s.met[i] || value == c.value, fits && value == c.value
	}
	if fits {
		s.fits = append(s.fits, slices.Clone(state))
	}
}

// isPast reports whether no state that fits can follow.
func (s *search) isPast(state model.State) bool {
	return slices.ContainsFunc(s.conditions, func(c condition) bool { return c.NeverFalls && c.Value(state) > c.value })
}

// prunedModel ends the runs that have passed what a search is after.
type prunedModel struct {
	model.Model
	search *search
}

func (m prunedModel) NewStepper(fractions *model.Fractions) model.Stepper {
	return prunedStepper{m.Model.NewStepper(fractions), m.search}
}

type prunedStepper struct {
	model.Stepper
	search *search
}

func (s prunedStepper) Step(from model.State, row *model.Row) error {
	if s.search.isPast(from) {
		row.Stop("")
		return nil
	}
	return s.Stepper.Step(from, row)
}
