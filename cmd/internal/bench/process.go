//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

var errUnfinished = errors.New("unfinished")

// timing is one run of a process.
type timing struct {
	wall      time.Duration
	peakBytes int64
	output    []byte
}

// timeOnce stops the process and its children at the limit, with errUnfinished.
func timeOnce(ctx context.Context, argv []string, limit time.Duration) (timing, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(limited, argv[0], argv[1:]...)
	command.Stdout, command.Stderr = &stdout, &stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	start := time.Now()
	err := command.Run()
	result := timing{wall: time.Since(start), output: stdout.Bytes()}
	switch {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case limited.Err() != nil:
		return result, errUnfinished
	case err != nil:
		return result, fmt.Errorf("%s: %w: %s", argv[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	result.peakBytes = int64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS != "darwin" {
		result.peakBytes *= 1024
	}
	return result, nil
}

// timeMedian returns the median of 3 to 21 runs, as many as fit in a few seconds.
func timeMedian(ctx context.Context, argv []string, limit time.Duration) (timing, error) {
	const leastRuns, mostRuns, allowance = 3, 21, 3 * time.Second
	var runs []timing
	for start := time.Now(); len(runs) < leastRuns || len(runs) < mostRuns && time.Since(start) < allowance; {
		run, err := timeOnce(ctx, argv, limit)
		if err != nil {
			return run, err
		}
		runs = append(runs, run)
	}
	return median(runs), nil
}

// timeInTurns alternates two commands, so that a busy spell on the machine slows both.
func timeInTurns(ctx context.Context, ours, theirs []string, limit time.Duration) (ourMedian, theirMedian timing, err error) {
	const turns, oursEachTurn = 7, 3
	var ourRuns, theirRuns []timing
	for i := range turns * (oursEachTurn + 1) {
		argv, runs := ours, &ourRuns
		if i%(oursEachTurn+1) == 0 {
			argv, runs = theirs, &theirRuns
		}
		run, err := timeOnce(ctx, argv, limit)
		if err != nil {
			return run, run, err
		}
		*runs = append(*runs, run)
	}
	return median(ourRuns), median(theirRuns), nil
}

func median(runs []timing) timing {
	slices.SortFunc(runs, func(a, b timing) int { return cmp.Compare(a.wall, b.wall) })
	return runs[len(runs)/2]
}
