// Package timelimit winds work down in stages, so that there are bounds to show for it.
//
// At the limit, chains stop growing and runs stop being played. What was built may be solved until the
// context's deadline, a little later. If that fails too, a small part is solved in overtime.
package timelimit

import (
	"context"
	"errors"
	"time"
)

// FewStates are solved in a moment, so a chain of no more is still built after the limit.
const FewStates = 20_000

// Attempt is how long each try in overtime may take.
const Attempt, overtime = 600 * time.Millisecond, time.Second

type key struct{}

type clock struct {
	unlimited     context.Context
	end, deadline time.Time
	reached       error
}

// With limits the time from now on. Work that the limit stops fails with reached.
func With(ctx context.Context, limit time.Duration, reached error) (context.Context, context.CancelFunc) {
	const leastGrace, mostGrace = 300 * time.Millisecond, 30 * time.Second
	end := time.Now().Add(limit)
	c := &clock{ctx, end, end.Add(min(max(limit/2, leastGrace), mostGrace)), reached}
	return context.WithDeadlineCause(context.WithValue(ctx, key{}, c), c.deadline, reached)
}

func clockOf(ctx context.Context) *clock {
	c, _ := ctx.Value(key{}).(*clock)
	return c
}

// Reached is nil until the limit has passed.
func Reached(ctx context.Context) error {
	if c := clockOf(ctx); c != nil && time.Now().After(c.end) {
		return c.reached
	}
	return nil
}

// Stopped reports whether an error is that of the limit, or of the deadline after it.
func Stopped(ctx context.Context, err error) bool {
	c := clockOf(ctx)
	return c != nil && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, c.reached))
}

// Lifted is the context without its limit, for writing what was found.
func Lifted(ctx context.Context) context.Context {
	if c := clockOf(ctx); c != nil {
		return c.unlimited
	}
	return ctx
}

// Overtime is for a context that has a limit. It ends with the last stage.
func Overtime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithDeadline(Lifted(ctx), clockOf(ctx).deadline.Add(overtime))
}
