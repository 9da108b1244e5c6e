package document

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
	if len(rolls) == 1 && len(rolls[0].Table.Rows) > 1 {
		doc.title = rolls[0].Name
	}
	v.picture = v.chart(rollChances()[0])
	doc.screenCharts = func() []*Chart { return each(rollChances()[1:], v.chart) }
	sections := v.sections(inFull)
	sections[0].chart, sections[len(sections)-1].notes = v.picture, v.restNotes()
	doc.add(append(sections, section{table: v.summary()})...)
	return doc
}

type diceView struct {
	rolls          []Roll
	precision      Precision
	chance, figure func(solver.Number) cell
	picture        *Chart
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

func (v diceView) chart(drawn rollChance) *Chart {
	c := &Chart{Kind: Histogram, Title: drawn.chartTitle, XLabel: "Total", YLabel: "Chance", Chances: true}
	if len(v.rolls) == 1 {
		c.Title += " of " + v.rolls[0].Name
	}
	for _, roll := range v.rolls {
		s := Series{Name: roll.Name}
		for _, row := range roll.Table.Rows {
			s.X, s.Y = append(s.X, float64(row.At)), append(s.Y, bounded(drawn.of(row)).Float64())
		}
		c.Series = append(c.Series, s)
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
