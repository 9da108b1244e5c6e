package analysis_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"fates/compare"
	"fates/internal/analysis"
	"fates/internal/document"
	"fates/solver"
)

// birthDeath has a million states, and drifts towards 0. If it ends, it does so at either edge.
func birthDeath(ends bool) []byte {
	return fmt.Appendf(nil, "dtmc const int N = 999999; module m x : [0..N] init 1;"+
		"[] !%t | x>0 & x<N -> 0.4:(x'=min(x+1,N)) + 0.6:(x'=max(x-1,0)); endmodule", ends)
}

// dense is 2,000 random rows as numpy.savetxt writes them. If it ends, the last two are absorbing.
func dense(ends bool) (text []byte) {
	const size = 2000
	random := rand.New(rand.NewPCG(1, 1))
	for from := range size {
		weights, sum := make([]float64, size), 0.0
		for to := range weights {
			if !ends || from < size-2 || to == from {
				weights[to] = random.Float64()
			}
			sum += weights[to]
		}
		for _, weight := range weights {
			text = fmt.Appendf(text, "%.18e,", weight/sum)
		}
		text[len(text)-1] = '\n'
	}
	return text
}

// BenchmarkLongRunAgainstAbsorption times each from the file's text to its table.
func BenchmarkLongRunAgainstAbsorption(b *testing.B) {
	for name, write := range map[string]func(bool) []byte{"birth-death.pm": birthDeath, "dense.csv": dense} {
		b.Run(name, func(b *testing.B) {
			timed := func(text []byte, answer func(*compare.Variant) *document.Document) float64 {
				runtime.GC()
				start := time.Now()
				if err := answer(must(compare.LoadBytes(name, text, compare.Settings{}))(b)).Write(io.Discard, document.Table); err != nil {
					b.Fatal(err)
				}
				return time.Since(start).Seconds()
			}
			endless, ending := write(false), write(true)
			var longRun, absorption float64
			for b.Loop() {
				longRun += timed(endless, func(v *compare.Variant) *document.Document {
					return document.Analysis(analyze(b, v, analysis.Request{Summary: true}, solver.Options{}), nil, document.Precision{})
				})
				absorption += timed(ending, func(v *compare.Variant) *document.Document {
					return document.Solve(must(v.Solve(b.Context(), compare.Questions{}, solver.Options{}))(b), document.Precision{})
				})
			}
			b.ReportMetric(longRun/float64(b.N), "s/long-run")
			b.ReportMetric(absorption/float64(b.N), "s/absorption")
			b.ReportMetric(longRun/absorption, "ratio")
		})
	}
}
