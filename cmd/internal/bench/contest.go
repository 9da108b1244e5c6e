//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
)

// contest is one piece of work, for fates and for a peer.
type contest struct {
	name string
	// args are those of fates; model is a file that it cannot do without.
	args  []string
	model string
	// answers names the numbers of fates that the peer prints, in its order.
	answers []string
	// tolerance is the relative difference allowed; 0 asks for equal fractions.
	tolerance float64
	peer      peer
	// aim is the ratio to reach; inMean marks work whose geometric mean has one too.
	aim    float64
	inMean bool
}

// peer is another program's ways of doing the work.
type peer struct {
	// absent says why it cannot be run, if so.
	absent  string
	engines []engine
	// read finds the answers in its output.
	read func(output []byte) []string
}

type engine struct {
	name string
	argv []string
}

type contestResult struct {
	contest
	ours, theirs timing
	// engine is the peer's fastest.
	engine string
	// skipped says why there is no comparison.
	skipped    string
	unfinished bool
}

func (r contestResult) ratio() float64 { return r.theirs.wall.Seconds() / r.ours.wall.Seconds() }

func (b bench) hold(ctx context.Context, c contest) (result contestResult, err error) {
	result = contestResult{contest: c, skipped: c.peer.absent}
	if c.model != "" && !exists(c.model) {
		result.skipped = c.model + " is absent"
		return result, nil
	}
	if result.ours, err = timeMedian(ctx, slices.Concat([]string{b.fates}, c.args), b.patience); err != nil || result.skipped != "" {
		return result, err
	}
	ours, _, err := b.answer(ctx, c.args)
	if err != nil {
		return result, err
	}
	fastest, err := b.fastestEngine(ctx, c, ours)
	result.engine = fastest.name
	if errors.Is(err, errUnfinished) {
		result.theirs.wall, result.unfinished = b.patience, true
		return result, nil
	} else if err != nil {
		return result, err
	}
	result.theirs, err = timeMedian(ctx, fastest.argv, b.patience)
	return result, err
}

// fastestEngine tries each engine, for no longer than the best so far took.
// An engine that answers must agree with us.
func (b bench) fastestEngine(ctx context.Context, c contest, ours answer) (engine, error) {
	fastest, limit, failure := c.peer.engines[0], b.patience, errUnfinished
	for _, candidate := range c.peer.engines {
		run, err := timeOnce(ctx, candidate.argv, limit)
		theirs := c.peer.read(run.output)
		if err == nil && len(theirs) == 0 {
			err = errors.New("it printed no answer")
		}
		switch {
		case ctx.Err() != nil:
			return fastest, ctx.Err()
		case errors.Is(err, errUnfinished):
		case err != nil:
			fmt.Fprintf(os.Stderr, "  %s failed: %v\n", candidate.name, err)
			if failure != nil {
				failure = err
			}
		default:
			if err := ours.agrees(c.answers, theirs, c.tolerance); err != nil {
				return fastest, fmt.Errorf("%s disagrees: %w", candidate.name, err)
			}
			fastest, limit, failure = candidate, run.wall, nil
		}
	}
	return fastest, failure
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
