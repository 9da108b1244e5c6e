package sheet

import (
	"cmp"
	"slices"
	"strings"

	"fates/model/input"
)

// edgeList is a file with a row for each transition.
type edgeList struct {
	*Sheet
	firstLine        int
	from, to, chance int
	// width is that of the header, past which a row has nothing.
	width int
	// isHeaded says that the header names the columns, and hasWords that the targets are no numbers.
	isHeaded, hasWords bool
	ignoresCase        bool
}

var (
	fromWords   = []string{"from", "source", "src", "origin", "current"}
	toWords     = []string{"to", "target", "dst", "dest", "destination", "next"}
	chanceWords = []string{"probability", "prob", "p", "chance"}
	weightWords = []string{"weight", "count", "n", "freq", "frequency", "value"}
)

// headed finds the column whose heading has one of some words, as "From state" has.
func (r row) headed(words []string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool {
		parts := slices.DeleteFunc(strings.Split(input.Fold(strings.TrimPrefix(cell, "#")), "-"), func(part string) bool { return part == "state" || part == "transition" })
		return len(parts) == 1 && slices.Contains(words, parts[0])
	})
}

func (r row) filledColumns() (columns []int) {
	for column, cell := range r.cells {
		if isFilled(cell) {
			columns = append(columns, column)
		}
	}
	return columns
}

// edgeList reports whether the first rows may be those of a list. Its columns go by their
// headings or, if those are in other words or missing, are three in the usual order.
func (s *Sheet) edgeList(head []row, top int) (list edgeList, isList bool) {
	// An edge whose chance is empty or unreadable has no number, so the header may be further up.
	for above := top - 1; above >= 0; above-- {
		header := head[above]
		list = edgeList{Sheet: s, firstLine: header.line + 1, width: header.last() + 1, isHeaded: true, from: header.headed(fromWords), to: header.headed(toWords)}
		others := slices.DeleteFunc(header.filledColumns(), func(column int) bool { return column == list.from || column == list.to })
		if list.chance = header.headed(chanceWords); list.chance < 0 {
			list.chance = header.headed(weightWords)
		}
		if list.chance < 0 && len(others) == 1 {
			list.chance = others[0]
		}
		if min(list.from, list.to, list.chance) >= 0 && header.filled() <= mostColumns {
			return list, true
		}
	}
	columns, hasHeader := head[top].filledColumns(), top > 0 && head[top-1].filled() == 3
	if hasHeader {
		columns = head[top-1].filledColumns()
	}
	if len(columns) != 3 {
		return list, false
	}
	list = edgeList{Sheet: s, firstLine: head[top].line, from: columns[0], to: columns[1], chance: columns[2], width: columns[2] + 1}
	body := slices.DeleteFunc(slices.Clone(head[top:]), func(r row) bool { return !r.hasCells() })
	isWord := func(r row) bool { return isFilled(r.cell(list.to)) && !isNumber(r.cell(list.to)) }
	isOdd := func(r row) bool { return r.last() >= list.width || !isWord(r) && !isWhole(r.cell(list.to)) }
	list.hasWords = 2*len(slices.DeleteFunc(slices.Clone(body), isWord)) < len(body)
	return list, list.hasWords || hasHeader && !slices.ContainsFunc(body, isOdd)
}

// mostColumns keeps a table with states named "source" and "target" from passing for a list.
const mostColumns = 10

// readings keep Aa and aa apart, unless the rows then fail.
func (l edgeList) readings() []Reading {
	loose := l
	loose.ignoresCase = true
	return []Reading{
		{As: "a list of edges", IsSure: l.isHeaded, Read: l.read},
		{As: "a list of edges in which letter case does not tell names apart", IsLoose: true, Read: loose.read},
	}
}

func (l edgeList) read(add func(Cell) error) (states States, err error) {
	const stateBytes = 80
	numbers := map[string]int{}
	var hasRow []bool
	number := func(r row, column int) int {
		state, known := numbers[r.cells[column]]
		if known {
			return state
		}
		name := nameOf(r.cells[column])
		key := name
		if l.ignoresCase {
			key = strings.ToLower(name)
		}
		if state, known = numbers[key]; !known {
			l.Room.Take(stateBytes + len(name))
			state, numbers[key] = len(states.Names), len(states.Names)
			states.Names, states.Lines, hasRow = append(states.Names, name), append(states.Lines, int32(r.line)), append(hasRow, false)
		}
		return state
	}
	// A row that lacks a state is a note if no edge follows it.
	var lacking error
	err = l.each(l.Separator, func(r row) (bool, error) {
		switch {
		case r.line < l.firstLine:
			return true, nil
		case r.cell(l.from) == "" || r.cell(l.to) == "":
			if lacking = cmp.Or(lacking, l.at(r.line).Errorf("an edge needs the state that it is from, and the one that it leads to")); isNumber(r.cell(l.chance)) {
				return false, lacking
			}
			return true, nil
		case lacking != nil:
			return false, lacking
		case r.last() >= l.width:
			return false, l.atCell(r, r.last()).Errorf("this cell is past the last column; a name or a number with %q in it needs quotes", l.Separator)
		}
		cell := Cell{From: number(r, l.from), To: number(r, l.to), Text: r.cell(l.chance), At: l.atCell(r, l.chance)}
		if !hasRow[cell.From] {
			hasRow[cell.From], states.Lines[cell.From] = true, int32(r.line)
		}
		if cell.FromName, cell.ToName = states.Names[cell.From], states.Names[cell.To]; cell.Text == "" {
			return true, nil
		}
		return true, add(cell)
	})
	states.Count = len(states.Names)
	return states, err
}
