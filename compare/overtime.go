package compare

import (
	"context"

	"fates/internal/timelimit"
	"fates/solver"
)

// inTime falls back on the start of a chain, if a time limit has left some work with nothing to show.
func inTime[T any](ctx context.Context, options solver.Options, work func(context.Context, solver.Options) (*T, error)) (found *T, err error) {
	if err = context.Cause(ctx); !timelimit.Stopped(ctx, err) {
		found, err = work(ctx, options)
	}
	if found != nil || !timelimit.Stopped(ctx, err) {
		return found, err
	}
	late, cancel := timelimit.Overtime(ctx)
	defer cancel()
	options.Exact, options.Digits = false, min(options.Digits, solver.DefaultDigits)
	for states := min(options.Limits.States(), timelimit.FewStates); found == nil && states > 0 && late.Err() == nil; states /= 100 {
		options.Limits.MaxStates = states
		attempt, cancel := context.WithTimeout(late, timelimit.Attempt)
		found, _ = work(attempt, options) // the time limit is what counts
		cancel()
	}
	return found, timelimit.Reached(ctx)
}
