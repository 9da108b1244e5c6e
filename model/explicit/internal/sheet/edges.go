package sheet

import (
	"cmp"
	"slices"
	"strings"
)

// edgeList is a file with a row for each transition.
type edgeList struct {
	*Sheet
	firstLine        int
	from, to, chance int
	// width is that of the header, past which a row has nothing.
	width int
	// isHeaded says that the header tells from and to apart, and hasWords that the targets are no numbers.
	hasHeader, isHeaded, hasWords bool
	isLoose                       bool
	// warnings say which columns were guessed.
	warnings []string
}

var (
	fromWords   = []string{"from", "source", "src", "origin", "previous", "prev"}
	toWords     = []string{"to", "target", "dst", "dest", "destination", "next"}
	chanceWords = []string{"probability", "prob", "p", "chance"}
	weightWords = []string{"weight", "count", "n", "freq", "frequency"}
)

// headed finds the column whose heading has one of some words, as "From state" has, and no more than one other.
func (r row) headed(words []string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool {
		parts := strings.FieldsFunc(strings.ToLower(cell), isNoLetter)
		return len(parts) <= 2 && slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(words, part) })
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

// edgeList reports whether the first rows may be those of a list.
func (s *Sheet) edgeList(head []row, top int) (list edgeList, isList bool) {
	// An edge whose chance is empty or unreadable has no number, so the header may be further up.
	for _, header := range slices.Backward(head[:top]) {
		if list, isList = s.listUnder(header); isList && list.isHeaded {
			return list, true
		}
	}
	if isList = false; top > 0 {
		list, isList = s.listUnder(head[top-1])
	}
	if columns := head[top].filledColumns(); !isList && len(columns) == 3 {
		list = edgeList{Sheet: s, firstLine: head[top].line, from: columns[0], to: columns[1], chance: columns[2], width: columns[2] + 1}
	} else if !isList {
		return list, false
	}
	body := slices.DeleteFunc(slices.Clone(head[top:]), func(r row) bool { return r.numbers() == 0 })
	isWord := func(r row) bool { return isFilled(r.cell(list.to)) && !isNumber(r.cell(list.to)) }
	isOdd := func(r row) bool { return r.last() >= list.width || !isWord(r) && !isWhole(r.cell(list.to)) }
	if list.hasWords = 2*len(slices.DeleteFunc(slices.Clone(body), isWord)) < len(body); list.hasWords {
		return list, true
	}
	// Among numbers, a row with a name is one of a table.
	hasNames := slices.ContainsFunc(body, func(r row) bool { return !isNumber(r.cells[r.first()]) })
	return list, !hasNames && len(body) > 1 && !slices.ContainsFunc(body, isOdd)
}

// listUnder finds the columns by their headings. If there are three, those in other words have the usual order.
func (s *Sheet) listUnder(header row) (list edgeList, fits bool) {
	const mostColumns = 10 // so that a table with states named "source" and "target" does not pass for a list
	list = edgeList{
		Sheet: s, firstLine: header.line + 1, width: header.last() + 1, hasHeader: true,
		from: header.headed(fromWords), to: header.headed(toWords), chance: header.headed(chanceWords),
	}
	if list.chance < 0 {
		list.chance = header.headed(weightWords)
	}
	list.isHeaded = min(list.from, list.to) >= 0
	isGuessed := list.chance < 0 || max(list.from, list.to) < 0
	others := slices.DeleteFunc(header.filledColumns(), func(column int) bool { return slices.Contains([]int{list.from, list.to, list.chance}, column) })
	for _, column := range []*int{&list.from, &list.to, &list.chance} {
		if *column < 0 && header.filled() == 3 && len(others) > 0 {
			*column, others = others[0], others[1:]
		}
	}
	columns := slices.Compact(slices.Sorted(slices.Values([]int{list.from, list.to, list.chance})))
	if len(columns) < 3 || columns[0] < 0 || header.filled() > mostColumns {
		return list, false
	}
	if isGuessed {
		list.warnings = []string{s.at(header.line).Errorf("each edge is taken to lead from %q to %q, with the chance or weight %q; the header from,to,probability would say so",
			header.cells[list.from], header.cells[list.to], header.cells[list.chance]).Error()}
	}
	return list, true
}

// readings keep Aa and aa apart, unless the rows then fail.
func (l edgeList) readings() []Reading {
	loose := l
	loose.isLoose = true
	warning := l.at(0).Errorf("names that differ only in letter case or the like are taken for one state").Error()
	return []Reading{
		{As: "a list of edges", IsSure: l.isHeaded, Read: l.read, Warnings: l.warnings},
		{As: "a list of edges", IsLoose: true, Read: loose.read, Warnings: append(slices.Clip(l.warnings), warning)},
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
		if l.isLoose {
			key = loosely(name)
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
