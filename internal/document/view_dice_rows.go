package document

import (
	"slices"

	"fates/model/dice"
)

// rollChance is one of the three chances in a row.
type rollChance struct {
	heading, title, chartTitle string
	of                         func(dice.Row) dice.Bounds
	hasBar                     bool
}

func rollChances() []rollChance {
	return []rollChance{
		{"X", "Exactly X", "Chance of each total", func(row dice.Row) dice.Bounds { return row.Equal }, true},
		{"X+", "X or more (X+)", "Chance of at least each total", func(row dice.Row) dice.Bounds { return row.AtLeast }, false},
		{"X-", "X or less (X-)", "Chance of at most each total", func(row dice.Row) dice.Bounds { return row.AtMost }, false},
	}
}

// sections has one table if all columns fit the page, and else one for each kind of chance.
func (v diceView) sections(inFull bool) []section {
	const longestNames = 16 // of two rolls together
	totals := v.totals()
	switch {
	case len(totals) == 1:
		return []section{{table: v.rollByRoll()}}
	case len(v.rolls) == 1 || len(v.rolls) == 2 && !inFull && textWidth(v.rolls[0].Name+v.rolls[1].Name) <= longestNames:
		return []section{{table: v.rows(totals, rollChances())}}
	}
	var sections []section
	for _, m := range rollChances() {
		sections = append(sections, section{title: m.title, table: v.rows(totals, []rollChance{m})})
	}
	return sections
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

// rollByRoll is for rolls that have one row each.
func (v diceView) rollByRoll() *table {
	t := newTable("Roll", "X", "Exactly X", "X+", "X-")
	t.keys = 2
	for _, roll := range v.rolls {
		row := roll.Table.Rows[0]
		t.add(textCell(roll.Name), wholeCell(row.At), v.chance(bounded(row.Equal)), v.chance(bounded(row.AtLeast)), v.chance(bounded(row.AtMost)))
	}
	return t
}

// rows takes the lengths of its bars from the chart, all on one scale.
func (v diceView) rows(totals []int64, shown []rollChance) *table {
	t, peak := newTable("X"), 0.0
	for _, total := range totals {
		t.add(append(make([]cell, 0, 1+(len(shown)+1)*len(v.rolls)), wholeCell(total))...)
	}
	for _, s := range v.picture.Series {
		peak = max(peak, slices.Max(s.Y))
	}
	for i, roll := range v.rolls {
		rows := roll.Table.Rows
		addColumn := func(heading string, of func(row int) cell) {
			t.addColumns(heading)
			for r, next := 0, 0; r < len(totals); r++ {
				if t.rows[r] = append(t.rows[r], cell{}); next < len(rows) && rows[next].At == totals[r] {
					t.rows[r][len(t.columns)-1] = of(next)
					next++
				}
			}
		}
		for _, m := range shown {
			addColumn(v.heading(roll, m, len(shown)), func(row int) cell { return v.chance(bounded(m.of(rows[row]))) })
		}
		if shown[0].hasBar {
			addColumn("", func(row int) cell { return barCell(v.picture.Series[i].Y[row] / peak) })
		}
	}
	return t
}

func (v diceView) heading(roll Roll, m rollChance, shown int) string {
	switch {
	case shown == 1:
		return roll.Name
	case len(v.rolls) > 1:
		return roll.Name + " " + m.heading
	case m.hasBar:
		return m.title
	}
	return m.heading
}
