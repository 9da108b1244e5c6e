package explicit

import (
	"fmt"

	"fates/model/input"
	"fates/model/internal/lexicon"
)

// reached lists the states that runs can come to. It takes no room for those that the file only counts.
func (r *reader) reached() stateSet {
	var found stateSet
	seen := make([]bool, len(r.rows.runs))
	visit := func(state int32) {
		run, hasRow := r.rows.find(origin{source: state})
		if hasRow && seen[run] {
			return
		}
		if found = append(found, state); hasRow {
			seen[run] = true
		}
	}
	for _, state := range r.listing.Initial {
		visit(int32(state))
	}
	for i := 0; i < len(found); i++ {
		for _, edge := range r.rows.of(int(found[i])) {
			if r.numbers.sign(edge.Chance) > 0 {
				visit(edge.To)
			}
		}
	}
	return found.sorted()
}

// noteUnreached warns of states that no run comes to, since the start may be the wrong one.
func (r *reader) noteUnreached(path string) {
	reached, first := r.reached(), 0
	missed := r.listing.States - len(reached)
	if missed == 0 {
		return
	}
	for first < len(reached) && int(reached[first]) == first {
		first++
	}
	start := "the initial states"
	if len(r.listing.Initial) == 1 {
		start = fmt.Sprint("the initial state ", r.listing.Initial[0])
	}
	which := fmt.Sprintf("plays no part in any run (state %d)", first)
	if missed > 1 {
		which = fmt.Sprintf("play no part in any run (the first is state %d)", first)
	}
	r.warn(input.Position{File: path}, "%d of the %d states cannot be reached from %s, and %s; the label %q says where runs start",
		missed, r.listing.States, start, which, lexicon.InitLabel)
}
