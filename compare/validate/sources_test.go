package validate_test

import (
	"strings"
	"testing"

	"fates/compare/validate"
)

func TestBundledSimulatorPasses(t *testing.T) {
	t.Parallel()
	neverEnds := []string{"cards.Void.discard=true", "cards.Void.ends=false", "draws=unlimited"}
	for _, c := range []struct {
		model    string
		settings []string
	}{
		{"reference", nil},
		{"srd22", []string{"draws=5"}},
		{"srd13", neverEnds},
		{"../../examples/mage-fighter.yaml", nil},
		{"../../examples/chains/weather.tra", nil},
	} {
		report, err := validate.Bundled(t.Context(), load(t, c.model, c.settings...), validate.Options{Runs: 5000, Seed: 1, MaxSteps: 500})
		if err != nil || !report.Pass || len(report.Checks) == 0 {
			t.Errorf("%s: %v, %+v", c.model, err, report)
		}
	}
}

func TestCountsAreJudgedAndExplained(t *testing.T) {
	t.Parallel()
	model := "challenge"
	judge := func(table string) *validate.Report {
		report, err := validate.Counts(t.Context(), load(t, model), "counts.csv", strings.NewReader(table), validate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	const right = "donjon,24914\ntalons,24914\nvoid,24914\nskull,18847\nslain,4087\nwitless,2322\n"
	if report := judge(right); !report.Pass || report.TooFewRuns || report.Runs != 99_998 {
		t.Errorf("right counts: %+v", report)
	}
	if report := judge("void,3\nskull,1"); !report.Pass || !report.TooFewRuns {
		t.Errorf("four runs: %+v", report)
	}
	if report := judge(right + "unfinished,1000000"); !report.TooFewRuns {
		t.Errorf("most runs unfinished: %+v", report)
	}
	if report := judge("donjon,3220\ntalons,3220\nskull,2400\nslain,700\nwitless,420\n"); report.Pass || !strings.HasPrefix(best(report), "cards.Void.") {
		t.Errorf("no Void: %+v", report)
	}
	model = "../../examples/fighter-gnoll.yaml"
	if report := judge("fighter,934\ngnoll,65\nboth-fall,1"); report.Pass || !strings.Contains(report.Checks[0].Detail, "both-fall, which cannot happen") {
		t.Errorf("an impossible outcome: %+v", report)
	}
}
