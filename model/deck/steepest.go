package deck

import (
	"math"
	"math/big"
	"sort"
)

// steepest is for a number X that each card's roll moves, in the direction of the sign. It is about the greatest z for which no card
// raises z^X on average, whichever cards have left, if an ending takes it to 0. It is nil if there is none above 1.
// If a move down may be cut short, it is left out.
func (s *bounds) steepest(rollOf func(*Card) *Roll, sign int, mayStopShort bool) (z *big.Rat) {
	const denominator, margin = 64, 1e-9 // far above the rounding of terms that cancel, which are at most about 1
	top := denominator + sort.Search(7*denominator, func(i int) bool {
		excess := 0.0
		for _, card := range s.cards {
			change := 0.0
			if card.Ends {
				change = -1
			}
			for _, face := range rollOf(card.Card).faces() {
				if move := sign * face.Value; move > 0 || move < 0 && !mayStopShort {
					change += max(face.rough, 1e-300) * (math.Pow(float64(denominator+1+i)/denominator, float64(move)) - 1)
				}
			}
			if !card.lasts {
				change = max(change, 0)
			}
			excess += (change + margin) * float64(card.allWeight())
		}
		return excess > 0
	})
	if top == denominator {
		return nil
	}
	return big.NewRat(int64(top), denominator)
}

// steepestFall is for the fall of Intelligence to its floor.
func (s *bounds) steepestFall() *big.Rat {
	if s.rules.IntelligenceFloor < 1 || s.largest(drop) == 0 {
		return nil
	}
	return s.steepest(func(card *Card) *Roll { return card.Intelligence }, -1, s.rules.IntelligenceCap != None)
}
