package document

import (
	"errors"
	"slices"
	"strings"

	"fates/compare"
	"fates/internal/option"
	"fates/internal/prose"
	"fates/model/input"
)

// Compare shows variants side by side. Its tables give brief percentages,
// unless p names its digits or asks for fractions.
func Compare(c *compare.Comparison, p Precision, names option.Spellings) *Document {
	if !isSolved(c) || len(c.Columns) == 0 {
		return &Document{err: errUnsolved}
	}
	v := newComparisonView(c, p, names)
	d := &Document{title: v.title(), precision: p, payload: func() any { return p.comparison(c) }}
	const mostRulesFirst = 30 // more would bury the odds
	if rules, results := v.ruleSections(), v.resultSections(); len(rules) > 0 && rules[0].table != nil && len(rules[0].table.rows) > mostRulesFirst {
		d.add(slices.Concat(results, rules)...)
	} else {
		d.add(slices.Concat(rules, results)...)
	}
	if at := slices.IndexFunc(c.Columns, func(column compare.Column) bool { return column.Answer.Note != "" }); at >= 0 {
		d.add(section{notes: []string{v.label(at) + ": " + c.Columns[at].Answer.Note}})
	}
	d.Warn(c.Warnings...)
	for i, column := range c.Columns {
		d.records = append(d.records, answerRecords(column.Answer)...)
		if c.Ranked && i > 0 {
			d.records = append(d.records, record{variant: column.Name(), name: "total variation", number: column.Distance(&c.Columns[0])})
		}
		d.Warn(column.Answer.Warnings...)
	}
	return d
}

var errUnsolved = errors.New("there is no answer to show; solve first")

func isSolved(c *compare.Comparison) bool {
	return c != nil && !slices.ContainsFunc(c.Columns, func(column compare.Column) bool { return column.Answer == nil })
}

type comparisonView struct {
	*compare.Comparison
	precision        Precision
	names            option.Spellings
	full             bool
	outcomes, others []*measure
}

func newComparisonView(c *compare.Comparison, p Precision, names option.Spellings) *comparisonView {
	return &comparisonView{c, p, names, p != Precision{}, outcomeMeasures(c.Columns), otherMeasures(c.Columns, p)}
}

func (v *comparisonView) title() string {
	title := listed(each(v.Models, (*compare.Variant).Name))
	switch {
	case v.Ranked:
		return "How much each card matters in " + title
	case len(v.Axes) > 0:
		title += ", by " + listed(each(v.Axes, func(axis compare.Axis) string { return axis.Key }))
	}
	return "Odds for " + title
}

// listed writes "a, b and c".
func listed(names []string) string {
	const most = 6
	if len(names) > most {
		names = append(names[:most-1:most-1], counted(len(names)-most+1, "other"))
	}
	return prose.List(names, "and")
}

// label names a column by what sets it apart.
func (v *comparisonView) label(c int) string {
	column := v.Columns[c]
	if len(v.Models) > 1 || (len(v.Axes) == 0 && column.Without == "") {
		return column.Name()
	}
	return strings.TrimPrefix(column.Name(), v.Models[0].Name()+" ")
}

func (v *comparisonView) ruleSections() []section {
	if len(v.Models) < 2 {
		return nil
	}
	t := newTable("Rule")
	for _, variant := range v.Models {
		t.addProseColumn(variant.Name())
	}
	for _, difference := range compare.Differences(v.Models) {
		if slices.ContainsFunc(v.Axes, func(axis compare.Axis) bool { return input.Fold(axis.Key) == input.Fold(difference.Key) }) {
			continue
		}
		t.add(append([]cell{textCell(difference.Key)}, each(difference.Values, func(value string) cell {
			if value == "" {
				value = absent
			}
			return textCell(value)
		})...)...)
	}
	if len(t.rows) == 0 {
		return []section{{text: []string{"The models differ in no setting that they share."}}}
	}
	return []section{{role: rulesRole, title: "Rules that differ", table: t}}
}

func (v *comparisonView) resultSections() []section {
	var sections []section
	if v.Ranked {
		sections = append(sections, v.rankingSection())
	}
	title := "Chances"
	if len(v.outcomes) == 0 {
		title = "Answers"
	}
	values, changes := v.measureSections(title, "", v.outcomes, v.others)
	sections = slices.Concat(sections, values, v.chartSections(), changes)
	for n, d := range v.distributions() {
		measures, fit := valueMeasures(v.Columns, n)
		if values, changes = v.measureSections("By "+d.Name, quantity(d), measures); !fit {
			values = []section{{title: "By " + d.Name, text: []string{"These are too many figures for a table; CSV and JSON have them."}}}
		}
		if values != nil {
			sections = slices.Concat(sections, values, []section{{chart: v.histogram(n, d)}}, changes, v.percentileSections(n, d))
		}
	}
	for c, column := range v.Columns {
		sections = append(sections, printoutSections(column.Answer, v.label(c))...)
	}
	return append(sections, section{role: proofRole, notes: v.notes()})
}

func (v *comparisonView) distributions() (most []compare.Distribution) {
	for _, column := range v.Columns {
		if len(column.Answer.Distributions) > len(most) {
			most = column.Answer.Distributions
		}
	}
	return most
}

func (v *comparisonView) notes() []string {
	var notes []string
	seen := map[string]bool{"": true}
	note := func(name, text string) {
		if !seen[text] {
			seen[text], notes = true, append(notes, name+": "+text)
		}
	}
	var records []record
	for _, column := range v.Columns {
		if best := column.Answer.Best; best != nil && !seen[playsBest(best)] {
			seen[playsBest(best)], notes = true, append(notes, playsBest(best))
		}
		for _, q := range column.Answer.Queries {
			note(q.Name, q.Note)
		}
		for _, d := range column.Answer.Distributions {
			note(d.Name, d.Note)
		}
		records = append(records, answerRecords(column.Answer)...)
	}
	if v.full {
		return append(notes, v.precision.trustNote(records))
	}
	if len(v.Columns) > 1 {
		notes = append(notes, "Changes are from "+v.label(0)+"; those of chances are in percentage points.")
	}
	rounded := "Figures are rounded from proven bounds"
	if digits := v.names[option.Digits]; digits != "" {
		rounded += "; " + digits + " 10 shows more"
	}
	return append(notes, rounded+".")
}

// measureSections gives each variant a column if they are few, and else a row.
func (v *comparisonView) measureSections(title, heading string, groups ...[]*measure) (values, changes []section) {
	const alwaysUpright, mostUpright = 3, 5
	all := slices.Concat(groups...)
	if len(all) == 0 {
		return nil, nil
	}
	if len(v.Columns) <= mostUpright || len(all) > 2*len(v.Columns) {
		upright := v.upright(heading, all)
		if len(v.Columns) <= alwaysUpright || len(all) > 4*len(v.Columns) || v.fits(upright) {
			return []section{{title: title, table: upright}}, nil
		}
	}
	value := func(m *measure, c int) cell { return m.cell(c, v.full) }
	difference := func(m *measure, c int) cell { return m.changeCell(c, v.full, v.precision) }
	if v.fits(v.sideways(all, 0, value)) {
		groups = [][]*measure{all}
	}
	for _, group := range groups {
		if len(group) > 0 {
			values = append(values, section{table: v.sideways(group, 0, value)})
			changes = append(changes, section{role: changesRole, table: v.sideways(group, 1, difference)})
		}
	}
	values[0].title, changes[0].title = title, "Change from "+v.label(0)
	return values, changes
}

func (v *comparisonView) fits(t *table) bool {
	_, panels := t.fitted(v.precision)
	return len(panels) == 1
}

func (v *comparisonView) upright(heading string, measures []*measure) *table {
	t := &table{}
	t.addProseColumn(heading)
	for c := range v.Columns {
		t.addColumns(v.label(c))
		if c > 0 {
			t.columns = append(t.columns, column{heading: "Change", attached: true})
		}
	}
	for _, m := range measures {
		row := []cell{textCell(m.name), m.cell(0, v.full)}
		for c := 1; c < len(v.Columns); c++ {
			row = append(row, m.cell(c, v.full), m.changeCell(c, v.full, v.precision))
		}
		t.add(row...)
	}
	return t
}

func (v *comparisonView) sideways(measures []*measure, first int, show func(*measure, int) cell) *table {
	t := &table{}
	switch {
	case v.Ranked:
		t.addColumns("Without")
	case len(v.Models) > 1:
		t.addColumns("Model")
	}
	t.addColumns(each(v.Axes, func(axis compare.Axis) string { return axis.Key })...)
	t.keys = len(t.columns)
	t.addColumns(each(measures, func(m *measure) string { return m.name })...)
	for c := first; c < len(v.Columns); c++ {
		t.add(append(v.keyCells(c), each(measures, func(m *measure) cell { return show(m, c) })...)...)
	}
	return t
}

func (v *comparisonView) keyCells(c int) []cell {
	column := v.Columns[c]
	switch {
	case v.Ranked && c == 0:
		return []cell{textCell("(nothing)")}
	case v.Ranked:
		return []cell{textCell(column.Without)}
	case len(v.Models) > 1:
		return append([]cell{textCell(v.Models[column.Base].Name())}, each(column.Values, valueCell)...)
	}
	return each(column.Values, valueCell)
}

// valueCell aligns a rule's value as a number if it is a plain one.
func valueCell(value string) cell {
	if strings.Trim(value, "+-.0123456789") == "" {
		return figureCell(value)
	}
	return textCell(value)
}
