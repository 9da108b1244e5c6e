//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"
)

// longRun is the time past which a peer is run only once.
const longRun = 4 * time.Second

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
	// aim is the ratio to reach.
	aim   float64
	group group
}

// group is work whose geometric mean has an aim too. Most work is in none.
type group struct {
	name string
	aim  float64
}

// peer is another program's ways of doing the work.
type peer struct {
	// absent says why it cannot be run, if so.
	absent  string
	engines []engine
	// read finds the answers in its output. With hasBounds, that is JSON like ours, and all of it is compared.
	read      func(output []byte) []string
	hasBounds bool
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
	command := slices.Concat([]string{b.fates}, c.args)
	if result.skipped != "" {
		result.ours, err = timeMedian(ctx, command, b.patience)
		return result, err
	}
	ours, _, err := b.answer(ctx, c.args)
	if err != nil {
		return result, err
	}
	fastest, first, err := b.fastestEngine(ctx, c, ours)
	result.engine, result.theirs, result.unfinished = fastest.name, first, errors.Is(err, errUnfinished)
	switch {
	case err != nil && !result.unfinished:
	case result.unfinished || first.wall > longRun:
		result.ours, err = timeMedian(ctx, command, b.patience)
	default:
		result.ours, result.theirs, err = timeInTurns(ctx, command, fastest.argv, b.patience)
	}
	return result, err
}

// fastestEngine tries each engine, for no longer than the best so far took.
// An engine that answers must agree with us.
func (b bench) fastestEngine(ctx context.Context, c contest, ours answer) (fastest engine, best timing, failure error) {
	fastest, best.wall, failure = c.peer.engines[0], b.patience, errUnfinished
	for _, candidate := range c.peer.engines {
		run, err := timeOnce(ctx, candidate.argv, best.wall)
		var theirs []string
		if c.peer.read != nil {
			theirs = c.peer.read(run.output)
		}
		if err == nil && len(theirs) == 0 && len(c.answers) > 0 {
			err = errors.New("it printed no answer")
		}
		switch {
		case ctx.Err() != nil:
			return fastest, best, ctx.Err()
		case errors.Is(err, errUnfinished):
		case err != nil:
			fmt.Fprintf(os.Stderr, "  %s failed: %v\n", candidate.name, err)
			if failure != nil {
				failure = err
			}
		default:
			if err = ours.agrees(c.answers, theirs, c.tolerance); c.peer.hasBounds {
				err = ours.overlaps(run.output)
			}
			if err != nil {
				return fastest, best, fmt.Errorf("%s disagrees: %w", candidate.name, err)
			}
			fastest, best, failure = candidate, run, nil
		}
	}
	return fastest, best, failure
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
