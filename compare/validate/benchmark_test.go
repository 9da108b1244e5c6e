package validate_test

import (
	"io"
	"runtime"
	"testing"
	"time"

	"fates/compare/sim"
	"fates/compare/validate"
)

// BenchmarkCheckingAgainstTracing should report a ratio of at most 20.
func BenchmarkCheckingAgainstTracing(b *testing.B) {
	const runs = 1_000_000
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	variant := load(b, "challenge")
	text := played(b, variant, runs)
	var tracing, checking time.Duration
	for b.Loop() {
		start := time.Now()
		if _, err := sim.Run(b.Context(), variant, sim.Options{Runs: runs, Seed: 1, Trace: io.Discard}); err != nil {
			b.Fatal(err)
		}
		tracing += time.Since(start)
		start = time.Now()
		if !judged(b, variant, text, validate.Options{}).Pass {
			b.Fatal("honest runs fail")
		}
		checking += time.Since(start)
	}
	b.ReportMetric(float64(checking)/float64(tracing), "checking/tracing")
	b.ReportMetric(float64(checking)/float64(b.N)/runs, "ns/run")
}
