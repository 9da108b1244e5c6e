package commands

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/compare/sim"
	"fates/internal/document"
	"fates/internal/timelimit"
	"fates/model"
)

const (
	defaultTracedRuns = 10_000
	// simulatedStates keeps the exact column from holding up a model that is simulated for being large.
	simulatedStates = 2_000_000
)

func simulateCommand() command {
	return command{
		name:      "simulate",
		arguments: "[MODEL]",
		summary:   "play the model at random, beside its exact chances",
		description: `A deck is played card by card, a duel die by die and a game by running its file,
with no code shared with the solver. A seed gives the same output on any number of cores.`,
		examples: []example{
			{"A million runs of the Deck of Many Things", "fates simulate"},
			{"Five runs, card by card", "fates simulate --trace --runs 5"},
			{"Three declared draws, repeatably", "fates simulate --draws 3 --seed 1"},
		},
		flags: slices.Concat([]option{
			runsFlag("how many runs to play (default: a million, fewer if they are long, or 10,000 with --trace)"),
			seedFlag(),
			switchFlag("trace", "print only the runs: a deck's one a line, a game's with a blank line after each, and any other as CSV"),
			maxStepsFlag(),
		}, ruleFlags(), startFlags(), goalFlags(), precisionFlags(), []option{formatFlag(), plotFlag()}, limitFlags()),
		run: simulate,
	}
}

func runsFlag(usage string) option { return wholeFlag("runs", "N", usage, 1, math.MaxInt64) }

func seedFlag() option {
	return wholeFlag("seed", "S", "makes the runs repeatable (default: a new one, which is reported)", 0, math.MaxInt64)
}

func maxStepsFlag() option {
	return wholeFlag("max-steps", "N", "a longer run is counted as unfinished (default: a million)", 1, math.MaxInt64)
}

// seed reads seedFlag. A new one is short enough to type, and for JSON to hold.
func seed(c *cli.Context) uint64 {
	if c.IsSet("seed") {
		return uint64(whole(c, "seed"))
	}
	return rand.Uint64N(1e12)
}

func runProgress(c *cli.Context, runs int64) func(int64) {
	if runs == 0 {
		runs = unknownTotal
	}
	return startProgress(c, "runs", runs)
}

func simulate(c *cli.Context) error {
	variant, err := loadPlayed(c)
	if err != nil {
		return err
	}
	options := sim.Options{Runs: whole(c, "runs"), Seed: seed(c), MaxSteps: int(whole(c, "max-steps"))}
	if c.Bool("trace") {
		return printRuns(c, variant, options)
	}
	exact := sync.OnceValues(func() (*compare.Answer, error) { return exactChances(c, variant) })
	if !c.IsSet("time-limit") { // the solver tells more of a fault, but might take all the time
		if _, err := exact(); err != nil && !model.IsLimit(err) {
			return err
		}
	}
	options.Progress = runProgress(c, cmp.Or(options.Runs, sim.DefaultRuns))
	result, stopped := sim.Run(c.Context, variant, options)
	if result == nil {
		return stopped
	}
	answer, limit := exact()
	if limit != nil && !model.IsLimit(limit) {
		return limit
	}
	return emitThen(c, document.Simulate(result, answer, precision(c), flagNames), cmp.Or(stopped, limit))
}

// exactChances returns a limit as an error only if the user set it.
func exactChances(c *cli.Context, variant *compare.Variant) (*compare.Answer, error) {
	options := solverOptions(c)
	options.Limits.MaxStates = cmp.Or(options.Limits.MaxStates, simulatedStates)
	answer, err := variant.Solve(c.Context, compare.Questions{OutcomesOnly: true}, options)
	if answer == nil {
		answer = &compare.Answer{Model: variant.Name(), Warnings: variant.Warnings()}
	}
	if model.IsLimit(err) && !c.IsSet("max-states") && !c.IsSet("max-memory") && !timelimit.Stopped(c.Context, err) {
		answer.Warnings = append(answer.Warnings, "the exact chances are not known in full: "+flagNames.Text(err))
		return answer, nil
	}
	return answer, err
}

func printRuns(c *cli.Context, variant *compare.Variant, options sim.Options) error {
	if c.IsSet("plot") {
		return &usageError{"simulate", "--trace prints only the runs, so there is nothing for --plot to draw"}
	}
	if format := c.String("format"); format != string(document.Table) {
		warn(c, "--trace prints only the runs, so --format "+format+" has no effect")
	}
	warn(c, variant.Warnings()...)
	options.Runs, options.Trace = cmp.Or(options.Runs, defaultTracedRuns), c.App.Writer
	result, err := sim.Run(c.Context, variant, options)
	if result == nil {
		return err
	}
	if !c.IsSet("seed") {
		fmt.Fprintf(c.App.ErrWriter, "fates: played with --seed %d\n", result.Seed)
	}
	warn(c, result.Warnings...)
	return err
}
