package follow

import (
	"math"
	"slices"

	"fates/compare/validate/internal/evidence"
	"fates/internal/shown"
)

// These bound the memory. What is met after a table is full is tested by the others.
const (
	mostCells        = 1 << 14 // of each pool
	mostPaired       = 128     // of each pool, for the step before
	mostStates       = 1 << 16
	mostStateClasses = 1 << 20
)

// The pools hold what trials in many states have in common.
const (
	eventPool = iota
	linePool
	rarityPool // lines by their chance, in steps of √2
	pools
)

// Tallies set every trial beside its chance. Each tally is opened before its
// first trial is settled, so a share of alpha that goes by that order is fixed in time.
type Tallies struct {
	pools    [pools][]*cell
	events   map[shown.Event]*cell
	lines    map[uint64]*cell
	rarities map[int]*cell
	// pairs is by the paired number of a cell that the step before hit, and then that of a cell of this step.
	pairs [2 * mostPaired]*[2 * mostPaired]evidence.Tally

	states, statePairs stateTable
	before             pick
	// unsettled are the trials that have been made since their stakes were last added to the cells.
	unsettled []*trial
}

// NewTallies returns empty ones.
func NewTallies() *Tallies {
	return &Tallies{events: map[shown.Event]*cell{}, lines: map[uint64]*cell{}, rarities: map[int]*cell{}}
}

// A cell tallies an event, a line or a rarity.
type cell struct {
	evidence.Tally
	shown.Event
	pool, rank int
	// Scratch space.
	trial *trial
	at    int
}

// paired is -1 for a cell that is not tested against the step before.
func (c *cell) paired() int {
	if c.pool == rarityPool || c.rank >= mostPaired {
		return -1
	}
	return c.pool*mostPaired + c.rank
}

// A trial is a turn of chance, which a line settles as one of some classes.
type trial struct {
	classes []class
	// stakes are the cells that it may hit, and hits has those that each class does.
	stakes, pairedStakes []stake
	hits                 [][]*cell
	unsettled            int64
	state                *stateTally // nil if there was no room
}

type stake struct {
	*cell
	low, high float64
	classes   int
}

type pick struct {
	*trial
	class int
}

// A stateTally counts the classes of one trial, perhaps only after one class of another.
type stateTally struct {
	hash    uint64
	state   shown.State
	isOpen  bool // other states fit too
	classes []label
	hits    []int64

	before      *stateTally
	classBefore int
}

// A label is a class without its hold on the graph.
type label struct {
	line      string // empty for the end
	isSeveral bool
	low, high float64
}

type stateTable struct {
	inOrder []*stateTally
	byHash  map[uint64]*stateTally
	classes int
}

// find returns nil if the tally is new, and there is no room.
func (t *stateTable) find(hash uint64, classes int, open func() stateTally) *stateTally {
	s := t.byHash[hash]
	if s == nil && len(t.inOrder) < mostStates && t.classes+classes <= mostStateClasses {
		if t.byHash == nil {
			t.byHash = map[uint64]*stateTally{}
		}
		s = new(open())
		s.hash, s.hits = hash, make([]int64, classes)
		t.inOrder, t.byHash[hash], t.classes = append(t.inOrder, s), s, t.classes+classes
	}
	return s
}

func cellOf[K comparable](t *Tallies, pool int, cells map[K]*cell, key K, name func() shown.Event) *cell {
	c := cells[key]
	if c == nil && len(t.pools[pool]) < mostCells {
		c = &cell{Event: name(), pool: pool, rank: len(t.pools[pool])}
		cells[key], t.pools[pool] = c, append(t.pools[pool], c)
	}
	return c
}

// prepare finds the tallies of a trial. One with wide bounds would blunt a pool, so it is tallied only by its state.
func (t *Tallies) prepare(next *trial, from *belief) {
	hash := from.hash
	for _, c := range next.classes {
		if c.line != nil {
			hash = evidence.Mix(hash, c.line.hash)
		}
	}
	next.state = t.states.find(hash, len(next.classes), func() stateTally {
		labels := make([]label, len(next.classes))
		for i, c := range next.classes {
			if labels[i] = (label{isSeveral: c.isSeveral, low: c.low, high: c.high}); c.line != nil {
				labels[i].line = c.line.text
			}
		}
		return stateTally{state: from.likeliest(), isOpen: len(from.guesses) > 1, classes: labels}
	})
	next.hits = make([][]*cell, len(next.classes))
	if slices.ContainsFunc(next.classes, func(c class) bool { return c.high-c.low > sharp }) {
		return
	}
	for i := range next.classes {
		next.hits[i] = t.cellsOf(&next.classes[i])
		for _, c := range next.hits[i] {
			if c.trial != next {
				c.trial, c.at, next.stakes = next, len(next.stakes), append(next.stakes, stake{cell: c})
			}
			s := &next.stakes[c.at]
			s.low, s.high, s.classes = s.low+next.classes[i].low, min(1, s.high+next.classes[i].high), s.classes+1
		}
	}
	for i := range next.hits { // what is certain is no trial
		next.hits[i] = slices.DeleteFunc(next.hits[i], func(c *cell) bool { return next.stakes[c.at].classes == len(next.classes) })
	}
	for _, s := range next.stakes {
		s.trial = nil
	}
	next.stakes = slices.DeleteFunc(next.stakes, func(s stake) bool { return s.classes == len(next.classes) })
	for _, s := range next.stakes {
		if s.paired() >= 0 {
			next.pairedStakes = append(next.pairedStakes, s)
		}
	}
}

// settle must come before the cells are read, and lets go of the trials.
func (t *Tallies) settle() {
	for _, made := range t.unsettled {
		for _, s := range made.stakes {
			s.AddWithin(made.unsettled, s.low, s.high)
		}
		made.unsettled = 0
	}
	t.unsettled = nil
}

func (t *Tallies) cellsOf(c *class) []*cell {
	cells := make([]*cell, 0, len(c.forced)+2)
	add := func(found *cell) {
		if found != nil && !slices.Contains(cells, found) {
			cells = append(cells, found)
		}
	}
	for _, event := range c.forced {
		add(cellOf(t, eventPool, t.events, event, func() shown.Event { return event }))
	}
	if c.line != nil && !c.isSeveral {
		if c.line.cell == nil {
			c.line.cell = cellOf(t, linePool, t.lines, c.line.hash, func() shown.Event { return shown.Event{Result: label{line: c.line.text}.String()} })
		}
		add(c.line.cell)
	}
	rarity := int(math.Round(-2 * math.Log2(c.high)))
	add(cellOf(t, rarityPool, t.rarities, rarity, func() shown.Event { return shown.Event{Result: rarityName(rarity)} }))
	return cells
}

func (t *Tallies) record(now pick) {
	if now.unsettled++; now.unsettled == 1 {
		t.unsettled = append(t.unsettled, now.trial)
	}
	for _, c := range now.hits[now.class] {
		c.Hits++
	}
	if now.state != nil {
		now.state.hits[now.class]++
	}
	if t.before.trial != nil {
		t.recordPair(t.before, now)
	}
	t.before = now
}

func (t *Tallies) recordPair(before, now pick) {
	for _, earlier := range before.hits[before.class] {
		if earlier.paired() < 0 {
			continue
		}
		row := t.pairs[earlier.paired()]
		if row == nil {
			row = new([2 * mostPaired]evidence.Tally)
			t.pairs[earlier.paired()] = row
		}
		for _, s := range now.pairedStakes {
			row[s.paired()].AddWithin(1, s.low, s.high)
		}
		for _, c := range now.hits[now.class] {
			if at := c.paired(); at >= 0 {
				row[at].Hits++
			}
		}
	}
	if before.state == nil || now.state == nil {
		return
	}
	hash := evidence.Mix(evidence.Mix(before.state.hash, uint64(before.class)), now.state.hash)
	if pair := t.statePairs.find(hash, len(now.classes), func() stateTally {
		after := *now.state
		after.before, after.classBefore = before.state, before.class
		return after
	}); pair != nil {
		pair.hits[now.class]++
	}
}
