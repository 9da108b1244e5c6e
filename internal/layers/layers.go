// Package layers solves a model that allows a run only so many turns, as a deck with declared draws does.
// It keeps one matrix, without the counter, and takes the runs through it once for each turn.
//
// Chances are in fixed point, and are only ever rounded down or dropped. So each total is a lower
// bound, and what they lack of 1 is the chance of the runs that were not followed to their end.
package layers

import (
	"errors"
	"math/big"

	"fates/model"
)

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
	Turns int
	// Open changes an initial state to have one turn, after which it pauses.
	Open func(model.State)
	// Resume gives a state one more turn, and reports true, if it has paused. The
	// row of such a state leads only to the ending of a run that has no turns left.
	Resume func(model.State) bool
	// Family, if set, is the same for two models only if they differ in nothing but their Turns.
	Family func() string
}

// errUnsuited stops a pass on a model that is better solved as one chain.
var errUnsuited = errors.New("the model cannot be taken in layers")

// Totals is what the runs that were followed come to, after some number of turns.
type Totals struct {
	Endings map[Ending]*big.Rat
	// Earned is the mean of each reward, up to where a run ended or was lost.
	Earned []*big.Rat
	// Lost is the chance of the other runs. Each was lost in one of the [Matrix.States], with a count of at most MostCount.
	Lost      *big.Rat
	MostCount int
	// Unrolled is how many states a chain with the counter would need at least, to follow as many runs.
	Unrolled int
}

// Ending is an outcome, and the count if that is kept.
type Ending struct {
	Outcome string
	Count   int
}
