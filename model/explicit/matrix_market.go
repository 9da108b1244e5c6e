package explicit

import (
	"cmp"
	"slices"
	"strings"

	"fates/model"
)

// marketLayout is what the first line of a Matrix Market file declares.
type marketLayout struct{ isArray, isPattern, isSymmetric bool }

func (m *matrixReader) readMarket(l *lines) error {
	const wanted = "the numbers of rows, of columns and, unless it is an array, of entries"
	if !l.next() {
		return l.errorf("the file ends before %s", wanted)
	}
	layout, err := l.marketLayout()
	if err != nil {
		return err
	}
	var sizes []int
	for _, field := range l.fields {
		size, err := l.count(field, wanted, maxEntries)
		if sizes = append(sizes, size); err != nil {
			return err
		}
	}
	switch {
	case len(sizes) != 3 && !layout.isArray || len(sizes) != 2 && layout.isArray:
		return l.unexpected(wanted)
	case sizes[0] != sizes[1]:
		return l.errorf("the matrix is not square: it has %d rows and %d columns", sizes[0], sizes[1])
	case sizes[0] == 0:
		return l.errorf("the matrix has no state")
	}
	if m.states.Count = sizes[0]; layout.isArray {
		return m.readArray(l, layout)
	}
	return m.readCoordinates(l, layout, sizes[2])
}

// marketLayout goes by the line of sizes if the first is lost.
func (l *lines) marketLayout() (layout marketLayout, err error) {
	at := slices.IndexFunc(l.heading, func(comment string) bool {
		return strings.HasPrefix(strings.ToLower(strings.TrimLeft(comment, "% ")), "matrixmarket")
	})
	if at < 0 {
		return marketLayout{isArray: len(l.fields) == 2}, nil
	}
	for _, word := range strings.Fields(strings.ToLower(strings.TrimLeft(l.heading[at], "% ")))[1:] {
		switch word {
		case "array":
			layout.isArray = true
		case "pattern":
			layout.isPattern = true
		case "symmetric":
			layout.isSymmetric = true
		case "matrix", "coordinate", "real", "double", "integer", "unsigned-integer", "general":
		default:
			return layout, l.errorf("the file is declared %q, and a transition matrix is real, integer or pattern, and general or symmetric", clipped(word))
		}
	}
	return layout, nil
}

func (m *matrixReader) readCoordinates(l *lines, layout marketLayout, entries int) error {
	found, triangle := 0, 0
	for ; found <= entries && l.next(); found++ {
		if layout.isPattern {
			l.fields = append(l.fields, "1")
		}
		if len(l.fields) != 3 {
			return l.unexpected("a row, a column and its value")
		}
		var place [2]int
		for i := range place {
			var err error
			if place[i], err = l.count(l.fields[i], "a row or a column", maxStates); err != nil {
				return err
			} else if place[i] < 1 || place[i] > m.states.Count {
				return l.errorf("there is no state %d: the matrix has %d, numbered from 1", place[i], m.states.Count)
			}
		}
		side := cmp.Compare(place[0], place[1])
		if triangle = cmp.Or(triangle, side); layout.isSymmetric && side*triangle < 0 {
			return l.errorf("a symmetric file lists only one triangle, and this has entries on both sides of the diagonal; declare it general")
		}
		if err := m.addEntry(l, layout, place[0]-1, place[1]-1, l.fields[2]); err != nil {
			return err
		}
	}
	if found != entries {
		return l.miscounted("entries", entries, found)
	}
	if 2*len(m.cells) < m.states.Count { // so that no room is taken for states that the header only counts
		return l.errorf("the matrix has %d rows, and entries for at most %d of them", m.states.Count, len(m.cells))
	}
	return nil
}

// readArray goes down each column in turn, and in a symmetric matrix from the diagonal.
func (m *matrixReader) readArray(l *lines, layout marketLayout) error {
	size := m.states.Count
	entries, found := size*size, 0
	if layout.isSymmetric {
		entries = size * (size + 1) / 2
	}
	for row, column := 0, 0; found <= entries && l.next(); found++ {
		if len(l.fields) != 1 {
			return l.unexpected("one value a line, column after column")
		}
		if err := m.addEntry(l, layout, row, column, l.text); err != nil {
			return err
		}
		if row++; row == size && layout.isSymmetric {
			row, column = column+1, column+1
		} else if row == size {
			row, column = 0, column+1
		}
	}
	if found != entries {
		return l.miscounted("entries", entries, found)
	}
	return nil
}

func (m *matrixReader) addEntry(l *lines, layout marketLayout, row, column int, text string) error {
	err := m.add(row, column, text)
	if err == nil && layout.isSymmetric && row != column {
		err = m.add(column, row, text)
	}
	if err != nil && !model.IsLimit(err) {
		return l.errorf("the cell in row %d and column %d: %v", row+1, column+1, err)
	}
	return err
}
