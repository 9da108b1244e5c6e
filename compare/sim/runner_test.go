package sim

import (
	"context"
	"errors"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"fates/compare"
	"fates/internal/kind"
	"fates/model"
	"fates/solver"
)

func loaded(t testing.TB, name string, settings compare.Settings) *compare.Variant {
	t.Helper()
	variant, err := compare.Load(name, settings)
	if err != nil {
		t.Fatal(err)
	}
	return variant
}

// neverEnding is a deck with nothing in it that ends a run.
var neverEnding = compare.Settings{Set: []string{"draws=unlimited", "cards.Void.copies=0"}}

// ruin is a walk from 2 that wins at 5 and, at 0, goes round for ever.
func ruin() model.Model {
	return model.Define(2, func(at int, next *model.Next[int]) {
		switch {
		case at == 5:
			next.Stop("won")
		case at <= 0:
			next.To(-1-at, big.NewRat(1, 1))
		default:
			next.To(at+1, big.NewRat(2, 3))
			next.To(at-1, big.NewRat(1, 3))
		}
	})
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	type output struct {
		result, walked *Result
		trace          string
	}
	for _, variant := range []*compare.Variant{
		loaded(t, "challenge", compare.Settings{}),
		loaded(t, "challenge", compare.Settings{Set: []string{"replacement=false", "cards.Sun.weight=1/3"}}),
		loaded(t, "srd13", neverEnding),
	} {
		play := func(cores int, seed uint64) output {
			runtime.GOMAXPROCS(cores)
			var trace strings.Builder
			options := Options{Runs: 20_000, Seed: seed, MaxSteps: 3000, Trace: &trace}
			result, err := Run(t.Context(), variant, options)
			walked, walkErr := Walk(t.Context(), ruin(), options)
			if err != nil || walkErr != nil || int64(strings.Count(trace.String(), "\n")) != result.Runs {
				t.Fatal(err, walkErr, result)
			}
			return output{result, walked, trace.String()}
		}
		if one := play(1, 5); !reflect.DeepEqual(one, play(7, 5)) || one.trace == play(1, 6).trace {
			t.Errorf("%v: the output must depend on the seed, and on nothing else", variant.Rules()[:2])
		}
	}
}

func TestRunsThatNeverEndStopTheSimulation(t *testing.T) {
	result, err := Run(t.Context(), loaded(t, "srd13", neverEnding), Options{})
	if err != nil || result.Runs != fewestToStop || result.Count(Unfinished) != result.Runs || !strings.Contains(result.Warnings[0], "stopped early") {
		t.Errorf("%v, %+v", err, result)
	}
}

func TestAFewUnfinishedRunsDoNotStopIt(t *testing.T) {
	result, err := Run(t.Context(), loaded(t, "challenge", compare.Settings{}), Options{Runs: 10_000, MaxSteps: 10})
	if unfinished := result.Count(Unfinished); err != nil || result.Runs != 10_000 || unfinished < 1000 || unfinished > 1400 {
		t.Errorf("%v, %+v", err, result)
	}
}

func TestWalkAndMidGameAgreeWithTheSolver(t *testing.T) {
	midGame := loaded(t, "challenge", compare.Settings{After: "Fool, Moon, Idiot, Rogue"})
	midModel, err := midGame.Model()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		model model.Model
		play  func() (*Result, error)
	}{
		{ruin(), func() (*Result, error) { return Walk(t.Context(), ruin(), Options{Runs: 20_000}) }},
		{midModel, func() (*Result, error) { return Walk(t.Context(), midModel, Options{Runs: 50_000}) }},
		{midModel, func() (*Result, error) { return Run(t.Context(), midGame, Options{Runs: 50_000}) }},
	} {
		sampled, err := c.play()
		exact, solveErr := solver.Explore(t.Context(), c.model, solver.Options{Digits: 5})
		if err != nil || solveErr != nil {
			t.Fatal(err, solveErr)
		}
		if found := disagreement(sampled, exact); found != "" || sampled.Runs < 20_000 {
			t.Errorf("%s in %+v", found, sampled)
		}
	}
}

func TestLongRunsAreFewerUnlessAskedFor(t *testing.T) {
	const length = 50_000
	long := func(*kind.Trace) kind.Player { return fixedLength(length) }
	for asked, want := range map[int64]int64{0: 2000, 3000: 3000} {
		result, err := run(t.Context(), long, Options{Runs: asked})
		if err != nil || result.Runs != want || (len(result.Warnings) > 0) != (asked == 0) {
			t.Errorf("asking for %d runs gave %+v, %v; want %d", asked, result, err, want)
		}
	}
}

// fixedLength is a player whose runs all take so many steps.
type fixedLength int

func (n fixedLength) Play(*rand.Rand, int) (outcome, steps int, err error) { return 0, int(n), nil }

func (fixedLength) Outcomes() []string { return []string{"end"} }

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestErrorsStopAHugeSimulation(t *testing.T) {
	variant := loaded(t, "challenge", compare.Settings{})
	if _, err := Run(t.Context(), variant, Options{Runs: mostRuns, Trace: brokenWriter{}}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a closed pipe: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Run(ctx, variant, Options{Runs: mostRuns, Progress: func(int64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	halfARow := model.Define(0, func(_ int, next *model.Next[int]) { next.To(0, big.NewRat(1, 2)) })
	if _, err := Walk(t.Context(), halfARow, Options{Runs: mostRuns}); err == nil || !strings.Contains(err.Error(), "sum to 1/2") {
		t.Errorf("a bad model: %v", err)
	}
	for _, options := range []Options{{Runs: mostRuns + 1}, {MaxSteps: mostSteps + 1}} {
		if _, err := Run(t.Context(), variant, options); err == nil || !strings.Contains(err.Error(), "must be from 1 to") {
			t.Errorf("%+v: %v", options, err)
		}
	}
}

// BenchmarkCard should report a card at no more than 5 calls of the generator.
// It takes the best of many short rounds, which other work disturbs the least.
func BenchmarkCard(b *testing.B) {
	player := kind.Of(loaded(b, "challenge", compare.Settings{})).Source.(kind.Simulated).NewPlayer(nil)
	card, call := math.Inf(1), math.Inf(1)
	for round := uint64(0); b.Loop(); round++ {
		played, start := newBatch(round, 8192), time.Now()
		if err := played.play(b.Context(), player, nil, Options{MaxSteps: DefaultMaxSteps}); err != nil {
			b.Fatal(err)
		}
		card = min(card, float64(time.Since(start))/float64(played.steps))
		random, start := rand.New(rand.NewChaCha8(streamKey(0, round))), time.Now()
		for range played.steps {
			random.IntN(22)
		}
		call = min(call, float64(time.Since(start))/float64(played.steps))
	}
	b.ReportMetric(card, "ns/card")
	b.ReportMetric(card/call, "calls/card")
}

// BenchmarkTwoCores should report a speed-up of at least 1.7. Like BenchmarkCard,
// it takes the best of short rounds, since both cores are seldom idle for long.
func BenchmarkTwoCores(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	variant := loaded(b, "challenge", compare.Settings{})
	timed := func(cores int) time.Duration {
		runtime.GOMAXPROCS(cores)
		start := time.Now()
		if _, err := Run(b.Context(), variant, Options{Runs: 300_000, Seed: 1}); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	one, two := time.Hour, time.Hour
	for b.Loop() {
		one, two = min(one, timed(1)), min(two, timed(2))
	}
	b.ReportMetric(float64(one)/float64(two), "speed-up")
}
