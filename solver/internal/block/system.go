package block

import (
	"errors"
	"iter"

	"fates/model"
	"fates/solver/internal/arith"
)

var errStiff = errors.New("the block is beyond the precision or range of float64")

// Within this range of values and visits, no product overflows, and what one
// loses to underflow is far below the rounding of the sum that it is part of.
const (
	leastValue = 1e-220
	mostValue  = 1e40
)

// system is a block's equations in float64, each divided by its diagonal:
//
//	x[i] = b[i] + Σ share × x[other],  share = visits[i] × chance
type system struct {
	block     *Block
	direction Direction
	// The terms of equation i are pairs[starts[i]:starts[i+1]].
	pairs   []termPair
	starts  []int
	visits  []float64
	longest int
	// slowFactor is by how much a sweep shrinks the error, if that is slow and known.
	slowFactor float64
	// overRelaxation is the part of each change that a sweep adds once more.
	overRelaxation       float64
	overRelaxationFailed bool
}

// termPair is two terms of an equation, which a sweep takes at once. An odd term
// is paired with a share of 0.
type termPair struct {
	shares [2]float64
	others [2]uint32
}

// load makes s the system of a block, in the memory that it has. It reports false
// if a state is left too rarely for float64 to be trusted.
func (s *system) load(block *Block, direction Direction, fractions *model.Fractions) bool {
	*s = system{block: block, direction: direction, pairs: s.pairs, starts: s.starts, visits: zeroed(s.visits, block.size())}
	visits := map[model.Fraction]float64{}
	for i, stay := range block.stays {
		if s.visits[i] = visits[stay]; s.visits[i] == 0 {
			leave, _ := arith.Complement(fractions.Rat(stay)).Float64()
			s.visits[i], visits[stay] = 1/leave, 1/leave
		}
		if s.visits[i] > mostValue {
			return false
		}
	}
	places := s.layOut()
	for from := range block.size() {
		for _, edge := range block.inner.at(from) {
			i, other := direction.term(from, edge)
			pair, half := &s.pairs[places[i]>>1], places[i]&1
			pair.shares[half], pair.others[half] = s.visits[i]*fractions.Float64(edge.Chance), uint32(other)
			places[i]++
		}
	}
	return true
}

// layOut makes room for the equations, and returns where each begins, in terms.
func (s *system) layOut() []int {
	places := make([]int, s.block.size())
	for from := range places {
		for _, edge := range s.block.inner.at(from) {
			i, _ := s.direction.term(from, edge)
			places[i]++
		}
	}
	s.starts = zeroed(s.starts, len(places)+1)
	for i, terms := range places {
		s.longest = max(s.longest, terms)
		places[i], s.starts[i+1] = 2*s.starts[i], s.starts[i]+(terms+1)/2
	}
	s.pairs = zeroed(s.pairs, s.starts[len(places)])
	return places
}

// zeroed leaves room to spare in a small slice, since the next block is often a little larger.
func zeroed[T termPair | int | float64](items []T, length int) []T {
	const mostSpare = 1 << 14
	if length > cap(items) {
		return make([]T, length, length+min(length/2, mostSpare))
	}
	clear(items[:length])
	return items[:length]
}

func (s *system) equation(i int) []termPair { return s.pairs[s.starts[i]:s.starts[i+1]] }

// inflow is the sum of an equation's terms. Two sums halve the chain of additions.
func inflow(pairs []termPair, x []float64) float64 {
	var even, odd float64
	for i := range pairs {
		even += pairs[i].shares[0] * x[pairs[i].others[0]]
		odd += pairs[i].shares[1] * x[pairs[i].others[1]]
	}
	return even + odd
}

// terms yields the other unknowns of an equation, and their shares.
func (s *system) terms(i int) iter.Seq2[uint32, float64] {
	return func(yield func(uint32, float64) bool) {
		for _, pair := range s.equation(i) {
			if !yield(pair.others[0], pair.shares[0]) || pair.shares[1] != 0 && !yield(pair.others[1], pair.shares[1]) {
				return
			}
		}
	}
}
