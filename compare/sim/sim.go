// Package sim estimates a model's outcomes by playing it at random. Decks are
// played card by card and duels die by die, from the rule settings alone, so
// that agreement with the solver is evidence that both are right.
//
// The result depends on the seed, and never on the number of cores.
package sim

import (
	"fmt"
	"io"

	"fates/internal/kind"
)

// Unfinished is the outcome of a run that is cut off at Options.MaxSteps.
const Unfinished = "unfinished"

// Defaults for the zero fields of Options.
const (
	DefaultRuns     = 1_000_000
	DefaultMaxSteps = 1_000_000
)

const (
	mostRuns  = 1_000_000_000_000
	mostSteps = 100_000_000
)

// Options says how much to play.
type Options struct {
	Runs int64
	// RunsAtMost allows fewer runs where they are long. It is implied if Runs is zero.
	RunsAtMost bool
	Seed       uint64
	MaxSteps   int              // cards, rounds or transitions in one run
	Trace      io.Writer        // if set, receives each run of a deck as one line, a game's lines, or a CSV table
	Progress   func(runs int64) // if set, is told how many runs are done

	walks bool
	// heading is that of a Trace which is a table, and cutsTrapped says that its runs stop once they cannot end.
	heading     string
	cutsTrapped bool
}

func (o Options) withDefaults() (Options, error) {
	if o.Runs == 0 {
		o.Runs, o.RunsAtMost = DefaultRuns, true
	}
	if o.MaxSteps == 0 {
		o.MaxSteps = DefaultMaxSteps
	}
	if o.Runs < 0 || o.Runs > mostRuns {
		return o, fmt.Errorf("the number of runs must be from 1 to %d, not %d", int64(mostRuns), o.Runs)
	}
	if o.MaxSteps < 0 || o.MaxSteps > mostSteps {
		return o, fmt.Errorf("the steps of one run must be from 1 to %d, not %d", mostSteps, o.MaxSteps)
	}
	return o, nil
}

// Result counts how the runs ended.
type Result struct {
	Runs     int64 // fewer than were asked for, if too many did not end, or under RunsAtMost
	Seed     uint64
	Outcomes []Count // those that occurred, by name
	Steps    int64   // in all finished runs together
	Warnings []string
	// Goal is what the finished runs came to under best play. It is nil for a goal made only of outcomes.
	Goal *Mean
}

// Count is how many runs had one outcome.
type Count struct {
	Name string
	Runs int64
}

// Count returns how many runs had the outcome.
func (r *Result) Count(outcome string) int64 {
	for _, count := range r.Outcomes {
		if count.Name == outcome {
			return count.Runs
		}
	}
	return 0
}

// A game makes one player for each core. The trace is nil unless runs are to be printed.
type game func(trace *kind.Trace) kind.Player

// String gives "name: runs".
func (c Count) String() string { return fmt.Sprintf("%s: %d", c.Name, c.Runs) }

// String gives the runs, the seed and the counts.
func (r Result) String() string {
	return fmt.Sprintf("%d runs with seed %d: %v", r.Runs, r.Seed, r.Outcomes)
}
