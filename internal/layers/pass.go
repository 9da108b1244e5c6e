package layers

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"fates/model"
)

// mostVisits keeps every sum of masses within its bits, and a pass within a minute.
const mostVisits = 1 << 30

// Cut says which chances a pass drops: those below 2^Least, and those below 2^Share of the runs that begin their turn.
type Cut struct{ Least, Share int }

// pass takes runs through the turns. Within one it goes from count to count, and for each from the last state to the first.
type pass struct {
	*Matrix
	// here has the runs with the count in hand, and higher those with one more.
	here, higher vector
	// waiting has, by count, the runs that have paused; alive is their sum.
	waiting, spare [][]parcel
	alive          mass
	// entered has what came to each class so far, and stopping what comes to it if this turn is the last.
	entered, stopping tallies
	// lastTurn is the last in which each state was resumed.
	lastTurn         []int32
	unrolled, visits int
}

type parcel struct {
	state int32
	mass
}

// vector has a mass for each state, and marks those that may not be 0.
type vector struct {
	masses []mass
	marks  []uint64
}

func (v *vector) add(state int32, amount mass) {
	v.masses[state].add(amount)
	v.marks[state>>6] |= 1 << (state & 63)
}

// tallies has a mass for each count and class.
type tallies [][]mass

func (t *tallies) at(count, classes int) []mass {
	*t = extended(*t, count+1)
	(*t)[count] = extended((*t)[count], classes)
	return (*t)[count]
}

func extended[T any](list []T, length int) []T {
	return append(list, make([]T, max(length-len(list), 0))...)
}

// Run gives the totals for each of some numbers of turns, which must rise, and not pass those of the Horizon.
// After an error the Matrix is of no more use.
func (x *Matrix) Run(ctx context.Context, turns []int, cut Cut) ([]*Totals, error) {
	p := &pass{Matrix: x, alive: massOf(big.NewRat(1, 1))}
	if err := p.start(); err != nil {
		return nil, err
	}
	var all []*Totals
	for turn := 1; len(all) < len(turns); turn++ {
		if err := p.turn(ctx, turn, max(cut.Least, p.alive.exponent()+cut.Share)); err != nil {
			return nil, err
		}
		for len(all) < len(turns) && (turns[len(all)] == turn || p.alive == mass{}) {
			all = append(all, p.totals())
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
		p.here.add(number, massOf(new(big.Rat).Quo(weights[i], sum)))
	}
	return nil
}

func (p *pass) makeRoom() {
	for _, v := range [...]*vector{&p.here, &p.higher} {
		v.masses, v.marks = extended(v.masses, len(p.nodes)), extended(v.marks, len(p.nodes)/64+1)
	}
	p.lastTurn = extended(p.lastTurn, len(p.nodes))
}

func (p *pass) turn(ctx context.Context, turn, least int) error {
	resuming := p.waiting
	p.waiting, p.spare, p.alive, p.stopping = p.spare, resuming, mass{}, nil
	for count, carried := 0, true; carried || count < len(resuming); count++ {
		if count < len(resuming) {
			if err := p.resumeAll(resuming[count], int32(turn)); err != nil {
				return err
			}
			resuming[count] = resuming[count][:0]
		}
		carried = p.sweep(count, least)
		p.here, p.higher = p.higher, p.here
		if p.visits += len(p.here.marks); p.visits > mostVisits {
			return errUnsuited
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) resumeAll(parcels []parcel, turn int32) error {
	for _, paused := range parcels {
		state, err := p.resume(paused.state)
		if err != nil {
			return err
		}
		if len(p.lastTurn) < len(p.nodes) {
			p.makeRoom()
		}
		if p.here.add(state, paused.mass); p.lastTurn[state] != turn {
			p.lastTurn[state] = turn
			p.unrolled++
		}
	}
	return nil
}

// sweep empties here, and reports whether any run went on to the next count.
func (p *pass) sweep(count, least int) (carried bool) {
	entered := p.entered.at(count, len(p.classes))
	stopping := [2][]mass{p.stopping.at(count, len(p.classes)), nil}
	if p.waiting = extended(p.waiting, count+2); p.counting {
		stopping[1] = p.stopping.at(count+1, len(p.classes))
	}
	masses, marks := p.here.masses, p.here.marks
	for word := len(marks) - 1; word >= 0; word-- {
		for marks[word] != 0 {
			bit := bits.Len64(marks[word]) - 1
			marks[word] &^= 1 << bit
			state := word<<6 | bit
			amount, n := masses[state], &p.nodes[state]
			masses[state] = mass{}
			p.visits++
			switch counts := p.classes[n.class].counts; {
			case n.first == n.end:
			case amount.exponent() <= least:
				continue
			case n.resumed != notPaused:
				stopping[counts][p.nodes[p.edges[n.first].to].class].add(amount)
				p.waiting[count+counts] = append(p.waiting[count+counts], parcel{int32(state), amount})
				p.alive.add(amount)
			case counts == 0:
				p.here.spread(amount.over(n.total), p.edges[n.first:n.end])
			default:
				p.higher.spread(amount.over(n.total), p.edges[n.first:n.end])
				carried = true
			}
			entered[n.class].add(amount)
		}
	}
	for last := len(p.waiting) - 1; last >= 0 && cap(p.waiting[last]) == 0; last-- {
		p.waiting = p.waiting[:last]
	}
	return carried
}

func (v *vector) spread(share mass, edges []edge) {
	var amount mass
	var weight uint32
	for _, e := range edges {
		if e.weight != weight {
			amount, weight = share.times(uint64(e.weight)), e.weight
		}
		v.add(e.to, amount)
	}
}

// totals is for runs that have no more turns.
func (p *pass) totals() *Totals {
	t := &Totals{Endings: map[Ending]*big.Rat{}, MostCount: len(p.entered), Unrolled: p.unrolled}
	endings, byClass := map[Ending]mass{}, make([]mass, len(p.classes))
	var ended mass
	for _, tallied := range [...]tallies{p.entered, p.stopping} {
		for count, masses := range tallied {
			for i, amount := range masses {
				byClass[i].add(amount)
				if class := &p.classes[i]; class.stops && amount != (mass{}) {
					ending := Ending{class.outcome, count + class.counts}
					sum := endings[ending]
					sum.add(amount)
					endings[ending] = sum
					ended.add(amount)
				}
			}
		}
	}
	for ending, sum := range endings {
		t.Endings[ending] = sum.rat()
	}
	t.Lost = new(big.Rat).Sub(big.NewRat(1, 1), ended.rat())
	for reward := range p.rewards {
		sum := new(big.Rat)
		for i, class := range p.classes {
			if class.earns[reward].Sign() != 0 {
				sum.Add(sum, new(big.Rat).Mul(byClass[i].rat(), class.earns[reward]))
			}
		}
		t.Earned = append(t.Earned, sum)
	}
	return t
}
