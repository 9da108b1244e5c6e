package play

import (
	"math"
	"math/big"
	"math/rand/v2"

	"go.starlark.net/starlark"

	"fates/internal/game/exact"
)

// below returns a whole number from 0 to n-1, each exactly as likely.
func below(random *rand.Rand, n *big.Int) *big.Int {
	number := new(big.Int)
	if n.IsUint64() {
		return number.SetUint64(random.Uint64N(n.Uint64()))
	}
	bytes := make([]byte, (n.BitLen()+7)/8)
	for {
		for i := range bytes {
			bytes[i] = byte(random.Uint32())
		}
		if number.SetBytes(bytes).Rsh(number, uint(8*len(bytes)-n.BitLen())).Cmp(n) < 0 {
			return number
		}
	}
}

// weighted returns an index, with exactly the chance that its weight gives it.
func weighted(random *rand.Rand, weights []starlark.Value) int {
	var total int64
	for _, weight := range weights {
		count, ok := small(weight)
		if !ok || count > math.MaxInt64-total {
			return weightedByFractions(random, weights)
		}
		total += count
	}
	for i, left := 0, random.Int64N(total); ; i++ {
		count, _ := small(weights[i])
		if left -= count; left < 0 {
			return i
		}
	}
}

func weightedByFractions(random *rand.Rand, weights []starlark.Value) int {
	left := new(big.Rat)
	for _, weight := range weights {
		left.Add(left, exact.Rat(weight))
	}
	for i := 0; ; i++ {
		weight := exact.Rat(weights[i])
		if happens(random, new(big.Rat).Quo(weight, left)) {
			return i
		}
		left.Sub(left, weight)
	}
}

func happens(random *rand.Rand, p *big.Rat) bool {
	return below(random, p.Denom()).Cmp(p.Num()) < 0
}
