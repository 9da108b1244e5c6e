package layers

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"fates/model"
)

// mostVisits keeps a pass within a minute, and a sum of its masses below 2^32.
const mostVisits = 1 << 29

// Cut says which chances a pass drops: those below 2^Least, and those below about 2^Share of the greatest that paused in the turn before.
type Cut struct {
	Least, Share int
	// Late, unless it is 0, lowers Least to what matters as much to a Late outcome as 2^Late does before the first turn.
	Late int
}

// Finest is the lowest Least that the fixed point can keep to.
const Finest = -210

// LeastAt is the Least in force in a turn.
func (c Cut) LeastAt(turn int, horizon *Horizon) int {
	if c.Late == 0 {
		return c.Least
	}
	return min(c.Least, int(max(float64(c.Late)+float64(turn)*math.Log2(horizon.Lasting), Finest)))
}

// pass takes runs through the turns. Within one it goes from count to count, and for each from the last state to the first.
type pass struct {
	*Matrix
	// point is how many bits of a mass follow the point.
	point int
	// here has the runs with the count in hand, and higher those with one more.
	here, higher vector
	// paused has the runs that wait for their next turn, by count. The greatest has so many bits.
	paused, spare [][]parcel
	longest       int
	// entered has what came to each class so far, by count.
	entered [][]mass
	// resumed marks the states that began this turn, and ever those that began any.
	resumed, ever           []uint64
	turns, unrolled, visits int
	late                    lateLoss
	dwindled                []edge
}

type parcel struct {
	state int32
	mass
}

// Run gives the totals for each of some numbers of turns, which must rise, and not pass those of the Horizon.
// After an error the Matrix has no more passes. If ctx ends one midway, there are totals too, in which the runs under way are lost.
func (x *Matrix) Run(ctx context.Context, turns []int, cut Cut) ([]*Totals, error) {
	const guardBits, mostPoint = 20, 224
	p := &pass{Matrix: x, late: lateLoss{lost: new(big.Rat)}}
	p.point = min(max(guardBits-cut.LeastAt(turns[len(turns)-1], x.horizon), shortPoint), mostPoint)
	p.here.isLong, p.higher.isLong = p.point > shortPoint, p.point > shortPoint
	if err := p.start(); err != nil {
		return nil, err
	}
	var all []*Totals
	for len(all) < len(turns) {
		if err := p.turn(ctx, max(p.point+cut.LeastAt(p.turns+1, x.horizon), p.longest+cut.Share)); err != nil {
			if p.turns == 0 || !errors.Is(err, ctx.Err()) {
				return nil, err
			}
			for p.paused = nil; len(all) < len(turns); {
				all = append(all, p.totals(turns[len(all)]))
			}
			return all, err
		}
		for len(all) < len(turns) && (turns[len(all)] == p.turns || p.longest == 0) {
			all = append(all, p.totals(turns[len(all)]))
		}
	}
	return all, nil
}

func (p *pass) start() error {
	var states []model.State
	var weights []*big.Rat
	sum := new(big.Rat)
	if err := p.stepper.Start(func(state model.State, weight model.Fraction) error {
		states, weights = append(states, slices.Clone(state)), append(weights, p.fractions.Rat(weight))
		sum.Add(sum, p.fractions.Rat(weight))
		return nil
	}); err != nil {
		return err
	}
	for i, state := range states {
		p.horizon.Open(state)
		number, err := p.number(state, 0)
		if err != nil {
			return err
		}
		p.makeRoom()
		p.here.add(number, massOf(new(big.Rat).Quo(weights[i], sum), p.point))
	}
	p.longest = p.point
	return nil
}

func (p *pass) makeRoom() {
	if p.here.extend(len(p.nodes)); p.counting {
		p.higher.extend(len(p.nodes))
	}
	p.resumed, p.ever = extended(p.resumed, len(p.nodes)/64+1), extended(p.ever, len(p.nodes)/64+1)
}

// turn drops the masses of at most so many bits.
func (p *pass) turn(ctx context.Context, least int) error {
	const parcelBytes = 4 * 40 // in two turns, with slack
	waiting, parcels := p.paused, 0
	p.paused, p.spare, p.longest = p.spare, waiting, 0
	for count, carried := 0, p.turns == 0; carried || count < len(waiting); count++ {
		if count < len(waiting) {
			carried = carried || len(waiting[count]) > 0
			if err := p.resumeAll(waiting[count]); err != nil {
				return err
			}
			waiting[count], parcels = waiting[count][:0], parcels+cap(waiting[count])
		}
		if p.visits++; carried {
			carried, p.visits = p.sweep(count, least), p.visits+len(p.resumed)
		}
		if p.visits > mostVisits {
			return errUnsuited
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if !p.repeats() {
		return errUnsuited
	}
	if len(p.horizon.Late) > 0 {
		p.noteLost()
	}
	if p.turns++; p.limits.Progress != nil {
		p.limits.Progress(len(p.nodes))
	}
	return p.checkMemory(int64(parcels) * parcelBytes)
}

// repeats counts the states that began this turn. It is false once it is plain that each begins only one, as where a pile shrinks in every turn.
func (p *pass) repeats() bool {
	const fewTurns, fewStates = 3, 2000
	distinct := 0
	for i, word := range p.resumed {
		p.ever[i] |= word
		p.unrolled, distinct = p.unrolled+bits.OnesCount64(word), distinct+bits.OnesCount64(p.ever[i])
	}
	clear(p.resumed)
	return p.turns < fewTurns || distinct < fewStates || p.unrolled > distinct
}

func (p *pass) resumeAll(parcels []parcel) error {
	left := int32(p.horizon.Turns - p.turns)
	for i := range parcels {
		paused := parcels[i].state
		if n := &p.nodes[paused]; n.resumedFor != min(left, n.needs) {
			if err := p.resume(paused, min(left, n.needs)); err != nil {
				return err
			}
			p.makeRoom()
		}
		state := p.nodes[paused].resumed
		p.here.add(state, parcels[i].mass)
		p.resumed[state>>6] |= 1 << (state & 63)
	}
	return nil
}

// sweep takes the runs in here to their pauses and endings, or on to the next count. It reports whether any went on.
func (p *pass) sweep(count, least int) (carried bool) {
	p.entered = extended(p.entered, count+1)
	p.entered[count] = extended(p.entered[count], len(p.classes))
	entered := p.entered[count]
	for state, isMarked := range slices.Backward(p.here.marks) {
		if !isMarked {
			continue
		}
		amount, n := p.here.take(state), &p.nodes[state]
		p.visits++
		switch length, counts := amount.bitLen(), p.classes[n.class].counts; {
		case n.first == n.end:
		case length <= least:
			continue
		case n.needs > 0:
			p.pause(count+counts, parcel{int32(state), amount})
			p.longest = max(p.longest, length)
		case counts == 0:
			p.here.spread(amount, p.rowOf(n))
		default:
			p.higher.spread(amount, p.rowOf(n))
			carried = true
		}
		entered[n.class].add(amount)
	}
	if p.counting {
		p.here, p.higher = p.higher, p.here
	}
	return carried
}

func (p *pass) pause(count int, runs parcel) {
	if count >= len(p.paused) {
		p.paused = extended(p.paused, count+1)
	}
	last := len(p.paused[count])
	p.paused[count] = extended(p.paused[count], last+1)
	p.paused[count][last] = runs
}

// rowOf is the row of a state in this turn.
func (p *pass) rowOf(n *node) row {
	stored := row{p.edges[n.first:n.end], uint64(n.total)}
	if n.dwindling == 0 {
		return stored
	}
	later := uint32(p.horizon.Turns - p.turns - 1)
	p.dwindled = append(p.dwindled[:0], stored.edges...)
	for i, e := range p.dwindled {
		if p.nodes[e.to].needs > 0 {
			p.dwindled[i].weight *= later
		}
	}
	return row{p.dwindled, uint64(n.total - n.dwindling + n.dwindling*later)}
}
