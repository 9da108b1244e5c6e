package chains

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/internal/runtable"
	"fates/model/input"
)

// Table shows the variables. A model that is listed state by state shows the state's number too or, if it has names, just its name.
func (s *source) Table() (*runtable.Form, error) {
	m, err := s.Model()
	if err != nil {
		return nil, err
	}
	form := &runtable.Form{Model: m, Columns: runtable.Variables(m.Shape().Variables), Stays: true, StartsFreely: true}
	switch numbers := runtable.States(nil, nil); {
	case s.listing == nil:
	case s.listing.FindState != nil:
		form.Columns = []runtable.Column{runtable.States(func(state int64) string { return s.listing.StateName(int(state)) }, s.readName)}
	case len(s.listing.Variables) == 0:
		numbers.Aliases = []string{form.Columns[0].Name}
		form.Columns = []runtable.Column{numbers}
	case !slices.ContainsFunc(form.Columns, func(c runtable.Column) bool { return c.Name == numbers.Name }):
		form.Columns = slices.Insert(form.Columns, 0, numbers)
	}
	return form, nil
}

// readName also takes a name with the apostrophe that keeps it from being a formula, and 2.0 for 2.
func (s *source) readName(cell string) (int64, error) {
	spellings := []string{cell, strings.TrimPrefix(cell, "'")}
	if number, err := input.Whole(cell); err == nil {
		spellings = append(spellings, strconv.FormatInt(number, 10))
	}
	for _, name := range spellings {
		if state, found := stateNamed(s.listing, name); found {
			return int64(state), nil
		}
	}
	return 0, fmt.Errorf("no state is named %q", cell)
}

func (m *matrix) Table() (*runtable.Form, error) {
	form, err := m.source.Table()
	if err == nil {
		form.CellKey = func(from, to string) string { return m.RuleKey(from + "->" + to) }
	}
	return form, err
}
