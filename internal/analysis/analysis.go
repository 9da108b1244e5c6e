package analysis

import (
	"cmp"
	"context"
	"slices"

	"fates/internal/reals"
	"fates/internal/timelimit"
	"fates/model"
	"fates/solver"
)

// A summary has all of a list up to mostWhole items, and else mostShown of them.
const mostWhole, mostShown = 50, 20

// Request says what is wanted beside the classes and the long run.
type Request struct {
	// Steps, if set, asks for the distribution after so many.
	Steps *int
	// Summary works out only what a table has room for.
	Summary bool
}

// Result is the answers for one chain.
type Result struct {
	*Chain
	Request
	Stationary, LongRun solver.Vector
	// After is nil without Steps, or if a limit stopped it.
	After *solver.Vector
	// Transient lists those states, or some in a Summary, and TransientCount counts them all.
	Transient      []int32
	TransientCount int
	Mean, Variance solver.Vector
	// Closed lists those classes, or the likeliest in a Summary. Reach is beside it.
	Closed []int
	Reach  []solver.Vector
}

// Analyze may return a result with a *model.LimitError. Some numbers then have ten digits in place of those asked for, or After is missing.
func (c *Chain) Analyze(ctx context.Context, request Request, options solver.Options) (*Result, error) {
	if options.Exact && c.Fractions().Slack().Sign() > 0 {
		return nil, reals.NoFraction("the analysis")
	}
	r := &Result{Chain: c, Request: request}
	var stopped error
	solve := func(part func(solver.Options) error) error {
		err := part(options)
		if model.IsLimit(err) && (options.Exact || options.Digits > solver.DefaultDigits) {
			stopped, err = cmp.Or(stopped, err), part(solver.Options{Limits: options.Limits})
		}
		return err
	}
	err := solve(func(options solver.Options) (err error) {
		r.Stationary, r.LongRun, err = c.Classes.LongRun(ctx, c.Start, options)
		return err
	})
	if r.choose(); err == nil && r.TransientCount > 0 {
		err = solve(func(options solver.Options) error { return r.solveTransient(ctx, options) })
	}
	if err != nil {
		return nil, err
	} else if request.Steps == nil {
		return r, stopped
	}
	err = solve(func(options solver.Options) error {
		after, err := c.Classes.After(ctx, c.Start, *request.Steps, options)
		if err == nil {
			r.After = &after
		}
		return err
	})
	if timelimit.Stopped(ctx, err) {
		err = timelimit.Reached(ctx)
	} else if err != nil && !model.IsLimit(err) {
		return nil, err
	}
	return r, cmp.Or(err, stopped)
}

// choose lists the transient states and the closed classes.
func (r *Result) choose() {
	for state := range r.States() {
		if !r.Classes.Closed(r.Classes.Of(state)) {
			r.Transient = append(r.Transient, int32(state))
		}
	}
	r.Closed, r.TransientCount = r.ClassesThat(true), len(r.Transient)
	if !r.Summary {
		return
	}
	r.Transient = Greatest(r.Transient, func(state int32) float64 {
		if state == r.Start[0].To {
			return 1
		}
		return 0
	})
	if len(r.Closed) > mostWhole {
		r.Closed = Greatest(r.Closed, func(class int) (share float64) {
			for _, state := range r.Classes.States(class) {
				share += r.LongRun.Float64(int(state))
			}
			return share
		})
	}
}

func (r *Result) solveTransient(ctx context.Context, options solver.Options) (err error) {
	if r.Reach, err = r.Classes.Reach(ctx, r.Closed, options); err == nil {
		r.Mean, r.Variance, err = r.Classes.Duration(ctx, r.Transient, options)
	}
	return err
}

// Greatest is what a summary keeps of a rising list, in its order: all of a short one, or else the first of those with the most weight.
func Greatest[T int | int32](items []T, weight func(T) float64) []T {
	if len(items) <= mostWhole {
		return items
	}
	return heaviest(items, mostShown, weight)
}

func heaviest[T int | int32](items []T, most int, weight func(T) float64) []T {
	var kept []T
	var weights []float64 // falling
	for _, item := range items {
		heavy, at := weight(item), len(kept)
		for at > 0 && weights[at-1] < heavy {
			at--
		}
		if at < most {
			kept, weights = slices.Insert(kept, at, item)[:min(len(kept)+1, most)], slices.Insert(weights, at, heavy)[:min(len(kept)+1, most)]
		}
	}
	slices.Sort(kept)
	return kept
}
