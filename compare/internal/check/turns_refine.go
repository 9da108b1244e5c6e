package check

import (
	"context"
	"math"
	"math/big"
	"slices"

	"fates/internal/chainsize"
	"fates/internal/layers"
	"fates/solver"
)

// A pass loses some 2^dropped times its cut, and the Late outcomes 2^droppedLate times theirs, since every turn adds as much to that.
const dropped, droppedLate = 16, 19

// tieDigits are how many more digits a number near a tie is given, before it is taken as it stands.
const tieDigits = 5

// rough only finds about how large the numbers are.
var rough = layers.Cut{Least: -107, Share: -10, Late: -90}

// refine makes passes that drop ever less, for as long as some of the totals need their lost chance to shrink, by a factor above 0.
// The first is meant to lose the aim. If that is 0, it is a rough one.
func (l *layered) refine(ctx context.Context, turns []int, aim float64, shrinkNeeded func(i int, totals *layers.Totals) float64) {
	const mostPasses = 7
	cut := rough
	if aim > 0 {
		cut = layers.Cut{Least: int(max(math.Log2(aim)-dropped, layers.Finest)), Share: layers.Finest}
	}
	for pass := range mostPasses {
		all, err := l.Run(ctx, turns, cut)
		if err != nil && (all == nil || pass > 0) { // which solving as one chain will meet too, if it matters
			return
		}
		if pass == 0 && l.isQuick(ctx, all[len(all)-1]) {
			return
		}
		l.boundRewards()
		next := cut
		for i, totals := range all {
			if shrink := shrinkNeeded(i, totals); shrink > 0 && shrink < 1 {
				next = l.finer(next, cut, turns[i], totals, shrink)
			}
		}
		if next == cut || err != nil {
			return
		}
		cut = next
	}
}

// finer lowers the next cut, so that what the last one lost in so many turns shrinks by a factor. While that is
// for the sake of a Late outcome, the early turns are spared: few of the runs that they lose would have lasted.
func (l *layered) finer(next, last layers.Cut, turns int, totals *layers.Totals, shrink float64) layers.Cut {
	const more = 1.15 // a finer cut drops from more states
	if next == rough {
		next = layers.Cut{Least: -dropped, Share: layers.Finest}
	}
	if late, others := l.shrinkApart(totals); late > 0 && late < 1 {
		atLast := math.Log2(solver.Exactly(totals.LostLate).Float64()*late) - droppedLate
		if last != rough && last.Late != 0 {
			atLast = min(atLast, float64(last.LeastAt(turns, l.horizon))+more*math.Log2(late)-1)
		}
		next.Late, shrink = min(next.Late, int(max(atLast, layers.Finest)-float64(turns)*math.Log2(l.horizon.Lasting)), -1), others
	}
	least := float64(last.Least) + more*math.Log2(shrink) - 1
	if last == rough {
		least = math.Log2(solver.Exactly(totals.Lost).Float64()*shrink) - dropped
	}
	if shrink > 0 && shrink < 1 {
		next.Least = min(next.Least, int(max(least, layers.Finest)))
	}
	return next
}

// shrinkApart is shrinkNeeded for the Late outcomes that are not negligible, and for the numbers that are not Late.
func (l *layered) shrinkApart(totals *layers.Totals) (late, others float64) {
	if len(l.horizon.Late) == 0 {
		return 1, 1
	}
	result, lasting := l.result(l.model.Shape(), totals), *totals
	var lateOnes, otherOnes []solver.Number
	for _, outcome := range result.Outcomes {
		if !slices.Contains(l.horizon.Late, outcome.Name) {
			otherOnes = append(otherOnes, outcome.Number)
		} else if !isNegligible(outcome.Number) {
			lateOnes = append(lateOnes, outcome.Number)
		}
	}
	lasting.Lost = totals.LostLate
	return l.shrinkNeeded(lateOnes, &lasting), l.shrinkNeeded(append(otherOnes, numbersOf(result.Expected)...), totals)
}

// shrinkNeeded says by what factor the lost chance must fall for the numbers to be settled. It is 1 if they are, and 0 if they never will be.
func (l *layered) shrinkNeeded(numbers []solver.Number, totals *layers.Totals) float64 {
	shrink, lost := 1.0, solver.Exactly(totals.Lost).Float64()
	for _, n := range numbers {
		lower, upper := n.Bounds()
		if lower == nil || upper == nil {
			return 0
		}
		huge := l.huge
		if lower.Sign() < 0 { // a whole chain may show that gains and losses cancel
			huge = chainsize.Huge
		}
		least, width := extent(n)
		step, isTiny := math.Pow10(-l.digits-2)*least/width, isNegligible(n)
		switch {
		case n.Holds(l.digits+tieDigits) || isSettled(n, l.digits) || isTiny && totals.Unrolled > huge:
			continue
		case n.Holds(l.digits + 1): // but lies near a tie
			step *= math.Pow10(1 - tieDigits)
		case isTiny && lost < solver.Negligible:
			return 0
		case isTiny: // the chain may yet show itself to be huge
			step = 1e-4
		case least == 0: // twice the digits may find it
			step = max(lost, solver.Negligible/2/max(width, lost))
		case least < solver.Negligible:
			step = solver.Negligible / 2 / max(width, lost)
		}
		shrink = min(shrink, step, 0.5)
	}
	return shrink
}

// extent is about the least size that a number may have, or its likely size if it may have either sign, and the distance between its bounds.
func extent(n solver.Number) (least, width float64) {
	lower, upper := n.Bounds()
	size, _ := n.Abs().Bounds()
	if least, _ = size.Float64(); lower.Sign() < 0 && upper.Sign() > 0 {
		least = math.Abs(n.Float64())
	}
	width, _ = new(big.Rat).Sub(upper, lower).Float64()
	return least, width
}
