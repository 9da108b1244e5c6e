package report

import "fates/compare"

// Show gives the rules in force. For a deck, the table and JSON formats are
// each a file that reads back the same; for a duel, the table format is.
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
	switch title := "The rules of " + variant.Name(); {
	case variant.Duel() != nil:
		d.add(section{verbatim: variant.Duel().File()})
	case len(rules) > 0:
		d.add(section{title: title, table: t})
	default:
		d.add(section{title: title, text: []string{"This model has no settings."}})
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
