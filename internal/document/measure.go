package document

import (
	"slices"
	"strconv"
	"strings"

	"fates/compare"
	"fates/solver"
)

// measure is one figure across the columns of a comparison.
type measure struct {
	name   string
	chance bool
	asked  bool // by the user
	// tableOnly keeps it out of the changes in JSON, whose list is promised.
	tableOnly bool
	readings  []reading
}

// reading is a measure in one column: a number, a word, or nothing.
type reading struct {
	number *solver.Number
	word   string
}

// measureList gathers measures by name. Each column's own order is kept.
type measureList struct {
	columns  int
	measures []*measure
	byName   map[string]*measure
	column   int
	previous *measure
}

func (l *measureList) set(column int, m measure, r reading) {
	if column != l.column {
		l.column, l.previous = column, nil
	}
	found := l.byName[m.name]
	if found == nil {
		if l.byName == nil {
			l.byName = map[string]*measure{}
		}
		found, l.byName[m.name], m.readings = &m, &m, make([]reading, l.columns)
		place := len(l.measures)
		if place > 0 && l.measures[place-1] != l.previous {
			place = slices.Index(l.measures, l.previous) + 1
		}
		l.measures = slices.Insert(l.measures, place, found)
	}
	found.chance = found.chance || m.chance
	found.readings[column], l.previous = r, found
}

func outcomeMeasures(columns []compare.Column) []*measure {
	list := measureList{columns: len(columns)}
	for c, column := range columns {
		for _, outcome := range column.Answer.Outcomes {
			list.set(c, measure{name: outcome.Name, chance: true}, reading{number: &outcome.Number})
		}
	}
	for _, m := range list.measures {
		for c := range columns {
			if m.readings[c].number == nil {
				m.readings[c].number = new(columns[c].Chance(m.name))
			}
		}
	}
	return list.measures
}

// otherMeasures are the queries, the means and the standard deviations.
func otherMeasures(columns []compare.Column, p Precision) []*measure {
	list := measureList{columns: len(columns)}
	for c, column := range columns {
		if best := column.Answer.Best; best != nil {
			list.set(c, measure{name: bestName(best), chance: best.IsChance, asked: true}, reading{number: &best.Number})
			if best.Options != nil {
				list.set(c, measure{name: firstChoice}, reading{word: tiedChoices(best)})
			}
		}
		for _, expected := range column.Answer.Expected {
			list.set(c, measure{name: "expected " + expected.Name}, reading{number: &expected.Number})
		}
		for i, q := range slices.Concat(column.Answer.Unasked, column.Answer.Queries) {
			m := measure{name: q.Name, chance: q.Kind == compare.Chance, asked: i >= len(column.Answer.Unasked)}
			switch q.Kind {
			case compare.Chance, compare.Amount:
				list.set(c, m, reading{number: &q.Number})
			case compare.Range:
				list.set(c, measure{name: q.Name + leastSuffix, asked: true}, reading{number: &q.Number})
				list.set(c, measure{name: q.Name + mostSuffix, asked: true}, reading{number: &q.Most})
			default:
				list.set(c, m, reading{word: wordFor(q)})
			}
		}
		for _, d := range column.Answer.Distributions {
			mean, deviation := reading{word: noAnswer}, reading{word: noAnswer}
			if hasRows(d) {
				mean, deviation = reading{number: &d.Mean}, reading{number: new(d.Variance.Sqrt(p.digits()))}
			}
			list.set(c, measure{name: "mean " + d.Name, asked: true}, mean)
			list.set(c, measure{name: "std. dev. " + d.Name, tableOnly: true}, deviation)
		}
	}
	return list.measures
}

// valueMeasures has the chance of each value of the columns' nth distribution.
// It gives none if they are too many: every column needs a cell for each.
func valueMeasures(columns []compare.Column, n int) (measures []*measure, fit bool) {
	var values []int
	found := make([]compare.Distribution, len(columns))
	for c, column := range columns {
		if n < len(column.Answer.Distributions) {
			found[c] = column.Answer.Distributions[n]
			values = append(values, each(found[c].Rows, func(row compare.Row) int { return row.At })...)
		}
	}
	slices.Sort(values)
	if values = slices.Compact(values); len(values)*len(columns) > compare.MaxFigures {
		return nil, false
	}
	measures = each(values, func(at int) *measure {
		return &measure{name: strconv.Itoa(at), chance: true, readings: each(found, func(d compare.Distribution) reading { return chanceAt(d, at) })}
	})
	for _, extra := range []*measure{
		{name: restName, chance: true, readings: each(found, func(d compare.Distribution) reading { return reading{number: d.Rest} })},
		{name: endlessName, chance: true, readings: each(found, func(d compare.Distribution) reading { return reading{number: d.Endless} })},
	} {
		if extra.hasNumbers() {
			measures = append(measures, extra)
		}
	}
	return measures, true
}

func chanceAt(d compare.Distribution, at int) reading {
	place, listed := slices.BinarySearchFunc(d.Rows, at, func(row compare.Row, at int) int { return row.At - at })
	switch {
	case listed:
		return reading{number: &d.Rows[place].Number}
	case !hasRows(d):
		return reading{}
	case d.Rest != nil:
		return reading{number: new(d.Rest.OrLess())}
	}
	return reading{number: &solver.Number{}}
}

func (m *measure) hasNumbers() bool {
	return slices.ContainsFunc(m.readings, func(r reading) bool { return r.number != nil })
}

// cell is the measure in a column: brief, or with all the document's digits.
func (m *measure) cell(column int, full bool) cell {
	switch r := m.readings[column]; {
	case r.number == nil && r.word == "":
		return figureCell(absent)
	case r.number == nil:
		return figureCell(r.word)
	case full:
		return numberCell(*r.number)
	case m.chance:
		return percentCell(*r.number)
	default:
		return briefCell(*r.number)
	}
}

const absent = "-"

// change is how far a column lies above the first, if both are finite numbers.
func (m *measure) change(column int) (solver.Number, bool) {
	from, to := m.readings[0].number, m.readings[column].number
	if from == nil || to == nil || to.IsInf() || isBottomless(*from) || isBottomless(*to) {
		return solver.Number{}, false
	}
	if _, upper := from.Bounds(); upper == nil {
		return solver.Number{}, false
	}
	return to.Sub(*from), true
}

func (m *measure) changeCell(column int, full bool, p Precision) cell {
	difference, known := m.change(column)
	switch {
	case !known:
		return cell{}
	case full:
		held := heldDigits(difference, min(p.digits(), solver.DefaultDigits))
		if text := decimalText(difference, max(held, 1)); held > 0 && text != "0" {
			return figureCell(strings.Replace("+"+text, "+-", "-", 1))
		}
		return changeCell(difference)
	case m.chance:
		return pointsCell(difference)
	}
	return changeCell(difference)
}
