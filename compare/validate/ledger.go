package validate

import (
	"cmp"
	"slices"

	"fates/compare/validate/internal/evidence"
)

const mostListed = 100

// A ledger is what is remembered of whole runs, for any kind of model.
type ledger struct {
	runs, illegalRuns int64
	outcomes          map[string]int64 // of the legal runs
	lengths           lengthCounts
	repeats           evidence.Repeats
	faults            map[string]*faultGroup // by kind
}

type faultGroup struct {
	Fault
	shortest int
	first    []Illegal
}

func newLedger() ledger {
	return ledger{outcomes: map[string]int64{}, faults: map[string]*faultGroup{}}
}

// list describes an illegal run only if that will be shown.
func (l *ledger) list(kind string, length int, describe func() Illegal) {
	group := l.faults[kind]
	if group == nil {
		group = &faultGroup{Fault: Fault{Kind: kind}, shortest: length + 1}
		l.faults[kind] = group
	}
	if group.Runs++; length >= group.shortest && len(group.first) == mostListed {
		return
	}
	run := describe()
	if length < group.shortest {
		group.shortest, group.Shortest = length, run
	}
	if len(group.first) < mostListed {
		group.first = append(group.first, run)
	}
}

// listed gives the first illegal runs, and the faults with the most common first.
func (l *ledger) listed() (first []Illegal, faults []Fault) {
	for _, kind := range sortedKeys(l.faults) {
		first, faults = append(first, l.faults[kind].first...), append(faults, l.faults[kind].Fault)
	}
	slices.SortFunc(first, func(a, b Illegal) int { return cmp.Compare(a.Run, b.Run) })
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(b.Runs, a.Runs) })
	return first[:min(len(first), mostListed)], faults
}

// repeatsCheck is not shown unless there is something to it.
func (l *ledger) repeatsCheck() *family {
	const worth, pasted = 0.05, 20 // a few runs may have been copied by hand
	return &family{name: "repeats", weight: repeatsWeight, tests: 2, run: func(worst *finding) {
		consider := func(what string, t evidence.Tally) {
			if t.Hits >= pasted && (evidence.Test{}).P(t) < worth {
				worst.considerTally(func() string { return what }, t, 0)
			}
		}
		consider("the same runs led to the same run as earlier", l.repeats.InTurn)
		consider("a rare run came again", l.repeats.Rare)
	}}
}
