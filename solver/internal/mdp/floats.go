package mdp

// Value iteration in float64. It only proposes: nothing is concluded from its having settled.

import (
	"context"
	"math"
	"slices"

	"fates/model"
	"fates/solver/internal/arith"
)

// floatGame is a game's graph in float64, with each choice repeated until it leaves its node.
type floatGame struct {
	*graph
	rows  []floatRow
	terms []floatTerm
	// The worths of the rows, and so the values, count in units of 2^unit.
	unit int
}

type floatRow struct {
	worth, visits float64
	start, end    int32
}

type floatTerm struct {
	share float64
	to    int32
}

func (f *floatGame) load(g *graph, fractions *model.Fractions) {
	f.graph, f.rows, f.terms = g, slices.Grow(f.rows[:0], len(g.choices)), slices.Grow(f.terms[:0], len(g.edges))
	for c, choice := range g.choices {
		leaving, start := 0.0, len(f.terms)
		for _, edge := range g.row(int32(c)) {
			if edge.To == choice.node {
				continue
			}
			chance := fractions.Float64(edge.Chance)
			if leaving += chance; edge.To != Outside {
				f.terms = append(f.terms, floatTerm{chance, edge.To})
			}
		}
		const mostVisits = 1e100
		visits := min(1/leaving, mostVisits)
		for i := range f.terms[start:] {
			f.terms[start+i].share *= visits
		}
		f.rows = append(f.rows, floatRow{visits: visits, start: int32(start), end: int32(len(f.terms))})
	}
}

func (f *floatGame) inUnits(x arith.Scaled) float64 { return math.Ldexp(x.Frac, x.Exp-f.unit) }

// loadWorths takes the largest gain as the unit, or if asked the largest gain or loss.
func (s *Solver[T]) loadWorths(worths []Value[T], byLosses bool) {
	f := &s.floats
	f.unit = math.MinInt32
	for c := range worths {
		if gain := s.numbers.Rough(&worths[c].Gain); gain.Frac != 0 {
			f.unit = max(f.unit, gain.Exp)
		}
		if loss := s.numbers.Rough(&worths[c].Loss); byLosses && loss.Frac != 0 {
			f.unit = max(f.unit, loss.Exp)
		}
	}
	for c := range worths {
		f.rows[c].worth = f.rows[c].visits * (f.inUnits(s.numbers.Rough(&worths[c].Gain)) - f.inUnits(s.numbers.Rough(&worths[c].Loss)))
	}
}

// sweeping says how to iterate.
type sweeping struct {
	maximises []bool
	// Each new value is multiplied by growth. A change is small if it is within part of the value, plus the node's slack.
	growth, part float64
	slack        []float64
	// forPicks allows an end once the picks have stood for a good part of the sweeps.
	forPicks bool
}

// iterate sweeps from 0 until all changes are small, or strategy iteration would be cheaper.
func (f *floatGame) iterate(ctx context.Context, how sweeping) (x []float64, picks []int32, settled bool) {
	const leastSweeps, mostSweeps, leastCalm = 50, 5000, 4
	x, picks = make([]float64, f.nodes()), make([]int32, f.nodes())
	for sweep, lastSwitch := 0, 0; sweep < min(leastSweeps+len(x)/4, mostSweeps) && !settled && ctx.Err() == nil; sweep++ {
		var switched bool
		if settled, switched = f.sweep(x, picks, how); switched {
			lastSwitch = sweep
		} else if how.forPicks && sweep >= lastSwitch+lastSwitch/2+leastCalm {
			break
		}
	}
	return x, picks, settled
}

func (f *floatGame) sweep(x []float64, picks []int32, how sweeping) (settled, switched bool) {
	settled = true
	rows, terms, firstChoice := f.rows, f.terms, f.firstChoice
	for node := len(x) - 1; node >= 0; node-- {
		var best, old float64
		first, end, maximises := firstChoice[node], firstChoice[node+1], how.maximises[node]
		pick := first
		for c := first; c < end; c++ {
			row := &rows[c]
			sum := row.worth
			for _, term := range terms[row.start:row.end] {
				sum += term.share * x[term.to]
			}
			if c == first || maximises && sum > best || !maximises && sum < best {
				best, pick = sum, c
			}
			if c == picks[node] {
				old = sum
			}
		}
		const noise, nearSubnormal = 0x1p-46, 0x1p-960
		if how.forPicks && math.Abs(best) < nearSubnormal { // whose arithmetic is a hundred times slower
			best, old = 0, 0
		}
		switched = switched || math.Abs(best-old) > noise*math.Abs(best)
		best *= how.growth
		settled = settled && math.Abs(best-x[node]) <= how.part*math.Abs(best)+how.slack[node]
		x[node], picks[node] = best, pick
	}
	return settled, switched
}

// guess proposes a choice for each node, and leaves the game loaded.
func (s *Solver[T]) guess(g *Game[T]) []int32 {
	const part = 0x1p-46
	s.floats.load(&g.graph, s.weights.Fractions)
	s.loadWorths(g.worths, true)
	_, picks, _ := s.floats.iterate(s.budget.Context, sweeping{g.maximises, 1, part, make([]float64, g.nodes()), true})
	return picks
}
