package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/compare"
	"fates/model/deck"
	"fates/solver"
)

// Explain shows one run card by card: how things stand, and the odds from there.
func Explain(e *compare.Explanation, p Precision) *Document {
	if e.Rules == nil {
		return explainLines(e, p)
	}
	d := &Document{title: "A run of " + e.Model, precision: p, payload: func() any { return p.explanation(e) }}
	d.add(runSection(e), oddsSection(e, p, "Card", e.Rules.Outcomes(), []int{0}))
	for i, step := range e.Steps {
		variant := strconv.Itoa(i) + ": " + stepName(step)
		add := func(name string, n solver.Number) {
			d.records = append(d.records, record{variant: variant, name: name, number: n})
		}
		add("chance of the card", step.CardChance)
		add("chance with its marks", step.Chance)
		add("chance of the run so far", step.RunChance)
		for _, part := range positionParts() {
			d.records = append(d.records, record{variant: variant, name: part.key, text: part.describe(step.Positions)})
		}
		for _, outcome := range step.Odds.Outcomes {
			add(outcome.Name, outcome.Number)
		}
		add("cards", step.Odds.Expected[0].Number)
	}
	d.Warn(e.Warnings...)
	return d
}

func stepName(step compare.Step) string {
	if step.Card == "" {
		return "start"
	}
	return step.Card
}

// positionPart is one number of a position. Its value is deck.None if it has none.
type positionPart struct {
	key, heading string
	value        func(deck.Position) int
}

func positionParts() []positionPart {
	return []positionPart{
		{"intelligence", "Int", func(p deck.Position) int { return p.Intelligence }},
		{"wishes", "Wishes", deck.Position.UsableWishes},
		{"fates", "Fates", func(p deck.Position) int { return p.Fates }},
		{"countdown", "Countdown", func(p deck.Position) int {
			if p.Countdown == 0 {
				return deck.None
			}
			return p.Countdown
		}},
		{"draws", "Draws", func(p deck.Position) int { return p.Draws }},
	}
}

// describe gives the value, or its range over the positions, such as "1..3".
func (part positionPart) describe(positions []deck.Position) string {
	const none = "none"
	if part.key == "wishes" && !slices.ContainsFunc(positions, func(p deck.Position) bool { return !p.Expired }) {
		return "expired"
	}
	values := each(positions, part.value)
	if slices.Max(values) == deck.None {
		if part.key == "draws" {
			return "unlimited"
		}
		return none
	}
	known := slices.DeleteFunc(slices.Clone(values), func(value int) bool { return value == deck.None })
	text := strconv.Itoa(slices.Min(known))
	if slices.Max(known) > slices.Min(known) {
		text += ".." + strconv.Itoa(slices.Max(known))
	}
	if len(known) < len(values) {
		text += " or " + none
	}
	return text
}

func runSection(e *compare.Explanation) section {
	parts := slices.DeleteFunc(positionParts(), func(part positionPart) bool { return part.key == "draws" && e.Rules.Draws == deck.None })
	t := newTable("#", "Card", "Drawn", "As marked")
	t.keys = 2
	t.addColumns(each(parts, func(part positionPart) string { return part.heading })...)
	var notes []string
	uncertain := false
	for i, step := range e.Steps {
		row := []cell{wholeCell(i), textCell(stepName(step)), {}, {}}
		if i > 0 {
			row[2], row[3] = exactCell(step.CardChance), exactCell(step.Chance)
		}
		for _, part := range parts {
			row = append(row, textCell(part.describe(step.Positions)))
		}
		t.add(row...)
		if note := step.Card + ": " + step.Meaning; step.Meaning != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
		uncertain = uncertain || len(step.Positions) > 1
	}
	notes = append(notes, `"Drawn" is the chance of the card, and "As marked" that of its rolls too. `+runSummary(e))
	if uncertain {
		notes = append(notes, "Where marks are left out, the odds average over the rolls that fit, and that let the run go on if any do.")
	}
	return section{title: "After each card", table: t, notes: notes}
}

// exactCell is a fraction if that is short, and else a percentage.
func exactCell(chance solver.Number) cell {
	const longest = 11
	if text := fraction(chance); len(text) <= longest {
		return textCell(text)
	}
	return textCell(percent(chance))
}

func runSummary(e *compare.Explanation) string {
	last := e.Steps[len(e.Steps)-1]
	ending := "The run is not over."
	if last.Ended {
		ending = "It ends as " + strings.Join(each(last.Odds.Outcomes, func(o compare.Outcome) string {
			if e.Rules == nil {
				return o.Name
			}
			return fmt.Sprintf("%s (%s)", o.Name, e.Rules.Meaning(o.Name))
		}), " or ") + "."
	}
	return fmt.Sprintf("The chance of just this run is %s. %s", oneIn(last.RunChance), ending)
}

// oddsSection has percentages, unless other digits or fractions are asked for. The means are given by their places.
func oddsSection(e *compare.Explanation, p Precision, unit string, allOutcomes []string, means []int) section {
	chanceCell, meanCell := percentCell, briefCell
	if p.Exact || p.digits() != solver.DefaultDigits {
		chanceCell, meanCell = numberCell, numberCell
	}
	t := newTable("#", unit)
	t.keys = 2
	lines := &Chart{Kind: LineChart, Title: "The odds after each " + strings.ToLower(unit), XLabel: map[string]string{"Card": "Cards drawn", "Line": "Lines printed", "Row": "Rows"}[unit], YLabel: "Chance", Chances: true}
	var outcomes []string
	for _, name := range allOutcomes {
		if slices.ContainsFunc(e.Steps, func(step compare.Step) bool { return !stepChance(step, name).IsZero() }) {
			outcomes, lines.Series = append(outcomes, name), append(lines.Series, Series{Name: name})
		}
	}
	t.addColumns(slices.Concat(outcomes, each(means, func(at int) string {
		return map[string]string{"Card": "More ", "Line": "Final ", "Row": "More "}[unit] + e.Steps[0].Odds.Expected[at].Name
	}))...)
	for i, step := range e.Steps {
		row := []cell{wholeCell(i), textCell(stepName(step))}
		for j, name := range outcomes {
			chance, line := stepChance(step, name), &lines.Series[j]
			row = append(row, chanceCell(chance))
			line.X, line.Y = append(line.X, float64(i)), append(line.Y, plotted(chance))
		}
		t.add(append(row, each(means, func(at int) cell { return meanCell(step.Odds.Expected[at].Number) })...)...)
	}
	return section{title: "The odds from there", table: t, chart: lines}
}

func stepChance(step compare.Step, outcome string) solver.Number {
	for _, o := range step.Odds.Outcomes {
		if o.Name == outcome {
			return o.Number
		}
	}
	return solver.Number{}
}

type jsonExplanation struct {
	Model string     `json:"model"`
	Steps []jsonStep `json:"steps"`
}

type jsonStep struct {
	Card       string         `json:"card,omitempty"`
	Meaning    string         `json:"meaning,omitempty"`
	CardChance jsonNumber     `json:"card_chance"`
	Chance     jsonNumber     `json:"chance"`
	RunChance  jsonNumber     `json:"run_chance"`
	Positions  []jsonPosition `json:"positions"`
	Ended      bool           `json:"ended"`
	Outcomes   []jsonNamed    `json:"outcomes"`
	Expected   []jsonNamed    `json:"expected"`
}

// jsonPosition has null for no countdown, and for unlimited draws.
type jsonPosition struct {
	Intelligence int  `json:"intelligence"`
	Wishes       int  `json:"wishes"`
	Expired      bool `json:"expired"`
	Fates        int  `json:"fates"`
	Countdown    *int `json:"countdown"`
	Draws        *int `json:"draws"`
}

func (p Precision) explanation(e *compare.Explanation) jsonExplanation {
	exact := p.withFractions()
	return jsonExplanation{Model: e.Model, Steps: each(e.Steps, func(step compare.Step) jsonStep {
		odds := p.answer(step.Odds)
		return jsonStep{
			Card: step.Card, Meaning: step.Meaning, CardChance: exact.number(step.CardChance), Chance: exact.number(step.Chance), RunChance: exact.number(step.RunChance),
			Positions: each(step.Positions, newJSONPosition), Ended: step.Ended, Outcomes: odds.Outcomes, Expected: odds.Expected,
		}
	})}
}

func newJSONPosition(p deck.Position) jsonPosition {
	position := jsonPosition{Intelligence: p.Intelligence, Wishes: p.UsableWishes(), Expired: p.Expired, Fates: p.Fates}
	if p.Countdown > 0 {
		position.Countdown = &p.Countdown
	}
	if p.Draws != deck.None {
		position.Draws = &p.Draws
	}
	return position
}
