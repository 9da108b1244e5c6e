package validate

import (
	"context"
	"slices"
	"strings"

	"fates/compare/validate/internal/replay"
	"fates/internal/kind"
	"fates/model"
	"fates/model/deck"
)

// A probe is small enough to replay under some thousand sets of rules.
const (
	witnessTokens = 400
	probeTokens   = 6000
)

// A runJudge weighs rules by replaying the runs that were kept.
type runJudge struct {
	whole      *audit // of all the runs, under the rules as given
	sample     *sample
	options    Options
	checksPass bool
	// late are the illegal runs that were kept by kind, if the sample may not hold them.
	late [][]int32
	// probe is the first runs, and then the witnesses against each parent so far.
	probe [][]int32
	// onlyMeasured says that the fault is too small to show in the sample, which then cannot judge a guess.
	onlyMeasured bool
}

func newRunJudge(whole *audit, checksPass bool, sample *sample, options Options) *runJudge {
	const mostStates = 300_000 // of a chain that is solved only to confirm an explanation
	j := &runJudge{whole: whole, checksPass: checksPass, sample: sample, options: options, probe: firstOf(sample.count(), sample.run, probeTokens)}
	j.options.Limits = model.Limits{MaxStates: min(options.Limits.States(), mostStates), MaxMemory: options.Limits.MaxMemory}
	if !sample.isWhole() {
		j.late = whole.witnesses.varied()
	}
	return j
}

func (j *runJudge) beams() []int {
	return bearable([]int{1, 6, 2, 1}, j.whole.runs, j.whole.illegalRuns, j.checksPass)
}

// deck is for a hypothesis about one.
func (h *hypothesis) deck() *deck.Rules {
	whole, _ := h.rules.(kind.Replayed).Cards()
	return whole
}

// audit replays all that was kept. Only the sample is tallied, since the rest was picked for being wrong.
func (j *runJudge) audit(rules *deck.Rules) (a *audit, logChance float64) {
	a = j.whole.under(rules)
	for i := range j.sample.count() {
		logChance += a.add(j.sample.run(i), nil)
	}
	machine := replay.New(rules, a.lexicon, a.style)
	for _, run := range j.late {
		if verdict := machine.Replay(run); !a.isLegal(run, verdict) {
			a.addIllegal(run, nil, verdict)
		}
	}
	return a, logChance
}

func (j *runJudge) passes(ctx context.Context, a *audit) bool {
	// A check that fails this badly without the chain would fail with it, so solving can be saved.
	if a.illegalRuns > 0 || !allPass(a.plan(&odds{unlisted: span{0, 1}}).checks(j.options.Alpha/10)) {
		return false
	}
	exact, err := solveDeck(ctx, a.rules, a.runs, j.options.Limits)
	return err == nil && allPass(a.plan(exact).checks(j.options.Alpha))
}

// fittingPreset finds rules that are too many changes away for the search.
func (j *runJudge) fittingPreset(ctx context.Context) string {
	for _, preset := range deck.Presets() {
		if rules, err := deck.Load(preset); err == nil && !j.onlyMeasured && slices.Equal(rules.Names(), j.whole.rules.Names()) {
			if a, _ := j.audit(rules); j.passes(ctx, a) {
				return preset
			}
		}
	}
	return ""
}

func (j *runJudge) improve(ctx context.Context, parents []*hypothesis) (children []*hypothesis) {
	audits, own := make([]*audit, len(parents)), make([]stretch, len(parents))
	for i, parent := range parents {
		if audits[i] = j.whole; len(parent.changes) > 0 {
			audits[i], _ = j.audit(parent.deck())
		} else if !j.sample.isWhole() && j.whole.illegalRuns == 0 {
			kept, _ := j.audit(parent.deck())
			j.onlyMeasured = j.passes(ctx, kept)
		}
		witnesses := audits[i].witnesses.varied()
		own[i].from = len(j.probe)
		j.probe = append(j.probe, firstOf(len(witnesses), func(i int) []int32 { return witnesses[i] }, witnessTokens)...)
		own[i].upTo = len(j.probe)
	}
	for i, parent := range parents {
		if audits[i].illegalRuns == 0 {
			children = append(children, tryEach(ctx, parent, audits[i].measuredChanges(), func(child *hypothesis) bool {
				child.promising = true
				return true
			})...)
		}
		if !j.onlyMeasured {
			children = append(children, j.guess(ctx, parent, audits[i], own[i])...)
		}
	}
	return children
}

// A stretch is the part of the probe that bears witness against one parent.
type stretch struct{ from, upTo int }

// A trial is a run of the probe, and how it fares under a parent.
type trial struct {
	run     []int32
	isLegal bool
	legal   int
}

// guess tries every plain change on the parent.
func (j *runJudge) guess(ctx context.Context, parent *hypothesis, a *audit, own stretch) []*hypothesis {
	machine := replay.New(parent.deck(), a.lexicon, a.style)
	var before score
	trials := make([]trial, len(j.probe))
	for i, run := range j.probe {
		verdict := machine.Replay(run)
		trials[i] = trial{run, a.isLegal(run, verdict), verdict.Legal}
		before.add(verdict, trials[i].isLegal)
	}
	trials = slices.Concat(trials[own.from:own.upTo], trials[:own.from], trials[own.upTo:])
	changes := runChanges(parent.deck(), func(card int) bool {
		return slices.ContainsFunc([]replay.Fault{replay.StrayNumber, replay.WrongIntelligence, replay.WrongWishes},
			func(fault replay.Fault) bool { return a.witnesses.byKind[witnessKind{fault, card}] != nil })
	})
	return tryEach(ctx, parent, j.affordable(changes, a), func(child *hypothesis) bool {
		if !j.scoreOn(trials, own.upTo-own.from, child) {
			return false
		}
		// With expiry hidden, a free late wish looks like a lower chance, and it takes every run to tell which.
		child.promising = before.illegal == 0 && child.score.illegal == 0 && child.deck().LateWishFree != parent.deck().LateWishFree
		return child.promising || child.score.improvesOn(before)
	})
}

func (s *score) add(verdict replay.Verdict, isLegal bool) {
	if !isLegal {
		s.illegal++
	}
	s.legalLines += int64(verdict.Legal)
	s.logChance += verdict.LogChance
}

// scoreOn gives up as soon as a change has mended none of the witnesses,
// which come first, or has broken more runs than it mended.
func (j *runJudge) scoreOn(trials []trial, witnesses int, h *hypothesis) bool {
	machine := replay.New(h.deck(), j.whole.lexicon, j.whole.style)
	mended, broken := 0, 0
	for i, t := range trials {
		if broken > mended || (mended == 0 && witnesses > 0 && i == witnesses) {
			return false
		}
		verdict := machine.Replay(t.run)
		isLegal := j.whole.isLegal(t.run, verdict)
		if t.isLegal && !isLegal {
			broken++
		} else if !t.isLegal && (isLegal || verdict.Legal > t.legal) {
			mended++
		}
		h.score.add(verdict, isLegal)
	}
	return true
}

// affordable keeps the search of a very large deck short, by putting first the cards that were at fault.
func (j *runJudge) affordable(changes []change, a *audit) []change {
	const mostChangesTimesCards = 200_000
	most := mostChangesTimesCards / len(a.rules.Cards)
	if len(changes) <= most {
		return changes
	}
	blamed := map[string]bool{}
	for _, group := range a.witnesses.groups {
		blamed[cardKey(&a.rules.Cards[group.card], "")] = true
	}
	isLikely := func(c change) bool { return !c.isOfCard() || blamed[c.key[:strings.LastIndex(c.key, ".")+1]] }
	slices.SortStableFunc(changes, func(a, b change) int { return compareBools(isLikely(b), isLikely(a)) })
	return changes[:most]
}

func (j *runJudge) confirm(ctx context.Context, h *hypothesis) *hypothesis {
	a, logChance := j.audit(h.deck())
	if a.illegalRuns > 0 {
		return nil
	}
	if measured := j.remeasure(h, a); measured != nil {
		if measured.name() != h.name() {
			a, logChance = j.audit(measured.deck())
		}
		h = measured
	}
	if h.fit = logChance; !j.passes(ctx, a) {
		return nil
	}
	return h
}

// remeasure measures each changed chance again, now that the other changes are
// in place. It keeps a measure that was made on more runs than are kept.
func (j *runJudge) remeasure(h *hypothesis, a *audit) *hypothesis {
	var changes []change
	for _, g := range a.gauges() {
		at := slices.IndexFunc(h.changes, func(c change) bool { return c.key == g.key })
		if at >= 0 && (h.changes[at].estimate == nil || j.sample.isWhole()) {
			if c, value := g.measure(); value != nil {
				changes = append(changes, c)
			}
		}
	}
	return h.with(changes...)
}
