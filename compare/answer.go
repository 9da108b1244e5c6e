package compare

import (
	"fates/compare/internal/check"
	"fates/solver"
)

// ErrUnanswered is wrapped by an error that names the questions which were refused, such as a
// property with an unsupported operator. They are Unanswered, and the rest of the Answer stands.
var ErrUnanswered = check.ErrUnanswered

// Questions are what is asked beyond the outcomes.
type Questions struct {
	// Queries are conditions on the end of a run, or PRISM properties.
	Queries []string
	// By are numbers whose distributions are wanted.
	By []string
	// PropsFile is a file of PRISM properties, and Prop picks one of them.
	PropsFile, Prop string
	// OutcomesOnly leaves out Answer.Unasked, and the work that it takes. With no Means, it may leave out a game's tallies too.
	OutcomesOnly bool
	// Means are numbers whose means are wanted. They join Answer.Expected, named as typed.
	Means []string
}

// Answer is the result of solving one variant.
type Answer struct {
	// Model is the variant's name.
	Model string
	// States and Transitions are of the chain that gave the outcomes.
	States, Transitions int
	// Outcomes has each outcome that can happen. For an infinite game it has those met, and a warning bounds the others.
	Outcomes []Outcome
	Expected []solver.Named
	// Queries and Distributions answer the Questions, in their order.
	Queries       []Query
	Distributions []Distribution
	// Printouts are what the print and printall filters of the properties show.
	Printouts []Printout
	// Unasked are chances worth showing though nobody asked, under plain names:
	// for a deck with declared draws, that of drawing no bad card.
	Unasked []Query
	// Best is set if the game has choices. All the other figures are then under best play.
	Best *Best
	// Warnings are the variant's, and then those that came up in solving.
	Warnings []string
	// Note names the closed classes that endless runs stay in, or is empty.
	Note string
	// unmet bounds the outcomes that are not listed, where no limit was reached.
	unmet solver.Number
}

// Outcome is the chance of one ending.
type Outcome struct {
	Name string
	// Meaning is a few plain words, or empty.
	Meaning string
	solver.Number
}

// QueryKind says which fields of a Query hold its answer.
type QueryKind int

// The kinds of answer to a query.
const (
	// Chance is a probability, in Number.
	Chance QueryKind = check.Chance
	// Amount is any other number, such as an expected reward, in Number.
	Amount QueryKind = check.Amount
	// Truth is true or false, in Holds.
	Truth QueryKind = check.Truth
	// Range runs from Number to Most over the initial states.
	Range QueryKind = check.Range
	// Unanswered has no value; Note says why.
	Unanswered QueryKind = check.Unanswered
)

// Query is the answer to a condition or a property.
type Query struct {
	// Name is the text as typed, or the property's name.
	Name string
	Kind QueryKind
	solver.Number
	Most  solver.Number
	Holds bool
	// Note is a sentence to show with the answer, or empty.
	Note string
}

// Printout is what one print or printall filter shows.
type Printout struct {
	// Name is that of the Query that has the filter.
	Name string
	// States has the value in each state, under the state's name. Omitted counts those past the limit of 1,000.
	States  []Query
	Omitted int
}

// Distribution is the chance of each value of a number at the end of a run.
type Distribution struct {
	// Name is the text as typed.
	Name string
	// Rows are in rising order, without values that cannot occur. With no rows
	// there is no Mean either, and Note says why.
	Rows []Row
	Mean solver.Number
	// Rest, if not nil, is the chance of all the values that have no row.
	Rest *solver.Number
	// Endless, if not nil, is the chance of a run that has no end, and so no value.
	Endless *solver.Number
	// Note is a sentence to show with the answer, or empty.
	Note string
	// Percentiles are the 5th, 25th, 50th, 75th and 95th.
	Percentiles []Percentile
	// Variance is of the same runs as the Mean, and infinite if that is. On a chain that is
	// not built whole it may lack digits, or an upper bound, though no limit is reported.
	Variance solver.Number
}

// Percentile is the least value whose rows up to it reach a share of all the runs.
type Percentile struct {
	Percent int
	// At is nil if no row does.
	At *int
	// Undecided says that the bounds cannot tell whether At does. No lower value does, and a warning says so.
	Undecided bool
}

// Row is the chance of one value.
type Row struct {
	At int
	solver.Number
}
