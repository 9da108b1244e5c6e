// Package final is how questions see the end of a run in a game that cannot list its words
// ahead, and whose values may be negative, fractions or text. It extends package query's interfaces.
package final

import (
	"math/big"

	"fates/model"
)

// Value is what a word stands for when a run ends.
type Value struct {
	// Number is nil for anything but a number or a truth, which is 1 or 0. It must not be changed.
	Number *big.Rat
	// Text is a string itself, or else the value as the game would print it.
	Text string
	// Fault says why this ending has no such value. It matters only if the answer depends on the value.
	Fault error
}

// Word is a rule or a variable with whatever follows it: hp, scores[0], len(hand).
type Word struct {
	// Name is the word in the game's own spelling. It is the Name of its query.Quantity.
	Name string
	// IsExact says that it was typed in that spelling, and so wins over an outcome that only resembles it.
	IsExact bool
	// IsTally says that the game's own model has it as a reward of this Name, and that it can be Earned.
	IsTally bool
	// SoFar, if set, is what such a word holds at the start, which is not earned.
	SoFar *big.Rat
	// Counts says that, if Earned, each state earns 0 or 1 of it.
	Counts bool
	// Rises says that it never falls, so the game honours its Need's Ceiling. For other words that is ignored.
	Rises bool
	// Fixed, if set, is the number that it always stands for, as a rule does. It is then never a Need,
	// so that "PRICE * turns" is linear and "turns <= LIMIT" has a Ceiling.
	Fixed *big.Rat
}

// Scope is a query.Game that reads its own words. Its Vocabulary has only outcomes, and its Range says nothing.
// The model that it tracks is a [Tracker], whose rewards are those of the Earned needs, in order, and no others.
type Scope interface {
	// Lookup reads the word that text starts with. The length is 0 if it starts with no name that the game knows.
	Lookup(text string) (word Word, length int, err error)
	// Names lists the rules and variables, for spelling hints.
	Names() []string
}

// Tracker takes the place of a query.Tracker's Ending and MeanAtMost. Its methods are called from several goroutines.
type Tracker interface {
	// Values reports whether a run has ended in this state. If so it gives the outcome, and fills values in the order of the needs.
	Values(state model.State, values []Value) (outcome string, ended bool)
	// MomentAtMost is a proven upper bound on the mean of |final value of needs[need]|^power over runs from this state, or +Inf.
	// For a need that is Earned, the value is what is still to be earned.
	MomentAtMost(state model.State, need, power int) float64
}

// Grouped is a Tracker whose rewards may need different variables, which would multiply its states.
type Grouped interface {
	// Groups shares the rewards out by the variables that they keep from round to round. The first group,
	// which may be empty, keeps just those of the outcomes and the other needs. It is nil if some group needs them all.
	Groups() [][]string
}

// Squared is the model of a question about a number.
type Squared interface {
	// SquareLeft is a proven upper bound on the mean square of the number over runs from this state, or +Inf.
	// What was earned on the way to the state is left out.
	SquareLeft(from model.State) float64
}

// Unnamed stands among a game's Outcomes for those whose names it cannot foresee. No run ends so.
const Unnamed = "\x00unnamed"
