package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/compare"
	"fates/solver"
)

// Solve shows the answer for one variant.
func Solve(answer *compare.Answer, p Precision) *Document {
	if answer == nil {
		return &Document{err: errUnsolved}
	}
	d := &Document{
		title:     "Odds for " + answer.Model,
		precision: p,
		sections:  append(bestSections(answer.Best), answerSections(answer, p)...),
		records:   answerRecords(answer),
		payload:   func() any { return p.answer(answer) },
	}
	d.Warn(answer.Warnings...)
	return d
}

func answerSections(a *compare.Answer, p Precision) []section {
	var sections []section
	if len(a.Outcomes) > 0 {
		sections = append(sections, outcomeSection(a))
	}
	if queries := slices.Concat(a.Unasked, a.Queries); len(queries) > 0 {
		sections = append(sections, querySection(queries))
	}
	sections = append(sections, printoutSections(a, "")...)
	if len(a.Outcomes) == 0 {
		sections = append(sections, queryCharts(a)...)
	}
	if len(a.Expected) > 0 {
		means := newTable("", "")
		for _, expected := range a.Expected {
			means.add(textCell("Expected "+expected.Name), numberCell(expected.Number))
		}
		sections = append(sections, section{role: meansRole, table: means})
	}
	for _, distribution := range a.Distributions {
		sections = append(sections, distributionSections(distribution, p)...)
	}
	size := fmt.Sprintf("The chain has %s and %s.", counted(a.States, "state"), counted(a.Transitions, "transition"))
	return append(sections, section{role: proofRole, notes: []string{p.trustNote(answerRecords(a)), size}})
}

// trustNote is digitsNote, unless some of the numbers fall short of it.
func (p Precision) trustNote(records []record) string {
	if slices.ContainsFunc(records, func(r record) bool { return !r.number.IsInf() && !r.number.Holds(p.digits()) }) {
		note := fmt.Sprintf("Where %s could not be proven, the proven bounds are shown.", counted(p.digits(), "digit"))
		if slices.ContainsFunc(records, func(r record) bool { return r.number.Cancels(p.digits()) }) {
			note += " Gains and losses cancel there, and the bounds are narrow relative to them."
		}
		return note
	}
	if !slices.ContainsFunc(records, func(r record) bool { return !strings.HasPrefix(r.text, noAnswer) }) {
		return "Nothing could be proven."
	}
	if p.Exact && slices.ContainsFunc(records, func(r record) bool { return !r.number.IsInf() && r.number.Exact() == nil }) {
		p.Exact = false
	}
	return p.digitsNote()
}

// chanceCells gives a chance three ways, or only its bounds if they are far apart.
func chanceCells(chance solver.Number) []cell {
	if !chance.Holds(briefDigits) {
		return []cell{numberCell(chance)}
	}
	return []cell{numberCell(chance), percentCell(chance), oneInCell(chance)}
}

func outcomeSection(a *compare.Answer) section {
	explained := slices.ContainsFunc(a.Outcomes, func(o compare.Outcome) bool { return o.Meaning != "" })
	t := newTable("Ending")
	if explained {
		t.addProseColumn("What it means")
	}
	t.addColumns("Chance", "Percent", "Odds")
	bars := &Chart{Kind: BarChart, Title: "How it ends: " + a.Model, XLabel: "Ending", YLabel: "Chance", Chances: true,
		Series: make([]Series, 1), pageOnly: slices.ContainsFunc(a.Distributions, hasRows)}
	for _, outcome := range a.Outcomes {
		row := []cell{textCell(outcome.Name)}
		if explained {
			row = append(row, textCell(outcome.Meaning))
		}
		t.add(append(row, chanceCells(outcome.Number)...)...)
		bars.addBar(outcome.Name, outcome.Number)
	}
	s := section{role: endingsRole, table: t, chart: bars}
	if a.Note != "" {
		s.notes = []string{a.Note}
	}
	return s
}

func hasRows(d compare.Distribution) bool { return len(d.Rows) > 0 }

// addBar adds a labelled bar to a chart of one series.
func (c *Chart) addBar(name string, value solver.Number) {
	label := brief(value)
	if c.Chances {
		label = percent(value)
	}
	c.Categories = append(c.Categories, name)
	c.Series[0].Y, c.Series[0].Labels = append(c.Series[0].Y, plotted(value)), append(c.Series[0].Labels, label)
}

func querySection(queries []compare.Query) section {
	s := section{table: &table{}}
	s.table.addProseColumn("Question")
	s.table.addColumns("Answer", "Percent", "Odds")
	for _, q := range queries {
		switch q.Kind {
		case compare.Chance:
			s.table.add(append([]cell{textCell(q.Name)}, chanceCells(q.Number)...)...)
		case compare.Amount:
			s.table.add(textCell(q.Name), numberCell(q.Number))
		case compare.Range:
			s.table.add(textCell(q.Name+leastSuffix), numberCell(q.Number))
			s.table.add(textCell(q.Name+mostSuffix), numberCell(q.Most))
		default:
			s.table.add(textCell(q.Name), textCell(wordFor(q)))
		}
		if q.Note != "" {
			s.notes = append(s.notes, q.Name+": "+q.Note)
		}
	}
	return s
}

// queryCharts draws the chances, and apart from them the other numbers.
func queryCharts(a *compare.Answer) []section {
	chances := &Chart{Kind: BarChart, Title: a.Model, XLabel: "Question", YLabel: "Chance", Chances: true, Series: make([]Series, 1)}
	amounts := &Chart{Kind: BarChart, Title: a.Model, XLabel: "Question", YLabel: "Answer", Series: make([]Series, 1)}
	for _, q := range a.Queries {
		switch q.Kind {
		case compare.Chance:
			chances.addBar(q.Name, q.Number)
		case compare.Amount:
			amounts.addBar(q.Name, q.Number)
		case compare.Range:
			amounts.addBar(q.Name+leastSuffix, q.Number)
			amounts.addBar(q.Name+mostSuffix, q.Most)
		}
	}
	drawn := slices.DeleteFunc([]*Chart{chances, amounts}, func(c *Chart) bool { return len(c.Categories) == 0 })
	return each(drawn, func(c *Chart) section { return section{chart: c} })
}

const (
	leastSuffix = " (least)"
	mostSuffix  = " (most)"
	noAnswer    = "no answer"
)

// wordFor is the answer to a query that has no number.
func wordFor(q compare.Query) string {
	if q.Kind == compare.Truth {
		return strconv.FormatBool(q.Holds)
	}
	return noAnswer
}

// quantity is what a distribution counts, without its condition.
func quantity(d compare.Distribution) string {
	if at := strings.Index(strings.ToLower(d.Name), " given "); at > 0 && at < len(d.Name) {
		return d.Name[:at]
	}
	return d.Name
}

func distributionSections(d compare.Distribution, p Precision) []section {
	var notes []string
	if d.Note != "" {
		notes = append(notes, d.Note)
	}
	if !hasRows(d) {
		return []section{{title: "By " + d.Name, text: notes}}
	}
	t := newTable(quantity(d), "Chance", "Percent", "")
	shape := distributionSeries(d)
	var highest float64
	for _, y := range shape.Y {
		if y > highest {
			highest = y
		}
	}
	for i, row := range d.Rows {
		t.add(wholeCell(row.At), numberCell(row.Number), percentCell(row.Number), barCell(shape.Y[i]/highest))
	}
	if d.Rest != nil {
		t.add(textCell(restName), numberCell(*d.Rest))
	}
	if d.Endless != nil {
		t.add(textCell(endlessName), numberCell(*d.Endless), percentCell(*d.Endless))
	}
	mean := newTable("", "")
	mean.add(textCell("Mean "+d.Name), numberCell(d.Mean))
	mean.add(textCell("Variance"), numberCell(d.Variance))
	mean.add(textCell("Standard deviation"), numberCell(d.Variance.Sqrt(p.digits())))
	picture := &Chart{Kind: Histogram, Title: "By " + d.Name, XLabel: quantity(d), YLabel: "Chance", Chances: true, Series: []Series{shape}}
	return []section{{title: "By " + d.Name, table: t, chart: picture}, {table: mean}, {table: percentileTable(d), notes: notes}}
}

const (
	restName    = "the rest"
	endlessName = "endless"
)

func distributionSeries(d compare.Distribution) Series {
	var s Series
	for _, row := range d.Rows {
		s.X, s.Y = append(s.X, float64(row.At)), append(s.Y, plotted(row.Number))
	}
	return s
}
