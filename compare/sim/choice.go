package sim

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

func rough(chance *big.Rat) float64 {
	value, _ := chance.Float64()
	return value
}

// runningTotals are the weights of some choices, each added to those before it.
type runningTotals []float64

func (t runningTotals) with(weight float64) runningTotals {
	if len(t) > 0 {
		weight += t[len(t)-1]
	}
	return append(t, weight)
}

// pick uses no random number if there is no choice.
func (t runningTotals) pick(random *rand.Rand) int {
	if len(t) == 1 {
		return 0
	}
	return t.search(random.Float64())
}

func (t runningTotals) search(share float64) int {
	last := len(t) - 1
	choice, onEdge := slices.BinarySearch(t[:last], share*t[last])
	if onEdge {
		choice++
	}
	return choice
}
