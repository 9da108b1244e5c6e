package compare

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"fates/compare/internal/check"
	"fates/internal/option"
	"fates/internal/timelimit"
	"fates/model"
	"fates/model/deck"
	"fates/solver"
)

// MaxFigures is the most numbers in all the answers of one comparison.
const MaxFigures = 500_000

// leastShare is the memory below which it is better to solve fewer at a time.
const leastShare = 128 << 20

// Solve answers the questions for every column, several at a time. They share
// the memory limit, and one that needs more than its share is solved again
// alone. Limits.Progress is told how many columns are done.
//
// With a *model.LimitError, every column still has the bounds that it reached.
// With [ErrUnanswered], every column has its other answers.
func (c *Comparison) Solve(ctx context.Context, questions Questions, options solver.Options) error {
	known := c.solveDecksTogether(ctx, options)
	return c.solve(ctx, options, func(ctx context.Context, column *Column, options solver.Options) (*Answer, error) {
		return column.solve(ctx, known[column], questions, options)
	})
}

// solveDecksTogether has the results of the decks that differ only in their draws.
func (c *Comparison) solveDecksTogether(ctx context.Context, options solver.Options) map[*Column]*solver.Result {
	options.Limits.Progress = nil // which counts columns
	games := make([]*deck.Game, len(c.Columns))
	for i, column := range c.Columns {
		games[i] = column.DeckGame()
	}
	known := map[*Column]*solver.Result{}
	for i, result := range check.SolveTogether(ctx, games, options) {
		known[&c.Columns[i]] = result
	}
	return known
}

type columnSolver func(context.Context, *Column, solver.Options) (*Answer, error)

func (c *Comparison) solve(ctx context.Context, options solver.Options, solve columnSolver) error {
	tell := options.Limits.Progress
	options.Limits.Progress = nil
	workers := min(runtime.GOMAXPROCS(0), len(c.Columns))
	shared := options
	if memory := options.Limits.MaxMemory; memory > 0 && workers > 1 {
		workers = int(max(1, min(int64(workers), memory/leastShare)))
		shared.Limits.MaxMemory = memory / int64(workers)
	}
	refusals := make([]error, len(c.Columns))
	var telling sync.Mutex
	done, figures := 0, 0
	err := inParallel(ctx, len(c.Columns), workers, func(ctx context.Context, i int) error {
		if err := c.solveColumn(ctx, i, solve, shared, refusals); err != nil {
			return err
		}
		telling.Lock()
		defer telling.Unlock()
		if done++; tell != nil {
			tell(done)
		}
		if figures += c.Columns[i].Answer.figures(); figures > MaxFigures && len(c.Columns) > 1 {
			return option.Errorf("a comparison holds at most %d figures; ask for fewer variants, or fewer rows of %v", MaxFigures, option.By)
		}
		return nil
	})
	for i := 0; i < len(c.Columns) && err == nil; i++ {
		if workers > 1 && check.IsMemoryLimit(c.Columns[i].Limit) {
			err = c.solveColumn(ctx, i, solve, options, refusals)
		}
	}
	if err != nil {
		return err
	}
	if c.Ranked && len(c.Columns) > 0 {
		c.rank()
	}
	return cmp.Or(c.firstLimit(), cmp.Or(refusals...))
}

func (c *Comparison) solveColumn(ctx context.Context, i int, solve columnSolver, options solver.Options, refusals []error) error {
	column := &c.Columns[i]
	answer, err := solve(ctx, column, options)
	if isFailure(err) {
		return c.inColumn(column, err)
	}
	if answer == nil {
		answer = &Answer{Model: column.Name(), Warnings: column.Warnings()}
	}
	if column.Answer, column.Limit = answer, err; !model.IsLimit(err) {
		column.Limit, refusals[i] = nil, c.inColumn(column, err)
	}
	return nil
}

func (a *Answer) figures() int {
	count := len(a.Outcomes) + len(a.Expected) + len(a.Queries)
	for _, distribution := range a.Distributions {
		count += len(distribution.Rows)
	}
	for _, printout := range a.Printouts {
		count += len(printout.States)
	}
	return count
}

func (c *Comparison) inColumn(column *Column, err error) error {
	if err == nil || len(c.Columns) == 1 || column.Name() == "" {
		return err
	}
	return fmt.Errorf("%s: %w", column.Name(), err)
}

func (c *Comparison) firstLimit() error {
	for i := range c.Columns {
		if column := &c.Columns[i]; column.Limit != nil {
			return c.inColumn(column, column.Limit)
		}
	}
	return nil
}

// inParallel does tasks 0 to count-1. A failure stops only the later tasks, so
// that the error is always that of the first task to have one.
func inParallel(ctx context.Context, count, workers int, task func(context.Context, int) error) error {
	contexts, cancels := make([]context.Context, count), make([]context.CancelFunc, count)
	for i := range count {
		contexts[i], cancels[i] = context.WithCancel(ctx)
		defer cancels[i]()
	}
	failures := make([]error, count)
	var next atomic.Int64
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := contexts[i].Err(); err != nil && !timelimit.Stopped(ctx, err) { // each column reports a time limit itself
					failures[i] = err
					return
				}
				if failures[i] = task(contexts[i], i); failures[i] != nil {
					for _, cancel := range cancels[i:] {
						cancel()
					}
				}
			}
		})
	}
	group.Wait()
	for _, failure := range failures {
		if failure != nil {
			return failure
		}
	}
	return nil
}
