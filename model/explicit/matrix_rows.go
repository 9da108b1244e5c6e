package explicit

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"fates/internal/option"
	"fates/model"
	"fates/model/input"
)

// makeRows sorts the cells by their states, and checks each row's sum.
func (m *matrixReader) makeRows() error {
	const stateBytes = runBytes + 16
	if m.room.Take(stateBytes * m.states.Count); m.room.IsFull() {
		return m.room.Refusal(m.listing.Name)
	}
	runs := make([]run, m.states.Count)
	for _, cell := range m.cells {
		runs[cell.turned(m.Transpose).from].end++
	}
	start := int32(0)
	for state, counted := range runs {
		runs[state] = run{origin: origin{source: int32(state)}, start: start, end: start}
		if start += counted.end; m.states.Lines != nil && !m.Transpose {
			runs[state].line = m.states.Lines[state]
		}
	}
	m.rows = rows{make([]model.Edge, len(m.cells)), runs}
	for _, cell := range m.cells {
		cell = cell.turned(m.Transpose)
		m.rows.edges[runs[cell.from].end] = cell.Edge
		runs[cell.from].end++
	}
	if err := m.checkRows(m.listing.Name, m.Normalize, m.refuseRow); err != nil {
		return err
	}
	return m.addUpRepeats()
}

// addUpRepeats makes one cell of the lines that a list has for one pair of states.
func (m *matrixReader) addUpRepeats() (err error) {
	for i, run := range m.rows.runs {
		row := m.rows.at(i)
		kept := row[:1]
		for _, edge := range row[1:] {
			if last := &kept[len(kept)-1]; last.To != edge.To {
				kept = append(kept, edge)
			} else if last.Chance, err = m.numbers.of(new(big.Rat).Add(m.numbers.value(last.Chance), m.numbers.value(edge.Chance))); err != nil {
				return input.Position{File: m.listing.Name, Line: int(run.line)}.Errorf("%v", err)
			}
		}
		m.rows.runs[i].end = run.start + int32(len(kept))
	}
	return nil
}

func (c matrixCell) turned(turn bool) matrixCell {
	if turn {
		c.from, c.To = c.To, c.from
	}
	return c
}

// refuseRow names a row that misses 1, and the mend if one shows.
func (m *matrixReader) refuseRow(at input.Position, from origin, cause error) error {
	side, other, name := "row", "columns", clipped(m.listing.StateName(int(from.source)))
	if m.Transpose {
		side, other = "column", "rows"
	}
	var miss *sumError
	if !errors.As(cause, &miss) {
		return at.Errorf("the %s %q: %v", side, name, cause)
	}
	refusal := option.Errorf("the %s %q sums to %s, not 1", side, name, miss.spelt())
	sums, areWhole := m.otherSums()
	size, _ := miss.sum.Float64()
	const rounding, nearMiss = 0.02, 1e-4
	sumTo := func(total float64) bool {
		return !slices.ContainsFunc(sums, func(sum float64) bool { return math.Abs(sum-total) > rounding*total })
	}
	switch columnsFit := sumTo(1); {
	case columnsFit && m.Transpose:
		return at.Errorf("%w; the %s do sum to 1, so leave out %v", refusal, other, option.Transpose)
	case columnsFit && math.Abs(size-1) > nearMiss:
		return at.Errorf("%w; the %s do sum to 1, so if each is the state that a step is from, give %v", refusal, other, option.Transpose)
	case sumTo(100) && !m.Transpose && math.Abs(size-100) > 100*rounding:
		return at.Errorf("%w; the %s sum to 100, so if each is the state that a step is from, give %v and %v", refusal, other, option.Transpose, option.Normalize)
	case size == 0:
		return at.Errorf("%w%s; a state that is never left needs the chance 1 to itself", refusal, m.twinHint(int(from.source)))
	case size > 1 && areWhole || size > 2:
		return at.Errorf("%w; if the cells are counts or percentages, give %v", refusal, option.Normalize)
	case math.Abs(size-1) <= nearMiss:
		return at.Errorf("%w; if that is only rounding, %v rescales it", refusal, option.Normalize)
	}
	return at.Errorf("%w", refusal)
}

// otherSums adds the cells up the other way, roughly.
func (m *matrixReader) otherSums() (sums []float64, areWhole bool) {
	sums, areWhole = make([]float64, m.states.Count), true
	rough := map[model.Fraction]float64{}
	for _, cell := range m.cells {
		unit, times := m.numbers.factors(cell.Chance)
		if _, known := rough[unit]; !known {
			rough[unit], _ = m.numbers.value(unit).Float64()
		}
		value := rough[unit] * float64(times)
		sums[cell.turned(m.Transpose).To] += value
		areWhole = areWhole && value == math.Round(value)
	}
	return sums, areWhole
}

// twinHint is for a state with no row, whose name may be a slip.
func (m *matrixReader) twinHint(state int) string {
	const mostSearched = 10_000
	names := m.states.Names
	if names == nil || len(names) > mostSearched {
		return ""
	}
	nearest, edits := input.Nearest(names[state], slices.Delete(slices.Clone(names), state, state+1))
	if nearest == "" || edits > min(2, len(nearest)/3) {
		return ""
	}
	return " (is it " + nearest + ", misspelt?)"
}
