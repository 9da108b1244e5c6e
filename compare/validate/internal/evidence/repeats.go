package evidence

import "math"

// Repeats catches a generator that starts over, or has few seeds.
type Repeats struct {
	// InTurn is how often a run was the one that last came after the same three, which honest runs seldom bring twice.
	InTurn Tally
	// Rare is how often a run was one of the rare ones that came before.
	Rare Tally

	recent [3]uint64
	// The first runs are remembered, however long the rest go on.
	followers  map[uint64]follower // by the three before
	rareRuns   map[uint64]bool
	rareChance float64
}

type follower struct {
	run    uint64
	chance float64
}

// Mix adds a word to a hash.
func Mix(hash, word uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	return (hash ^ hash>>29 + word + 1) * goldenRatio
}

// Record takes the hash of a run, and the logarithm of the most that its chance can be.
func (r *Repeats) Record(run uint64, logChance float64) {
	const mostRemembered = 1 << 14
	if r.followers == nil {
		r.followers, r.rareRuns = map[uint64]follower{}, map[uint64]bool{}
	}
	chance, context := max(math.Exp(logChance), 1e-300), Mix(Mix(Mix(0, r.recent[0]), r.recent[1]), r.recent[2])
	earlier, isKnown := r.followers[context]
	if isKnown {
		r.InTurn.addAtMost(earlier.chance, earlier.run == run)
	}
	if isKnown || len(r.followers) < mostRemembered {
		r.followers[context] = follower{run, chance}
	}
	r.recent = [3]uint64{r.recent[1], r.recent[2], run}

	const mostTogether, leastRuns = 0.1, 100
	isAgain, isRare := r.rareRuns[run], chance < (mostTogether-r.rareChance)/leastRuns
	if r.Rare.addAtMost(r.rareChance, isAgain); isRare && !isAgain && len(r.rareRuns) < mostRemembered {
		r.rareRuns[run], r.rareChance = true, r.rareChance+chance
	}
}

func (t *Tally) addAtMost(chance float64, isHit bool) {
	if chance > 0 && chance < 1 {
		if t.AddWithin(1, 0, chance); isHit {
			t.Hits++
		}
	}
}

// IsGross is for runs that come again far more than a mere bias brings about.
func (r *Repeats) IsGross() bool {
	const beyondChance, beyondBias = 100, 5
	isGross := func(t Tally, times float64) bool {
		return float64(t.Hits) > times*(t.Expected+t.Slack)+beyondChance && 2*t.Hits > t.Trials
	}
	return isGross(r.InTurn, 1) || isGross(r.Rare, beyondBias)
}
