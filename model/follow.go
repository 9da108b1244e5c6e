package model

import "context"

// flow is a rough picture of where runs go: the chance that has reached each
// state and has not yet been passed on. It only steers exploring. What is
// proven about the frontier comes from the solver.
type flow struct {
	waiting []float64
}

// Follow explores where runs are likely to go, until it estimates that they
// reach an unexplored state with at most the given chance, or the chain has at
// least the given number of states. On a chain that mixes slowly it may stop sooner.
func (b *Builder) Follow(ctx context.Context, chance float64, states int) error {
	const mostSweeps, mostIdleSweeps = 500, 50
	if b.flow.waiting == nil {
		b.trackNewStates()
		for _, edge := range b.chain.initial {
			b.flow.waiting[edge.To] = b.row.fractions.Float64(edge.Chance)
		}
	}
	b.trackNewStates()
	threshold := chance
	for sweeps, idle := 0, 0; sweeps < mostSweeps && idle < mostIdleSweeps; sweeps++ {
		found := b.chain.States()
		threshold = min(threshold, 2*chance/float64(found))
		moved, err := b.sweep(ctx, threshold, states)
		if err != nil || b.chain.Complete() || b.chain.States() >= states || b.Reached(chance) {
			return err
		}
		if !moved {
			threshold /= 2
		}
		if idle++; b.chain.States() > found {
			idle = 0
		}
	}
	return nil
}

// Reached reports whether Follow's estimate has come down to the given chance.
func (b *Builder) Reached(chance float64) bool { return b.flow.total() <= chance }

// sweep passes on the chance of each state that holds more than the threshold.
func (b *Builder) sweep(ctx context.Context, threshold float64, states int) (moved bool, err error) {
	for state := 0; state < len(b.flow.waiting); state++ {
		if b.flow.waiting[state] <= threshold {
			continue
		}
		if !b.chain.Explored(state) {
			if b.chain.States() >= states {
				continue
			}
			if err := b.explore(ctx, state); err != nil {
				return moved, err
			}
			b.trackNewStates()
		}
		b.flow.pass(state, b.chain.Row(state), b.row.fractions)
		moved = true
	}
	return moved, ctx.Err()
}

func (b *Builder) trackNewStates() {
	for len(b.flow.waiting) < b.chain.States() {
		b.flow.waiting = appendDoubling(b.flow.waiting, 0)
	}
}

func (f *flow) pass(state int, row []Edge, fractions *Fractions) {
	leaving := 0.0
	for _, edge := range row {
		if int(edge.To) != state {
			leaving += fractions.Float64(edge.Chance)
		}
	}
	if leaving > 0 {
		visits := f.waiting[state] / leaving
		for _, edge := range row {
			f.waiting[edge.To] += visits * fractions.Float64(edge.Chance)
		}
	}
	f.waiting[state] = 0
}

func (f *flow) total() float64 {
	total := 0.0
	for _, chance := range f.waiting {
		total += chance
	}
	return total
}
