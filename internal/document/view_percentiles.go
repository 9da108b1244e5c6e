package document

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"fates/compare"
	"fates/solver"
)

const noPercentile = "none"

// jsonPercentiles is an object by percent, in rising order.
type jsonPercentiles []compare.Percentile

func (ps jsonPercentiles) MarshalJSON() ([]byte, error) {
	fields := each(ps, func(p compare.Percentile) string {
		if p.At == nil {
			return fmt.Sprintf(`"%d":null`, p.Percent)
		}
		return fmt.Sprintf(`"%d":%d`, p.Percent, *p.At)
	})
	return []byte("{" + strings.Join(fields, ",") + "}"), nil
}

func percentileName(p compare.Percentile) string { return fmt.Sprintf("%dth percentile", p.Percent) }

func percentileText(p compare.Percentile) string {
	switch {
	case p.At == nil:
		return noPercentile
	case p.Undecided:
		return strconv.Itoa(*p.At) + " or more"
	}
	return strconv.Itoa(*p.At)
}

func percentileTable(d compare.Distribution) *table {
	t, row := newTable("Percentile"), []cell{textCell(quantity(d))}
	for _, p := range d.Percentiles {
		t.addColumns(fmt.Sprintf("%dth", p.Percent))
		row = append(row, figureCell(percentileText(p)))
	}
	t.add(row...)
	return t
}

func percentileRecords(variant string, d compare.Distribution) []record {
	return each(d.Percentiles, func(p compare.Percentile) record {
		r := record{variant: variant, name: d.Name + ": " + percentileName(p)}
		if p.At == nil {
			r.text = noPercentile
		} else if at := big.NewRat(int64(*p.At), 1); p.Undecided {
			r.number = solver.Between(at, nil)
		} else {
			r.number = solver.Exactly(at)
		}
		return r
	})
}

// percentileSections has a row for each column of a comparison, with the percentiles of its nth distribution.
func (v *comparisonView) percentileSections(n int, d compare.Distribution) []section {
	t := &table{}
	t.addProseColumn("Variant")
	for _, p := range d.Percentiles {
		t.addColumns(fmt.Sprintf("%dth", p.Percent))
	}
	for c, column := range v.Columns {
		if found := column.Answer.Distributions; n < len(found) && hasRows(found[n]) {
			cells := each(found[n].Percentiles, func(p compare.Percentile) cell { return figureCell(percentileText(p)) })
			t.add(append([]cell{textCell(v.label(c))}, cells...)...)
		}
	}
	return []section{{title: "Percentiles of " + d.Name, table: t}}
}
