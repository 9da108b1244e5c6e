package document

import "fates/compare"

type jsonComparison struct {
	Variants    []jsonVariant    `json:"variants"`
	Differences []jsonDifference `json:"differences"`
}

// jsonVariant is what solve gives, and how the variant stands to the first.
type jsonVariant struct {
	Schema   int      `json:"schema"`
	Warnings []string `json:"warnings"`
	Limit    string   `json:"limit,omitempty"`
	jsonAnswer
	Set      []string    `json:"set"`
	Without  string      `json:"without,omitempty"`
	Distance *jsonNumber `json:"total_variation,omitempty"`
	Changes  []jsonNamed `json:"changes"`
}

type jsonDifference struct {
	Rule   string   `json:"rule"`
	Values []string `json:"values"`
}

func (p Precision) comparison(c *compare.Comparison) jsonComparison {
	variants := each(c.Columns, func(column compare.Column) *compare.Variant { return column.Variant })
	out := jsonComparison{Differences: each(compare.Differences(variants), func(d compare.Difference) jsonDifference {
		return jsonDifference{d.Key, d.Values}
	})}
	measures := append(outcomeMeasures(c.Columns), otherMeasures(c.Columns, p)...)
	for i, column := range c.Columns {
		variant := jsonVariant{Schema: schema, Warnings: list(column.Answer.Warnings), jsonAnswer: p.answer(column.Answer),
			Set: []string{}, Without: column.Without, Changes: []jsonNamed{}}
		for a, axis := range c.Axes {
			variant.Set = append(variant.Set, axis.Key+"="+column.Values[a])
		}
		if column.Limit != nil {
			variant.Limit = column.Limit.Error()
		}
		if c.Ranked && i > 0 {
			variant.Distance = new(p.number(column.Distance(&c.Columns[0])))
		}
		for _, m := range measures {
			if difference, known := m.change(i); known && i > 0 && !m.tableOnly {
				variant.Changes = append(variant.Changes, jsonNamed{m.name, p.number(difference)})
			}
		}
		out.Variants = append(out.Variants, variant)
	}
	return out
}
