package runtable

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fates/internal/prose"
	"fates/model/input"
)

// layout says which cell of a row holds what. A cell that the table lacks is -1.
type layout struct {
	headings         []string
	run, step, state int
	// columns are those of the Form that are shown, in its order, and cells has the cell of each of the Form's.
	columns, cells []int
	ignored        []string
}

// squeezed forgives letter case and punctuation, so that hp_gnoll is hp(Gnoll).
func squeezed(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// columnsHeaded has several only if a heading that is not exact fits several.
func (f *Form) columnsHeaded(heading string) (found []int) {
	for at, c := range f.Columns {
		if c.Name == heading {
			return []int{at}
		}
		if slices.ContainsFunc(append([]string{c.Name}, c.Aliases...), func(name string) bool { return squeezed(name) == squeezed(heading) }) {
			found = append(found, at)
		}
	}
	return found
}

func (f *Form) names(columns []int) (names []string) {
	for _, at := range columns {
		names = append(names, f.Columns[at].Name)
	}
	return names
}

// layoutOf returns nil if no heading is the state or a variable.
func (f *Form) layoutOf(headings []string) (*layout, error) {
	l := &layout{headings: slices.Clone(headings), run: -1, step: -1, state: -1, cells: slices.Repeat([]int{-1}, len(f.Columns))}
	for cell, heading := range headings {
		switch word, fits := squeezed(heading), f.columnsHeaded(heading); {
		case l.run < 0 && word == runHeading:
			l.run = cell
		case len(fits) > 1:
			return nil, fmt.Errorf("the heading %q may be %s; spell it as the model does", heading, prose.List(f.names(fits), "or"))
		case len(fits) == 1 && l.cells[fits[0]] >= 0:
			return nil, fmt.Errorf("the columns %q and %q are both %s; keep one", headings[l.cells[fits[0]]], heading, f.Columns[fits[0]].Name)
		case len(fits) == 1:
			l.cells[fits[0]], l.columns = cell, append(l.columns, fits[0])
		case word == stateHeading && l.state < 0:
			l.state = cell
		case (word == "step" || word == "round") && l.step < 0:
			l.step = cell
		case word != "":
			l.ignored = append(l.ignored, heading)
		}
	}
	if at := slices.IndexFunc(l.ignored, namesRuns); l.run < 0 && at >= 0 {
		l.run = slices.Index(headings, l.ignored[at])
		l.ignored = slices.Delete(l.ignored, at, at+1)
	}
	switch slices.Sort(l.columns); {
	case len(l.columns) > 0 && l.state >= 0:
		l.state, l.ignored = -1, append(l.ignored, headings[l.state])
	case l.state >= 0:
		l.columns = f.allColumns()
	case len(l.columns) == 0:
		return nil, nil
	}
	return l, nil
}

// namesRuns knows other words for a run, with or without "id" or "number".
func namesRuns(heading string) bool {
	word := squeezed(heading)
	for _, ending := range []string{"id", "number", "num", "no", "index"} {
		word = strings.TrimSuffix(word, ending)
	}
	return slices.Contains([]string{runHeading, "trial", "episode", "sim", "simulation", "game", "fight", "path", "trajectory", "replicate", "rep"}, word)
}

func (f *Form) lacksHeadings() error {
	return fmt.Errorf("this is not the heading of a table of runs; write %q, or leave out some of the columns after run", strings.TrimSpace(f.Heading()))
}

func (f *Form) warnings(l *layout) (warnings []string) {
	for _, heading := range l.ignored {
		reason := "the model has no such variable"
		if hint := input.Hint(heading, f.names(f.allColumns())); squeezed(heading) == stateHeading {
			reason = "other columns show variables"
		} else if strings.HasSuffix(hint, "?") {
			reason += hint
		}
		warnings = append(warnings, fmt.Sprintf("the column %q is not read, since %s", heading, reason))
	}
	return warnings
}

// splitState reads all the variables from one cell: "x=3, done=false", "(3,false)" or "3".
func (f *Form) splitState(cell string) ([]string, error) {
	inner := cell
	if strings.IndexAny(cell, "([{") == 0 && len(cell) > 1 {
		inner = cell[1 : len(cell)-1]
	}
	parts := strings.FieldsFunc(inner, func(r rune) bool { return r == ',' || r == ';' || r == '&' })
	if len(parts) < len(f.Columns) {
		parts = strings.Fields(inner)
	}
	if len(parts) != len(f.Columns) {
		return nil, fmt.Errorf("the state %q does not give one value for each of %s", cell, prose.List(f.names(f.allColumns()), "and"))
	}
	values := make([]string, len(parts))
	for at, value := range parts {
		if cut := strings.LastIndexAny(value, "=:"); cut >= 0 {
			fits := f.columnsHeaded(strings.Trim(value[:cut], ` "'`))
			if len(fits) != 1 {
				return nil, fmt.Errorf("the state %q has no variable of the model in %q", cell, strings.TrimSpace(value))
			}
			at, value = fits[0], value[cut+1:]
		}
		values[at] = strings.TrimSpace(value)
	}
	return values, nil
}
