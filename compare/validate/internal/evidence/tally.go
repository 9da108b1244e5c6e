// Package evidence tests whether a random event happened as often as it should.
//
// The number of trials in a file of runs depends on how the trials came out,
// and their chances differ, so a binomial test does not apply. A bet does. For
// any tilt t, the product over trials of exp(t·hit) / (1 - p + p·exp(t)) has
// mean 1 wherever it is stopped, and so has an average over tilts. By Ville's
// inequality it passes 1/α with chance at most α.
package evidence

import "math"

// Tally sums trials, each with a chance that was fixed before it was made.
type Tally struct {
	Trials, Hits int64
	Expected     float64 // the sum of the chances
	Slack        float64 // how far that may be off, where chances are known only within bounds
	roundedOff   float64 // from Expected; over 1e11 trials that would add up to a false alarm (Kahan)
}

// Add records so many trials of one chance, but not their hits.
func (t *Tally) Add(trials int64, chance float64) {
	t.Trials += trials
	more := float64(trials)*chance + t.roundedOff
	sum := t.Expected + more
	t.Expected, t.roundedOff = sum, more-(sum-t.Expected)
}

// AddWithin is Add for a chance that is only known to lie from low to high.
func (t *Tally) AddWithin(trials int64, low, high float64) {
	t.Add(trials, (low+high)/2)
	t.Slack += float64(trials) * (high - low) / 2
}

// Surprise bounds the logarithm of what any bet can have won: it is the square of the standard deviations.
func (t Tally) Surprise() float64 {
	off := float64(t.Hits) - t.Expected
	return off * off / (t.Expected * (1 - t.Chance()))
}

// Chance is the mean chance of the trials.
func (t Tally) Chance() float64 { return t.Expected / float64(t.Trials) }

// Test is a two-sided test of a Tally.
type Test struct {
	// Level is the rate of false alarms that the test is allowed.
	Level float64
	// Variance is a guess at that of the hits, or 0. A good guess makes the
	// test sharper; any guess is valid, if it does not depend on the hits.
	Variance float64
}

// P is a p-value: if the chances are right, it is at most α with chance at most α.
func (test Test) P(t Tally) float64 {
	const smallest, ratio, tilts, finer = 0.0005, 1.5, 25, 15
	if !(t.Surprise() > 1) {
		return 1 // within one standard deviation, which saves the work
	}
	var wealth float64
	for i, tilt := 1, smallest*ratio; i < tilts; i, tilt = i+1, tilt*ratio {
		wealth += t.bet(tilt) / tilts
	}
	// The smallest shares its stake with finer ones, which alone can win on what a billion trials show.
	for i, tilt := 0, smallest; i < finer; i, tilt = i+1, tilt/ratio {
		wealth += t.bet(tilt) / tilts / finer
	}
	if test.Variance > 0 {
		// This tilt wins most on the smallest fault that can be caught at all.
		best := math.Sqrt(2 * math.Log(2/test.Level) / test.Variance)
		wealth = wealth/4 + 3*t.bet(min(best, 8))/4
	}
	return min(1, 1/wealth)
}

// bet stakes a half on each direction. It uses the mean chance in place of each
// trial's own, which can only lower the product, as the logarithm is concave.
func (t Tally) bet(tilt float64) float64 {
	win := func(tilt float64) float64 {
		chance := (t.Expected + math.Copysign(t.Slack, tilt)) / float64(t.Trials)
		return math.Exp(tilt*float64(t.Hits) - float64(t.Trials)*math.Log1p(chance*math.Expm1(tilt)))
	}
	return (win(tilt) + win(-tilt)) / 2
}

// Detectable is the smallest rise in the chance that a test which fails on the
// given hits would catch nine times in ten, or +Inf if it could catch none.
func Detectable(trials int64, chance float64, fails func(hits int64) bool) float64 {
	const ninetieth = 1.2816 // of the normal distribution
	if trials == 0 || !fails(trials) {
		return math.Inf(1)
	}
	passing, failing := int64(chance*float64(trials)), trials
	for failing-passing > 1 {
		if middle := passing + (failing-passing)/2; fails(middle) {
			failing = middle
		} else {
			passing = middle
		}
	}
	// The chance that has the failing share at its tenth percentile, as in Wilson's interval.
	n, z2 := float64(trials), ninetieth*ninetieth
	share := float64(failing) / n
	return (share+z2/(2*n)+ninetieth*math.Sqrt(share*(1-share)/n+z2/(4*n*n)))/(1+z2/n) - chance
}
