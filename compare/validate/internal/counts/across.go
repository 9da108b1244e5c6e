package counts

import (
	"slices"

	"fates/model/input"
)

// across is a table with its outcomes in one row, and their counts in a row below.
type across struct {
	names      []string
	at         input.Position
	countsLine int
	// asCount is the fault of the names' row if no counts follow, as in "void,many".
	asCount error
}

func (t *table) isAcrossHeading(fields []string) bool {
	filled := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" })
	return len(filled) > 1 && !slices.ContainsFunc(filled, isCount) && t.nameColumn(filled) >= 0
}

func (t *table) startAcross(names []string) {
	at := t.nameColumn(names)
	t.stray, t.across = nil, &across{names: names, at: t.at}
	t.across.asCount = t.at.Errorf("the count of %s: %.60q is not a number, and no row of counts follows", names[at], t.countField(names, at))
}

func (t *table) addAcross(fields []string) error {
	isName := func(field string) bool { _, known := t.outcome(field); return known && !isCount(field) }
	switch {
	case !slices.ContainsFunc(fields, isCount):
		return nil
	case t.across.countsLine > 0:
		return t.at.Errorf("the counts are on line %d already; under a row of outcomes, give one row of counts", t.across.countsLine)
	case slices.ContainsFunc(fields, isName):
		return t.across.asCount
	}
	t.across.countsLine = t.at.Line
	return t.addColumns(fields)
}

func (t *table) addColumns(fields []string) error {
	total := ""
	for column := range max(len(fields), len(t.across.names)) {
		name, text := cell(t.across.names, column), cell(fields, column)
		switch outcome, known := t.outcome(name); {
		case known:
			if err := t.record(outcome, text); err != nil {
				return err
			}
		case isTotal(name) || isCountHeading(name):
			total = text
		case !isCount(text) || name == "" && column == 0: // the row's label or number
		case name == "":
			return t.at.Errorf("column %d has the count %.60s, but no outcome above it", column+1, text)
		default:
			return t.unknown(t.across.at, name)
		}
	}
	return t.checkTotal(total, "beside")
}

func cell(fields []string, column int) string {
	if column < len(fields) {
		return fields[column]
	}
	return ""
}
