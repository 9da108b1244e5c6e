package report

import "fates/compare"

// Show gives the rules in force. For a deck or a duel, the table and JSON formats are
// each a file that reads back the same.
func Show(variant *compare.Variant) *Document {
	d := &Document{}
	t := newTable("Rule", "Value")
	rules := variant.Rules()
	for _, rule := range rules {
		t.add(textCell(rule.Key), textCell(rule.Value))
		d.records = append(d.records, record{variant: variant.Name(), name: rule.Key, text: rule.Value})
	}
	d.Warn(variant.Warnings()...)
	if deck := variant.Deck(); deck != nil {
		d.add(section{verbatim: deck.File()})
		d.payload = func() any { return deck }
		return d
	}
	if duel := variant.Duel(); duel != nil {
		d.add(section{verbatim: duel.File()})
		d.payload = func() any { return duel }
		return d
	}
	d.title = "The rules of " + variant.Name()
	if len(rules) > 0 {
		d.add(section{table: t})
	} else {
		d.add(section{text: []string{"This model has no settings."}})
	}
	d.payload = func() any {
		return jsonRules{variant.Name(), each(rules, func(rule compare.Rule) jsonRule { return jsonRule(rule) })}
	}
	return d
}

type jsonRules struct {
	Name  string     `json:"name"`
	Rules []jsonRule `json:"rules"`
}

type jsonRule struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}
