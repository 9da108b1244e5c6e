package dice

import (
	"math"
	"math/big"
	"slices"
)

// summarise finds the mean and the variance, given a bound on the roll's norm.
func (t *tabulation) summarise(size float64) {
	if m := t.moments(); m != nil {
		variance := m.variance()
		t.mean, t.variance = Bounds{m.first, m.first}, Bounds{variance, variance}
		return
	}
	listed, rest := listedMoments(t.Dist), new(big.Rat).SetFrac(t.Rest, t.total)
	first, second := t.restMoment(size, 1), t.restMoment(size, 2)
	lower, upper := new(big.Rat).Neg(first), first
	if !t.moreBelow() {
		lower = mul(rest, big.NewRat(t.RestSpan.Low, 1))
	}
	if !t.moreAbove() {
		upper = mul(rest, big.NewRat(t.RestSpan.High, 1))
	}
	t.mean = Bounds{add(listed.first, lower), add(listed.first, upper)}
	squares := []*big.Rat{mul(t.mean.Lower, t.mean.Lower), mul(t.mean.Upper, t.mean.Upper)}
	if t.mean.Lower.Sign() != t.mean.Upper.Sign() {
		squares = append(squares, new(big.Rat))
	}
	slices.SortFunc(squares, (*big.Rat).Cmp)
	t.variance = Bounds{sub(listed.second, squares[len(squares)-1]), sub(add(listed.second, second), squares[0])}
	if t.variance.Lower.Sign() < 0 {
		t.variance.Lower = new(big.Rat)
	}
	t.isLoose = t.isLoose || !t.settles(t.mean, t.odds) || !t.settles(t.variance, new(big.Int).Mul(t.odds, t.odds))
}

// restMoment bounds what the rest adds to the mean of |X|^k. By Hölder's
// inequality that is at most norm^k · chance^(1-k/p), for the norm of order p.
func (t *tabulation) restMoment(size float64, k int) *big.Rat {
	sizeBits := math.Ilogb(max(size, 1)) + 2 // one to round up, one for the rounding in size
	halvings := max(0, t.total.BitLen()-t.Rest.BitLen()-1)
	return new(big.Rat).SetFrac(
		new(big.Int).Lsh(one(), uint(k*sizeBits)),
		new(big.Int).Lsh(one(), uint(halvings*(normOrder-k)/normOrder)))
}

// settles reports whether the bounds give the digits, or hold zero and are within 1/odds of it.
func (t *tabulation) settles(b Bounds, odds *big.Int) bool {
	width := sub(b.Upper, b.Lower)
	if b.Lower.Sign() != b.Upper.Sign() {
		return width.Cmp(new(big.Rat).SetFrac(one(), odds)) < 0
	}
	width.Mul(width, new(big.Rat).SetInt(new(big.Int).Mul(t.scale, big.NewInt(guardFactor))))
	return width.Cmp(new(big.Rat).Abs(b.Lower)) <= 0
}
