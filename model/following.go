package model

import (
	"fmt"
	"sync"
)

// Following returns a model with the same states and Shape as m, in which each state with choices
// makes the one that the strategy gives, counted from 0. Several goroutines may call the strategy at once.
func Following(m Model, strategy func(State) int) Model { return &following{m, strategy} }

type following struct {
	Model
	strategy func(State) int
}

func (f *following) NewStepper(fractions *Fractions) Stepper {
	return &followingStepper{f.Model.NewStepper(fractions), f.strategy, NewRow(f.Shape(), fractions)}
}

type followingStepper struct {
	Stepper
	strategy func(State) int
	// whole has all the choices of the state being stepped.
	whole *Row
}

func (s *followingStepper) Step(from State, row *Row) error {
	whole := s.whole
	if err := whole.Fill(s.Stepper, from); err != nil {
		return err
	}
	for reward, amount := range whole.rewards {
		row.Earn(reward, amount)
	}
	if whole.stopped {
		row.Stop(whole.outcome)
	}
	first, end := 0, whole.Len()
	if whole.choosing {
		choice := s.strategy(from)
		if choice < 0 || choice >= len(whole.choices) {
			return noSuchChoice(choice, len(whole.choices), whole.shape.StateName(from))
		}
		if end = whole.choices[choice].end; choice > 0 {
			first = whole.choices[choice-1].end
		}
		for reward, amount := range whole.choiceRewards[choice*whole.rewardCount:][:whole.rewardCount] {
			row.Earn(reward, amount)
		}
	}
	for i := first; i < end; i++ {
		row.To(whole.Transition(i))
	}
	return nil
}

func noSuchChoice(choice, choices int, state string) error {
	return fmt.Errorf("the strategy makes choice %d in state %s, which has %d", choice, state, choices)
}

// lateIndex is the index of a built chain. Most never need one, so it is made when asked for.
type lateIndex struct {
	mutex sync.RWMutex
	stateIndex
	indexed int
}

// Number returns the number of a state, if the chain has it.
func (c *Chain) Number(state State) (number int, found bool) {
	if len(state) != c.shape.Words {
		return 0, false
	}
	c.index.mutex.RLock()
	if c.index.indexed < c.States() {
		c.index.mutex.RUnlock()
		c.index.catchUp(&c.states)
		c.index.mutex.RLock()
	}
	defer c.index.mutex.RUnlock()
	number, _ = c.index.find(&c.states, state, hashState(state))
	return max(number, 0), number >= 0
}

func (x *lateIndex) catchUp(states *stateList) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.indexed == 0 {
		x.stateIndex = newStateIndex()
	}
	for ; x.indexed < states.count; x.indexed++ {
		hash := hashState(states.at(x.indexed))
		_, slot := x.find(states, states.at(x.indexed), hash)
		x.insert(slot, hash, x.indexed)
	}
}
