package validate

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"fates/compare"
	"fates/compare/sim"
	"fates/internal/kind"
	"fates/model"
)

const bundledName = "the bundled simulator"

// Bundled judges the simulator of package sim: a deck, duel or game by its runs, and any
// other model, which is only walked along its own rows, by its outcomes.
func Bundled(ctx context.Context, variant *compare.Variant, options Options) (*Report, error) {
	const stepsIfEndless = 1000 // a million cards of every endless run would take minutes, and show no more
	if game := variant.DeckGame(); game != nil && slices.Contains(game.Outcomes(), model.Endless) {
		options.MaxSteps = cmp.Or(options.MaxSteps, stepsIfEndless)
	}
	runsAtMost := options.Runs == 0
	options, err := options.withDefaults(DefaultBundledRuns)
	if err != nil {
		return nil, err
	}
	report, err := bundled(ctx, variant, options, sim.Options{Runs: options.Runs, RunsAtMost: runsAtMost, Seed: options.Seed, MaxSteps: options.MaxSteps})
	if err != nil {
		return nil, err
	}
	report.Seed = &options.Seed
	return report, nil
}

func bundled(ctx context.Context, variant *compare.Variant, options Options, playing sim.Options) (*Report, error) {
	if freshDeck(variant) != nil {
		return bundledRuns(ctx, variant, nil, options, playing)
	}
	exact, err := solveVariant(ctx, variant, options.Runs, options.Limits)
	if err != nil {
		return nil, err
	}
	if _, has := kind.Of(variant).Source.(kind.Simulated); has && variant.Deck() == nil && !slices.Contains(exact.names, model.Endless) {
		if report, err := bundledRuns(ctx, variant, exact, options, playing); !model.IsLimit(err) && !errors.Is(err, errHidesOutcomes) {
			return report, err
		}
	}
	return bundledOutcomes(ctx, variant, exact, options, playing)
}

// errHidesOutcomes is for a game whose lines do not show how its runs end, though the bundled simulator can tell.
var errHidesOutcomes = errors.New("the runs hide their outcomes")

// bundledRuns needs the odds for any model but a deck.
func bundledRuns(ctx context.Context, variant *compare.Variant, exact *odds, options Options, playing sim.Options) (*Report, error) {
	options.Runs, options.NamesFile, options.Layout, options.Marks = 0, "", RunPerLine, Values
	s, err := newSession(ctx, variant, options, 0)
	if err != nil {
		return nil, err
	}
	lines, hasLines := s.format.(*lineSession)
	if hasLines {
		lines.exact = exact
	} else {
		s.format.(*deckSession).showsExpiry()
	}
	runs, printer := io.Pipe()
	playing.Trace = printer
	played := make(chan error)
	var result *sim.Result
	go func() {
		var err error
		result, err = sim.Run(ctx, variant, playing)
		_ = printer.Close() // a pipe's Close cannot fail
		played <- err
	}()
	err = s.read(bundledName, runs)
	_ = runs.Close()
	switch playErr := <-played; {
	case result == nil && !errors.Is(playErr, io.ErrClosedPipe):
		return nil, playErr
	case err != nil && !errors.Is(err, errEnough):
		return nil, err
	case hasLines && lines.audit.hidesOutcomes:
		return nil, errHidesOutcomes
	case result != nil:
		s.warnings = append(s.warnings, result.Warnings...)
	}
	return s.report(bundledName)
}

func bundledOutcomes(ctx context.Context, variant *compare.Variant, exact *odds, options Options, playing sim.Options) (*Report, error) {
	playing.Progress = options.Progress
	result, err := sim.Run(ctx, variant, playing)
	if result == nil {
		return nil, err
	}
	counts := map[string]int64{}
	for _, count := range result.Outcomes {
		counts[count.Name] = count.Runs
	}
	r := reportCounts(ctx, variant, bundledName, counts, exact, options)
	r.Warnings = append(r.Warnings, result.Warnings...)
	return r, nil
}
