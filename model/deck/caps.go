package deck

import (
	"math"
	"math/big"

	"fates/model"
)

// Capped returns a finite chain, with caps so high that a run goes otherwise with at most the chance miss, which is within
// the aim. No state of either chain expects more than so many cards. The model is nil if the chain is finite already, or if no caps are proven to do that.
func (c *chain) Capped(aim float64) (capped model.Model, miss, cards float64) {
	const margin = 1 + 1e-9 // far above the rounding of a few powers
	rules := c.rules.clone()
	if len(c.needs) > 0 || c.whyInfinite() == nil || math.IsInf(c.anywhere, 1) {
		return nil, 0, 0
	}
	// choose is for a number whose steepest is up, and from whose cap a run goes otherwise with at most the chance first × down^-cap.
	choose := func(start int, up *big.Rat, first, down float64) int {
		const highest = 300
		if up == nil {
			return None
		}
		y, _ := up.Float64()
		for most := max(start, 1); most <= highest; most++ {
			if chance := math.Pow(y, float64(start-most)) / (y - 1) * first * math.Pow(down, float64(-most)); chance <= aim/2 {
				miss += max(chance, aim*1e-9) * margin // which covers underflow
				return most
			}
		}
		return None
	}
	if z := c.steepestFall(); z != nil && c.mostIntelligence() == unbounded {
		down, _ := z.Float64()
		up := c.steepest(func(card *Card) *Roll { return card.Intelligence }, +1, false)
		rules.IntelligenceCap = choose(c.mostAtStart(intelligenceOf), up, math.Pow(down, float64(rules.IntelligenceFloor)), down)
	}
	if c.mostWishes() == unbounded {
		lasts, _ := new(big.Rat).Sub(big.NewRat(1, 1), rules.WishExpiry).Float64()
		lasts = max(lasts, 1e-3)
		up := c.steepest(func(card *Card) *Roll { return card.Wishes }, +1, false)
		rules.WishCap = choose(c.mostAtStart(Position.UsableWishes), up, 1/lasts, 1/(lasts*c.threatFirst()))
	}
	if finite := chainOf(reduced{newBounds(rules, c.starts), c.counts}, c.outcomes, nil); finite.whyInfinite() == nil {
		return finite, miss, c.anywhere * margin
	}
	return nil, 0, 0
}

// threatFirst bounds the chance that a threat is drawn before any card that ends the run.
func (s *bounds) threatFirst() float64 {
	var threats, ends int64
	for _, card := range s.cards {
		if card.Ends {
			ends += card.allWeight()
		} else if card.Threat != NoThreat {
			threats += card.allWeight()
		}
	}
	return float64(threats) / float64(threats+ends)
}
