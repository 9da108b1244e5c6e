package validate

import (
	"cmp"
	"context"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"fates/compare"
	"fates/internal/kind"
	"fates/internal/option"
)

// A change is one setting, as kind.Ruled takes it.
type change struct {
	key, value string
	estimate   *Estimate // set if the value was measured
}

// changeList gathers the changes that are worth trying.
type changeList []change

func (l *changeList) add(key string, values ...string) {
	for _, value := range values {
		*l = append(*l, change{key: key, value: value})
	}
}

// A hypothesis is the rules that a program may really follow.
type hypothesis struct {
	base, rules kind.Source
	changes     []change
	score       score
	promising   bool    // it is to be confirmed whatever its score, which is on fewer runs
	fit         float64 // the logarithm of the chance of all the evidence, once confirmed
}

// with returns nil if the changes make no valid rules.
func (h *hypothesis) with(changes ...change) *hypothesis {
	child := &hypothesis{base: h.base, rules: h.rules, changes: slices.Clone(h.changes)}
	for _, c := range changes {
		var err error
		if child.rules, err = child.rules.(kind.Ruled).With(c.key, c.value); err != nil {
			return nil
		}
		if at := slices.IndexFunc(child.changes, func(old change) bool { return old.key == c.key }); at >= 0 {
			child.changes[at] = c
		} else {
			child.changes = append(child.changes, c)
		}
	}
	return child
}

// withSource is a variant under other rules.
func withSource(variant *compare.Variant, rules kind.Source) *compare.Variant {
	loaded := kind.Of(variant)
	loaded.Source = rules
	return (*compare.Variant)(loaded.Variant())
}

// settings lists those of the whole deck first, and each group in the order of the alphabet.
func (h *hypothesis) settings() []string {
	var deckWide, ofCards []string
	for _, c := range h.changes {
		if c.isOfCard() {
			ofCards = append(ofCards, c.key+"="+c.value)
		} else {
			deckWide = append(deckWide, c.key+"="+c.value)
		}
	}
	slices.Sort(deckWide)
	slices.Sort(ofCards)
	return append(deckWide, ofCards...)
}

func (c change) isOfCard() bool { return strings.HasPrefix(c.key, "cards.") }

func (h *hypothesis) name() string { return strings.Join(h.settings(), "\n") }

func (h *hypothesis) keys() string {
	keys := map[string]bool{}
	for _, c := range h.changes {
		keys[c.key] = true
	}
	return strings.Join(sortedKeys(keys), "\n")
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// merit is the fit, less a little for what is less simple. It is rounded so that rules which act alike tie.
func (h *hypothesis) merit() float64 {
	const ofCard, fitted = 0.5, 1
	merit := h.fit
	for _, c := range h.changes {
		if c.isOfCard() {
			merit -= ofCard
		}
		if c.estimate != nil {
			merit -= fitted
		}
	}
	return math.Round(merit * 100)
}

type score struct {
	illegal    int64
	legalLines int64 // or cards, in the illegal runs too: a change may mend the first of two faults
	logChance  float64
}

// compare is negative if s is the better.
func (s score) compare(other score) int {
	return cmp.Or(cmp.Compare(s.illegal, other.illegal), cmp.Compare(other.legalLines, s.legalLines),
		cmp.Compare(math.Round(100*other.logChance), math.Round(100*s.logChance)))
}

// improvesOn asks for more than the luckiest of many idle changes would gain.
func (s score) improvesOn(parent score) bool {
	const byLuck = 4
	parent.logChance += byLuck
	return s.compare(parent) < 0
}

// A judge weighs hypotheses against the evidence.
type judge interface {
	// beams says how many hypotheses are built on in each round.
	beams() []int
	// improve returns the hypotheses with one more change that score better than their parent.
	improve(ctx context.Context, parents []*hypothesis) []*hypothesis
	// confirm returns the hypothesis, with its chances measured, if the evidence passes under it.
	confirm(ctx context.Context, h *hypothesis) *hypothesis
}

// search adds one change in each round, and stops at the first round in which
// some rules pass, so that an explanation is as short as can be found.
func (r *Report) search(ctx context.Context, variant *compare.Variant, j judge) {
	loaded := kind.Of(variant)
	r.Searched, r.HasConstants = true, !slices.Contains(loaded.Kind.Takes, option.Set) && slices.Contains(loaded.Kind.Takes, option.Constants)
	ranked := []*hypothesis{{base: loaded.Source, rules: loaded.Source}}
	for _, beam := range j.beams() {
		ranked = distinct(ranked, (*hypothesis).keys)
		ranked = j.improve(ctx, ranked[:min(beam, len(ranked))])
		slices.SortStableFunc(ranked, func(a, b *hypothesis) int {
			if a.promising || b.promising {
				return compareBools(b.promising, a.promising)
			}
			return a.score.compare(b.score)
		})
		ranked = distinct(ranked, (*hypothesis).name)
		if found := confirmBest(ctx, ranked, j); len(found) > 0 {
			r.Explanations = explanations(found)
			return
		}
	}
}

// bearable allows no more changes than the evidence can bear: enough of them would excuse any few runs.
func bearable(beams []int, runs, illegalRuns int64, checksPass bool) []int {
	const runsForMoreThanTwo = 1000
	if runs < runsForMoreThanTwo {
		beams = beams[:2]
	}
	if illegalRuns > 0 && checksPass {
		beams = beams[:min(int64(len(beams)), illegalRuns)]
	}
	return beams
}

// farWorse is a difference in the logarithm of the chance: about a thousand to one.
const farWorse = 7

// confirmBest passes over the guesses that score far worse than the best one.
func confirmBest(ctx context.Context, ranked []*hypothesis, j judge) (found []*hypothesis) {
	const most = 8
	bestGuess := math.Inf(-1)
	for _, h := range ranked[:min(most, len(ranked))] {
		if !h.promising {
			bestGuess = max(bestGuess, h.score.logChance)
		}
		if h.score.illegal > 0 || ctx.Err() != nil || (!h.promising && h.score.logChance < bestGuess-2*farWorse) {
			break
		}
		if h = j.confirm(ctx, h); h != nil {
			found = append(found, shortened(ctx, h, j))
		}
	}
	return found
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func distinct(all []*hypothesis, by func(*hypothesis) string) []*hypothesis {
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(h *hypothesis) bool {
		key := by(h)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// shortened drops any early change that the later ones have made needless.
func shortened(ctx context.Context, h *hypothesis, j judge) *hypothesis {
	const triedAlready = 2 // each of a pair was tried alone in the first round
	if len(h.changes) <= triedAlready {
		return h
	}
	for i := range len(h.changes) - 1 {
		if shorter := (&hypothesis{base: h.base, rules: h.base}).with(slices.Delete(slices.Clone(h.changes), i, i+1)...); shorter != nil {
			if shorter = j.confirm(ctx, shorter); shorter != nil {
				return shortened(ctx, shorter, j)
			}
		}
	}
	return h
}

// explanations keeps the shortest, and of those the ones that fit nearly as well as the best.
func explanations(found []*hypothesis) (list []Explanation) {
	const most = 4
	slices.SortStableFunc(found, func(a, b *hypothesis) int {
		return cmp.Or(cmp.Compare(len(a.changes), len(b.changes)), cmp.Compare(b.merit(), a.merit()))
	})
	found = distinct(found, (*hypothesis).name)
	for _, h := range found[:min(most, len(found))] {
		if len(h.changes) > len(found[0].changes) || h.fit < found[0].fit-farWorse {
			break
		}
		explanation := Explanation{Set: h.settings()}
		for _, c := range h.changes {
			if c.estimate != nil {
				explanation.Estimates = append(explanation.Estimates, *c.estimate)
			}
		}
		list = append(list, explanation)
	}
	return list
}

// tryEach makes each change to the parent, on all cores, and returns in order the children that are kept.
func tryEach(ctx context.Context, parent *hypothesis, changes []change, keep func(*hypothesis) bool) []*hypothesis {
	children := make([]*hypothesis, len(changes))
	onAllCores(ctx, len(changes), func(i int) {
		if child := parent.with(changes[i]); child != nil && keep(child) {
			children[i] = child
		}
	})
	return slices.DeleteFunc(children, func(child *hypothesis) bool { return child == nil })
}

func onAllCores(ctx context.Context, tasks int, do func(task int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for task := 0; task < tasks && ctx.Err() == nil; task++ {
		group.Go(func() error {
			do(task)
			return nil
		})
	}
	_ = group.Wait() // no task fails
}
