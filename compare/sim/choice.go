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

// spareBits is what is left of a random word, so that one serves four draws.
type spareBits struct {
	word uint64
	left int
}

// below picks evenly from 0 to n-1, for n up to 2^16, by Lemire's method
// ("Fast Random Integer Generation in an Interval").
func (s spareBits) below(random *rand.Rand, n int) (int, spareBits) {
	for {
		if s.left == 0 {
			s = spareBits{random.Uint64(), 4}
		}
		product := uint32(uint16(s.word)) * uint32(n)
		s = spareBits{s.word >> 16, s.left - 1}
		if low := product & 0xffff; low >= uint32(n) || low >= (1<<16)%uint32(n) {
			return int(product >> 16), s
		}
	}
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
