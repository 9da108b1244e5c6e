package document

import (
	"slices"
	"strconv"
	"strings"

	"fates/compare"
)

// explainLines shows one run of a game, or one that is a table.
func explainLines(e *compare.Explanation, p Precision) *Document {
	const mostMeans = 2 // so that the table stays narrow; the others are in CSV and JSON
	d := &Document{title: "A run of " + e.Model, precision: p, payload: func() any { return p.explainedLines(e) }}
	var outcomes []string
	var means []int
	for i, step := range e.Steps {
		variant := strconv.Itoa(i) + ": " + stepName(step)
		d.records = append(d.records,
			record{variant: variant, name: "chance of the line", number: step.Chance},
			record{variant: variant, name: "chance of the run so far", number: step.RunChance})
		for _, variable := range step.Variables {
			d.records = append(d.records, record{variant: variant, name: variable.Key, text: variable.Value})
		}
		for _, outcome := range step.Odds.Outcomes {
			if d.records = append(d.records, record{variant: variant, name: outcome.Name, number: outcome.Number}); !slices.Contains(outcomes, outcome.Name) {
				outcomes = append(outcomes, outcome.Name)
			}
		}
		for at, mean := range step.Odds.Expected {
			if d.records = append(d.records, record{variant: variant, name: "expected " + mean.Name, number: mean.Number}); i == 0 && at < mostMeans {
				means = append(means, at)
			}
		}
	}
	d.add(linesSection(e), oddsSection(e, p, unitOf(e), outcomes, means))
	d.Warn(e.Warnings...)
	return d
}

func unitOf(e *compare.Explanation) string {
	if e.IsTable {
		return "Row"
	}
	return "Line"
}

func valueAt(step compare.Step, name string) string {
	if at := slices.IndexFunc(step.Variables, func(variable compare.Rule) bool { return variable.Key == name }); at >= 0 {
		return step.Variables[at].Value
	}
	return ""
}

// changingVariables leaves out those that keep one value, or are too long for a column.
func changingVariables(steps []compare.Step) (names []string) {
	const longest = 24
	first, isLong := map[string]string{}, map[string]bool{}
	for _, step := range steps {
		for _, variable := range step.Variables {
			if first[variable.Key] == "" {
				first[variable.Key] = variable.Value
			}
			if variable.Value != first[variable.Key] && !slices.Contains(names, variable.Key) {
				names = append(names, variable.Key)
			}
			isLong[variable.Key] = isLong[variable.Key] || len(variable.Value) > longest
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return isLong[name] })
}

func linesSection(e *compare.Explanation) section {
	names := changingVariables(e.Steps)
	t := newTable("#", unitOf(e), "Chance")
	t.keys = 2
	t.addColumns(names...)
	for i, step := range e.Steps {
		row := []cell{wholeCell(i), textCell(stepName(step)), {}}
		if i > 0 {
			row[2] = exactCell(step.Chance)
		}
		t.add(append(row, each(names, func(name string) cell { return textCell(valueAt(step, name)) })...)...)
	}
	note := "Each chance is that of the line, given those before it. A variable is shown while it matters, as it stands at the next roll or round. "
	if e.IsTable {
		note = "Each chance is that of the row, given those before it. "
	}
	return section{title: "After each " + strings.ToLower(unitOf(e)), table: t, notes: []string{note + runSummary(e)}}
}

type jsonLines struct {
	Model string     `json:"model"`
	Steps []jsonLine `json:"steps"`
}

type jsonLine struct {
	Line      string            `json:"line,omitempty"`
	Chance    jsonNumber        `json:"chance"`
	RunChance jsonNumber        `json:"run_chance"`
	Variables map[string]string `json:"variables"`
	Ended     bool              `json:"ended"`
	Outcomes  []jsonNamed       `json:"outcomes"`
	Expected  []jsonNamed       `json:"expected"`
}

func (p Precision) explainedLines(e *compare.Explanation) jsonLines {
	exact := p.withFractions()
	return jsonLines{Model: e.Model, Steps: each(e.Steps, func(step compare.Step) jsonLine {
		odds, variables := p.answer(step.Odds), map[string]string{}
		for _, variable := range step.Variables {
			variables[variable.Key] = variable.Value
		}
		return jsonLine{step.Card, exact.number(step.Chance), exact.number(step.RunChance), variables, step.Ended, odds.Outcomes, odds.Expected}
	})}
}
