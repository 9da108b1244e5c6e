package block

// Aggregation multigrid, after Y. Notay, "An aggregation-based algebraic multigrid method" (2010).
// A sweep carries a change only a few states, so it soon removes the error that varies from one state to
// the next, and hardly touches the rest. That rest is solved for on a chain of lumped states, and so on down.

import "slices"

// level is a system, and the means to correct a guess at its solution.
type level struct {
	*system
	// coarse has a state for each aggregate. It is nil on the last level, which may have a dense solver instead.
	coarse    *level
	aggregate []uint32
	direct    approximator
	// x and b are for the finer level's use.
	x, b []float64
}

func newLevel(s *system) *level {
	const smallEnough = 100
	l := &level{system: s}
	if len(s.visits) <= smallEnough {
		l.direct = s.dense()
		return l
	}
	pairs, count := s.pairUp()
	halved := s.lumped(pairs, count)
	fours, count := halved.pairUp()
	if 2*count > len(s.visits) {
		return l
	}
	for i, pair := range pairs {
		pairs[i] = fours[pair]
	}
	l.aggregate, l.coarse = pairs, newLevel(halved.lumped(fours, count))
	l.coarse.x, l.coarse.b = make([]float64, count), make([]float64, count)
	return l
}

// pairUp joins each state to its strongest neighbour that is still single, or else to its strongest of all.
func (s *system) pairUp() (aggregate []uint32, count int) {
	const single, strong = ^uint32(0), 0.25
	aggregate = slices.Repeat([]uint32{single}, len(s.visits))
	for i := range aggregate {
		if aggregate[i] != single {
			continue
		}
		var most, mostSingle float64
		strongest, partner := uint32(i), uint32(i)
		for other, share := range s.terms(i) {
			if share > most {
				most, strongest = share, other
			}
			if share > mostSingle && aggregate[other] == single {
				mostSingle, partner = share, other
			}
		}
		if mostSingle < strong*most {
			aggregate[i] = aggregate[strongest]
			continue
		}
		aggregate[i], aggregate[partner] = uint32(count), uint32(count)
		count++
	}
	return aggregate, count
}

// lumped adds up the equations of each aggregate, and gives its states one unknown.
func (s *system) lumped(aggregate []uint32, count int) *system {
	// The members of an aggregate are a linked list, which counts from 1.
	first, next := make([]int32, count), make([]int32, len(aggregate))
	for i, lump := range aggregate {
		first[lump], next[i] = int32(i+1), first[lump]
	}
	coarse := &system{direction: s.direction, starts: make([]int, count+1), visits: make([]float64, count), pairs: make([]termPair, 0, len(s.pairs)/2)}
	chances, others := make([]float64, count), []uint32(nil)
	for lump := range count {
		var all, within float64
		for i := first[lump] - 1; i >= 0; i = next[i] - 1 {
			leave := 1 / s.visits[i]
			all += leave
			for other, share := range s.terms(int(i)) {
				to := aggregate[other]
				if int(to) == lump {
					within += share * leave
					continue
				}
				if chances[to] == 0 {
					others = append(others, to)
				}
				chances[to] += share * leave
			}
		}
		leaving := max(all-within, all*0x1p-50) // rounding must not close it
		coarse.visits[lump] = 1 / leaving
		for two := range slices.Chunk(others, 2) {
			var pair termPair
			for half, to := range two {
				pair.others[half], pair.shares[half], chances[to] = to, chances[to]/leaving, 0
			}
			coarse.pairs = append(coarse.pairs, pair)
		}
		coarse.starts[lump+1], others = len(coarse.pairs), others[:0]
	}
	return coarse
}

// cycle brings x nearer to the solution for b.
func (l *level) cycle(x, b []float64) {
	const overCorrection = 1.5 // since runs cross a lumped chain sooner than the true one
	if l.direct != nil {
		if solution, err := l.direct(b, nil, 0); err == nil {
			copy(x, solution)
			return
		}
	}
	l.relax(x, b, l.direction)
	if c := l.coarse; c != nil {
		clear(c.x)
		clear(c.b)
		for i, lump := range l.aggregate {
			c.b[lump] += (b[i] + inflow(l.equation(i), x) - x[i]) * (c.visits[lump] / l.visits[i])
		}
		// A second visit is worth it only while all levels together cost a few times the first.
		if c.cycle(c.x, c.b); c.coarse != nil && 5*len(c.pairs) < 2*len(l.pairs) {
			c.cycle(c.x, c.b)
		}
		for i, lump := range l.aggregate {
			x[i] += overCorrection * c.x[lump]
		}
	}
	l.relax(x, b, !l.direction)
}

// relax is one Gauss-Seidel sweep.
func (s *system) relax(x, b []float64, direction Direction) {
	i, step := 0, 1
	if direction == Backward {
		i, step = len(x)-1, -1
	}
	for ; uint(i) < uint(len(x)); i += step {
		x[i] = b[i] + inflow(s.equation(i), x)
	}
}
