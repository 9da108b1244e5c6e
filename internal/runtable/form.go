// Package runtable is the runs of a model as a table: a column for the run, columns
// for its state or variables, and one row for each step from the start.
package runtable

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"fates/internal/prose"
	"fates/model"
	"fates/model/input"
)

const runHeading, stateHeading = "run", "state"

// Form says which tables a model has.
type Form struct {
	Model   model.Model
	Columns []Column
	// HasRow, if set, picks the states that have one.
	HasRow func(model.State) bool
	// Stays says that a run which has ended may go on in its last state.
	Stays bool
	// StartsFreely says that the initial states have no chances, so that a run may start in any.
	StartsFreely bool
	// CellKey, if set, is the key of the rule that gives the chance of one row after another.
	CellKey func(from, to string) string
}

// Column is a variable that a table may show.
type Column struct {
	model.Variable
	// Aliases are other headings for it.
	Aliases []string
	// Spell and Read, if set, give its values names.
	Spell func(value int64) string
	Read  func(cell string) (int64, error)
}

// Variables makes a column of each.
func Variables(variables []model.Variable) (columns []Column) {
	for _, variable := range variables {
		columns = append(columns, Column{Variable: variable})
	}
	return columns
}

// States makes the column of a model whose states are one word, their number.
func States(spell func(int64) string, read func(string) (int64, error)) Column {
	number := model.Variable{Name: stateHeading, Value: func(state model.State) int64 { return int64(state[0]) }}
	return Column{Variable: number, Spell: spell, Read: read}
}

func (c *Column) spell(value int64) string {
	switch {
	case c.Spell != nil:
		return c.Spell(value)
	case c.IsBool:
		return strconv.FormatBool(value != 0)
	}
	return strconv.FormatInt(value, 10)
}

func (c *Column) read(cell string) (int64, error) {
	switch {
	case cell == "":
		return 0, fmt.Errorf("%s is empty", c.Name)
	case c.Read != nil:
		return c.Read(cell)
	case !c.IsBool:
		return input.Whole(cell)
	}
	truth, err := strconv.ParseBool(strings.ToLower(cell))
	if err != nil {
		return 0, fmt.Errorf("%s is true or false, not %q", c.Name, cell)
	}
	if truth {
		return 1, nil
	}
	return 0, nil
}

// line is how a row is matched and quoted: "x=3, done=false", or the name of a state.
func (f *Form) line(columns []int, value func(column int) int64) string {
	var line strings.Builder
	for i, at := range columns {
		if i > 0 {
			line.WriteString(", ")
		}
		if c := &f.Columns[at]; c.Spell == nil {
			line.WriteString(c.Name)
			line.WriteByte('=')
		}
		line.WriteString(f.Columns[at].spell(value(at)))
	}
	return line.String()
}

func (f *Form) lineOf(columns []int, state model.State) string {
	return f.line(columns, func(at int) int64 { return f.Columns[at].Value(state) })
}

func (f *Form) hasRow(state model.State) bool { return f.HasRow == nil || f.HasRow(state) }

func (f *Form) allColumns() []int {
	all := make([]int, len(f.Columns))
	for i := range all {
		all[i] = i
	}
	return all
}

// Heading is the first line of a CSV table with all the columns.
func (f *Form) Heading() string {
	return runHeading + "," + f.record(func(c *Column) string { return c.Name })
}

// Cells is the rest of a state's line there, after the number of its run.
func (f *Form) Cells(state model.State) string {
	return f.record(func(c *Column) string { return c.spell(c.Value(state)) })
}

func (f *Form) record(cell func(*Column) string) string {
	cells := make([]string, len(f.Columns))
	for i := range cells {
		cells[i] = prose.Inert(cell(&f.Columns[i]))
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll([][]string{cells}) // a Builder takes all that it is given
	return text.String()
}
