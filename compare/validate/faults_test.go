package validate_test

import (
	"slices"
	"strings"
	"testing"

	"fates/compare/validate"
)

const plantedRuns = 50_000

// wrongRules are planted in the bundled simulator, and must be named as they are written here.
var wrongRules = []string{
	"countdown=4",
	"countdown-bonus=false",
	"late-wish=free",
	"rescue-order=wish-first",
	"replacement=false",
	"draws=7",
	"intelligence=11",
	"intelligence-floor=2",
	"intelligence-cap=16",
	"fates-cap=none",
	"wish-cap=3",
	"wish-expiry=1/2",
	"wish-expiry=0",
	"cards.Void.copies=0",
	"cards.Gem.copies=2",
	"cards.Gem.discard=true",
	"cards.Rogue.threat=none",
	"cards.Jester.extra=1",
	"cards.Moon.wishes=1d4",
	"cards.Skull.escape=1/5",
	"cards.Fool.discard=false cards.Jester.discard=false",
	"countdown=3 wish-expiry=2/3",
	"fates=1 cards.Idiot.intelligence=-1d4",
}

// subtleSlips counts the first slips, which need all the runs.
const subtleSlips = 4

// slips are planted in a program of the test's own.
var slips = []struct {
	name  string
	plant func(*program)
	check string // that must fail; empty if runs must be illegal
	named string // the explanation; empty if there must be none
}{
	{"Sun 10% too likely", func(p *program) { p.favour("Sun", 1.1) }, "cards", "cards.Sun.weight=11/10"},
	{"expiry 0.30", func(p *program) { p.expiry = 0.3 }, "wish expiry", "wish-expiry=3/10"},
	{"a d3 taken from 4 bits", func(p *program) { p.d3 = func() int { return 1 + p.random.IntN(16)%3 } }, "Moon's wishes roll", ""},
	{"1 shuffle in 200 sticks", stick, "the card before", ""},
	{"a d4 that never rolls 4", func(p *program) { p.d4 = p.d3 }, "Idiot's Intelligence roll", "cards.Idiot.intelligence=-(1d3+1)"},
	{"the same seed every 1,000 runs", func(p *program) { p.reseedEvery = 1000 }, "repeats", ""},
	{"a second enemy resets the countdown", func(p *program) { p.enemyResets = true }, "", ""},
}

func stick(p *program) {
	fair := p.pick
	p.pick = func(cards []string, before string) string {
		if p.random.IntN(200) == 0 && slices.Contains(cards, before) {
			return before
		}
		return fair(cards, before)
	}
}

// checkExplanations requires every one of them to pass a second validation.
func checkExplanations(t *testing.T, report *validate.Report, runs string) {
	t.Helper()
	for _, explanation := range report.Explanations {
		if again := judged(t, load(t, "challenge", explanation.Set...), runs, validate.Options{}); !again.Pass {
			t.Errorf("the runs fail with their explanation %v: %v", explanation.Set, failed(again))
		}
	}
}

func TestWrongRulesAreNamed(t *testing.T) {
	for _, rules := range wrongRules {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			runs := played(t, load(t, "challenge", strings.Fields(rules)...), plantedRuns/10)
			report := judged(t, load(t, "challenge"), runs, validate.Options{})
			if report.Pass || best(report) != rules {
				t.Errorf("pass: %v, explanations: %v", report.Pass, report.Explanations)
			}
			checkExplanations(t, report, runs)
		})
	}
}

func TestSlipsAreCaught(t *testing.T) {
	for i, slip := range slips {
		t.Run(slip.name, func(t *testing.T) {
			t.Parallel()
			p := newProgram(1)
			slip.plant(p)
			runs := p.print(plantedRuns / 20)
			if i < subtleSlips {
				runs += p.print(plantedRuns - plantedRuns/20)
			}
			report := judged(t, load(t, "challenge"), runs, validate.Options{})
			if report.Pass || (report.IllegalRuns > 0) != (slip.check == "") || (slip.check != "" && !slices.Contains(failed(report), slip.check)) {
				t.Errorf("pass: %v, illegal: %d, failed: %v", report.Pass, report.IllegalRuns, failed(report))
			}
			if best(report) != slip.named || !report.Searched {
				t.Errorf("explanations: %v, want %q", report.Explanations, slip.named)
			}
			if warns(report, "repeats itself") != (slip.check == "repeats") {
				t.Errorf("warnings: %v", report.Warnings)
			}
			checkExplanations(t, report, runs)
		})
	}
}

func TestProgramWithoutSlipsPasses(t *testing.T) {
	report := judged(t, load(t, "challenge"), newProgram(1).print(plantedRuns), validate.Options{})
	if !report.Pass || report.TooFewRuns || len(report.Warnings) > 0 {
		t.Errorf("%+v", report)
	}
}

func TestAnotherPresetIsPointedOut(t *testing.T) {
	report := judged(t, load(t, "challenge"), played(t, load(t, "srd13"), 500), validate.Options{})
	if report.Pass || !warns(report, "the preset srd13") {
		t.Errorf("%v, %v", report.Explanations, report.Warnings)
	}
}

func TestHiddenExpiryIsEstimated(t *testing.T) {
	runs := strings.ReplaceAll(played(t, load(t, "challenge", "wish-expiry=1/2"), plantedRuns), " C)", ")")
	report := judged(t, load(t, "challenge"), runs, validate.Options{})
	if best(report) != "wish-expiry=1/2" || !warns(report, "never shows expiry") {
		t.Fatalf("%+v", report)
	}
	if e := report.Explanations[0].Estimates[0]; e.Low > 0.5 || e.High < 0.5 || e.High-e.Low > 0.1 {
		t.Errorf("the estimate is %+v", e)
	}
}

func TestAFreeLateWishIsNotTakenForLessExpiry(t *testing.T) {
	t.Parallel()
	runs := strings.ReplaceAll(played(t, load(t, "challenge", "late-wish=free", "replacement=false"), 30_000), " C)", ")")
	if report := judged(t, load(t, "challenge", "replacement=false"), runs, validate.Options{}); best(report) != "late-wish=free" {
		t.Errorf("pass: %v, explanations: %v", report.Pass, report.Explanations)
	}
}

// Past the runs that are kept, a fault may show only in the tallies, or in one late run.
func TestFaultsBeyondTheSample(t *testing.T) {
	t.Parallel()
	honest := played(t, load(t, "challenge"), 300_000)
	late := "Moon (1), Skull (0 C), Flames, Moon (2) (1), Void\n"
	if report := judged(t, load(t, "challenge"), honest+late, validate.Options{}); report.IllegalRuns != 1 || len(report.Explanations) > 0 {
		t.Errorf("one late run: %d illegal, explained by %v", report.IllegalRuns, report.Explanations)
	}
	biased := played(t, load(t, "challenge", "wish-expiry=0.325"), 1_000_000)
	report := judged(t, load(t, "challenge"), biased, validate.Options{})
	if !strings.HasPrefix(best(report), "wish-expiry=") || !warns(report, "tested on the first") {
		t.Fatalf("a small bias: %+v", report)
	}
	if e := report.Explanations[0].Estimates[0]; e.Low > 0.325 || e.High < 0.325 || e.High > 1.0/3 {
		t.Errorf("the estimate is %+v", e)
	}
}
