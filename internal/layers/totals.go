package layers

import (
	"math/big"
	"slices"
)

// Totals is what the runs that were followed come to, after some number of turns.
type Totals struct {
	Endings map[Ending]*big.Rat
	// Earned is the mean of each reward, up to where a run ended or was lost.
	Earned []*big.Rat
	// Lost is the chance of the other runs. Each was lost in one of the [Matrix.States], with a count of at most MostCount.
	Lost      *big.Rat
	MostCount int
	// LostLate bounds the chance of the lost runs that would have had all their turns.
	LostLate *big.Rat
	// Unrolled is how many states a chain with the counter would need at least, to follow as many runs.
	Unrolled int
}

// Ending is an outcome, and the count if that is kept.
type Ending struct {
	Outcome string
	Count   int
}

// totals is for runs that are allowed so many turns. Those are the turns so far, unless no run is left.
func (p *pass) totals(turns int) *Totals {
	entered := p.enteredAtLast()
	t := &Totals{Endings: map[Ending]*big.Rat{}, MostCount: len(entered), Unrolled: p.unrolled}
	endings, byClass := map[Ending]mass{}, make([]mass, len(p.classes))
	var ended mass
	for count, masses := range entered {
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
	for ending, sum := range endings {
		t.Endings[ending] = sum.rat(p.point)
	}
	t.Lost = new(big.Rat).Sub(big.NewRat(1, 1), ended.rat(p.point))
	if t.LostLate = new(big.Rat).SetFloat64(p.late.after(turns-p.turns, p.horizon.Lasting, t.Lost).lasting); t.LostLate.Cmp(t.Lost) > 0 {
		t.LostLate = t.Lost
	}
	for reward := range p.rewards {
		sum := new(big.Rat)
		for i, class := range p.classes {
			if class.earns[reward].Sign() != 0 {
				sum.Add(sum, new(big.Rat).Mul(byClass[i].rat(p.point), class.earns[reward]))
			}
		}
		t.Earned = append(t.Earned, sum)
	}
	return t
}

// enteredAtLast is what has entered each class, by count, once the runs that have paused go on with no turn left.
func (p *pass) enteredAtLast() [][]mass {
	last := *p // which leaves the vectors empty, as it finds them
	last.entered = nil
	for _, masses := range p.entered {
		last.entered = append(last.entered, slices.Clone(masses))
	}
	for count, carried := 0, false; carried || count < len(p.paused); count++ {
		if count < len(p.paused) {
			for _, waiting := range p.paused[count] {
				last.here.add(p.edges[p.nodes[waiting.state].first].to, waiting.mass)
			}
			carried = carried || len(p.paused[count]) > 0
		}
		if carried {
			carried = last.sweep(count, 0)
		}
	}
	return last.entered
}
