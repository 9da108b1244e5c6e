// Package block solves the linear system of one strongly connected set of
// states: exactly, or to a proven relative error in every component.
package block

import (
	"cmp"
	"context"
	"slices"

	"fates/model"
)

// Block is a strongly connected set of states with a way out, numbered from 0.
// With Q its inner transitions, it stands for the matrix I - Q.
type Block struct {
	// inner has the transitions between different states of the block.
	inner rows
	// exits has the chances of leaving; their To is unused.
	exits rows
	stays []model.Fraction
}

// Direction says on which side of I - Q the unknown stands.
type Direction bool

const (
	// Forward solves x(I - Q) = b: from entries to expected visits.
	Forward Direction = true
	// Backward solves (I - Q)x = b: from gains to expected totals.
	Backward Direction = false
)

// term says in which equation a transition counts, and of which other unknown.
func (d Direction) term(from int, edge model.Edge) (equation, other int) {
	if d == Forward {
		return int(edge.To), from
	}
	return from, int(edge.To)
}

// Solver replaces b with the solution x. Some entry of b must be positive.
type Solver[T any] interface {
	Solve(block *Block, direction Direction, b []T) error
}

// Budget is what a solve may spend.
type Budget struct {
	Context context.Context
	Limits  model.Limits
	// Held is the memory that is taken already.
	Held int64
}

// Check returns an error if the work is cancelled, or so many more bytes are too many.
func (b Budget) Check(bytes int64) error {
	return cmp.Or(b.Context.Err(), b.Limits.CheckMemory("the solution", b.Held+bytes))
}

// Reset empties the block, to be filled with so many states and transitions.
func (b *Block) Reset(states, transitions int) {
	b.inner.reset(states, transitions)
	b.exits.reset(states, 0)
	b.stays = slices.Grow(b.stays[:0], states)
}

// AddInner adds a transition from the state being filled to another of the block.
func (b *Block) AddInner(to int32, chance model.Fraction) {
	b.inner.edges = append(b.inner.edges, model.Edge{To: to, Chance: chance})
}

// AddExit adds a transition from the state being filled out of the block.
func (b *Block) AddExit(chance model.Fraction) {
	b.exits.edges = append(b.exits.edges, model.Edge{Chance: chance})
}

// EndState finishes a state, given its chance of staying where it is.
func (b *Block) EndState(stay model.Fraction) {
	b.inner.starts = append(b.inner.starts, len(b.inner.edges))
	b.exits.starts = append(b.exits.starts, len(b.exits.edges))
	b.stays = append(b.stays, stay)
}

// Closed reports whether there is no way out, so that the block cannot be solved.
func (b *Block) Closed() bool { return len(b.exits.edges) == 0 }

func (b *Block) size() int { return len(b.stays) }

// terms returns, for each equation, the other unknowns in it and their chances.
func (b *Block) terms(direction Direction) rows {
	if direction == Backward {
		return b.inner
	}
	return b.inner.transposed()
}

// rows is a sparse matrix in compressed rows.
type rows struct {
	starts []int
	edges  []model.Edge
}

func (r *rows) reset(count, edges int) {
	r.starts, r.edges = append(slices.Grow(r.starts[:0], count+1), 0), slices.Grow(r.edges[:0], edges)
}

func (r *rows) count() int { return len(r.starts) - 1 }

func (r *rows) at(i int) []model.Edge { return r.edges[r.starts[i]:r.starts[i+1]] }

func (r *rows) equal(other *rows) bool {
	return slices.Equal(r.starts, other.starts) && slices.Equal(r.edges, other.edges)
}

func (r *rows) clone() rows { return rows{slices.Clone(r.starts), slices.Clone(r.edges)} }

func (r *rows) transposed() rows {
	// The starts are counted one place late, and move into place as rows fill.
	starts := make([]int, len(r.starts)+1)
	for _, edge := range r.edges {
		starts[edge.To+2]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	edges := make([]model.Edge, len(r.edges))
	for from := range r.count() {
		for _, edge := range r.at(from) {
			edges[starts[edge.To+1]] = model.Edge{To: int32(from), Chance: edge.Chance}
			starts[edge.To+1]++
		}
	}
	return rows{starts[:len(r.starts)], edges}
}
