package explicit

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"fates/internal/files"
	"fates/model"
	"fates/model/explicit/internal/sheet"
	"fates/model/input"
	"fates/model/internal/doubling"
	"fates/model/internal/room"
	"fates/model/prism"
)

// MatrixOptions say how the cells of a matrix are meant.
type MatrixOptions struct {
	// Transpose takes each column for the state that a step is from.
	Transpose bool
	// Normalize takes the cells for counts or weights, and divides each by the sum of its row.
	Normalize bool
}

// ReadMatrix reads a transition matrix from fsys or, if that is nil, from the disk: a .mtx file in the Matrix Market
// format, and any other as CSV, with a square table or a list of edges. Runs start in its first state.
func ReadMatrix(fsys fs.FS, path string, options MatrixOptions) (*prism.Listing, error) {
	const percent = 66 // about half of it is text, which is dropped before the chain is built
	folder, space := files.Folder{FS: fsys}, room.Share(percent)
	newMatrix := func() *matrixReader {
		return &matrixReader{reader: newReader(folder, path, space), MatrixOptions: options}
	}
	if strings.EqualFold(filepath.Ext(path), ".mtx") {
		m := newMatrix()
		if err := m.each(path, "%", m.readMarket); err != nil {
			return nil, err
		}
		return m.finish()
	}
	source := &sheet.Sheet{Folder: folder, Path: path, Room: space, HasWeights: options.Normalize, IsTransposed: options.Transpose}
	readings, err := source.Readings()
	var listing *prism.Listing
	var taken string
	for _, reading := range readings {
		if reading.IsLoose && listing != nil {
			continue
		}
		m := newMatrix()
		m.separator = source.Separator
		found, failure := m.readSheet(reading)
		switch {
		case model.IsLimit(failure):
			return nil, failure
		case failure != nil:
			err = cmp.Or(err, failure)
			continue
		case listing != nil:
			return nil, input.Position{File: path}.Errorf("this has two readings: as %s, and as %s; "+
				"name a table's states in words, above and beside it, or head a list from,to,probability", taken, reading.As)
		}
		listing, taken, found.Warnings = found, reading.As, slices.Concat(source.Warnings, reading.Warnings, found.Warnings)
		if reading.IsSure {
			break
		}
	}
	if listing == nil {
		return nil, err
	}
	return listing, nil
}

// matrixReader gathers cells in any order.
type matrixReader struct {
	*reader
	MatrixOptions
	separator rune
	states    sheet.States
	cells     []matrixCell
}

// matrixCell is as the file has it, before any transposing.
type matrixCell struct {
	from int32
	model.Edge
}

func (m *matrixReader) readSheet(reading sheet.Reading) (_ *prism.Listing, err error) {
	m.states, err = reading.Read(func(cell sheet.Cell) error {
		err := m.add(cell.From, cell.To, cell.Text)
		if err != nil && !model.IsLimit(err) {
			return cell.At.Errorf("the cell %s, in the row %q and the column %q: %w", sheet.Reference(cell.At), clipped(cell.FromName), clipped(cell.ToName), err)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return m.finish()
}

// thousands is the form of a number whose mark may group digits or begin decimals.
var thousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9][0-9]{0,2}[.,][0-9]{3}( ?%)?$`) })

func (m *matrixReader) add(from, to int, text string) error {
	const cellBytes, longestGrouped = 20, len("999,999 %")
	if len(text) <= longestGrouped && len(text) > len("1000") && text[0] != '0' && thousands().MatchString(text) {
		switch {
		case !m.Normalize || strings.HasSuffix(text, "%"): // no chance is in the thousands
			text = strings.Replace(text, ",", ".", 1)
		case strings.ContainsRune(";\t", m.separator) && strings.Contains(text, "."):
			return errors.New(strconv.Quote(text) + " is ambiguous; write " + strings.Replace(text, ".", "", 1) + " or " + text + "0")
		}
	}
	chance, err := m.numbers.read(text)
	switch m.room.Take(cellBytes); {
	case m.room.IsFull():
		return m.room.Refusal(m.listing.Name)
	case err != nil:
		return err
	case m.numbers.sign(chance) < 0:
		return errors.New(clipped(text) + " is negative")
	case len(m.cells) == maxEntries:
		return errors.New("the matrix has more than the limit of " + strconv.Itoa(maxEntries) + " cells that are not 0")
	case m.numbers.sign(chance) > 0:
		m.cells = doubling.Append(m.cells, matrixCell{int32(from), model.Edge{To: int32(to), Chance: chance}})
	}
	return nil
}

// finish makes the listing, in which each state's name is a label.
func (m *matrixReader) finish() (*prism.Listing, error) {
	l, states := m.listing, m.states
	l.States, l.Initial = states.Count, []int{0}
	l.StateName = func(state int) string {
		if states.Names == nil {
			return strconv.Itoa(state + 1)
		}
		return states.Names[state]
	}
	numbers := sync.OnceValue(func() map[string]int {
		numbers := make(map[string]int, l.States)
		for state := range l.States {
			numbers[l.StateName(state)] = state
		}
		return numbers
	})
	l.FindState = func(name string) (state int, found bool) {
		state, found = numbers()[name]
		return state, found
	}
	l.Variables = []prism.ListedVariable{{Name: "state", Value: stateValues(states.Names)}}
	if err := m.makeRows(); err != nil {
		return nil, err
	}
	m.cells = nil
	return l, nil
}

// stateValues are the names if all are whole numbers, and else count from 1.
func stateValues(names []string) func(state int) int64 {
	var values []int64
	for _, name := range names {
		value, err := strconv.ParseInt(name, 10, 64)
		if err != nil {
			values = nil
			break
		}
		values = append(values, value)
	}
	if values == nil {
		return func(state int) int64 { return int64(state + 1) }
	}
	return func(state int) int64 { return values[state] }
}
