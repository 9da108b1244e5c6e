package explicit

import (
	"cmp"
	"encoding/binary"
	"slices"

	"fates/model"
	"fates/model/input"
)

// rows holds transitions by source, and takes no room for a state that has none.
type rows struct {
	edges []model.Edge
	runs  []run
}

// origin is what a row belongs to. In a chain, each state has only the choice 0.
type origin struct{ source, choice int32 }

func (o origin) compare(other origin) int {
	return cmp.Or(cmp.Compare(o.source, other.source), cmp.Compare(o.choice, other.choice))
}

// run is consecutive lines with one origin.
type run struct {
	origin
	start, end, line int32
	// action is a place among the names of an MDP's actions.
	action int32
}

func (r *rows) add(from origin, edge model.Edge, line int) {
	if len(r.runs) == 0 || r.last().origin != from {
		r.runs = append(r.runs, run{origin: from, start: int32(len(r.edges)), line: int32(line)})
	}
	r.edges = append(r.edges, edge)
	r.last().end = int32(len(r.edges))
}

func (r *rows) last() *run { return &r.runs[len(r.runs)-1] }

// find gives the place of a run, once the rows are finished.
func (r *rows) find(from origin) (int, bool) {
	if int(from.source) < len(r.runs) && r.runs[from.source].origin == from {
		return int(from.source), true
	}
	return slices.BinarySearchFunc(r.runs, from, func(run run, from origin) int { return run.compare(from) })
}

// runsOf gives the places of a state's runs, from the first to just past the last.
func (r *rows) runsOf(state int) (first, end int) {
	first, _ = r.find(origin{source: int32(state)})
	for end = first; end < len(r.runs) && int(r.runs[end].source) == state; {
		end++
	}
	return first, end
}

// of returns a state's finished rows, end to end. Each is ordered by target, and otherwise as in the file.
func (r *rows) of(state int) []model.Edge {
	first, end := r.runsOf(state)
	if first == end {
		return nil
	}
	return r.edges[r.runs[first].start:r.runs[end-1].end]
}

func (r *rows) at(place int) []model.Edge { return r.edges[r.runs[place].start:r.runs[place].end] }

// between returns the transitions of one row to a state: in a chain, one for each action.
func (r *rows) between(t transition) []model.Edge {
	place, found := r.find(t.origin)
	if !found {
		return nil
	}
	row := r.at(place)
	from := func(target int32) int {
		at, _ := slices.BinarySearchFunc(row, target, func(edge model.Edge, to int32) int { return cmp.Compare(edge.To, to) })
		return at
	}
	return row[from(t.target):from(t.target+1)]
}

// gather makes one run of each origin, in ascending order.
func (r *rows) gather(file string) error {
	byOrigin := func(a, b run) int { return a.compare(b.origin) }
	if slices.IsSortedFunc(r.runs, byOrigin) {
		return nil
	}
	slices.SortStableFunc(r.runs, byOrigin)
	gathered := rows{edges: make([]model.Edge, 0, len(r.edges)), runs: r.runs[:0]}
	for _, run := range r.runs {
		for _, edge := range r.edges[run.start:run.end] {
			gathered.add(run.origin, edge, int(run.line))
		}
		if err := gathered.last().name(run.action, input.Position{File: file, Line: int(run.line)}); err != nil {
			return err
		}
	}
	*r = gathered
	return nil
}

// isFull limits the rows like this one whose work is remembered. Rows have few patterns of chances, unless they are long.
func isFull(remembered int, row []model.Edge) bool {
	const mostPatterns, shortRow = 1 << 16, 16
	length := 1 + len(row)/shortRow
	return remembered*length*length >= mostPatterns
}

// appendPattern adds a key that rows with the same chances share.
func appendPattern(key []byte, row []model.Edge) []byte {
	for _, edge := range row {
		key = binary.LittleEndian.AppendUint32(key, uint32(edge.Chance))
	}
	return key
}

// amounts holds the rewards of the states, or of the choices, that have one.
type amounts map[origin]model.Fraction

func (a amounts) of(state int) model.Fraction { return a[origin{source: int32(state)}] }

// stateSet is the states that have a label.
type stateSet []int32

func (s stateSet) sorted() stateSet {
	slices.Sort(s)
	return slices.Compact(s)
}

func (s stateSet) has(state int) bool {
	_, found := slices.BinarySearch(s, int32(state))
	return found
}
