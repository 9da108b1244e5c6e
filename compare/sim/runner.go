package sim

import (
	"context"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"sync"

	"fates/internal/option"
	"fates/internal/timelimit"
)

const (
	// fewestToStop keeps a few unlucky first runs from stopping the simulation.
	fewestToStop = 100
	// mostWastedSteps is some ten seconds spent on runs that were then cut off.
	mostWastedSteps = 1_000_000_000
)

func run(ctx context.Context, newPlayer game, options Options) (*Result, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	var warnings []string
	if options.RunsAtMost {
		affordable, err := affordableRuns(ctx, newPlayer, options)
		if err != nil {
			return nil, err
		}
		if affordable < options.Runs {
			warnings = append(warnings, fmt.Sprintf("the runs are long, so there are %d in place of %d; %s asks for more", affordable, options.Runs, option.In(ctx).Of(option.Runs)))
			options.Runs = affordable
		}
	}
	result, err := playAll(ctx, newPlayer, options)
	if err == nil && result.Runs == options.Runs {
		result.Warnings = append(result.Warnings, warnings...)
	} else if err == nil {
		err = timelimit.Reached(ctx) // which comes with the runs so far
	}
	return result, err
}

// playAll plays batches on all cores and merges them in order.
func playAll(ctx context.Context, newPlayer game, options Options) (*Result, error) {
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	cores := runtime.GOMAXPROCS(0)
	toPlay, toMerge := make(chan *batch, 4*cores), make(chan *batch, 4*cores)
	workers.Go(func() { deal(ctx, options.Runs, toPlay, toMerge) })
	for range cores {
		workers.Go(func() { work(ctx, newPlayer, options, toPlay) })
	}
	total, err := merge(ctx, toMerge, options)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return total.result(options, option.In(ctx)), nil
}

// deal sends every batch to both queues, so that the merger sees them in order.
func deal(ctx context.Context, runs int64, toPlay, toMerge chan<- *batch) {
	defer close(toPlay)
	defer close(toMerge)
	for number, dealt := uint64(0), int64(0); dealt < runs; number++ {
		next := newBatch(number, min(batchSize(dealt), runs-dealt))
		next.before, dealt = dealt, dealt+next.size
		select {
		case toMerge <- next:
			toPlay <- next
		case <-ctx.Done():
			return
		}
	}
}

func merge(ctx context.Context, batches <-chan *batch, options Options) (*tally, error) {
	total := &tally{counts: map[string]int64{}}
	if options.heading != "" {
		if _, err := io.WriteString(options.Trace, options.heading); err != nil {
			return nil, err
		}
	}
	for next := range batches {
		if err := next.wait(options.Trace); err != nil {
			return nil, err
		}
		total.add(&next.tally)
		if options.Progress != nil {
			options.Progress(total.runs)
		}
		if isLate(ctx) || total.isHopeless(options) {
			break
		}
	}
	return total, nil
}

func isLate(ctx context.Context) bool { return timelimit.Reached(ctx) != nil }

// wait copies the batch's trace to out until the batch is played.
func (b *batch) wait(out io.Writer) error {
	for text := range b.trace {
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return b.err
}

type tally struct {
	runs, steps, wastedSteps int64
	counts                   map[string]int64
	scores                   spread
}

func (t *tally) add(other *tally) {
	t.runs += other.runs
	t.steps += other.steps
	t.wastedSteps += other.wastedSteps
	t.scores.add(other.scores)
	for name, count := range other.counts {
		t.counts[name] += count
	}
}

// isHopeless lets the runs of a table go on, since a chain that never ends is still worth printing.
func (t *tally) isHopeless(options Options) bool {
	mostlyCutOff := options.heading == "" && t.runs >= fewestToStop && 2*t.counts[Unfinished] > t.runs
	return mostlyCutOff || t.wastedSteps >= mostWastedSteps
}

func (t *tally) result(options Options, names option.Spellings) *Result {
	result := &Result{Runs: t.runs, Seed: options.Seed, Steps: t.steps, Goal: t.scores.mean()}
	for _, name := range slices.Sorted(maps.Keys(t.counts)) {
		result.Outcomes = append(result.Outcomes, Count{name, t.counts[name]})
	}
	if unfinished := t.counts[Unfinished]; unfinished > 0 {
		warning := fmt.Sprintf("%d of %d runs did not end within %d steps (%s)", unfinished, t.runs, options.MaxSteps, names.Of(option.MaxSteps))
		if options.cutsTrapped {
			warning = fmt.Sprintf("%d of %d runs did not end, and are cut off; %s says after how many steps", unfinished, t.runs, names.Of(option.MaxSteps))
		}
		if t.runs < options.Runs {
			warning += ", so the simulation stopped early"
		}
		result.Warnings = append(result.Warnings, warning)
	}
	return result
}
