package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fates/internal/prose"
	"fates/model/input"
)

// namesOf refuses a name that is missing or repeated.
func (t *table) namesOf(cells []string, at func(int) input.Position) (names []string, err error) {
	places := map[string]int{}
	for i, cell := range cells {
		name := nameOf(cell)
		if name == "" {
			return nil, at(i).Errorf("the cell %s has no name, though the others beside it have", Reference(at(i)))
		}
		if first, repeats := places[name]; repeats {
			return nil, at(i).Errorf("the cell %s repeats the name %q of %s", Reference(at(i)), name, Reference(at(first)))
		}
		names, places[name] = append(names, name), i
	}
	return names, nil
}

// Reference is a cell as a spreadsheet calls it, such as B3.
func Reference(at input.Position) string {
	letters := ""
	for column := at.Column; column > 0; column = (column - 1) / 26 {
		letters = string(rune('A'+(column-1)%26)) + letters
	}
	return letters + strconv.Itoa(at.Line)
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

// fitHeader reads the names above the cells, and returns the column past the last.
func (t *table) fitHeader() (width int, err error) {
	first := t.start
	if t.isNamed && t.header.last()+1-t.left == len(t.body) && t.header.first() == t.left && t.right > t.header.last()+1 {
		first = t.left // R leaves out the corner
	}
	if first > t.header.last() {
		return t.start, nil
	}
	if corner := strings.FieldsFunc(strings.ToLower(t.header.cell(t.left)), isNoLetter); first > t.left && slices.Equal(corner, []string{"to", "from"}) && !t.IsTransposed {
		t.warn(t.atCell(*t.header, t.left), `this cell may mean that the columns are "from", but the rows are taken to be; if so, transpose the matrix`)
	}
	at := func(i int) input.Position { return t.atCell(*t.header, first+i) }
	headings, err := t.namesOf(t.header.cells[first:t.header.last()+1], at)
	width = t.start + len(headings)
	switch {
	case err != nil || len(headings) != len(t.body) && !t.isNamed:
		return width, err
	case t.isNamed:
		return width, t.match(headings, at)
	}
	t.names = headings
	return width, t.checkHeadings(headings)
}

// match finds each column's row by name. Where one side only numbers them, as R and pandas do, they are in the same order.
func (t *table) match(headings []string, at func(int) input.Position) error {
	targets := placesAmong(t.names, headings)
	stray := slices.Index(targets, -1)
	switch {
	case len(headings) != len(t.names) && stray < 0:
		return nil // and so not square
	case len(headings) != len(t.names):
		return at(stray).Errorf("the matrix is not square: it has %s and %s, and the column %q has no row",
			prose.Counted(len(t.names), "row", "rows"), prose.Counted(len(headings), "column", "columns"), headings[stray])
	case stray < 0:
		t.targets = targets
		return nil
	case slices.Max(targets) >= 0: // so they are the same sort of name
	case isNumbering(headings) && t.canBeNames(t.names):
		return t.checkHeadings(headings)
	case isNumbering(t.names):
		t.names = headings
		return t.checkHeadings(headings)
	}
	var spare []string
	for row, name := range t.names {
		if !slices.Contains(targets, row) {
			spare = append(spare, name)
		}
	}
	return at(stray).Errorf("the column %q, in the cell %s, has no row of that name%s", headings[stray], Reference(at(stray)), input.Hint(headings[stray], spare))
}

// placesAmong takes them loosely, unless that tells two names apart. A name that is not there has the place -1.
func placesAmong(names, wanted []string) []int {
	exact, folded := map[string]int{}, map[string]int{}
	for place, name := range names {
		exact[name], folded[loosely(name)] = place+1, place+1
	}
	places, taken := make([]int, len(wanted)), map[int]bool{}
	for i, name := range wanted {
		if places[i] = exact[name] - 1; places[i] < 0 && len(folded) == len(names) {
			places[i] = folded[loosely(name)] - 1
		}
		if taken[places[i]] {
			places[i] = -1
		}
		taken[places[i]] = true
	}
	return places
}

// checkHeadings refuses names, with none beside the rows to match, that may as well be the first row of cells.
func (t *table) checkHeadings(headings []string) error {
	isRow := !slices.ContainsFunc(headings, func(name string) bool { return loosely(name) != "0" && loosely(name) != "1" })
	if !t.canBeNames(headings) || isRow && t.header.first() <= t.left {
		return t.at(t.header.line).Errorf("this row may be names, or cells of a matrix that is not square; if it is names, write them in words")
	}
	return nil
}

// canBeNames lets numbers be names if they are whole and, among weights, count the states.
func (t *table) canBeNames(names []string) bool {
	numbers := count(names, isNumber)
	return numbers == count(names, isWhole) && (numbers < len(names) || !t.HasWeights || isNumbering(names))
}

// isNumbering recognises 0, 1, 2 and 1, 2, 3, and R's V1, V2, V3.
func isNumbering(names []string) bool {
	digits := func(name string) string { return strings.Trim(name, "VX[,]") }
	first, err := strconv.Atoi(digits(names[0]))
	for i, name := range names {
		if digits(name) != strconv.Itoa(first+i) {
			return false
		}
	}
	return err == nil && (first == 0 || first == 1)
}
