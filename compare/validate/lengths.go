package validate

import (
	"fmt"

	"fates/model"
)

// longestTested is the length past which all runs are counted together.
const longestTested = 2000

// lengthCounts counts runs by their cards.
type lengthCounts [longestTested + 2]int64

func (l *lengthCounts) add(cards int) { l[min(cards, longestTested+1)]++ }

// A band is the runs of from+1 to upTo cards.
type band struct {
	from, upTo int
	// chance is that of a run in the band, and soFar of one no longer.
	chance, soFar span
}

func (b band) String() string {
	switch b.upTo {
	case 1:
		return "runs of 1 card"
	case b.from + 1:
		return fmt.Sprintf("runs of %d cards", b.upTo)
	}
	return fmt.Sprintf("runs of %d to %d cards", b.from+1, b.upTo)
}

// lengthBands moves the chain's mass forward one card at a time. Bands widen
// as runs get longer and rarer. Mass that leaves the built chain widens the spans.
func lengthBands(chain *model.Chain, longest int, runs int64) []band {
	const mostWork, rounding = 100_000_000, 1e-10
	if chain == nil {
		return nil
	}
	negligible := 1 / float64(runs+1000)
	f := newFlow(chain, negligible/1e4/float64(chain.States()))
	var bands []band
	next := band{upTo: 1}
	for cards, ended := 1, 0.0; cards <= min(longest, longestTested) && f.work < mostWork; cards++ {
		now := f.step()
		ended, next.chance.low = ended+now, next.chance.low+now
		isLast := 1-ended-f.lost < negligible
		if cards < next.upTo && !isLast {
			continue
		}
		widened := func(chance float64) span { return span{chance * (1 - rounding), min(1, (chance+f.lost)*(1+rounding))} }
		bands = append(bands, band{next.from, cards, widened(next.chance.low), widened(ended)})
		if next = (band{from: cards, upTo: cards + 1 + cards/5}); isLast {
			break
		}
	}
	return bands
}

// A flow is where the runs are after some steps. solver.Count would take three times as
// long, for digits that no sample can use; longestTested steps round far less than the spans allow.
type flow struct {
	chain      *model.Chain
	mass, next []float64
	fractions  *model.Fractions
	tooSmall   float64 // to follow
	lost       float64
	work       int
}

func newFlow(chain *model.Chain, tooSmall float64) *flow {
	f := &flow{chain: chain, fractions: chain.Fractions(), mass: make([]float64, chain.States()), next: make([]float64, chain.States()), tooSmall: tooSmall}
	for _, start := range chain.Initial() {
		f.mass[start.To] += f.fractions.Float64(start.Chance)
	}
	return f
}

// step returns the mass that ends with this step.
func (f *flow) step() (ended float64) {
	clear(f.next)
	for state, mass := range f.mass {
		if mass < f.tooSmall || !f.chain.Explored(state) {
			f.lost += mass
			continue
		}
		row := f.chain.Row(state)
		for _, edge := range row {
			f.next[edge.To] += mass * f.fractions.Float64(edge.Chance)
		}
		f.work += len(row)
	}
	for state, mass := range f.next {
		if mass > 0 {
			if _, ends := f.chain.Outcome(state); ends {
				ended, f.next[state] = ended+mass, 0
			}
		}
	}
	f.mass, f.next = f.next, f.mass
	f.work += len(f.mass)
	return ended
}

func lengthsCheck(counts *lengthCounts, bands []band, weight float64) *family {
	var runs int64
	for _, count := range counts {
		runs += count
	}
	return &family{name: "run lengths", weight: weight, tests: 2 * len(bands), run: func(worst *finding) {
		var soFar int64
		for _, b := range bands {
			var inBand int64
			for _, count := range counts[b.from+1 : b.upTo+1] {
				inBand += count
			}
			soFar += inBand
			worst.considerCount(b.String(), share{hits: inBand, trials: runs, chance: b.chance})
			worst.considerCount(band{upTo: b.upTo}.String(), share{hits: soFar, trials: runs, chance: b.soFar})
		}
	}}
}
