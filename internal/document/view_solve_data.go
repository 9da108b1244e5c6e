package document

import (
	"slices"
	"strconv"

	"fates/compare"
	"fates/solver"
)

type jsonAnswer struct {
	Model         string             `json:"model"`
	States        int                `json:"states"`
	Transitions   int                `json:"transitions"`
	Outcomes      []jsonNamed        `json:"outcomes"`
	Expected      []jsonNamed        `json:"expected"`
	Queries       []jsonQuery        `json:"queries"`
	Distributions []jsonDistribution `json:"distributions"`
	Unasked       []jsonQuery        `json:"unasked,omitempty"`
	Printouts     []jsonPrintout     `json:"printed,omitempty"`
	Note          string             `json:"note,omitempty"`
	*jsonBestPlay
}

type jsonQuery struct {
	jsonNamed
	Least *jsonNumber `json:"min,omitempty"`
	Most  *jsonNumber `json:"max,omitempty"`
	Note  string      `json:"note,omitempty"`
}

type jsonDistribution struct {
	Name        string          `json:"name"`
	Mean        *jsonNumber     `json:"mean,omitempty"`
	Variance    *jsonNumber     `json:"variance,omitempty"`
	Rows        []jsonValueRow  `json:"rows"`
	Rest        *jsonNumber     `json:"rest,omitempty"`
	Endless     *jsonNumber     `json:"endless,omitempty"`
	Note        string          `json:"note,omitempty"`
	Percentiles jsonPercentiles `json:"percentiles"`
}

type jsonValueRow struct {
	At int `json:"at"`
	jsonNumber
}

func (p Precision) answer(a *compare.Answer) jsonAnswer {
	return jsonAnswer{
		Model: a.Model, States: a.States, Transitions: a.Transitions,
		Outcomes:      each(a.Outcomes, func(o compare.Outcome) jsonNamed { return jsonNamed{o.Name, p.number(o.Number)} }),
		Expected:      each(a.Expected, func(e solver.Named) jsonNamed { return jsonNamed{e.Name, p.number(e.Number)} }),
		Queries:       each(a.Queries, p.query),
		Distributions: each(a.Distributions, p.distribution),
		Unasked:       each(a.Unasked, p.query),
		Printouts:     each(a.Printouts, p.printout),
		Note:          a.Note,
		jsonBestPlay:  p.bestPlay(a.Best),
	}
}

// each converts a list. The result is never nil, so it is never null in JSON.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func (p Precision) query(q compare.Query) jsonQuery {
	out := jsonQuery{jsonNamed: jsonNamed{Name: q.Name}, Note: q.Note}
	switch q.Kind {
	case compare.Chance, compare.Amount:
		out.jsonNumber = p.number(q.Number)
	case compare.Truth:
		out.Value = wordFor(q)
	case compare.Range:
		out.Least, out.Most = p.optional(&q.Number), p.optional(&q.Most)
		out.Lower, out.Upper = out.Least.Lower, out.Most.Upper
	}
	return out
}

func (p Precision) optional(n *solver.Number) *jsonNumber {
	if n == nil {
		return nil
	}
	return new(p.number(*n))
}

func (p Precision) distribution(d compare.Distribution) jsonDistribution {
	out := jsonDistribution{Name: d.Name, Rest: p.optional(d.Rest), Endless: p.optional(d.Endless), Note: d.Note, Percentiles: d.Percentiles,
		Rows: each(d.Rows, func(row compare.Row) jsonValueRow { return jsonValueRow{row.At, p.number(row.Number)} })}
	if hasRows(d) {
		out.Mean, out.Variance = p.optional(&d.Mean), p.optional(&d.Variance)
	}
	return out
}

func answerRecords(a *compare.Answer) []record {
	records := bestRecords(a)
	add := func(name string, n solver.Number) {
		records = append(records, record{variant: a.Model, name: name, number: n})
	}
	for _, outcome := range a.Outcomes {
		add(outcome.Name, outcome.Number)
	}
	for _, expected := range a.Expected {
		add(expected.Name, expected.Number)
	}
	for _, q := range slices.Concat(a.Unasked, a.Queries) {
		switch q.Kind {
		case compare.Chance, compare.Amount:
			add(q.Name, q.Number)
		case compare.Range:
			add(q.Name+leastSuffix, q.Number)
			add(q.Name+mostSuffix, q.Most)
		case compare.Unanswered:
			records = append(records, record{variant: a.Model, name: q.Name, text: noAnswer + ": " + q.Note})
		case compare.Truth:
			records = append(records, record{variant: a.Model, name: q.Name, text: wordFor(q)})
		}
	}
	for _, d := range a.Distributions {
		if !hasRows(d) {
			records = append(records, record{variant: a.Model, name: d.Name, text: noAnswer + ": " + d.Note})
			continue
		}
		for _, row := range d.Rows {
			add(d.Name+" = "+strconv.Itoa(row.At), row.Number)
		}
		if d.Rest != nil {
			add(d.Name+": "+restName, *d.Rest)
		}
		if d.Endless != nil {
			add(d.Name+": "+endlessName, *d.Endless)
		}
		add("mean "+d.Name, d.Mean)
		add("variance "+d.Name, d.Variance)
		records = append(records, percentileRecords(a.Model, d)...)
	}
	return append(records, printoutRecords(a)...)
}
