package model

import (
	"context"

	"fates/model/internal/doubling"
)

// flow is a rough picture of where runs go. It only steers exploring: what is
// proven about the frontier comes from the solver.
type flow struct {
	// waiting is the chance that has reached each state and is not yet passed on.
	waiting []float64
	// worthPassing is how much must be waiting for a state to pass it on. It is a
	// small part of what the state has passed so far, and 0 if that is nothing.
	worthPassing []float64
	chances      []float64 // by Fraction
	// wave is the states last explored together; lookedAhead is how far it was sought.
	wave        []int32
	lookedAhead int
}

// neglected is the part of a state's visits that the flow may fail to pass on.
const neglected = 1.0 / 32

// Follow explores where runs are likely to go, until it estimates that they
// reach an unexplored state with at most the given chance, or the chain has at
// least the given number of states. It returns its estimate, which is too low
// where runs circle for long.
func (b *Builder) Follow(ctx context.Context, chance float64, states int) (estimate float64, err error) {
	const mostSweeps = 1000
	defer b.workers.stop()
	first := b.flow.waiting == nil
	b.trackNewStates()
	if first {
		for _, edge := range b.chain.initial {
			b.flow.waiting[edge.To] = b.flow.chances[edge.Chance]
		}
	}
	threshold := chance / 16
	for range mostSweeps {
		moved, err := b.sweep(ctx, threshold, states)
		if err != nil || b.chain.Complete() || b.chain.States() >= states {
			return b.atFrontier(), err
		}
		if moved {
			continue
		}
		if estimate = b.atFrontier(); estimate <= chance {
			return estimate, nil
		}
		threshold *= chance / estimate * 0.85
	}
	return b.atFrontier(), nil
}

// sweep explores each state that holds more than the threshold, and passes on
// what is waiting in explored ones.
func (b *Builder) sweep(ctx context.Context, threshold float64, states int) (moved bool, err error) {
	f := &b.flow
	f.lookedAhead = 0
	for state := 0; state < len(f.waiting); state++ {
		if f.waiting[state] <= f.worthPassing[state] {
			continue
		}
		if !b.chain.Explored(state) {
			if f.waiting[state] <= threshold || b.chain.States() >= states {
				continue
			}
			if err := b.workers.explore(ctx, b.waveFrom(state, threshold), states); err != nil {
				return moved, err
			}
			b.trackNewStates()
		}
		f.pass(state, b.chain.Row(state), b.chain.groups.of(state).length)
		moved = true
	}
	return moved, ctx.Err()
}

// waveFrom lists the states that a sweep is bound to explore from here on.
func (b *Builder) waveFrom(first int, threshold float64) []int32 {
	f := &b.flow
	f.wave = f.wave[:0]
	if first < f.lookedAhead {
		return append(f.wave, int32(first))
	}
	f.lookedAhead = min(len(f.waiting), first+mostInWave)
	for state := first; state < f.lookedAhead; state++ {
		if f.waiting[state] > threshold && !b.chain.Explored(state) {
			f.wave = append(f.wave, int32(state))
		}
	}
	return f.wave
}

func (b *Builder) trackNewStates() {
	f := &b.flow
	for len(f.waiting) < b.chain.States() {
		f.waiting, f.worthPassing = doubling.Append(f.waiting, 0), doubling.Append(f.worthPassing, 0)
	}
	entries, _ := b.chain.fractions.snapshot()
	for _, entry := range entries[len(f.chances):] {
		f.chances = append(f.chances, entry.rough())
	}
}

// bytesEach is what following adds to a state: the flow, and an index that is
// still in use while the chain is solved.
func (f *flow) bytesEach() int {
	if f.waiting == nil {
		return 0
	}
	return 24
}

// pass takes each of a state's choices to be as likely as the others.
func (f *flow) pass(state int, row []Edge, choices uint32) {
	waiting, chances := f.waiting, f.chances
	visits := waiting[state]
	f.worthPassing[state] += visits * neglected
	leaving := float64(max(choices, 1))
	for _, edge := range row {
		if int(edge.To) == state {
			leaving -= chances[edge.Chance]
		}
	}
	visits /= max(leaving, 1e-15) // rounding must not make an absorbing loop overflow
	for _, edge := range row {
		waiting[edge.To] += visits * chances[edge.Chance]
	}
	waiting[state] = 0
}

func (b *Builder) atFrontier() (chance float64) {
	for state, waiting := range b.flow.waiting {
		if !b.chain.Explored(state) {
			chance += waiting
		}
	}
	return chance
}
