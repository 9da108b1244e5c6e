package validate

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"fates/compare/validate/internal/evidence"
	"fates/internal/binomial"
)

// A gauge measures one setting through one tally.
type gauge struct {
	key   string
	tally evidence.Tally
	// setting turns the chance of a hit into the setting's value.
	setting func(chance float64) float64
	present *big.Rat
}

// gauges lists every setting that the runs have measured.
func (a *audit) gauges() []gauge {
	tallies := a.machine.Tallies()
	itself := func(chance float64) float64 { return chance }
	gauges := []gauge{{"wish-expiry", tallies.Expiry, itself, a.rules.WishExpiry}}
	for i := range a.rules.Cards {
		card, drawn := &a.rules.Cards[i], tallies.Cards[i]
		// A weight scales the odds of its card against all the others.
		weight := func(chance float64) float64 {
			return rough(card.Weight) * chance / (1 - chance) * (1 - drawn.Chance()) / drawn.Chance()
		}
		gauges = append(gauges,
			gauge{cardKey(card, "escape"), tallies.Escape[i], itself, card.Escape},
			gauge{cardKey(card, "weight"), drawn, weight, card.Weight})
	}
	return slices.DeleteFunc(gauges, func(g gauge) bool { return g.tally.Trials == 0 })
}

// measuredChanges are for the few settings whose tallies are the furthest from right.
func (a *audit) measuredChanges() (changes []change) {
	const most, suspicious = 3, 3.5 // standard deviations
	gauges := a.gauges()
	slices.SortStableFunc(gauges, func(a, b gauge) int { return cmp.Compare(b.sigmas(), a.sigmas()) })
	for _, g := range gauges[:min(most, len(gauges))] {
		if c, value := g.measure(); g.sigmas() > suspicious && value != nil && value.Cmp(g.present) != 0 {
			changes = append(changes, c)
		}
	}
	return changes
}

func (g gauge) sigmas() float64 {
	return math.Abs(float64(g.tally.Hits)-g.tally.Expected) / math.Sqrt(g.tally.Expected*(1-g.tally.Chance()))
}

// measure sets the simplest value within the interval. The value is nil if the interval has no end.
func (g gauge) measure() (change, *big.Rat) {
	low, high := binomial.Interval(g.tally.Hits, g.tally.Trials, EstimateLevel)
	e := &Estimate{Key: g.key, Value: g.setting(float64(g.tally.Hits) / float64(g.tally.Trials)), Low: g.setting(low), High: g.setting(high)}
	if !(e.High < 1e9) {
		return change{}, nil
	}
	value := simplest(e)
	return change{key: g.key, value: value.RatString(), estimate: e}, value
}
