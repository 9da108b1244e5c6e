package sim_test

import (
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
