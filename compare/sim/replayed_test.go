package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"fates/compare"
	"fates/compare/sim"
	"fates/compare/validate"
)

// Outcomes alone would miss a slip in a rare position; this checks every card and mark.
func TestEveryRunIsLegalOnRandomRules(t *testing.T) {
	t.Parallel()
	for seed := range uint64(40) {
		variant, err := compare.Load("challenge", compare.Settings{Set: sim.RandomSettings(seed)})
		if err != nil {
			t.Fatal(err)
		}
		report, err := validate.Bundled(t.Context(), variant, validate.Options{Runs: 2000, Seed: seed, Alpha: 1e-5, MaxSteps: 300})
		if err != nil || !report.Pass {
			t.Fatalf("%v: %v, %+v", sim.RandomSettings(seed), err, report)
		}
	}
}

func TestRunsReadBackWhateverTheCardsAreCalled(t *testing.T) {
	t.Parallel()
	// Each card changes Intelligence by its own amount, so one that is misread has an illegal mark.
	settings := []string{"draws=6", "replacement=false"}
	for i, name := range []string{
		"Sun, Black", "Black", "No #1", "#2", "A;B", `Ace "High"`, `"Sun"`, `"`, "Moon (3)", "Gem (F)", "(", ")", ",", `a\, b`,
		"two  spaces,", "Sun\u200b", "\ufeffKey", "3", "The Gem, Cut", "Ünï, 龍", "σ,", "ς,", strings.Repeat("\u200b", 200),
	} {
		settings = append(settings, fmt.Sprintf("cards.%s.intelligence=%d", name, i+1))
	}
	variant, err := compare.Load("challenge", compare.Settings{Set: settings})
	if err != nil {
		t.Fatal(err)
	}
	report, err := validate.Bundled(t.Context(), variant, validate.Options{Runs: 3000, Seed: 1, Alpha: 1e-5})
	if err != nil || !report.Pass || report.Runs != 3000 {
		t.Fatalf("%v, %+v", err, report)
	}
	var runs strings.Builder
	if _, err := sim.Run(t.Context(), variant, sim.Options{Runs: 300, Seed: 1, Trace: &runs}); err != nil {
		t.Fatal(err)
	}
	for run := range strings.Lines(runs.String()) {
		if moments, err := variant.DeckGame().Replay(run); err != nil || moments[len(moments)-1].Game != nil {
			t.Fatalf("%s does not replay to its end: %v", run, err)
		}
	}
}
