//go:build unix || windows

package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"fates/compare"
	"fates/compare/validate/internal/process"
)

// Command runs a shell command again and again, until it has printed enough runs. Each call finds
// its number, from 1, in FATES_CALL. If the first prints just one run, Options.Jobs run at a time.
// It is left out of builds for systems that run no processes, such as WebAssembly.
func Command(ctx context.Context, variant *compare.Variant, command string, options Options) (*Report, error) {
	s, err := newSession(ctx, variant, options, DefaultCommandRuns)
	if err != nil {
		return nil, err
	}
	if err := s.callAll(command); err != nil && !s.isStopped() {
		return nil, err
	}
	return s.report(command)
}

// callAll reads the calls in the order of their numbers. Taking the first to end would favour short runs.
func (s *session) callAll(command string) error {
	ctx, cancel := s.untilStopped()
	var calls []*process.Call
	defer func() {
		cancel()
		for _, call := range calls {
			_ = call.Finish(false, nil) // it was not needed
		}
	}()
	for started, jobs := 0, int64(1); s.runs < s.options.Runs; {
		for int64(len(calls)) < min(jobs, s.options.Runs-s.runs) {
			started++
			call, err := process.Start(ctx, command, started, s.options.Timeout)
			if err != nil {
				return err
			}
			calls = append(calls, call)
		}
		first := calls[0]
		calls = calls[1:]
		if err := s.readCall(command, first); err != nil || s.isStopped() {
			return err
		}
		if s.runs == 1 {
			jobs = int64(cmp.Or(s.options.Jobs, runtime.GOMAXPROCS(0)))
		}
	}
	return nil
}

func (s *session) readCall(command string, call *process.Call) error {
	s.afterRun = call.Progress
	before := s.runs
	err := s.read("the command's output", call)
	readToEnd := err == nil
	switch {
	case errors.Is(err, errEnough):
		err = nil
	case err == nil && s.runs == before:
		err = fmt.Errorf("the command %q printed no runs", command)
	}
	return call.Finish(readToEnd, err)
}
