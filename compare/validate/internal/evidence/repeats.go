package evidence

import "math"

// Repeats catches a generator that starts over. It tallies how often a run is the one that last
// came after the same three runs, which is so far back that honest runs seldom bring it twice.
type Repeats struct {
	Tally
	recent [3]uint64
	// The first to take a slot keeps it, so that the start of the runs is remembered however long they go on.
	slots []follower
}

type follower struct {
	context, run uint64
	chance       float64
}

const slotBits = 15

// Mix adds a word to a hash.
func Mix(hash, word uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	return (hash ^ hash>>29 + word + 1) * goldenRatio
}

// Record takes the hash of a run, and the logarithm of the most that its chance can be.
func (r *Repeats) Record(run uint64, logChance float64) {
	if r.slots == nil {
		r.slots = make([]follower, 1<<slotBits)
	}
	context := Mix(Mix(Mix(0, r.recent[0]), r.recent[1]), r.recent[2]) | 1
	earlier := &r.slots[context>>(64-slotBits)]
	if earlier.context == context && earlier.chance < 1 {
		if r.AddWithin(1, 0, earlier.chance); earlier.run == run {
			r.Hits++
		}
	}
	if earlier.context == context || earlier.context == 0 {
		*earlier = follower{context, run, max(math.Exp(logChance), 1e-300)}
	}
	r.recent = [3]uint64{r.recent[1], r.recent[2], run}
}

// IsGross is for runs that mostly come again, which a mere bias does not bring about.
func (r *Repeats) IsGross() bool {
	const beyondChance = 100
	return float64(r.Hits) > r.Expected+r.Slack+beyondChance && 2*r.Hits > r.Trials
}
