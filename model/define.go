package model

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"
)

// Define makes a model from plain Go values: a start, and a function that says
// what follows each state. It is short for a [Definition] with no rewards of its own.
func Define[S comparable](start S, step func(from S, next *Next[S])) Model {
	return Definition[S]{Start: start, Step: step}.Model()
}

// Definition describes a model in plain Go values. A state is named as fmt prints it.
type Definition[S comparable] struct {
	Start S
	// Step says what follows a state. It is called by one goroutine at a time.
	Step func(from S, next *Next[S])
	// Rewards names the quantities that [Next.Earn] adds to.
	Rewards []string
	// Signed names those of them that may be negative.
	Signed []string
}

// Model returns the model. Its first reward is "steps", which counts the moves of a run.
func (d Definition[S]) Model() Model {
	d.Rewards = append([]string{"steps"}, d.Rewards...)
	return &defined[S]{Definition: d, states: []S{d.Start}, numbers: map[S]uint64{d.Start: 0}}
}

// StateOf returns the value that a state's number stands for, in the chain of a model made by [Define] or a [Definition].
func StateOf[S comparable](chain *Chain, state int) (value S, err error) {
	source, err := definitionOf[S](chain)
	switch {
	case err != nil:
		return value, err
	case state < 0 || state >= chain.States():
		return value, fmt.Errorf("there is no state %d in a chain of %d", state, chain.States())
	}
	return source.value(chain.State(state)), nil
}

// NumberOf is the reverse of [StateOf]: it returns the number of the state that a value stands for.
func NumberOf[S comparable](chain *Chain, value S) (state int, err error) {
	source, err := definitionOf[S](chain)
	if err != nil {
		return 0, err
	}
	source.mutex.Lock()
	word, isKnown := source.numbers[value]
	source.mutex.Unlock()
	if state, found := chain.Number(State{word}); isKnown && found {
		return state, nil
	}
	return 0, fmt.Errorf("the chain does not reach the state %+v", value)
}

func definitionOf[S comparable](chain *Chain) (*defined[S], error) {
	if chain == nil {
		return nil, errors.New("there is no chain")
	}
	m := chain.model
	if played, isPlayed := m.(*following); isPlayed {
		m = played.Model
	}
	if source, isDefined := m.(*defined[S]); isDefined {
		return source, nil
	}
	return nil, fmt.Errorf("the chain is not that of a model defined on states of type %T", *new(S))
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

// Choose begins one of the state's choices: the calls of To and Earn that follow belong to it.
func (n *Next[S]) Choose(name string) { n.row.Choose(name) }

// Rival says that an opponent makes the state's choices, and works against the goal.
func (n *Next[S]) Rival() { n.row.Rival() }

// Stop ends the run in this state, with the given outcome.
func (n *Next[S]) Stop(outcome string) { n.row.Stop(outcome) }

// Earn adds to what each visit to this state earns of one of the Definition's Rewards or, after Choose, to what that choice earns.
func (n *Next[S]) Earn(reward string, amount *big.Rat) {
	switch own := n.model.Rewards[1:]; {
	case amount == nil:
		n.row.fault = errors.New("a reward is nil")
	case !slices.Contains(own, reward):
		n.row.fault = fmt.Errorf("the model earns %q, which is not among the Rewards of its Definition", reward)
	default:
		n.row.Earn(1+slices.Index(own, reward), n.fractions.Of(amount))
	}
}

// defined packs a value as its number in order of discovery.
type defined[S comparable] struct {
	Definition[S]
	mutex   sync.Mutex
	states  []S
	numbers map[S]uint64
}

func (d *defined[S]) value(state State) S {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.states[state[0]]
}

func (d *defined[S]) Shape() Shape {
	return Shape{
		Words: 1, Rewards: slices.Clone(d.Rewards), Signed: slices.Clone(d.Signed),
		Name: func(state State) string { return fmt.Sprintf("%+v", d.value(state)) },
	}
}

func (d *defined[S]) NewStepper(fractions *Fractions) Stepper {
	return &definedStepper[S]{Next[S]{model: d, fractions: fractions}}
}

type definedStepper[S comparable] struct{ next Next[S] }

func (s *definedStepper[S]) Start(add func(State, Fraction) error) error {
	model := s.next.model
	if model.Step == nil {
		return errors.New("the model has no step function")
	}
	for i, name := range model.Rewards {
		if slices.Contains(model.Rewards[:i], name) {
			return fmt.Errorf("the model has a reward %q already", name)
		}
	}
	return add(State{0}, One)
}

func (s *definedStepper[S]) Step(from State, row *Row) error {
	model := s.next.model
	model.mutex.Lock()
	defer model.mutex.Unlock()
	s.next.row = row
	steps := len(row.rewards) - row.rewardCount // the state's own, whichever choice comes last
	model.Step(model.states[from[0]], &s.next)
	if !row.stopped {
		row.rewards[steps] = One
	}
	return nil
}
