// Package validate judges a simulator by what it prints: a deck's cards, a game's
// lines, or a table of any other model's states. It follows each run through the
// rules, tests every random step, and on failure searches for the rules that the
// program really follows. Counts of outcomes can be judged too.
//
// Package validatetest does the same inside a Go test.
package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"fates/compare"
	"fates/compare/sim"
	"fates/model"
)

// Defaults for the zero fields of Options.
const (
	DefaultAlpha       = 0.001
	DefaultBundledRuns = 100_000
	DefaultCommandRuns = 10_000
	DefaultTimeout     = 8 * time.Second
)

// Layout is how a program sets its runs apart. The zero Layout is detected.
type Layout string

// The layouts.
const (
	RunPerLine  Layout = "runs"
	CardPerLine Layout = "cards" // with a blank line between runs
)

// Marks is what the numbers after a card stand for. The zero Marks is detected.
type Marks string

// The kinds of Marks.
const (
	Values  Marks = "values"  // Star (12)
	Changes Marks = "changes" // Star (+2)
	NoMarks Marks = "none"    // only the cards are read
)

// Options say how to read runs, and how strictly to judge them.
type Options struct {
	// Runs is how many to judge. If it is zero, Traces reads them all.
	Runs int64
	// Alpha is the most often that a right simulator may fail.
	Alpha float64
	// Seed is for the bundled simulator.
	Seed uint64
	// MaxSteps is the length at which a run may be cut off; see sim.Options.
	MaxSteps int
	// NamesFile maps a program's own tokens to cards, with one "token: Card" a line.
	NamesFile string
	Layout    Layout
	Marks     Marks
	// Column, a heading or a number from 1, is where Counts finds the counts or, in a log, the
	// outcomes. It is needed only where a file has two readings.
	Column string
	// Timeout is how long a Command may go without printing a run or ending.
	Timeout time.Duration
	// Jobs is how many calls of a one-run Command may run at a time. If it is zero, there is one for each core.
	Jobs int
	// Stop, once it is closed, ends the runs there, or else the search for an explanation. It does not end a blocked read.
	Stop <-chan struct{}
	// Limits bound the exact chain.
	Limits model.Limits
	// Progress, if set, is told now and then how many runs have been read.
	Progress func(runs int64)
}

func (o Options) withDefaults(runs int64) (Options, error) {
	o.Runs, o.Alpha = cmp.Or(o.Runs, runs), cmp.Or(o.Alpha, DefaultAlpha)
	o.MaxSteps, o.Timeout = cmp.Or(o.MaxSteps, sim.DefaultMaxSteps), cmp.Or(o.Timeout, DefaultTimeout)
	switch {
	case !(o.Alpha >= 1e-100 && o.Alpha < 1):
		return o, fmt.Errorf("alpha must be at least 1e-100 and below 1, not %g", o.Alpha)
	case o.Runs < 0 || o.MaxSteps < 0 || o.Timeout < 0 || o.Jobs < 0:
		return o, errors.New("the runs, steps, timeout and jobs must not be negative")
	case o.Layout != "" && o.Layout != RunPerLine && o.Layout != CardPerLine:
		return o, fmt.Errorf("unknown layout %q", o.Layout)
	case o.Marks != "" && o.Marks != Values && o.Marks != Changes && o.Marks != NoMarks:
		return o, fmt.Errorf("unknown marks %q", o.Marks)
	}
	return o, nil
}

// Traces judges the runs that a program printed. They are streamed,
// so there may be any number. The name is for messages.
func Traces(ctx context.Context, variant *compare.Variant, name string, runs io.Reader, options Options) (*Report, error) {
	s, err := newSession(ctx, variant, options, 0)
	if err != nil {
		return nil, err
	}
	if err := s.read(name, runs); err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	switch {
	case s.isStopped():
	case s.runs == 0:
		return nil, fmt.Errorf("%s:1: there are no runs; %s", name, s.format.example())
	case s.runs < s.options.Runs:
		s.warn(fmt.Sprintf("%s has only %d of the %d runs asked for", name, s.runs, options.Runs))
	}
	return s.report(name)
}
