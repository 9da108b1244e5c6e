package runtable

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"fates/internal/pack"
	"fates/internal/shown"
	"fates/model"
)

// rows steps a model one state at a time.
type rows struct {
	*Form
	columns   []int
	fractions *model.Fractions
	stepper   model.Stepper
	row       *model.Row
	words     int
}

func (f *Form) newRows(columns []int) *rows {
	shape, fractions := f.Model.Shape(), model.NewFractions()
	return &rows{f, columns, fractions, f.Model.NewStepper(fractions), model.NewRow(shape, fractions), shape.Words}
}

// A weighted is a state with its chance.
type weighted struct {
	state  model.State
	chance *big.Rat
}

func (r *rows) starts() (starts []weighted, err error) {
	const mostStarts = 1 << 20
	err = r.stepper.Start(func(state model.State, weight model.Fraction) error {
		if len(starts) == mostStarts {
			return &model.LimitError{Cause: fmt.Sprintf("the model has more than %d initial states, which is too many to follow", mostStarts)}
		}
		if weight != model.Zero {
			starts = append(starts, weighted{slices.Clone(state), r.fractions.Rat(weight)})
		}
		return nil
	})
	if err == nil && len(starts) == 0 {
		err = errors.New("the model has no initial state")
	}
	starts, _ = normalised(starts)
	return starts, err
}

func normalised(states []weighted) (_ []weighted, total *big.Rat) {
	total = new(big.Rat)
	for _, w := range states {
		total.Add(total, w.chance)
	}
	for i, w := range states {
		states[i].chance = new(big.Rat).Quo(w.chance, total)
	}
	return states, total
}

// process is a shown.Process. A state is the model's and then, if a choice has been made there, the number of that.
type process struct{ *rows }

// Process returns the model as some of its columns show it.
func (f *Form) Process(columns []int) shown.Process { return process{f.newRows(columns)} }

func packed(state model.State) shown.State {
	return shown.State(pack.AppendKey(make([]byte, 0, 32), state))
}

func unpacked(state shown.State) (words model.State) {
	for word := range slices.Chunk([]byte(state), 8) {
		words = append(words, binary.LittleEndian.Uint64(word))
	}
	return words
}

func (p process) Step(state shown.State) (step shown.Step, err error) {
	if state == "" {
		starts, err := p.starts()
		for _, start := range starts {
			chance, _ := start.chance.Float64()
			step.Moves = append(step.Moves, p.move(nil, start.state, chance))
		}
		step.IsChoice = p.StartsFreely && len(starts) > 1
		return step, err
	}
	words := unpacked(state)
	from, chosen := words[:p.words], words[p.words:]
	if err := p.row.Fill(p.stepper, from); err != nil {
		return step, err
	}
	step.Outcome, _ = p.row.Outcome()
	first, end := 0, p.row.Len()
	if ends := p.row.ChoiceEnds(); len(chosen) > 0 {
		first, end = append([]int{0}, ends...)[chosen[0]], ends[chosen[0]]
	} else if step.IsChoice = len(ends) > 0; step.IsChoice {
		for choice := range ends {
			step.Moves = append(step.Moves, shown.Move{To: state + packed(model.State{uint64(choice)})})
		}
		return step, nil
	}
	for i := first; i < end; i++ {
		to, chance := p.row.Transition(i)
		step.Moves = append(step.Moves, p.move(from, to, p.fractions.Float64(chance)))
	}
	return step, nil
}

// move has an event for each column that it changes, since the same change often has the same cause in every state.
func (p process) move(from, to model.State, chance float64) shown.Move {
	m := shown.Move{To: packed(to), Chance: chance}
	if p.hasRow(to) {
		m.Line = p.lineOf(p.columns, to)
		m.Key = m.Line
	}
	if from == nil {
		return m
	}
	for _, at := range p.columns {
		c := &p.Columns[at]
		if change := c.Value(to) - c.Value(from); change != 0 || p.HasRow == nil {
			m.Events = append(m.Events, shown.Event{Place: c.Name, Result: c.describe(change)})
		}
	}
	return m
}

func (c *Column) describe(change int64) string {
	switch {
	case change == 0:
		return "no change"
	case c.IsBool:
		return fmt.Sprintf("a change to %t", change > 0)
	case c.Spell != nil:
		return fmt.Sprintf("a move of %+d in the order of the file", change)
	}
	return fmt.Sprintf("a change of %+d", change)
}

func (process) Bytes() int64 { return 0 }

func (p process) Name(state shown.State) string {
	if state == "" {
		return "the start"
	}
	return p.lineOf(p.allColumns(), unpacked(state)[:p.words])
}

func (p process) Place(state shown.State) string {
	if state == "" {
		return p.Name(state)
	}
	return "the state " + p.Name(state)
}
