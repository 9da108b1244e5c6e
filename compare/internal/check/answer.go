package check

import (
	"fates/solver"
)

// These are what package compare publishes under the same names, and explains there.
// They are its own types so that a field can be added here without being promised.
type (
	// Questions are what is asked beyond the outcomes.
	Questions struct {
		Queries, By     []string
		PropsFile, Prop string
		OutcomesOnly    bool
		Means           []string
	}
	// Answer is the result of solving one model.
	Answer struct {
		States, Transitions int
		Outcomes, Expected  []solver.Named
		Queries, Unasked    []Query
		Distributions       []Distribution
		Printouts           []Printout
		Warnings            []string
		Note                string
		// Unmet bounds the outcomes that are not listed, where no limit was reached.
		Unmet solver.Number
	}
	// Printout is what a print or printall filter shows.
	Printout struct {
		Name    string
		States  []Query
		Omitted int
	}
	// Query is the answer to a condition or a property.
	Query struct {
		Name string
		Kind int
		solver.Number
		Most  solver.Number
		Holds bool
		Note  string
	}
	// Distribution is the chance of each value of a number at the end of a run.
	Distribution struct {
		Name, Note     string
		Rows           []Row
		Mean, Variance solver.Number
		Rest, Endless  *solver.Number
		Percentiles    []Percentile
	}
	// Percentile is the least value whose rows up to it reach a share.
	Percentile struct {
		Percent   int
		At        *int
		Undecided bool
	}
	// Row is the chance of one value.
	Row struct {
		At int
		solver.Number
	}
)

// The kinds of Query.
const (
	Chance = iota
	Amount
	Truth
	Range
	Unanswered
)
