package kind

import (
	"math/big"
	"math/rand/v2"
	"strconv"
)

// Player plays one run after another, on one goroutine. What a run does must
// depend only on the random numbers, and not on the runs before it.
type Player interface {
	// Play gives up after maxSteps steps, with the outcome CutOff.
	Play(random *rand.Rand, maxSteps int) (outcome, steps int, err error)
	// Outcomes names the numbers that Play has returned so far.
	Outcomes() []string
}

// Scorer is a Player whose runs are played for a goal.
type Scorer interface {
	// Score is what the run that has just ended came to, or nil if it cannot say.
	Score() *big.Rat
}

// CutOff is the outcome of a run that did not end.
const CutOff = -1

// Trace collects what a Player prints.
type Trace struct {
	Text []byte
	// Run is the number of the run that is being played, from 1.
	Run int64
	// Flush takes the Text away.
	Flush func()
}

// Row adds a line to a table of runs. Its cells end with a line end.
func (t *Trace) Row(cells string) {
	t.Text = append(append(strconv.AppendInt(t.Text, t.Run, 10), ','), cells...)
	t.FlushIfFull()
}

// ChunkSize is about the most Text that is held.
const ChunkSize = 64 << 10

// FlushIfFull must be called now and then, so that a very long run is never held whole.
func (t *Trace) FlushIfFull() {
	if len(t.Text) >= ChunkSize {
		t.Flush()
	}
}
