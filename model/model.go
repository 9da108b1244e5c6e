// Package model turns the rules of a random process into a Markov chain.
//
// Describe the process with [Define], or implement [Model] to pack states
// yourself. [Build] then enumerates its states into a [Chain], a sparse matrix
// of exact fractions that package solver answers questions about.
package model

import (
	"cmp"
	"fmt"
	"strings"
)

// Endless is the outcome of a run that never stops.
const Endless = "endless"

// State is a model's own packing of one state, [Shape].Words long.
// Two states are the same if their words are.
type State []uint64

// Model is the rules of a random process.
type Model interface {
	Shape() Shape
	// NewStepper is called once for each goroutine that builds, so a Stepper
	// may keep scratch space. It makes its chances with the given Fractions.
	NewStepper(*Fractions) Stepper
}

// Stepper lists the moves of a model.
type Stepper interface {
	// Start adds the initial states. Their weights need not sum to 1.
	// It returns the first error that add returns.
	Start(add func(state State, weight Fraction) error) error
	// Step fills in the row of one state. It must not change or keep from.
	Step(from State, row *Row) error
}

// Shape is what is known of a model before it is built.
type Shape struct {
	// Words is the length of a State, at least 1.
	Words int
	// Outcomes sets the order of results. A model with a Frontier lists all
	// that may occur, Endless included, and none that cannot.
	Outcomes []string
	// Rewards names the quantities that Row.Earn adds to.
	Rewards []string
	// Signed names the Rewards of which a state may earn a negative amount. That must be
	// known ahead, since a part of a chain gives lower bounds only for the others.
	Signed []string
	// Variables are numbers that a state holds. In an ending they may be forgotten.
	Variables []Variable
	// Name, if set, names a state. It may be called by several goroutines.
	Name func(State) string
	// Frontier, if set, lets the solver build only where runs are likely to go.
	Frontier *Frontier
	// Bytes, if set, is the memory that the model holds for its states, which counts toward the limit.
	Bytes func() int64
}

// Variable is a whole number that a state holds, or a truth as 0 or 1.
type Variable struct {
	Name   string
	IsBool bool
	Value  func(State) int64
}

// StateName is a state's Name or, if it has none, its Variables, as in "x=3, done=false".
// Failing both, it is the state's words. Two states may be named alike.
func (s Shape) StateName(state State) string {
	if s.Name != nil {
		if name := s.Name(state); name != "" {
			return name
		}
	}
	values := make([]string, len(s.Variables))
	for i, variable := range s.Variables {
		if value := variable.Value(state); variable.IsBool {
			values[i] = fmt.Sprintf("%s=%t", variable.Name, value != 0)
		} else {
			values[i] = fmt.Sprintf("%s=%d", variable.Name, value)
		}
	}
	return cmp.Or(strings.Join(values, ", "), fmt.Sprint([]uint64(state)))
}

// Frontier states what cannot be read off a partly built chain.
type Frontier struct {
	// Infinite is empty if the chain is finite. Otherwise it tells a user what
	// would make it finite.
	Infinite string
	// Remedy, if set, is Infinite as an error that a front end can put in its own terms.
	Remedy error
	// RewardLeft is a proven upper bound on the expected reward of a run that
	// starts in from, with a loss counting as a gain of that size.
	// A nil function, or +Inf, says that there is none.
	RewardLeft func(from State, reward int) float64
	// Growing is set by a model that cannot tell whether it is finite, nor which of its Outcomes occur. It
	// names what still takes new values in the latest states of a part of its chain, or is empty if nothing does.
	Growing func(part *Chain) string
}
