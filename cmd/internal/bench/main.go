//go:build unix

// Bench times fates beside PRISM and Icepool, as whole processes, and checks
// that their answers agree. `make bench` runs it.
//
//	bench -fates BINARY [-released BINARY] [-shared FOLDER] [-only TEXT] [-patience DURATION]
//
// PRISM_BIN names PRISM's launcher, and ICEPOOL_PATH the folder that holds the
// icepool package. Work whose peer or model is absent is said to be so.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"
)

// bench is the settings of one run.
type bench struct {
	fates, released, shared, only string
	patience                      time.Duration
}

func main() {
	var b bench
	flag.StringVar(&b.fates, "fates", "bin/fates", "the binary to time")
	flag.StringVar(&b.released, "released", "bin/fates-released", "the released binary, to time beside it")
	flag.StringVar(&b.shared, "shared", "../shared", "the folder with models/ and benchmarks/")
	flag.StringVar(&b.only, "only", "", "run only the work whose name contains this, or `scaling`")
	flag.DurationVar(&b.patience, "patience", time.Minute, "how long one process may take")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b bench) run(ctx context.Context) error {
	var results []contestResult
	for _, c := range slices.Concat(b.contests(), b.gameContests(), b.growthContests()) {
		if !strings.Contains(c.name, b.only) {
			continue
		}
		fmt.Fprintln(os.Stderr, "timing", c.name)
		result, err := b.hold(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		fmt.Fprintf(os.Stderr, "  fates %s, peer %s\n", seconds(result.ours.wall), seconds(result.theirs.wall))
		results = append(results, result)
	}
	if err := printContests(os.Stdout, results); err != nil {
		return err
	}
	if b.only != "" && b.only != "scaling" {
		return nil
	}
	return b.printScaling(ctx, os.Stdout)
}
