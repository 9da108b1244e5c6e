package validate

import (
	"fmt"

	"fates/internal/prose"
	"fates/model"
)

// longestTested is the length past which all runs are counted together. Up to there, lengths make at most mostBands.
const longestTested, mostBands = 2000, 40

// lengthCounts counts runs by their cards, lines or rows.
type lengthCounts [longestTested + 2]int64

func (l *lengthCounts) add(length int) { l[min(length, longestTested+1)]++ }

// A band is the runs of a length from from+1 to upTo.
type band struct {
	from, upTo int
	// chance is that of a run in the band, and soFar of one no longer.
	chance, soFar span
}

func (b band) name(unit string) string {
	if b.upTo == b.from+1 {
		return "runs of " + prose.Counted(b.upTo, unit, unit+"s")
	}
	return fmt.Sprintf("runs of %d to %d %ss", b.from+1, b.upTo, unit)
}

// negligibleFor is a chance that so many runs cannot show.
func negligibleFor(runs int64) float64 { return 1 / float64(runs+1000) }

// lengthBands takes from a flow the chance of each length in turn, and the chance that it has lost track of, which
// widens the spans. Bands widen as runs get longer and rarer.
func lengthBands(flow func() (ended, lost float64), longest int, runs int64) (bands []band) {
	const rounding = 1e-10
	next := band{upTo: 1}
	var ended, lost float64
	for length := 1; length <= min(longest, longestTested); length++ {
		endedNow, lostNow := flow()
		if ended, lost, next.chance.low = ended+endedNow, lost+lostNow, next.chance.low+endedNow; lost > gross {
			break
		}
		isLast := 1-ended-lost < negligibleFor(runs)
		if length < next.upTo && !isLast {
			continue
		}
		widened := func(chance float64) span { return span{chance * (1 - rounding), min(1, (chance+lost)*(1+rounding))} }
		bands = append(bands, band{next.from, length, widened(next.chance.low), widened(ended)})
		if next = (band{from: length, upTo: length + 1 + length/5}); isLast {
			break
		}
	}
	return bands
}

// chainFlow moves a chain's mass forward one step at a time. solver.Count would take three times as
// long, for digits that no sample can use; longestTested steps round far less than the spans allow.
func chainFlow(chain *model.Chain, runs int64) func() (ended, lost float64) {
	const mostWork = 100_000_000
	if chain == nil {
		return func() (float64, float64) { return 0, 1 }
	}
	masses, next := make([]float64, chain.States()), make([]float64, chain.States())
	fractions, tooSmall, work := chain.Fractions(), negligibleFor(runs)/1e4/float64(chain.States()), 0
	for _, start := range chain.Initial() {
		masses[start.To] += fractions.Float64(start.Chance)
	}
	return func() (ended, lost float64) {
		if work += len(masses); work > mostWork {
			return 0, 1
		}
		clear(next)
		for state, mass := range masses {
			if mass < tooSmall || !chain.Explored(state) {
				lost += mass
				continue
			}
			row := chain.Row(state)
			for _, edge := range row {
				next[edge.To] += mass * fractions.Float64(edge.Chance)
			}
			work += len(row)
		}
		for state, mass := range next {
			if mass > 0 {
				if _, ends := chain.Outcome(state); ends {
					ended, next[state] = ended+mass, 0
				}
			}
		}
		masses, next = next, masses
		return ended, lost
	}
}

func lengthsCheck(counts *lengthCounts, bands []band, unit string, weight float64) *family {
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
			if soFar += inBand; b.soFar.high == 0 {
				continue // no legal run is so short
			}
			worst.considerCount(b.name(unit), share{hits: inBand, trials: runs, chance: b.chance})
			worst.considerCount(band{upTo: b.upTo}.name(unit), share{hits: soFar, trials: runs, chance: b.soFar})
		}
	}}
}
