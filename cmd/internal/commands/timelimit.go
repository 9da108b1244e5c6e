package commands

import (
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	library "fates/internal/option"
	"fates/internal/timelimit"
	"fates/model"
)

func timeLimitFlag() option {
	return parsedFlag("time-limit", "TIME", "stop soon after this long, such as 30s or 2m, with the bounds so far", parseTime)
}

// parseTime takes a bare number for seconds.
func parseTime(text string) (time.Duration, error) {
	clean := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if strings.Trim(clean, "0123456789.") == "" {
		clean += "s"
	}
	while, err := time.ParseDuration(clean)
	if err != nil || while <= 0 {
		return 0, fmt.Errorf("%q is not a length of time, such as 30s or 2m", text)
	}
	return while, nil
}

// hasWritten says that a result is on its way out, and is not to be cut short.
var hasWritten atomic.Bool

// runInTime applies timeLimitFlag. It does not wait past overtime for a step that cannot be stopped, such as a read.
func runInTime(c *cli.Context, run func(*cli.Context) error) error {
	const toLayOut = time.Second
	if !c.IsSet("time-limit") {
		return run(c)
	}
	limit := valueOf[time.Duration](c, "time-limit")
	reached := &model.LimitError{Cause: fmt.Sprintf("the work takes more than the limit of %v", limit), Option: string(library.TimeLimit)}
	ctx, cancel := timelimit.With(c.Context, limit, reached)
	defer cancel()
	late, cancelLate := timelimit.Overtime(ctx)
	defer cancelLate()
	done := make(chan error, 1)
	c.Context = ctx
	go func() { done <- run(c) }()
	last, _ := late.Deadline()
	var err error
	select {
	case err = <-done:
	case <-time.After(time.Until(last) + toLayOut):
		if err = reached; hasWritten.Load() {
			err = <-done
		}
	}
	if timelimit.Stopped(ctx, err) {
		return reached
	}
	return err
}
