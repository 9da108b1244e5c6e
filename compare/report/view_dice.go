package report

import (
	"fmt"
	"slices"
	"strconv"

	"fates/model/dice"
	"fates/solver"
)

// Roll is a roll's table under its name.
type Roll struct {
	Name  string
	Table *dice.Table
}

// Dice shows rolls side by side. Its tables give percentages, or if inFull all
// the digits of the precision.
func Dice(rolls []Roll, p Precision, inFull bool) *Document {
	v := diceView{rolls: rolls, precision: p, chance: quickPercentCell, figure: briefCell}
	if inFull {
		v.chance, v.figure = numberCell, numberCell
	}
	doc := &Document{precision: p, exactData: true, stream: v.writeJSON, records: v.records()}
	if len(rolls) == 1 {
		doc.title = rolls[0].Name
	}
	chart := v.chart()
	doc.add(section{table: v.rows(chart), chart: chart, notes: v.restNotes()}, section{table: v.summary()})
	return doc
}

type diceView struct {
	rolls          []Roll
	precision      Precision
	chance, figure func(solver.Number) cell
}

func bounded(b dice.Bounds) solver.Number {
	if b.IsExact() {
		return solver.Exactly(b.Lower)
	}
	return solver.Between(b.Lower, b.Upper)
}

func (v diceView) deviation(roll Roll) solver.Number {
	return bounded(roll.Table.Variance).Sqrt(v.precision.digits())
}

// totals lists every total that some roll has a row for.
func (v diceView) totals() (totals []int64) {
	for _, roll := range v.rolls {
		for _, row := range roll.Table.Rows {
			totals = append(totals, row.At)
		}
	}
	slices.Sort(totals)
	return slices.Compact(totals)
}

// rows takes the lengths of its bars from the chart, all on one scale.
func (v diceView) rows(c *chart) *table {
	t, totals, peak := newTable("X"), v.totals(), 0.0
	for _, total := range totals {
		t.add(append(make([]cell, 0, 1+4*len(v.rolls)), wholeCell(total))...)
	}
	for _, s := range c.series {
		peak = max(peak, slices.Max(s.y))
	}
	for i, roll := range v.rolls {
		headings := []string{"Exactly X", "X+", "X-", ""}
		if len(v.rolls) > 1 {
			headings = []string{roll.Name + " X", roll.Name + " X+", roll.Name + " X-", ""}
		}
		if len(totals) == 1 {
			headings = headings[:3] // a lone bar says nothing
		}
		t.addColumns(headings...)
		next := 0
		for r, total := range totals {
			var cells [4]cell
			if rows := roll.Table.Rows; next < len(rows) && rows[next].At == total {
				row, share := rows[next], c.series[i].y[next]/peak
				cells = [...]cell{v.chance(bounded(row.Equal)), v.chance(bounded(row.AtLeast)), v.chance(bounded(row.AtMost)), barCell(share)}
				next++
			}
			t.rows[r] = append(t.rows[r], cells[:len(headings)]...)
		}
	}
	return t
}

func (v diceView) summary() *table {
	t := newTable("Roll", "Mean", "Standard deviation")
	for _, roll := range v.rolls {
		t.add(textCell(roll.Name), v.figure(bounded(roll.Table.Mean)), v.figure(v.deviation(roll)))
	}
	return t
}

func (v diceView) restNotes() []string {
	notes := []string{"X+ is the chance of X or more, and X- of X or less."}
	for _, roll := range v.rolls {
		t := roll.Table
		if t.Rest == nil {
			continue
		}
		first, last, where := t.Rows[0].At, t.Rows[len(t.Rows)-1].At, "any total with no row"
		switch {
		case t.MoreBelow && t.MoreAbove:
			where = fmt.Sprintf("below %d or above %d", first, last)
		case t.MoreBelow:
			where = fmt.Sprintf("below %d", first)
		case t.MoreAbove:
			where = fmt.Sprintf("above %d", last)
		}
		notes = append(notes, fmt.Sprintf("The rest of %s, %s, has a chance of %s.", roll.Name, where, percent(bounded(*t.Rest))))
	}
	return notes
}

func (v diceView) chart() *chart {
	c := &chart{kind: histogram, title: "Chance of each total", xLabel: "Total", yLabel: "Chance", chances: true}
	if len(v.rolls) == 1 {
		c.title += " of " + v.rolls[0].Name
	}
	for _, roll := range v.rolls {
		s := series{name: roll.Name}
		for _, row := range roll.Table.Rows {
			s.x, s.y = append(s.x, float64(row.At)), append(s.y, bounded(row.Equal).Float64())
		}
		c.series = append(c.series, s)
	}
	return c
}

func (v diceView) records() (records []record) {
	for _, roll := range v.rolls {
		add := func(name string, number solver.Number) {
			records = append(records, record{variant: roll.Name, name: name, number: number})
		}
		records = slices.Grow(records, 3*len(roll.Table.Rows)+3)
		add("mean", bounded(roll.Table.Mean))
		add("standard deviation", v.deviation(roll))
		for _, row := range roll.Table.Rows {
			at := strconv.FormatInt(row.At, 10)
			add("exactly "+at, bounded(row.Equal))
			add("at least "+at, bounded(row.AtLeast))
			add("at most "+at, bounded(row.AtMost))
		}
		if rest := roll.Table.Rest; rest != nil {
			add("rest", bounded(*rest))
		}
	}
	return records
}
