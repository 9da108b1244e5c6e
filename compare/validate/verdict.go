package validate

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"fates/compare/sim"
	"fates/internal/option"
	"fates/model"
)

// gross is an error in the chance of an outcome that a verdict must be able to see.
const gross = 0.1

// decide gives the verdict on a report that has its checks.
func (r *Report) decide(counts map[string]int64, exact *odds, names option.Spellings) (passes bool) {
	if exact.limit != nil {
		r.Warnings = append(r.Warnings, "outcomes and lengths are tested only against bounds: "+names.Text(exact.limit))
	}
	r.UnfinishedRuns, r.Pass = counts[sim.Unfinished], r.IllegalRuns == 0 && allPass(r.Checks)
	return r.Pass
}

// conclude decides, and says what a pass is worth where it rests on the outcomes.
func (r *Report) conclude(p plan, counts map[string]int64, exact *odds, names option.Spellings) {
	if !r.decide(counts, exact, names) {
		return
	}
	known := *exact
	if exact.limit != nil { // wide bounds are no lack of runs, and have their own warning
		known.chances = map[string]span{"": {0.5, 0.5}}
	}
	r.TooFewRuns = true
	switch {
	case detectableOutcome(counts, &known, p.level(p[0], r.Alpha)) > gross:
		r.Warnings = append(r.Warnings, fmt.Sprintf("too few runs for a verdict: with %d of %d finished, even a gross fault could pass", r.Runs-r.UnfinishedRuns, r.Runs))
	case slices.ContainsFunc(p, func(f *family) bool { return f.name == outcomesName }) && restsOnUnfinished(counts, exact, r.Alpha):
		r.Warnings = append(r.Warnings, "too few runs for a verdict: the outcomes are off, unless the unfinished runs make up the difference")
	default:
		r.TooFewRuns = false
	}
	if r.TooFewRuns && r.UnfinishedRuns > 0 {
		return
	}
	for _, f := range p {
		if f.sensitivity != nil {
			r.addSensitivity(f.sensitivity(p.level(f, r.Alpha)))
		}
	}
}

func (r *Report) addSensitivity(s Sensitivity) {
	if s.Size < 1 || (s.Relative && !math.IsInf(s.Size, 1)) {
		r.Sensitivity = append(r.Sensitivity, s)
	}
}

func unfinishedShare(counts map[string]int64) float64 {
	return float64(counts[sim.Unfinished]) / float64(total(counts))
}

func outcomesFit(counts map[string]int64, exact *odds, alpha float64) bool {
	return allPass(plan{outcomesCheck(counts, exact, 1)}.checks(alpha))
}

// restsOnUnfinished says that the outcomes would fail without the benefit of the doubt: with the
// unfinished runs taken for endless ones or, if the model has none, left out.
func restsOnUnfinished(counts map[string]int64, exact *odds, alpha float64) bool {
	plain := maps.Clone(counts)
	delete(plain, sim.Unfinished)
	if _, listed := exact.chances[model.Endless]; listed {
		plain[model.Endless] += counts[sim.Unfinished]
	}
	return counts[sim.Unfinished] > 0 && !outcomesFit(plain, exact, alpha)
}
