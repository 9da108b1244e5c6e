package validate

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"fates/compare/sim"
	"fates/compare/validate/internal/evidence"
	"fates/compare/validate/internal/follow"
	"fates/internal/binomial"
	"fates/model"
)

// The shares of alpha that the runs of every model have.
const (
	outcomesWeight = 3
	lengthsWeight  = 1
	repeatsWeight  = 0.5
)

// A plan divides alpha among families of tests by their weights, and evenly
// within each, so that all of them together keep to it (Bonferroni). It depends
// on the rules, and not on how the runs came out.
type plan []*family

type family struct {
	name   string
	weight float64
	tests  int
	run    func(worst *finding)
	// sensitivity, if set, is given the level of each test.
	sensitivity func(level float64) Sensitivity

	// These are set when it is run; furthest only if its tests are a follower's.
	result   Check
	furthest follow.Test
}

// level is the rate of false alarms that each test of the family is allowed.
func (p plan) level(f *family, alpha float64) float64 {
	var total float64
	for _, other := range p {
		total += other.weight
	}
	return alpha * f.weight / total / float64(max(f.tests, 1))
}

// checks leaves out the families that the runs gave nothing to test.
func (p plan) checks(alpha float64) []Check {
	var checks []Check
	for _, f := range p {
		worst := &finding{level: p.level(f, alpha), p: math.Inf(1)}
		if f.run(worst); worst.detail != "" {
			adjusted := min(1, worst.p*alpha/worst.level)
			f.result = Check{Name: f.name, P: adjusted, Pass: adjusted > alpha, Detail: worst.detail}
			checks = append(checks, f.result)
		}
	}
	return checks
}

// A finding is the least likely result among a family's tests so far.
type finding struct {
	level     float64
	p, sigmas float64 // sigmas breaks ties, as p is often 1 or 0
	detail    string
}

// consider reports whether a result is the least likely so far.
func (f *finding) consider(what func() string, p float64, hits, trials int64, chance span) bool {
	expected := float64(trials) * chance.middle()
	sigmas := (math.Abs(float64(hits)-expected) - float64(trials)*(chance.high-chance.low)/2) / math.Sqrt(expected*(1-chance.middle())+1)
	if trials == 0 || p > f.p || (p == f.p && sigmas <= f.sigmas) {
		return false
	}
	f.p, f.sigmas = p, sigmas
	f.detail = fmt.Sprintf("%s: %d of %d, expected %s", what(), hits, trials, roundedCount(expected))
	if low, high := float64(trials)*chance.low, float64(trials)*chance.high; high-low > 1 {
		f.detail = fmt.Sprintf("%s: %d of %d, expected %.0f to %.0f", what(), hits, trials, math.Floor(low), math.Ceil(high))
	} else if low < high/2 {
		f.detail = fmt.Sprintf("%s: %d of %d, expected at most %s", what(), hits, trials, roundedCount(high))
	}
	return true
}

func roundedCount(expected float64) string {
	if expected < 10 {
		return strconv.FormatFloat(expected, 'g', 2, 64)
	}
	return strconv.FormatFloat(expected, 'f', 0, 64)
}

func (f *finding) considerTally(what func() string, t evidence.Tally, variance float64) {
	if t.Trials > 0 {
		f.consider(what, evidence.Test{Level: f.level, Variance: variance}.P(t), t.Hits, t.Trials, spanOfTally(t))
	}
}

func spanOfTally(t evidence.Tally) span {
	slack := t.Slack / float64(t.Trials)
	return span{max(0, t.Chance()-slack), t.Chance() + slack}
}

// tallySensitivity is the rise in a tally's chance that its test would catch.
func tallySensitivity(t evidence.Tally, test evidence.Test) float64 {
	return evidence.Detectable(t.Trials, t.Chance(), func(hits int64) bool {
		t.Hits = hits
		return test.P(t) <= test.Level
	})
}

func (f *finding) considerCount(what string, s share) {
	f.consider(func() string { return what }, s.p(), s.hits, s.trials, s.chance)
}

// A share is how many of a fixed number of runs were of one kind. Some unknown ones may be too.
type share struct {
	hits, unknown, trials int64
	chance                span
}

// p is the exact two-sided binomial test.
func (s share) p() float64 {
	return min(1, 2*binomial.AtLeast(s.hits, s.trials, s.chance.high), 2*binomial.AtMost(s.hits+s.unknown, s.trials, s.chance.low))
}

func total(counts map[string]int64) (runs int64) {
	for _, count := range counts {
		runs += count
	}
	return runs
}

const outcomesName = "outcomes"

// outcomesCheck lets an unfinished run count as whichever outcome needs it.
func outcomesCheck(counts map[string]int64, exact *odds, weight float64) *family {
	runs, unfinished := total(counts), counts[sim.Unfinished]
	f := &family{name: outcomesName, weight: weight, tests: len(exact.names)}
	f.run = func(worst *finding) {
		for _, name := range exact.names {
			switch s := (share{counts[name], unfinished, runs, exact.of(name)}); {
			case name != model.Endless:
				worst.considerCount(name, s)
			case unfinished == 0:
				worst.considerCount("never ending", s)
			default:
				worst.consider(func() string { return "never ending or unfinished" }, s.p(), s.hits+unfinished, runs, s.chance)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			if _, listed := exact.chances[name]; !listed && name != sim.Unfinished && counts[name] > 0 && exact.unlisted.high == 0 {
				worst.considerCount(name+", which cannot happen", share{hits: counts[name], trials: runs})
			}
		}
	}
	f.sensitivity = func(level float64) Sensitivity {
		return Sensitivity{What: "an outcome", Size: detectableOutcome(counts, exact, level)}
	}
	return f
}

// detectableOutcome is for the outcome that is hardest to pin down, which is the nearest to an even chance.
// Any unfinished run may hide one more of it, even in a model whose runs need not end.
func detectableOutcome(counts map[string]int64, exact *odds, level float64) float64 {
	runs := total(counts)
	var chance, width float64
	for _, s := range exact.chances {
		chance, width = max(chance, min(s.middle(), 1-s.middle())), max(width, s.high-s.low)
	}
	size := evidence.Detectable(runs, chance, func(hits int64) bool {
		return share{hits: hits, trials: runs, chance: span{chance, chance}}.p() <= level
	})
	return size + width + unfinishedShare(counts)
}
