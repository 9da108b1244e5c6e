// Package layers solves a model that allows a run only so many turns, as a deck with declared draws does.
// It keeps one matrix, without the counter, and takes the runs through it once for each turn.
//
// Chances are in fixed point, and are only ever rounded down or dropped. So each total is a lower
// bound, and what they lack of 1 is the chance of the runs that were not followed to their end.
package layers

import (
	"errors"

	"fates/model"
)

// LeastTurns is where layers become quicker than one chain.
const LeastTurns = 10

// Limited is a model that may have a Horizon.
type Limited interface {
	// Horizon is nil if it has none.
	Horizon() *Horizon
}

// HorizonOf is nil for a model that has none.
func HorizonOf(m model.Model) *Horizon {
	if limited, has := m.(Limited); has {
		return limited.Horizon()
	}
	return nil
}

// Horizon tells how a model's runs are taken one turn at a time. The model must
// step the states that this makes, and its Frontier must allow for the turns to come.
type Horizon struct {
	// Model, if set, does that in the model's place. It has the same outcomes and rewards.
	Model model.Model
	Turns int
	// Open changes an initial state to have one turn, after which it pauses.
	Open func(model.State)
	// Needs is 0 unless a state has paused. Its row then leads only to the state of a run that has no
	// turns left, and never pauses again. This is how many must be left for Resume to forget nothing.
	Needs func(model.State) int
	// Resume gives a paused state one more turn. It may forget what cannot matter with so few left.
	Resume func(state model.State, left int)
	// Dwindles says that the weight of a pause, beside the rest of its row, is multiplied by the turns after this one.
	Dwindles bool
	// Lasting bounds the chance of getting through any one turn. Late lists outcomes that only the last turn's pause leads to.
	Lasting float64
	Late    []string
	// Family, if set, is the same for two models only if they differ in nothing but their Turns.
	Family func() string
}

// Stepped is the model whose states a Matrix holds, for the one that has this Horizon.
func (h *Horizon) Stepped(m model.Model) model.Model {
	if h.Model != nil {
		return h.Model
	}
	return m
}

// errUnsuited stops a pass on a model that is better solved as one chain.
var errUnsuited = errors.New("the model cannot be taken in layers")
