package validate

import (
	"context"
	"math"
	"regexp"
	"slices"
	"sync/atomic"

	"fates/compare/validate/internal/follow"
	"fates/internal/kind"
	"fates/model"
)

const (
	// A probe is small enough to follow under some hundred sets of rules.
	probeLines, mostWitnesses = 20_000, 20
	// mostSearchWork is some ten seconds, in a follower's moves, of which opening a model costs costOfOpening.
	mostSearchWork, costOfOpening = 400_000_000, 200_000
)

// A lineJudge weighs rules by following the runs that were kept.
type lineJudge struct {
	*lineSession
	checksPass bool
	cuts       follow.Cuts
	work       atomic.Int64
}

func newLineJudge(s *lineSession, checksPass bool) *lineJudge {
	j := &lineJudge{lineSession: s, checksPass: checksPass, cuts: follow.Cuts{MaxSteps: s.options.MaxSteps}}
	// Else rules under which no run ends would excuse every stop.
	if j.cuts.MustEnd = !s.audit.follower.HasExcused; s.hasHorizon {
		j.cuts.MaxSteps = s.audit.longest
	}
	return j
}

func (j *lineJudge) beams() []int {
	return bearable([]int{1, 3, 1}, j.lines/linesForEachRun, j.audit.illegalRuns, j.checksPass)
}

// linesForEachRun is about what a deck's run has, so that one long run counts as many.
const linesForEachRun = 5

// within gives some work an audit under other rules. It is false if they cannot be followed in about the time that the given ones took.
func (j *lineJudge) within(ctx context.Context, rules kind.Source, tallies *follow.Tallies, work func(*lineAudit) error) bool {
	a, err := newLineAudit(ctx, j.view, rules, j.cuts, tallies)
	if j.work.Add(costOfOpening); err != nil {
		return false
	}
	a.isQuiet, a.follower.MostWork = true, 4*j.audit.follower.Work+10*costOfOpening
	err = work(a)
	j.work.Add(int64(a.follower.Work))
	return err == nil
}

// logChance is that of the sample, or -Inf.
func (j *lineJudge) logChance(ctx context.Context, rules kind.Source) (sum float64) {
	if !j.within(ctx, rules, nil, func(a *lineAudit) error {
		for _, run := range j.sample.runs {
			s, err := a.play(run, math.MaxInt)
			if sum += s.logChance; err != nil || s.illegal > 0 {
				sum = math.Inf(-1)
				return err
			}
		}
		return nil
	}) {
		return math.Inf(-1)
	}
	return sum
}

// A hearing is all that was kept, under one set of rules.
type hearing struct {
	*lineAudit
	witnesses []keptRun
	logChance float64
	checks    plan // that need no chain; nil if a run is illegal
}

func (j *lineJudge) hear(ctx context.Context, rules kind.Source) *hearing {
	h := &hearing{}
	hearAll := func(a *lineAudit, runs []keptRun) error {
		for _, run := range runs {
			s, err := a.play(run, math.MaxInt)
			if h.logChance += s.logChance; err != nil {
				return err
			}
			if s.illegal > 0 && len(h.witnesses) < mostWitnesses {
				h.witnesses = append(h.witnesses, run)
			}
		}
		return nil
	}
	// The late runs were picked for being wrong, so they are not tallied.
	if len(j.sample.late) > 0 && !j.within(ctx, rules, nil, func(a *lineAudit) error { return hearAll(a, j.sample.late) }) {
		return nil
	}
	if !j.within(ctx, rules, follow.NewTallies(), func(a *lineAudit) error {
		h.lineAudit = a
		return hearAll(a, j.sample.runs)
	}) {
		return nil
	}
	if len(h.witnesses) == 0 {
		h.allowHorizon()
		h.checks = h.plan(&odds{})
	}
	return h
}

func (j *lineJudge) improve(ctx context.Context, parents []*hypothesis) (children []*hypothesis) {
	hearings := make([]*hearing, len(parents))
	var probe []keptRun
	for lines := 0; len(probe) < len(j.sample.runs) && lines < probeLines; lines += probe[len(probe)-1].length + 1 {
		probe = append(probe, j.sample.runs[len(probe)])
	}
	for i, parent := range parents {
		if j.canAfford() {
			hearings[i] = j.hear(ctx, parent.rules)
		}
	}
	for i, h := range hearings {
		if h == nil {
			continue
		}
		cells := j.suspectCells(h)
		if len(h.witnesses) == 0 {
			logChance := func(rules kind.Source) float64 {
				if !j.canAfford() {
					return math.Inf(-1)
				}
				return j.logChance(ctx, rules)
			}
			children = append(children, measureEach(ctx, parents[i], append(cells, chanceKeys(parents[i].rules)...), logChance)...)
		}
		children = append(children, j.guess(ctx, parents[i], guesses(parents[i].rules, cells, h.numbers()), h.witnesses, probe)...)
	}
	return children
}

func (j *lineJudge) canAfford() bool { return j.work.Load() < mostSearchWork }

// suspectCells are those of a matrix that the runs use though they cannot, or use most unlike their chance.
func (j *lineJudge) suspectCells(h *hearing) (keys []string) {
	if j.form == nil || j.form.CellKey == nil {
		return nil
	}
	strays := h.strays
	if h.checks != nil {
		h.checks.checks(j.options.Alpha)
		worst := h.checks.named(stateName).furthest
		strays = []stray{{h.process.Name(worst.State), worst.Line}}
	}
	for _, s := range strays {
		if key := j.form.CellKey(s.before, s.line); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// numbers are those in and before the illegal lines, since one may be the value of a rule.
func (h *hearing) numbers() (numbers []string) {
	digits := regexp.MustCompile(`\d+`)
	for _, s := range h.strays {
		numbers = append(numbers, digits.FindAllString(s.line+" "+s.before, 4)...)
	}
	return numbers
}

// guess tries changes on the witnesses, of which they must mend some, and then on the probe.
func (j *lineJudge) guess(ctx context.Context, parent *hypothesis, changes []change, witnesses, probe []keptRun) (children []*hypothesis) {
	const batch = 16
	runs := slices.Concat(witnesses, probe)
	// scores has the total after each run, unless the rules fall behind those of the parent.
	scores := func(rules kind.Source, parent []score) (totals []score) {
		var total score
		j.within(ctx, rules, nil, func(a *lineAudit) error {
			for i, run := range runs {
				s, err := a.play(run, probeLines)
				total = score{total.illegal + s.illegal, total.legalLines + s.legalLines, total.logChance + s.logChance}
				if err != nil || parent != nil && i+1 >= len(witnesses) && fallsBehind(total, parent[i], len(witnesses) > 0) {
					return err
				}
				totals = append(totals, total)
			}
			return nil
		})
		return totals
	}
	before := scores(parent.rules, nil)
	for some := range slices.Chunk(changes, batch) {
		if len(before) < len(runs) || !j.canAfford() {
			break
		}
		children = append(children, tryEach(ctx, parent, some, func(child *hypothesis) bool {
			after := scores(child.rules, before)
			if len(after) < len(runs) {
				return false
			}
			child.score = after[len(runs)-1]
			return child.score.improvesOn(before[len(runs)-1])
		})...)
	}
	return children
}

func fallsBehind(s, parent score, mustMend bool) bool {
	const margin = 30
	if mustMend {
		return s.illegal > parent.illegal || s.illegal == parent.illegal && s.legalLines <= parent.legalLines
	}
	return s.illegal > parent.illegal || s.logChance < parent.logChance-margin
}

func (j *lineJudge) confirm(ctx context.Context, h *hypothesis) *hypothesis {
	h = remeasured(h, func(rules kind.Source) float64 { return j.logChance(ctx, rules) })
	heard := j.hear(ctx, h.rules)
	// A check that fails this badly without the chain would fail with it, so solving can be saved.
	if heard == nil || heard.checks == nil || !allPass(heard.checks.checks(j.options.Alpha/10)) {
		return nil
	}
	exact, err := heard.solve(ctx, withSource(j.variant, h.rules), model.Limits{MaxMemory: j.options.Limits.MaxMemory})
	if h.fit = heard.logChance; err != nil || !allPass(heard.plan(exact).checks(j.options.Alpha)) {
		return nil
	}
	return h
}
