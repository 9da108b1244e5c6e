package solver

import (
	"context"
	"fmt"

	"fates/model"
)

// Moment is where the runs of a chain are after some number of steps.
type Moment struct {
	Steps int
	// Stopping is the chance of reaching a counted outcome with just this step,
	// and Moving that of being in a state with transitions. Neither includes the
	// runs that have met an unexplored state, whose chance is Lost.
	Stopping, Moving, Lost Number
}

// Timeline follows the runs of a chain step by step from the start, for as long
// as visit returns true. It gives the distribution of their length without a
// counter in the state, which would multiply the states.
func Timeline(ctx context.Context, chain *model.Chain, counted func(outcome string) bool, options Options, visit func(Moment) bool) error {
	options, err := options.checked()
	if err != nil {
		return err
	}
	// In one step, a term is rounded once as a chance, once as a product, and once for each other term of its sums.
	spent := cost{roundings: (mostSteps + 1) * float64(chain.Transitions()+chain.States()+2)}
	return newPasses(ctx, chain, spent, options).(timelinePass).timeline(chain, counted, visit)
}

type timelinePass interface {
	timeline(chain *model.Chain, counted func(string) bool, visit func(Moment) bool) error
}

func (e *engine[T]) timeline(chain *model.Chain, counted func(string) bool, visit func(Moment) bool) error {
	now, next := make([]T, chain.States()), make([]T, chain.States())
	for _, edge := range chain.Initial() {
		e.Add(&now[edge.To], e.weights.Of(edge.Chance))
	}
	var lost T
	for steps := 0; steps <= mostSteps; steps++ {
		var stopping, moving T
		for state := range now {
			mass := &now[state]
			if e.IsZero(mass) {
				continue
			}
			row := chain.Row(state)
			for _, edge := range row {
				e.AddMul(&next[edge.To], mass, e.weights.Of(edge.Chance))
			}
			if len(row) > 0 {
				e.Add(&moving, mass)
			} else if outcome, stops := chain.Outcome(state); !stops {
				e.Add(&lost, mass)
			} else if counted(outcome) {
				e.Add(&stopping, mass)
			}
			e.Clear(mass)
		}
		if err := e.checkpoint(next, len(next)); err != nil {
			return err
		}
		if !visit(Moment{Steps: steps, Stopping: e.number(&stopping), Moving: e.number(&moving), Lost: e.number(&lost)}) {
			return nil
		}
		now, next = next, now
	}
	return &model.LimitError{Cause: fmt.Sprintf("runs still go on after the limit of %d steps", mostSteps)}
}
