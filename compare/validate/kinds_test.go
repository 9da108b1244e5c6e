package validate_test

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fates/compare/validate"
)

var honestSimulators = []struct {
	name string
	simulator
}{
	{"Risk", risk{}},
	{"Pig, holding early", pig{holdAt: 8}},
	{"Pig, never holding", pig{holdAt: 30}},
	{"Pig, holding on a whim", pig{}},
	{"the gauntlet", gauntlet{}},
	{"the gauntlet, in capitals and padded", untidy{gauntlet{}}},
	{"the challenge with a status line", statusDeck{}},
	{"the challenge as a story", storyDeck{}},
	{"a duel", gnollFight{}},
	{"a matrix that never ends", weather{}},
	{"an absorbing matrix", tennis{}},
	{"ruin", ruin{}},
	{"a hidden variable", streaks{}},
}

func TestHonestSimulatorsOfEveryKindPass(t *testing.T) {
	const runs = 1500
	for _, c := range honestSimulators {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			report := judged(t, c.subject().load(t), printRuns(c.simulator, 1, runs), validate.Options{})
			if !report.Pass || report.TooFewRuns || !report.Replayed || report.Runs != runs || len(report.Sensitivity) == 0 {
				t.Errorf("%+v", report)
			}
			if report.Departure != "" || len(report.Explanations) > 0 {
				t.Errorf("a pass departs at %q, and is explained by %v", report.Departure, report.Explanations)
			}
		})
	}
}

func TestHonestCountsOfEveryKindPass(t *testing.T) {
	for _, s := range []simulator{risk{}, gauntlet{}, gnollFight{}, tennis{}, ruin{}, streaks{}} {
		t.Run(s.subject().file, func(t *testing.T) {
			t.Parallel()
			if report := counted(t, s.subject().load(t), printCounts(s, 1, 5000), validate.Options{}); !report.Pass || report.TooFewRuns {
				t.Errorf("%+v", report)
			}
		})
	}
}

// A plantedFault is a faulty simulator, and what its report must say.
type plantedFault struct {
	name string
	simulator
	runs int
	// check must fail. If it is empty, runs must be illegal.
	check string
	// spared must pass, since the fault is made to slip past it.
	spared string
	// named is the best explanation, or empty if there must be none.
	named string
	// estimated says that the named value is a chance, which its estimate must hold.
	estimated bool
	// departs is the line or state that Departure must name.
	departs string
}

var plantedFaults = []plantedFault{
	{name: "Risk: ties go to the attacker", simulator: risk{tiesToAttacker: true}, runs: 200, check: "by state", departs: "line 8"},

	{name: "Pig: a roll depends on the one before", simulator: pig{holdAt: 20, stickyDie: true}, runs: 2000, check: "the step before", departs: "line 11"},
	{name: "Pig: a second d8 in the bag", simulator: pig{extraD8s: 1}, runs: 2000, check: "by place", named: "BAG.d8=2"},
	{name: "Pig: an illegal choice", simulator: pig{holdsAtNothing: true}, runs: 500},

	{name: "gauntlet: a flat 2 to 8 for 2d4", simulator: gauntlet{flatDamage: true}, runs: 2000, check: "by place", named: "DAMAGE=1d7+1"},
	{name: "gauntlet: half of the blows hit", simulator: gauntlet{hit: 0.5}, runs: 2000, check: "by place", named: "HIT=0.5", estimated: true},
	{name: "gauntlet: the same seed every 200 runs", simulator: restarted{gauntlet{}, 200}, runs: 600, check: "repeats"},
	{name: "gauntlet: a run stops early", simulator: hasty{gauntlet{}}, runs: 500},

	{name: "duel: a flat 2 to 8 for 2d4", simulator: gnollFight{flatDamage: true}, runs: 3000, check: "by place", named: "sides.Gnoll.damage=1d7+1"},
	{name: "duel: the fighter always acts first", simulator: gnollFight{fighterFirst: true}, runs: 2000, check: "by place", named: "initiative=listed"},
	{name: "duel: the fallen strike back", simulator: gnollFight{simultaneous: true}, runs: 1000, named: "initiative=simultaneous"},
	{name: "duel: a run stops early", simulator: hasty{gnollFight{}}, runs: 300},

	{name: "weather: a chain with memory", simulator: weather{memory: true}, runs: 200, check: "the step before", spared: "by state", departs: "Cloudy"},
	{name: "weather: clouds linger", simulator: weather{cloudsLinger: true}, runs: 200, check: "by state", named: "Cloudy.Cloudy=0.6", estimated: true},
	{name: "weather: the same seed every 50 runs", simulator: restarted{weather{}, 50}, runs: 200, check: "repeats"},
	{name: "weather: only 50 seeds", simulator: reseeded{weather{}, 50}, runs: 200, check: "repeats"},
	{name: "tennis: nerves when behind", simulator: tennis{nerves: true}, runs: 5000, check: "by state", named: "Behind.Lost=0.5", estimated: true},
	{name: "tennis: sudden death", simulator: tennis{suddenDeath: true}, runs: 200},

	{name: "ruin: p is 0.45", simulator: ruin{p: 0.45}, runs: 2000, check: "outcomes", named: "p=0.45", estimated: true},
	{name: "ruin: the goal is 11", simulator: ruin{goal: 11}, runs: 300, named: "GOAL=11"},
	{name: "ruin: luck at seven coins", simulator: ruin{luckySeven: true}, runs: 2000, check: "by state", departs: "coins=7"},
	{name: "streaks: hidden luck turns too often", simulator: streaks{turn: 0.25}, runs: 1000, check: "run lengths", named: "turn=0.25", estimated: true},
}

var challengeFaults = []plantedFault{
	{name: "status: a second Gem", simulator: statusDeck{func(p *program) { p.favour("Gem", 2) }}, runs: 1000, check: "by place", named: "CARDS.Gem=2"},
	{name: "status: a d4 that never rolls 4", simulator: statusDeck{func(p *program) { p.d4 = p.d3 }}, runs: 2000, check: "by place", named: "IDIOT_LOSS=1d3+1"},
	{name: "status: an enemy resets the countdown", simulator: statusDeck{func(p *program) { p.enemyResets = true }}, runs: 2000},
	{name: "story: a countdown of 4", simulator: storyDeck{func(p *program) { p.countdown = 4 }}, runs: 1000, named: "COUNTDOWN=4"},
}

func sameKey(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", "-"), strings.ReplaceAll(b, "_", "-"))
}

// sameSetting allows for the ways to spell one, such as 1/2 for 0.5.
func sameSetting(a, b string) bool {
	keyA, valueA, _ := strings.Cut(a, "=")
	keyB, valueB, _ := strings.Cut(b, "=")
	x, isNumberA := new(big.Rat).SetString(valueA)
	y, isNumberB := new(big.Rat).SetString(valueB)
	return sameKey(keyA, keyB) && (valueA == valueB || (isNumberA && isNumberB && x.Cmp(y) == 0))
}

// checkEstimate requires the best explanation to have a narrow interval around the true setting.
func checkEstimate(t *testing.T, report *validate.Report, setting string) {
	t.Helper()
	key, value, _ := strings.Cut(setting, "=")
	exact, _ := new(big.Rat).SetString(value)
	truth, _ := exact.Float64()
	if len(report.Explanations) == 0 || len(report.Explanations[0].Estimates) != 1 {
		t.Fatalf("want one estimate, in %+v", report.Explanations)
	}
	e := report.Explanations[0].Estimates[0]
	if !sameKey(e.Key, key) || e.Low > min(truth, e.Value) || e.High < max(truth, e.Value) || e.High-e.Low > 0.1 {
		t.Errorf("the estimate of %s is %+v", setting, e)
	}
}

func (f plantedFault) checkReport(t *testing.T, report *validate.Report) {
	t.Helper()
	failing := failed(report)
	if report.Pass || (report.IllegalRuns > 0) != (f.check == "") || (f.check != "" && !slices.Contains(failing, f.check)) || slices.Contains(failing, f.spared) {
		t.Errorf("pass: %v, illegal: %d, checks: %+v", report.Pass, report.IllegalRuns, report.Checks)
	}
	if !sameSetting(best(report), f.named) {
		t.Errorf("explanations: %+v, want %q", report.Explanations, f.named)
	}
	if f.departs != "" && !regexp.MustCompile(`\b`+f.departs+`\b`).MatchString(report.Departure) {
		t.Errorf("the runs depart at %q, want %s", report.Departure, f.departs)
	}
	if f.estimated {
		checkEstimate(t, report, f.named)
	}
}

func TestPlantedFaultsOfEveryKindAreCaught(t *testing.T) {
	for _, f := range plantedFaults {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			f.checkReport(t, judged(t, f.subject().load(t), printRuns(f.simulator, 1, f.runs), validate.Options{}))
		})
	}
}

// Searching the rules of so large a game is slow, so the reports are read only with -calibrate.
func TestPlantedFaultsInTheChallengesStylesAreCaught(t *testing.T) {
	for _, f := range challengeFaults {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			variant, runs := f.subject().load(t), printRuns(f.simulator, 1, f.runs)
			if *calibrate {
				f.checkReport(t, judged(t, variant, runs, validate.Options{}))
			} else if passes, err := validate.Passes(t.Context(), variant, strings.NewReader(runs), validate.Options{}); passes || err != nil {
				t.Errorf("pass: %v, error: %v", passes, err)
			}
		})
	}
}

func TestWrongChancesAreEstimatedFromCountsAlone(t *testing.T) {
	for _, f := range []plantedFault{
		{simulator: ruin{p: 0.45}, named: "p=0.45"},
		{simulator: gauntlet{hit: 0.5}, named: "HIT=0.5"},
		{simulator: streaks{turn: 0.25}, named: "turn=0.25"},
	} {
		f.check, f.estimated = "outcomes", true
		t.Run(f.named, func(t *testing.T) {
			t.Parallel()
			f.checkReport(t, counted(t, f.subject().load(t), printCounts(f.simulator, 1, 20_000), validate.Options{}))
		})
	}
}

func TestFalseAlarmsOfEveryKindStayWithinAlpha(t *testing.T) {
	for _, s := range []simulator{pig{}, gauntlet{}, gnollFight{}, weather{}, tennis{}, ruin{}, streaks{}} {
		checkFalseAlarms(t, s.subject().file, s.subject().load, 5, 500, func(seed uint64, size int) string { return printRuns(s, seed, size) })
	}
}
