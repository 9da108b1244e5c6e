package follow

import (
	"fmt"
	"math"

	"fates/compare/validate/internal/evidence"
	"fates/internal/shown"
)

// A Test is one tally, with its share of a check's false alarms. The shares of a check sum to at most 1.
type Test struct {
	evidence.Tally
	Share float64
	// Place is that of an event. A test by state has a State instead, and the Line whose chance it is.
	Place     string
	IsByState bool
	State     shown.State
	Line      string
	// What serves only until the next test is yielded.
	What func() string
}

// share falls with the order in which tallies were opened, since what is common comes early.
func share(rank, most int) float64 {
	return 1 / float64(rank+1) / (1 + math.Log(float64(most)))
}

func (l label) String() string {
	switch {
	case l.line == "":
		return "the end of the run"
	case l.isSeveral:
		return shown.Quote(l.line) + " or the like"
	}
	return shown.Quote(l.line)
}

func rarityName(rarity int) string {
	return fmt.Sprintf("what has a chance near %.2g", math.Exp2(-float64(rarity)/2))
}

func (c *cell) String() string {
	if c.Place == "" {
		return c.Result
	}
	return c.Place + ", " + c.Result
}

// ByPlace yields a test of each event, line and rarity, wherever it could come.
func (f *Follower) ByPlace(yield func(Test)) {
	f.tallies.settle()
	for pool, weight := range [pools]float64{eventPool: 0.5, linePool: 0.35, rarityPool: 0.15} {
		for _, c := range f.tallies.pools[pool] {
			yield(Test{Tally: c.Tally, Share: weight * share(c.rank, mostCells), Place: c.Place, What: c.String})
		}
	}
}

// ByState yields a test of each line in each state.
func (f *Follower) ByState(yield func(Test)) { f.testStates(&f.tallies.states, 1, yield) }

// ByStepBefore yields the tests of the other two again, after each thing that the trial before can have given.
func (f *Follower) ByStepBefore(yield func(Test)) {
	t := f.tallies
	cellAt := func(paired int) *cell { return t.pools[paired/mostPaired][paired%mostPaired] }
	shareOf := func(paired int) float64 { return share(paired%mostPaired, mostPaired) / 2 }
	for before, row := range t.pairs {
		for now := 0; row != nil && now < len(row); now++ {
			if row[now].Trials > 0 {
				what := func() string { return fmt.Sprintf("%v, just after %v", cellAt(now), cellAt(before)) }
				yield(Test{Tally: row[now], Share: shareOf(before) * shareOf(now) / 2, Place: cellAt(now).Place, What: what})
			}
		}
	}
	f.testStates(&t.statePairs, 0.5, yield)
}

func (f *Follower) testStates(table *stateTable, weight float64, yield func(Test)) {
	var s *stateTally
	var class int
	what := func() string {
		if s.before == nil {
			return fmt.Sprintf("%v from %s", s.classes[class], f.nameOf(s))
		}
		return fmt.Sprintf("%v from %s, just after %v from %s", s.classes[class], f.nameOf(s), s.before.classes[s.classBefore], f.nameOf(s.before))
	}
	for rank := range table.inOrder {
		s = table.inOrder[rank]
		var visits int64
		for _, hits := range s.hits {
			visits += hits
		}
		each := weight * share(rank, mostStates) / float64(len(s.hits))
		for class = 0; class < len(s.hits) && visits > 0; class++ {
			test := Test{Tally: evidence.Tally{Hits: s.hits[class]}, Share: each, IsByState: true, State: s.state, Line: s.classes[class].line, What: what}
			test.AddWithin(visits, s.classes[class].low, s.classes[class].high)
			yield(test)
		}
	}
}

func (f *Follower) nameOf(s *stateTally) string {
	if s.isOpen {
		return f.process.Name(s.state) + " (or a state that looks the same)"
	}
	return f.process.Name(s.state)
}
