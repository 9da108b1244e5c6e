package model

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// Row receives what follows one state: its transitions or its outcome, and its
// rewards. Underneath it holds the rows of a whole batch of states.
type Row struct {
	shape              *Shape
	words, rewardCount int
	fractions          *Fractions

	// One entry for each transition of the batch.
	targets []uint64
	hashes  []uint32
	chances []Fraction
	// One entry for each finished row; rewards has rewardCount of them.
	finished []finishedRow
	rewards  []Fraction
	// One entry for each choice of the batch; choiceRewards has rewardCount of them.
	choices       []rowChoice
	choiceRewards []Fraction

	// The row being filled, which is the state's own or, if choosing, that of its last choice.
	first    int
	choosing bool
	rival    bool
	outcome  string
	stopped  bool
	fault    error
	// repeats is a hash table of transition numbers plus 1. Numbers of earlier
	// rows count as empty slots, which saves clearing it for each row.
	repeats []int32
}

const leastRepeats = 256

type finishedRow struct {
	end, choicesEnd int
	outcome         string
	rival           bool
}

// NewRow returns a Row for stepping a model without building it; see [Row.Fill].
func NewRow(shape Shape, fractions *Fractions) *Row {
	return &Row{shape: &shape, words: shape.Words, rewardCount: len(shape.Rewards), fractions: fractions, repeats: make([]int32, leastRepeats)}
}

// To adds a transition. It copies next, adds up the chances of a repeated
// state, and ignores a chance of Zero. The chances of a row must sum to 1.
func (r *Row) To(next State, chance Fraction) {
	if chance == Zero {
		return
	}
	if len(next) != r.words {
		r.fault = wrongLength(next, r.words)
		return
	}
	hash := hashState(next)
	slot := int(hash) & (len(r.repeats) - 1)
	for ; int(r.repeats[slot]) > r.first; slot = (slot + 1) & (len(r.repeats) - 1) {
		if i := int(r.repeats[slot]) - 1; r.hashes[i] == hash && sameState(next, r.target(i)) {
			r.chances[i] = r.fractions.Add(r.chances[i], chance)
			return
		}
	}
	for _, word := range next {
		r.targets = append(r.targets, word)
	}
	r.hashes = append(r.hashes, hash)
	r.chances = append(r.chances, chance)
	r.repeats[slot] = int32(len(r.hashes))
	if 2*(len(r.hashes)-r.first) > len(r.repeats) {
		r.growRepeats()
	}
}

// Stop makes the state absorbing, with the given outcome.
func (r *Row) Stop(outcome string) { r.outcome, r.stopped = outcome, true }

// Earn adds to what each visit to the state earns of one of [Shape].Rewards or,
// after Choose, to what that choice earns. An absorbing state is visited once.
func (r *Row) Earn(reward int, amount Fraction) {
	if reward < 0 || reward >= r.rewardCount {
		r.fault = fmt.Errorf("the model earns reward %d, but its shape names %d", reward, r.rewardCount)
		return
	}
	earned := &r.earning()[reward]
	*earned = r.fractions.Add(*earned, amount)
}

// earning is the rewards of the row being filled.
func (r *Row) earning() []Fraction {
	if r.choosing {
		return r.choiceRewards[len(r.choiceRewards)-r.rewardCount:]
	}
	return r.rewards[len(r.rewards)-r.rewardCount:]
}

// Fill replaces the row with that of one state, and checks it.
func (r *Row) Fill(stepper Stepper, from State) error {
	r.reset()
	return r.append(stepper, from)
}

// Len counts the transitions after Fill. It is 0 for an absorbing state.
func (r *Row) Len() int { return len(r.chances) }

// Transition returns one transition after Fill. The state is valid until the next Fill.
func (r *Row) Transition(i int) (next State, chance Fraction) { return r.target(i), r.chances[i] }

// Outcome returns the outcome of an absorbing state after Fill.
func (r *Row) Outcome() (name string, stops bool) { return r.outcome, r.stopped }

// Earned returns what the state earns of one reward, after Fill, or so far while it is stepped.
func (r *Row) Earned(reward int) Fraction { return r.rewards[len(r.rewards)-r.rewardCount+reward] }

func (r *Row) target(i int) State { return r.targets[i*r.words : (i+1)*r.words] }

func (r *Row) growRepeats() {
	r.repeats = make([]int32, 4*len(r.repeats))
	for i := r.first; i < len(r.hashes); i++ {
		slot := int(r.hashes[i]) & (len(r.repeats) - 1)
		for r.repeats[slot] != 0 {
			slot = (slot + 1) & (len(r.repeats) - 1)
		}
		r.repeats[slot] = int32(i + 1)
	}
}

func (r *Row) reset() {
	// One long row must not make every later clearing slow.
	if len(r.repeats) > 64*max(len(r.hashes), leastRepeats) {
		r.repeats = make([]int32, leastRepeats)
	}
	r.targets, r.hashes, r.chances = r.targets[:0], r.hashes[:0], r.chances[:0]
	r.finished, r.rewards = r.finished[:0], r.rewards[:0]
	r.choices, r.choiceRewards = r.choices[:0], r.choiceRewards[:0]
	clear(r.repeats)
}

// append adds the row of one more state to the batch.
func (r *Row) append(stepper Stepper, from State) error {
	r.first, r.choosing, r.rival, r.outcome, r.stopped, r.fault = len(r.chances), false, false, "", false, nil
	for range r.rewardCount {
		r.rewards = append(r.rewards, Zero)
	}
	if err := stepper.Step(from, r); err != nil {
		return err
	}
	if err := r.finish(); err != nil {
		return fmt.Errorf("in state %s: %w", r.shape.StateName(from), err)
	}
	r.finished = append(r.finished, finishedRow{end: len(r.chances), choicesEnd: len(r.choices), outcome: r.outcome, rival: r.rival})
	return nil
}

// finish checks the row being filled, and ends it.
func (r *Row) finish() error {
	if r.fault != nil {
		return r.fault
	}
	err := r.check()
	if r.choosing {
		last := &r.choices[len(r.choices)-1]
		if last.end = len(r.chances); err != nil {
			return fmt.Errorf("choosing %q: %w", last.name, err)
		}
	}
	return err
}

func (r *Row) check() error {
	chances := r.chances[r.first:]
	if r.stopped && (len(chances) > 0 || r.choosing) {
		return errors.New("the model both stops and moves on")
	}
	if err := r.checkRewards(); err != nil || r.stopped {
		return err
	}
	if r.fractions.rounds {
		r.fractions.unroundLone(chances)
	}
	var residue uint64
	checkable := true
	for _, chance := range chances {
		entry := r.fractions.entry(chance)
		checkable = checkable && entry.checkable
		if residue += entry.residue(); residue >= checkPrime {
			residue -= checkPrime
		}
	}
	if checkable && residue == 1 {
		return nil
	}
	return r.checkExactly(chances)
}

func (r *Row) checkRewards() error {
	for reward, amount := range r.earning() {
		if amount > One && r.fractions.Rat(amount).Sign() < 0 && !slices.Contains(r.shape.Signed, r.shape.Rewards[reward]) {
			return fmt.Errorf("the reward %s is negative, but the model does not list %q as Signed",
				r.fractions.Rat(amount).RatString(), r.shape.Rewards[reward])
		}
	}
	return nil
}

func (r *Row) checkExactly(chances []Fraction) error {
	sum := new(big.Rat)
	for _, chance := range chances {
		value := r.fractions.Rat(chance)
		if value.Sign() <= 0 {
			return fmt.Errorf("the chance %s is not positive", value.RatString())
		}
		sum.Add(sum, value)
	}
	if sum.Cmp(r.fractions.Rat(One)) != 0 {
		return fmt.Errorf("the chances sum to %s, not 1", sum.RatString())
	}
	return nil
}

func wrongLength(state State, words int) error {
	return fmt.Errorf("a state has %d words, but the model's shape says %d", len(state), words)
}
