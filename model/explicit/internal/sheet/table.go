package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fates/internal/prose"
	"fates/model/input"
)

// table is a square of cells, with or without names above and beside it.
type table struct {
	*Sheet
	header  *row
	body    []row
	isNamed bool
	// left is the first column that the body fills, and right the one past its last.
	left, right int

	// These are found by fit. Column start+i leads to the state targets[i].
	names    []string
	start    int
	targets  []int
	warnings []string
}

// tables tries each layout. If none fits, it says what is wrong with the likeliest.
func (s *Sheet) tables(rows []row, top int) (readings []Reading, misfit error) {
	// A first row with no number in it shows itself by its name above.
	for top > 1 && rows[top-2].filled() > 1 && slices.Contains(rows[top-2].cells, rows[top-1].cells[rows[top-1].first()]) {
		top--
	}
	var header *row
	if top > 0 {
		header = &rows[top-1]
		header.cells[0] = strings.TrimPrefix(header.cells[0], "# ") // as numpy writes it
	}
	body := withoutNotes(rows[top:], header)
	if header != nil && isTitle(*header, body) {
		header = nil
	}
	layouts := []table{{header: header, body: body}}
	if header != nil {
		namesFirst(header, body)
	} else if numbered := (table{header: &body[0], body: body[1:]}); len(body) > 1 && hasCorner(body) {
		layouts = []table{numbered}
	} else if len(body) > 1 && body[0].first() > body[1].first() {
		layouts = slices.Insert(layouts, 0, numbered)
	} else if len(body) > 1 {
		layouts = append(layouts, numbered)
	}
	for _, t := range layouts {
		t.Sheet, t.left = s, t.body[0].first()
		for _, r := range t.body {
			t.left, t.right = min(t.left, r.first()), max(t.right, r.last()+1)
		}
		looksNamed := 2*count(columnOf(t.body, t.left), isNumber) < count(columnOf(t.body, t.left), isFilled) || t.header != nil && (t.header.first() > t.left || t.header.filled() > len(t.body))
		for _, t.isNamed = range []bool{looksNamed, !looksNamed} {
			fitted := t
			if err := fitted.fit(); err != nil {
				misfit = cmp.Or(misfit, err)
			} else {
				readings = append(readings, Reading{As: fitted.String(), Read: fitted.read, Warnings: fitted.warnings})
			}
		}
	}
	if len(readings) > 0 {
		return readings, nil
	}
	return nil, misfit
}

// hasCorner recognises a header of numbered states by its empty corner or, above a column that numbers the rows, by a word in it.
func hasCorner(body []row) bool {
	header, names := body[0], columnOf(body[1:], body[1].first())
	if cells := header.cells[header.first() : header.last()+1]; header.first() > body[1].first() && isNumbering(cells) && slices.Contains(cells, "2") {
		return true
	}
	return header.numbers() < header.filled() && header.numbers() == count(header.cells, isWhole) && 2*count(names, isWhole) >= len(names) &&
		count(names, isWhole) == count(names, isNumber) && slices.Max(placesAmong(names, header.cells)) >= 0
}

func (t *table) warn(at input.Position, warning string) {
	t.warnings = append(t.warnings, at.Errorf("%s", warning).Error())
}

func columnOf(rows []row, column int) (cells []string) {
	for _, r := range rows {
		cells = append(cells, r.cell(column))
	}
	return cells
}

func (t *table) String() string {
	switch {
	case t.header != nil && t.isNamed:
		return "a table whose first row and column are names"
	case t.header != nil:
		return "a table whose first row is names"
	case t.isNamed:
		return "a table whose first column is names"
	}
	return "a table with no names"
}

// fit finds where the cells are, and which states they are of.
func (t *table) fit() (err error) {
	t.dropRemarks()
	t.dropTotals()
	size := len(t.body)
	for state := range size {
		t.targets = append(t.targets, state)
	}
	switch {
	case t.isNamed:
		t.start = t.left + 1
		t.names, err = t.namesOf(columnOf(t.body, t.left), func(i int) input.Position { return t.atCell(t.body[i], t.left) })
	case t.header != nil:
		t.start = t.header.first()
	default: // empty columns on the left may be zeros, or a margin
		t.start = min(t.left, max(t.right-size, 0))
	}
	width := t.right
	if t.header == nil { // empty cells on the right are zeros, as far as they are written
		width = max(width, min(t.start+size, len(slices.MaxFunc(t.body, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells)))
	} else if err == nil {
		width, err = t.fitHeader()
	}
	switch {
	case err != nil:
		return err
	case width-t.start != size || t.right > width || t.left < t.start && !t.isNamed:
		return t.notSquare(width)
	case t.isNamed && t.header == nil && !t.canBeNames(t.names):
		return t.atCell(t.body[0], t.left).Errorf("the first column may be names, or cells of a matrix that is not square; if it is names, write them in words")
	}
	return nil
}

func (t *table) notSquare(width int) error {
	size := len(t.body)
	at, hint := t.at(t.body[size-1].line), ""
	if long := slices.IndexFunc(t.body, func(r row) bool { return r.last() >= t.start+size }); long >= 0 {
		at = t.atCell(t.body[long], t.body[long].last())
	}
	columns := max(width, t.right) - t.start
	if !t.isNamed {
		columns += max(t.start-t.left, 0)
	}
	switch {
	case size == columns+1 && t.header == nil && count(t.body[0].cells, isWhole) == columns:
		hint = "; if the first row is names, write them in words"
	case columns == 3 && size > 3 && t.header == nil:
		hint = "; a list of edges has the header from,to,probability"
	case t.Separator == ',' && columns > size+size/2:
		hint = "; if the commas are decimal marks too, save it with semicolons"
	}
	return at.Errorf("the matrix is not square: it has %s and %s%s", prose.Counted(size, "row", "rows"), prose.Counted(columns, "column", "columns"), hint)
}

func (t *table) read(add func(Cell) error) (States, error) {
	states := States{Count: len(t.body), Names: t.names}
	names := t.names
	for state := len(names); state < states.Count; state++ {
		names = append(names, strconv.Itoa(state+1))
	}
	for from, r := range t.body {
		if t.Separator == ' ' && r.last() < t.start+states.Count-1 {
			return states, t.at(r.line).Errorf("this row is short, and spaces do not show which of its cells are empty; write 0 in them")
		}
		states.Lines = append(states.Lines, int32(r.line))
		for i, to := range t.targets {
			if text := r.cell(t.start + i); text != "" {
				if err := add(Cell{from, to, names[from], names[to], text, t.atCell(r, t.start+i)}); err != nil {
					return states, err
				}
			}
		}
	}
	return states, nil
}
