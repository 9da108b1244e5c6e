package validate_test

import (
	"io"
	"runtime"
	"testing"
	"time"

	"fates/compare"
	"fates/compare/sim"
	"fates/compare/validate"
)

// BenchmarkCheckingAgainstTracing should report a ratio of at most 20.
func BenchmarkCheckingAgainstTracing(b *testing.B) {
	checkAgainstTracing(b, load(b, "challenge"), 1_000_000)
}

// BenchmarkCheckingGamesAgainstTracing should report ratios of at most 20.
func BenchmarkCheckingGamesAgainstTracing(b *testing.B) {
	for _, game := range []subject{
		risk{}.subject(), pig{}.subject(), gauntlet{}.subject(), statusDeck{}.subject(), storyDeck{}.subject(),
		{file: "witchs-deck.star"}, {file: "ogre.star"}, {file: "goose.star"},
	} {
		b.Run(game.file, func(b *testing.B) { checkAgainstTracing(b, game.load(b), 20_000) })
	}
}

// checkAgainstTracing times both on one core.
func checkAgainstTracing(b *testing.B, variant *compare.Variant, runs int64) {
	b.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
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
	b.ReportMetric(float64(checking)/float64(b.N)/float64(runs), "ns/run")
}
