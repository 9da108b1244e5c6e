package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"fates/compare"
	"fates/compare/validate/internal/evidence"
	"fates/compare/validate/internal/follow"
	"fates/internal/kind"
	"fates/internal/prose"
	"fates/model"
)

// The shares of alpha, beside those that a deck has too.
const (
	placeWeight      = 5
	stateWeight      = 3
	stepBeforeWeight = 2
)

const placeName, stateName, stepBeforeName = "by place", "by state", "the step before"

// solve knows nothing of the outcomes where the simulator makes its own choices.
func (a *lineAudit) solve(ctx context.Context, variant *compare.Variant, limits model.Limits) (*odds, error) {
	const statesForEachRun, fewest = 5, 100_000
	if advised, has := kind.Of(variant).Source.(kind.Advised); has {
		if best, _ := advised.Best(); best != nil && best.HasChoices || advised.NeedsAdvice(ctx) { //nolint:errcheck // a limit leaves the choices
			return &odds{}, nil
		}
	}
	if a.form != nil && a.form.StartsFreely {
		if start, err := a.process.Step(""); err != nil || start.IsChoice {
			return &odds{}, err
		}
	}
	limits.MaxStates = cmp.Or(limits.MaxStates, int(min(max(statesForEachRun*a.runs, fewest), mostStatesSolved)))
	exact, err := boundVariant(ctx, variant, a.runs, limits)
	if errors.Is(err, model.ErrChoices) {
		return &odds{}, nil
	}
	return exact, err
}

// plan lists the checks of runs of lines.
func (a *lineAudit) plan(exact *odds) (p plan) {
	if len(exact.names) > 1 {
		if p = append(p, outcomesCheck(a.outcomes, exact, outcomesWeight)); a.hidesOutcomes {
			p[0].run, p[0].sensitivity = func(*finding) {}, nil
		}
	}
	return append(p, a.lengthsCheck(),
		sharedCheck(placeName, placeWeight, a.follower.ByPlace), sharedCheck(stateName, stateWeight, a.follower.ByState),
		sharedCheck(stepBeforeName, stepBeforeWeight, a.follower.ByStepBefore), a.repeatsCheck())
}

func (a *lineAudit) lengthsCheck() *family {
	const workForEachRun, least, most = 200, 1_000_000, 100_000_000
	var bands []band
	if a.outcomes[model.Endless] < a.runs {
		flow := a.follower.Lengths(negligibleFor(a.runs)/1e7, int(min(least+workForEachRun*a.runs, most)))
		bands = lengthBands(flow, a.shortestCut-1, a.runs)
	}
	f := lengthsCheck(&a.lengths, bands, a.unit(), lengthsWeight)
	f.tests = 2 * mostBands // since how many there are may depend on the runs
	return f
}

// sharedCheck is a family whose tests say what share of its level they have.
func sharedCheck(name string, weight float64, tests func(func(follow.Test))) *family {
	f := &family{name: name, weight: weight, tests: 1}
	f.run = func(worst *finding) {
		tests(func(test follow.Test) {
			p := 1.0
			if test.Surprise() > -math.Log(test.Share) { // which saves the work for most
				p = min(1, evidence.Test{}.P(test.Tally)/test.Share)
			}
			if worst.consider(test.What, p, test.Hits, test.Trials, spanOfTally(test.Tally)) {
				f.furthest = test
			}
		})
	}
	return f
}

func (p plan) named(name string) *family {
	return p[slices.IndexFunc(p, func(f *family) bool { return f.name == name })]
}

// departure names the line of a game, or the state, at which the runs leave the rules most.
func (a *lineAudit) departure(p plan) string {
	if a.illegalRuns > 0 {
		places := map[string]int64{}
		for state, runs := range a.strayedAt {
			places[a.process.Place(state)] += runs
		}
		worst := slices.MaxFunc(sortedKeys(places), func(x, y string) int { return cmp.Compare(places[x], places[y]) })
		return fmt.Sprintf("%s, where %s", worst, prose.Counted(int(places[worst]), "run becomes illegal", "runs become illegal"))
	}
	if a.repeats.IsGross() { // which puts every count off
		return ""
	}
	order := []string{placeName, stateName, stepBeforeName}
	if a.form != nil {
		order[0], order[1] = order[1], order[0]
	}
	for _, name := range order {
		f := p.named(name)
		place := f.furthest.Place
		if f.furthest.IsByState {
			place = a.process.Place(f.furthest.State)
		}
		if place != "" && !f.result.Pass {
			return fmt.Sprintf("%s (%s)", place, strings.TrimPrefix(f.result.Detail, place+", "))
		}
	}
	return ""
}

// admit says, after a pass, how large a fault could have been missed.
func (a *lineAudit) admit(r *Report, p plan, exact *odds) {
	if f := p[0]; f.sensitivity != nil {
		r.addSensitivity(f.sensitivity(p.level(f, r.Alpha)))
	}
	sizes := slices.Concat(a.placeSensitivities(p.level(p.named(placeName), r.Alpha)), a.stateSensitivities(p.level(p.named(stateName), r.Alpha)))
	for _, s := range sizes {
		r.addSensitivity(s)
	}
	switch {
	case a.cutRuns == a.runs && len(exact.names) > 0 && !slices.Contains(exact.names, model.Endless):
		r.TooFewRuns, r.Warnings = true, append(r.Warnings, "too few runs for a verdict: none is finished")
	case len(sizes) > 0 && !slices.ContainsFunc(sizes, func(s Sensitivity) bool { return s.Size <= gross }):
		r.TooFewRuns, r.Warnings = true, append(r.Warnings, "too few runs for a verdict: even a gross fault could pass")
	}
}

func testSensitivity(test follow.Test, level float64) float64 {
	return tallySensitivity(test.Tally, evidence.Test{Level: level * test.Share})
}

// placeSensitivities are for the busiest places. A result is usual if it could come a tenth as often as any there.
func (a *lineAudit) placeSensitivities(level float64) (sizes []Sensitivity) {
	const mostPlaces, mostResults, usual = 6, 200, 10
	tests, trials := map[string][]follow.Test{}, map[string]int64{}
	a.follower.ByPlace(func(test follow.Test) {
		if test.Place != "" && test.Trials > 0 {
			tests[test.Place], trials[test.Place] = append(tests[test.Place], test), max(trials[test.Place], test.Trials)
		}
	})
	places := slices.SortedFunc(maps.Keys(trials), func(x, y string) int { return cmp.Or(cmp.Compare(trials[y], trials[x]), cmp.Compare(x, y)) })
	for _, place := range places[:min(len(places), mostPlaces)] {
		s := Sensitivity{What: "a usual result at " + place}
		if a.form != nil {
			s.What = "a usual change of " + place
		}
		results := slices.DeleteFunc(tests[place], func(test follow.Test) bool { return usual*test.Trials < trials[place] })
		slices.SortStableFunc(results, func(x, y follow.Test) int { return cmp.Compare(noise(y), noise(x)) })
		for _, test := range results[:min(len(results), mostResults)] {
			s.Size = max(s.Size, testSensitivity(test, level))
		}
		sizes = append(sizes, s)
	}
	return sizes
}

// noise is the variance of a test's frequency, and its slack.
func noise(test follow.Test) float64 {
	return (test.Chance()*(1-test.Chance()) + test.Slack) / float64(test.Trials)
}

// stateSensitivities are for the state that was met most, and for the one at the median step.
func (a *lineAudit) stateSensitivities(level float64) []Sensitivity {
	var states []follow.Test // the noisiest of each
	var steps int64
	a.follower.ByState(func(test follow.Test) {
		if last := len(states) - 1; last < 0 || states[last].Share != test.Share || states[last].State != test.State {
			states, steps = append(states, test), steps+test.Trials
		} else if noise(test) > noise(states[last]) {
			states[last] = test
		}
	})
	if len(states) == 0 {
		return nil
	}
	slices.SortStableFunc(states, func(x, y follow.Test) int { return cmp.Compare(y.Trials, x.Trials) })
	sizes, median := []Sensitivity{{What: "a step from the commonest state", Size: testSensitivity(states[0], level)}}, 0
	for soFar := states[0].Trials; 2*soFar < steps; soFar += states[median].Trials {
		median++
	}
	if median > 0 {
		sizes = append(sizes, Sensitivity{What: "a step from a typical state", Size: testSensitivity(states[median], level)})
	}
	return sizes
}
