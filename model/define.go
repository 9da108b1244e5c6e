package model

import (
	"errors"
	"fmt"
	"math/big"
	"sync"
)

// Define makes a model from plain Go values: a start, and a function that says
// what follows each state. The model has one reward, "steps", which counts the
// moves of a run. The step function is called by one goroutine at a time.
func Define[S comparable](start S, step func(from S, next *Next[S])) Model {
	return &defined[S]{states: []S{start}, numbers: map[S]uint64{start: 0}, step: step}
}

// Next receives what follows one state of a model made by [Define].
type Next[S comparable] struct {
	model     *defined[S]
	fractions *Fractions
	row       *Row
}

// To adds a move. The chances of a state's moves must sum to 1.
func (n *Next[S]) To(state S, chance *big.Rat) {
	if chance == nil {
		n.row.fault = errors.New("a chance is nil")
		return
	}
	number, known := n.model.numbers[state]
	if !known {
		number = uint64(len(n.model.states))
		n.model.numbers[state] = number
		n.model.states = append(n.model.states, state)
	}
	n.row.To(State{number}, n.fractions.Of(chance))
}

// Stop ends the run in this state, with the given outcome.
func (n *Next[S]) Stop(outcome string) { n.row.Stop(outcome) }

// defined packs a value as its number in order of discovery.
type defined[S comparable] struct {
	mutex   sync.Mutex
	states  []S
	numbers map[S]uint64
	step    func(S, *Next[S])
}

func (*defined[S]) Shape() Shape { return Shape{Words: 1, Rewards: []string{"steps"}} }

func (d *defined[S]) NewStepper(fractions *Fractions) Stepper {
	return &definedStepper[S]{Next[S]{model: d, fractions: fractions}}
}

type definedStepper[S comparable] struct{ next Next[S] }

func (*definedStepper[S]) Start(add func(State, Fraction) error) error { return add(State{0}, One) }

func (s *definedStepper[S]) Step(from State, row *Row) error {
	model := s.next.model
	model.mutex.Lock()
	defer model.mutex.Unlock()
	s.next.row = row
	model.step(model.states[from[0]], &s.next)
	if !row.stopped {
		row.Earn(0, One)
	}
	return nil
}

func (s *definedStepper[S]) stateName(state State) string {
	model := s.next.model
	model.mutex.Lock()
	defer model.mutex.Unlock()
	return fmt.Sprintf("%+v", model.states[state[0]])
}
