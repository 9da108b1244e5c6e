package weights

import (
	"math"
	"math/big"

	"fates/internal/euclid"
)

// Explode is the sum of n dice, each thrown until it shows a face from stop.
// The weights of stop and again are those of one die, and neither has a rest.
// The rest of the result has a chance of about 2^-depth or less.
func (c *Calc) Explode(stop, again Dist, n, depth int) Dist {
	if n == 0 || again.IsEmpty() || again.Span() == (Span{}) {
		return c.Repeat(stop, n)
	}
	if again.Span().High <= 0 {
		return c.Explode(stop.Negate(), again.Negate(), n, depth).Negate()
	}
	if again.Span().Low >= 0 {
		if sum, ok := c.explodeAsSeries(stop, again, n, depth); ok {
			return sum
		}
	}
	return c.Repeat(c.explodeByThrows(stop, again, depth), n)
}

// explodeAsSeries expands (stop / (total - again))^n, so that every total
// below the rest has its exact weight.
func (c *Calc) explodeAsSeries(stop, again Dist, n, depth int) (Dist, bool) {
	again, _ = again.Split(Greater, 0) // a zero that explodes is just thrown again
	total := new(big.Int).Add(stop.Total(), again.Total())
	low := stop.Values[0]
	stride := euclid.GCD(stop.stride(low), again.stride(0))
	above, rising := stop.polynomial(low, stride), again.polynomial(0, stride)
	if isScattered := rising[len(rising)-1].power > 1000*int64(len(above)+len(rising)); isScattered {
		return Dist{}, false
	}
	below := polynomial{{0, total}}
	for _, term := range rising {
		below = append(below, monomial{term.power, new(big.Int).Neg(term.coefficient)})
	}
	r, ok := newRecurrence(above, below, n)
	if !ok {
		return Dist{}, false
	}
	terms := min(termsNeeded(above, rising, total, n, depth), MaxValues+1)
	explosions := int(terms) / int(rising[0].power)
	size := powerBits(total, n+explosions)
	c.reserve(terms, size)
	origin := Span{low, low}.Times(Span{int64(n), int64(n)})
	reach := origin.Plus(Span{0, int64(terms)}.Times(Span{stride, stride}))
	c.checkRange(reach)
	first := power(above[0].coefficient, n)
	sum := c.expand(r, first.Mul(first, power(total, explosions)), int(terms), size).spread(origin.Low, stride)
	sum.Rest = new(big.Int).Sub(power(total, n+explosions), sum.Known())
	sum.RestSpan = Span{reach.High, Unbounded}
	return sum, true
}

// termsNeeded is Chernoff's estimate of where the tail falls below 2^-depth.
// Nothing rests on it: the weight of the tail is found exactly afterwards.
func termsNeeded(stop, again polynomial, total *big.Int, n, depth int) float64 {
	stopAt, againAt := tilted(stop, total), tilted(again, total)
	best := math.Inf(1)
	tilt := -math.Log(againAt(0)) / float64(again[0].power)
	for range 200 {
		tilt *= 0.9
		if goOn := againAt(tilt); goOn < 1 {
			terms := (float64(n)*math.Log(stopAt(tilt)/(1-goOn)) + float64(depth)*math.Ln2) / tilt
			if terms > best {
				break
			}
			best = terms
		}
	}
	if !(best > 0) {
		return math.Inf(1)
	}
	return math.Floor(best) + 2
}

// tilted returns the function t ↦ p(e^t)/total.
func tilted(p polynomial, total *big.Int) func(float64) float64 {
	shares, whole := make([]float64, len(p)), log2(total)
	for i, term := range p {
		shares[i] = math.Exp2(log2(term.coefficient) - whole)
	}
	return func(tilt float64) (sum float64) {
		for i, term := range p {
			sum += shares[i] * math.Exp(tilt*float64(term.power))
		}
		return sum
	}
}

// explodeByThrows follows one die for a number of throws. It serves the dice
// that have no series: those that explode on faces of both signs, or far apart.
func (c *Calc) explodeByThrows(stop, again Dist, depth int) Dist {
	total := new(big.Int).Add(stop.Total(), again.Total())
	throws := float64(depth)/math.Abs(log2(total)-log2(again.Total())) + 1
	c.foresee(throws * throws * float64(len(again.Values)) * productCost(depth, 0))
	die := Somewhere(again.Span().Times(Span{0, Unbounded}).Plus(stop.Span()))
	for range int(throws) {
		die = c.Merge(Term{Dist: stop, Factor: die.Total()}, Term{Dist: c.Add(die, again), Factor: big.NewInt(1)})
	}
	return die
}
