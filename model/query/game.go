// Package query asks questions about the end of a run: the chance of a condition
// such as "safe and count(bad) = 0", or the distribution or mean of a number such as
// "2 * wishes - cards", any of them perhaps "given" a condition.
//
// It knows no game. A [Game] supplies the words, and a model that tracks just
// the numbers that a [Question] needs. The question relabels that model's
// endings, so that solving it answers the question.
package query

import (
	"math"

	"fates/model"
)

// Unbounded is the top of a range, or a ceiling, that does not exist.
const Unbounded = math.MaxInt

// Game is something that questions can be asked about.
type Game interface {
	// Vocabulary lists the words that questions may use.
	Vocabulary() Vocabulary
	// Outcomes lists every outcome that may occur, model.Endless included. One
	// that is left out is taken to be impossible.
	Outcomes() []string
	// Range bounds a quantity at the end of a run with this outcome. The least
	// is not negative, and the most may be Unbounded.
	Range(quantity Quantity, outcome string) (least, most int)
	// Track returns a model of the game whose endings show these quantities.
	Track(needs []Need) (Tracker, error)
}

// Vocabulary is the words of a game. They are matched as input.Fold does.
type Vocabulary struct {
	// Outcomes are all the names of outcomes, even those that cannot occur.
	// model.Endless need not be among them.
	Outcomes []string
	Terms    []Term
}

// Term is a kind of number at the end of a run.
type Term struct {
	Name string
	// Arguments are what may stand in brackets after the name. Without any,
	// the name stands alone.
	Arguments []string
	// Counts says that the number only counts events, and that the game can
	// serve it as Need.Earned. Steps says in addition that every step is one.
	Counts, Steps bool
}

// Quantity is a Term with its argument, both spelt as in the Vocabulary.
type Quantity struct {
	Name, Argument string
}

// String gives the quantity as it is written in a question.
func (q Quantity) String() string {
	if q.Argument == "" {
		return q.Name
	}
	return q.Name + "(" + q.Argument + ")"
}

// Need says how much a question must know of a quantity.
type Need struct {
	Quantity
	// Ceiling is the value from which all are alike to the question, or Unbounded.
	// A counter should stop there, to keep the chain small and finite.
	Ceiling int
	// Decisive says that a final value at the Ceiling answers the question. A
	// game may then end the run, with any outcome, when a counter gets there.
	Decisive bool
	// Rival, if it has a Name, is another needed quantity that this one is compared
	// with, and that is all that either is needed for. A game may take the same
	// amount off both, to keep only their difference.
	Rival Quantity
	// Earned asks for a counter as reward 0, and not as part of the state. Its value in
	// an ending is ignored. A Mean may have several, which are the rewards in their order.
	Earned bool
	// ByEnding says that what is Earned will be told apart by how runs end. A state must then
	// earn the same in every run through it, and not the mean over the ways that it may go on.
	ByEnding bool
}

// Tracker is a model of a game that keeps some quantities. Reward 0 is the
// number of steps, unless a Need is Earned. The Outcomes of its Shape are not
// used, and neither are the outcomes that it passes to Stop. Its methods are
// called from several goroutines.
type Tracker interface {
	model.Model
	// Ending reports whether a run has ended in this state. If so it gives the
	// outcome, and fills values in the order of the needs. A value past its
	// Ceiling may be given as any other from the Ceiling up.
	Ending(state model.State, values []int) (outcome string, ended bool)
	// MeanAtMost is a proven upper bound on the expected final value of
	// needs[need] over runs from this state, or +Inf. It is called only if the
	// Shape has a Frontier.
	MeanAtMost(state model.State, need int) float64
}
