// Package sheet finds a transition matrix in a CSV file as people save it: a square
// table with or without names, or a list of edges. It reads the layout, and no number.
package sheet

import (
	"slices"

	"fates/internal/files"
	"fates/model/input"
	"fates/model/internal/room"
)

// Cell is a filled cell of the matrix.
type Cell struct {
	From, To         int
	FromName, ToName string
	Text             string
	At               input.Position
}

// States are those of a matrix, in order.
type States struct {
	// Names is nil if they are 1 to Count.
	Count int
	Names []string
	// Lines has the line of each one's row or, if it has none, where it is first named.
	Lines []int32
}

// Reading is one way to take a file.
type Reading struct {
	// As describes it.
	As string
	// IsSure says that no other reading counts if this one works, and IsLoose that it counts only if no other does.
	IsSure, IsLoose bool
	Warnings        []string
	Read            func(add func(Cell) error) (States, error)
}

// Sheet is a file and its separator.
type Sheet struct {
	Folder files.Folder
	Path   string
	Room   *room.Room
	// HasWeights says that a cell may be any size, so that its size does not tell it from a name.
	HasWeights, IsTransposed bool

	Separator rune
	// Warnings are about the file's encoding.
	Warnings []string
}

// Readings lists those that fit the file's shape, the likeliest first.
func (s *Sheet) Readings() ([]Reading, error) {
	const sampled = 30
	head, err := s.chooseSeparator(sampled)
	if err != nil {
		return nil, err
	}
	top := firstOfBody(head)
	if top < 0 {
		return nil, s.at(0).Errorf("there is no matrix here: no row near the top has numbers; a matrix is a square table, or the header from,to,probability and a line for each edge")
	}
	list, isList := s.edgeList(head, top)
	if isList && len(head) == sampled { // it is too long for a square of its width
		return list.readings(), nil
	}
	rows, err := s.rows(s.Separator, -1)
	if err != nil {
		return nil, err
	}
	readings, err := s.tables(rows, top)
	switch {
	case isList && (list.isHeaded || list.hasWords || list.hasHeader && len(rows)-top > 3):
		return append(list.readings(), readings...), nil
	case isList && len(readings) == 0: // so that what is wrong with it is said of a table
		return append([]Reading{{Read: func(func(Cell) error) (States, error) { return States{}, err }}}, list.readings()...), nil
	case isList:
		return append(readings, list.readings()...), nil
	}
	return readings, err
}

func (s *Sheet) at(line int) input.Position { return input.Position{File: s.Path, Line: line} }

func (s *Sheet) atCell(r row, column int) input.Position {
	return input.Position{File: s.Path, Line: r.line, Column: column + 1}
}

// firstOfBody passes over titles, and over a header that has only words. It is -1 if nothing else is there.
func firstOfBody(rows []row) int {
	top := slices.IndexFunc(rows, row.hasCells)
	if top < 0 { // as in a list whose chances come first
		return slices.IndexFunc(rows, func(r row) bool { return r.numbers() > 0 })
	}
	// A title such as "Year,2024" shows itself by the header below it.
	for below := top; below+1 < len(rows) && rows[below].numbers() <= 1; below++ {
		if header := rows[below]; header.numbers() == 0 && header.filled() > 1 && header.last() >= rows[top].last() && rows[below+1].hasCells() {
			return below + 1
		}
	}
	return top
}
