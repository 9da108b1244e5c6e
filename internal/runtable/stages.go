package runtable

import (
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"fates/internal/shown"
	"fates/model"
	"fates/model/input"
)

// Stage is how a run stands after a row.
type Stage struct {
	Line string
	// RunChance is that of all the rows so far.
	RunChance *big.Rat
	// Hidden has the values that each column which is not shown may have.
	Hidden map[string][]string
	Ended  bool
	// Rest is the model from there. Stages in the same one state share it.
	Rest model.Model
}

var errSecondRun = errors.New("a second run begins")

// Stages follows the first run of a table, or a list of states, in exact fractions. The first stage is before any row.
func (f *Form) Stages(text string, most int) (stages []Stage, warnings []string, err error) {
	var follower *exactFollower
	reader := &Reader{Form: f, Begin: func(columns []int) (Listener, error) {
		follower = &exactFollower{rows: f.newRows(columns), most: most, rests: map[shown.State]model.Model{}}
		follower.stages = []Stage{{RunChance: big.NewRat(1, 1), Rest: f.Model}}
		return follower, nil
	}}
	table := f.headed(text)
	err = reader.Read("the run", strings.NewReader(table))
	if placed, has := errors.AsType[*input.Error](err); has && table != text {
		err = placed.Unwrap() // a list has no such line
	}
	switch {
	case errors.Is(err, errSecondRun):
		reader.Warnings = append(reader.Warnings, "the table has several runs, and the first is explained")
	case err != nil:
		return nil, nil, err
	case follower == nil || len(follower.stages) == 1:
		return nil, nil, errors.New("the run has no rows")
	}
	return follower.stages, reader.Warnings, nil
}

// headed makes a table of a list of states. Commas part them only if each is one value.
func (f *Form) headed(text string) string {
	first, _, hasRows := strings.Cut(strings.TrimSpace(text), "\n")
	if hasRows && strings.Contains(strings.ToLower(text), runHeading) || strings.HasPrefix(first, "{") {
		return text
	}
	if l, _, err := f.tableAt(first+" ", nil); hasRows && (l != nil || err != nil) {
		return text
	}
	isOneValue := len(f.Columns) == 1 || f.Columns[0].Name == stateHeading
	rows := [][]string{{stateHeading}}
	for state := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ';' || r == ',' && isOneValue }) {
		rows = append(rows, []string{strings.TrimSpace(state)})
	}
	var table strings.Builder
	_ = csv.NewWriter(&table).WriteAll(rows) // a Builder takes all that it is given
	return table.String()
}

// exactFollower keeps every state that fits the rows so far, with its chance given them.
type exactFollower struct {
	*rows
	most    int
	now     []weighted
	stages  []Stage
	rests   map[shown.State]model.Model
	isAfter bool // the first run
}

// next has the states that the next row may show, by its line.
func (f *exactFollower) next() (byLine map[string][]weighted, err error) {
	var arriving []weighted
	if len(f.stages) == 1 {
		arriving, err = f.starts()
	} else {
		arriving, err = f.successors(f.now)
	}
	for byLine = map[string][]weighted{}; err == nil && len(arriving) > 0; {
		var hidden []weighted
		for _, w := range arriving {
			if !f.hasRow(w.state) {
				hidden = append(hidden, w)
			} else {
				line := f.lineOf(f.columns, w.state)
				byLine[line] = append(byLine[line], w)
			}
		}
		arriving, err = f.successors(hidden)
	}
	return byLine, err
}

func (f *exactFollower) successors(from []weighted) (to []weighted, err error) {
	const mostStates = 200_000
	for _, w := range merged(from) {
		switch err := f.row.Fill(f.stepper, w.state); {
		case err != nil:
			return nil, err
		case f.row.HasChoices():
			return nil, errors.New("the model has choices, so a row has no chance of its own")
		case len(to) > mostStates:
			return nil, &model.LimitError{Cause: fmt.Sprintf("the rows leave more than %d states open; show more variables", mostStates)}
		}
		for i := range f.row.Len() {
			state, chance := f.row.Transition(i)
			if f.fractions.IsRounded(chance) {
				return nil, errors.New("the model has irrational chances, so those of a run's rows cannot be given exactly")
			}
			to = append(to, weighted{slices.Clone(state), new(big.Rat).Mul(w.chance, f.fractions.Rat(chance))})
		}
	}
	return to, nil
}

func merged(states []weighted) (distinct []weighted) {
	slices.SortStableFunc(states, func(a, b weighted) int { return slices.Compare(a.state, b.state) })
	for _, w := range states {
		if last := len(distinct) - 1; last >= 0 && slices.Equal(distinct[last].state, w.state) {
			distinct[last].chance = new(big.Rat).Add(distinct[last].chance, w.chance)
		} else {
			distinct = append(distinct, w)
		}
	}
	return distinct
}

func (f *exactFollower) Line(key string, _ input.Position) error {
	last := f.stages[len(f.stages)-1]
	switch {
	case f.isAfter:
		return errSecondRun
	case last.Ended && f.Stays && key == last.Line:
		return nil
	case last.Ended:
		return fmt.Errorf("%q cannot come after %q, since the run is over", key, last.Line)
	case len(f.stages) > f.most:
		return fmt.Errorf("the run is past the limit of %d rows that can be explained", f.most)
	}
	byLine, err := f.next()
	if err != nil {
		return err
	}
	if byLine[key] == nil {
		return fmt.Errorf("%q cannot be row %d of the run%s", key, len(f.stages), f.Possible(key))
	}
	var chance *big.Rat
	f.now, chance = normalised(merged(byLine[key]))
	stage := Stage{Line: key, RunChance: chance.Mul(chance, last.RunChance), Hidden: map[string][]string{}, Ended: true, Rest: f.rest()}
	for _, w := range f.now {
		if err := f.row.Fill(f.stepper, w.state); err != nil {
			return err
		}
		stage.Ended = stage.Ended && f.row.Len() == 0
		for at, c := range f.Columns {
			if !slices.Contains(f.columns, at) {
				stage.Hidden[c.Name] = append(stage.Hidden[c.Name], c.spell(c.Value(w.state)))
			}
		}
	}
	f.stages = append(f.stages, stage)
	return nil
}

func (f *exactFollower) End() error {
	f.isAfter = true
	return nil
}

func (f *exactFollower) Possible(instead string) string {
	byLine, _ := f.next() // with an error, there is nothing to list
	return shown.Possible(slices.Collect(maps.Keys(byLine)), instead)
}

func (f *exactFollower) rest() model.Model {
	if len(f.now) > 1 {
		return &restarted{f.Model, f.now}
	}
	key := packed(f.now[0].state)
	if f.rests[key] == nil {
		f.rests[key] = &restarted{f.Model, f.now}
	}
	return f.rests[key]
}

// restarted is a model with other initial states.
type restarted struct {
	model.Model
	starts []weighted
}

func (m *restarted) NewStepper(fractions *model.Fractions) model.Stepper {
	return restartedStepper{m.Model.NewStepper(fractions), m.starts, fractions}
}

type restartedStepper struct {
	model.Stepper
	starts    []weighted
	fractions *model.Fractions
}

func (s restartedStepper) Start(add func(model.State, model.Fraction) error) (err error) {
	for i := 0; i < len(s.starts) && err == nil; i++ {
		err = add(s.starts[i].state, s.fractions.Of(s.starts[i].chance))
	}
	return err
}
