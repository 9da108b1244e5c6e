// Package policy puts a strategy in few lines: exact rules where there are short ones, and else counts and a map.
package policy

import (
	"cmp"
	"slices"

	"fates/solver"
)

// Table is what a strategy does at one place in a game, position by position.
type Table struct {
	Line int
	// Prompt is the comment on that line.
	Prompt            string
	IsRival, IsAtHand bool
	// Options has every name that some position offers.
	Options []string
	// Features are the variables that tell the positions apart.
	Features []Feature
	// Choices has the place in Options of each position's choice.
	Choices []int32
	// Reached says which positions best play comes to, and Unproven in which a better option may lie past the explored states.
	Reached, Unproven []bool
	// IsOpen says that too little is proven to sum the strategy up.
	IsOpen bool
	// Weigh gives the options of a position.
	Weigh func(position int) []solver.Option
}

// Feature is one variable, or one item of it.
type Feature struct {
	Name string
	// Values are in rising order.
	Values   []string
	IsNumber bool
	// Of has the place in Values of each position's value.
	Of []int32
}

// Summary is a Table in short. Its fields are those of compare.Decision.
type Summary struct {
	Line                int
	Prompt              string
	IsRival, IsAtHand   bool
	Options             []string
	Positions, Unproven int
	Rules               []struct{ Where, Choose string }
	OnlyReached         bool
	Across              string
	Bands               []struct {
		Where  string
		Counts []int
	}
	Map                      [][]int
	Down, Slice              string
	AcrossValues, DownValues []string
}

// Summarize leaves out the Unproven positions.
func (t *Table) Summarize() Summary {
	var proven, reached []int32
	for position := range int32(len(t.Choices)) {
		if t.IsOpen || t.Unproven[position] {
			continue
		}
		if proven = append(proven, position); t.Reached[position] {
			reached = append(reached, position)
		}
	}
	s := Summary{Line: t.Line, Prompt: t.Prompt, IsRival: t.IsRival, IsAtHand: t.IsAtHand, Options: t.Options, Positions: len(proven), Unproven: len(t.Choices) - len(proven)}
	if len(proven) == 0 {
		return s
	}
	const fewRules = 8
	s.Rules = t.rulesFor(proven, mostRules)
	if len(reached) > 0 && len(reached) < len(proven) && (s.Rules == nil || len(s.Rules) > fewRules) {
		if shorter := t.rulesFor(reached, cmp.Or(len(s.Rules)/2, mostRules)); shorter != nil {
			s.Rules, s.OnlyReached = shorter, true
		}
	}
	if slices.ContainsFunc(proven, func(position int32) bool { return t.Choices[position] != t.Choices[proven[0]] }) {
		t.sketch(&s, proven)
	}
	return s
}
