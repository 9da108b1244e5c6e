package solver

import (
	"context"
	"slices"

	"fates/model"
)

// optimization is a measure, ready to be optimised.
type optimization struct {
	chain   *model.Chain
	stages  []stage
	aim     Aim
	endless amount
	// least and most bound what an unexplored state is worth.
	least, most func(state int) amount
	// only, if not nil, has the one choice that each state may make.
	only []int32
}

// watch picks the numbers that must hold their digits.
type watch func(reading) []Number

// optimal is a solved optimization.
type optimal struct {
	reading
	watched []Number
	// picks is nil for a bounded measure.
	picks []int32
}

func (o *optimal) choice(state int) int {
	if state < 0 || state >= len(o.picks) {
		return 0
	}
	return int(o.picks[state])
}

func (o *optimization) maximises(state int) bool {
	return (o.aim == Maximize) != o.chain.IsRival(state)
}

// solve takes the unexplored states at their least and at their most. Each player's picks are from the case that is worse for them.
func (o *optimization) solve(ctx context.Context, options Options, watch watch) (*optimal, error) {
	low, err := o.solveWith(ctx, o.least, options, watch)
	if err != nil || o.chain.Complete() {
		return low, err
	}
	high, err := o.solveWith(ctx, o.most, options, watch)
	if err != nil {
		return nil, err
	}
	both := &optimal{bracket{low.reading, high.reading}, hulls(low.watched, high.watched), low.picks}
	for state := range both.picks {
		if !o.maximises(state) {
			both.picks[state] = high.picks[state]
		}
	}
	return both, nil
}

// preferEarlier is for a lone player on a part of a chain, where the cut alone may have broken a tie. It takes the first choices
// that are not proven worse, and says what they are sure to earn. The picks are nil if nothing changes.
func (o *optimization) preferEarlier(ctx context.Context, found *optimal, options Options) (picks []int32, sure Number, err error) {
	const roughness = 0x1p-48
	sides, sign, worst := found.reading.(bracket), 1.0, o.least
	if o.aim == Minimize {
		sides, sign, worst = bracket{sides.high, sides.low}, -1, o.most
	}
	picks = slices.Clone(found.picks)
	var safe, hoped []float64
	for state, pick := range picks {
		if pick > 0 {
			safe, hoped = sides.low.roughWorths(safe[:0], state), sides.high.roughWorths(hoped[:0], state)
			floor := sign*safe[pick] - roughness*max(safe[pick], -safe[pick])
			// An option that is known as well as the arithmetic allows was passed over for a reason.
			for i := range pick {
				if sign*hoped[i] >= floor && sign*safe[i] < floor {
					picks[state] = i
					break
				}
			}
		}
	}
	if slices.Equal(picks, found.picks) {
		return nil, sure, nil
	}
	fixed := *o
	fixed.only = picks
	earned, err := fixed.solveWith(ctx, worst, options, func(found reading) []Number { return []Number{found.start()} })
	if err != nil {
		return nil, sure, err
	}
	return picks, earned.watched[0], nil
}
