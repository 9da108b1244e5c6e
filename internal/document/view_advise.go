package document

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fates/compare"
	"fates/internal/prose"
	"fates/solver"
)

// Advice shows what to do, what that is worth, the strategy, and the odds under it.
func Advice(advice *compare.Advice, p Precision) *Document {
	if advice == nil || advice.Answer == nil || advice.Best == nil {
		return &Document{err: errUnsolved}
	}
	d := &Document{
		title: "Best play in " + advice.Model, precision: p, records: answerRecords(advice.Answer),
		payload: func() any { return jsonAdvice{p.answer(advice.Answer), each(advice.Decisions, decisionData)} },
	}
	d.add(worthSection(advice.Best))
	maps := 0
	for _, decision := range advice.Decisions {
		const mostMaps = 6
		if decision.IsAtHand && decision.Positions+decision.Unproven == 1 {
			continue
		}
		s := decisionSection(decision)
		if decision.Map != nil && maps < mostMaps {
			s.chart, maps = heatMap(decision), maps+1
		}
		d.add(s)
	}
	odds := answerSections(advice.Answer, p)
	odds[0].title = "Under best play"
	if odds[0].chart != nil && len(d.Charts()) > 0 {
		odds[0].chart.pageOnly = true
	}
	d.add(odds...)
	d.Warn(advice.Warnings...)
	return d
}

func worthSection(best *compare.Best) section {
	goal := fmt.Sprintf("The goal is to %s %s", aimOf(best), best.Goal)
	if best.IsChance {
		goal = fmt.Sprintf("The goal is to %s the chance of %s", aimOf(best), best.Goal)
	}
	if best.HasRival {
		goal += ", against a rival who plays best too"
	}
	if best.Options == nil {
		t := newTable("", "")
		t.add(textCell("Best value"), numberCell(best.Number))
		return section{text: []string{"Best play is worth " + worthText(best, best.Number, 0) + ". " + goal + "." + limitless(best)}, table: t}
	}
	t := newTable("Option", "Worth", "")
	bars := &Chart{Kind: BarChart, Title: "What each option is worth", XLabel: "Option", YLabel: "Worth", Chances: best.IsChance, Series: make([]Series, 1)}
	for i, option := range best.Options {
		verdict := ""
		if i == best.Chosen {
			verdict = "best"
		} else if option.Tied {
			verdict = "tied"
		}
		t.add(valueCell(option.Name), numberCell(option.Worth), textCell(verdict))
		bars.addBar(option.Name, option.Worth)
	}
	return section{text: []string{counsel(best), goal + "." + limitless(best)}, table: t, chart: bars}
}

func limitless(best *compare.Best) string {
	if !best.IsInf() {
		return ""
	}
	return " It has no limit, so no strategy is best; the one below merely ends the game."
}

// counsel is as in "Declare 7 cards. That is worth 8,515; 6 is worth 8,449."
func counsel(best *compare.Best) string {
	chosen := best.Options[best.Chosen]
	text := instruction(best.Prompt, chosen.Name)
	if best.IsRivals {
		text = "It is the rival's choice, and " + chosen.Name + " is their best."
	}
	if others := ties(best); others != nil {
		text += " It is tied with " + listed(others) + "."
	}
	worse := slices.DeleteFunc(slices.Clone(best.Options), func(option solver.Option) bool { return option.Tied })
	if len(worse) == 0 {
		return text + " That is worth " + worthText(best, chosen.Worth, 0) + "."
	}
	pick := slices.MaxFunc[[]solver.Option]
	if (best.Aim == solver.Minimize) != best.IsRivals {
		pick = slices.MinFunc[[]solver.Option]
	}
	next, places := pick(worse, func(a, b solver.Option) int { return cmp.Compare(a.Worth.Float64(), b.Worth.Float64()) }), 0
	for places < solver.DefaultDigits && worthText(best, chosen.Worth, places) == worthText(best, next.Worth, places) {
		places++
	}
	return fmt.Sprintf("%s That is worth %s; %s is worth %s.", text, worthText(best, chosen.Worth, places), next.Name, worthText(best, next.Worth, places))
}

// placeholder is the N of a prompt such as "Declare N cards", with the word that it counts.
var placeholder = regexp.MustCompile(`\bN\b( \pL+?s\b)?`)

func instruction(prompt, option string) string {
	if !placeholder.MatchString(prompt) {
		return "Choose " + option + "."
	}
	return strings.TrimSuffix(placeholder.ReplaceAllStringFunc(prompt, func(found string) string {
		if option == "1" {
			found = strings.TrimSuffix(found, "s")
		}
		return option + found[1:]
	}), ".") + "."
}

// worthText has four digits or so, and more places if they are asked for and proven.
func worthText(best *compare.Best, worth solver.Number, more int) string {
	places, unit := briefPlaces, ""
	if best.IsChance {
		worth, unit = hundredfold(worth), "%"
	}
	size := worth.Abs().Float64()
	if size >= 1000 {
		places = 0
	}
	if !worth.IsInf() && !isBottomless(worth) && size >= 0.1 && size < 1e15 {
		if text, isProven := fixed(worth, places+more); isProven {
			whole, decimals, _ := strings.Cut(text, ".")
			return strings.TrimSuffix(withCommas(whole)+"."+decimals, ".") + unit
		}
	}
	return briefWith(worth, briefDigits+more, unit)
}

func decisionTitle(d compare.Decision) string {
	title := fmt.Sprintf("Line %d: %s", d.Line, cmp.Or(d.Prompt, optionsText(d.Options)))
	if d.IsRival {
		return title + ", for the rival"
	}
	return title
}

func optionsText(options []string) string {
	const most = 6
	if len(options) > most {
		return counted(len(options), "option")
	}
	return prose.List(options, "or")
}

func decisionSection(d compare.Decision) section {
	s := section{title: decisionTitle(d)}
	switch {
	case len(d.Rules) == 1 && d.Map == nil && d.Positions > 1:
		s.text = []string{"Always choose " + d.Rules[0].Choose + "."}
	case len(d.Rules) == 1:
		s.text = []string{"Choose " + d.Rules[0].Choose + "."}
	case d.Rules != nil:
		s.table = &table{}
		s.table.addProseColumn("Where")
		s.table.addProseColumn("Choose")
		for _, rule := range d.Rules {
			s.table.add(textCell(rule.Where), textCell(rule.Choose))
		}
	case d.Bands != nil:
		s.text = []string{fmt.Sprintf("No short rule is exact. It depends most on %s; this is how many of the %s call for each option.", d.Across, counted(d.Positions, "position"))}
		s.table = bandTable(d)
	}
	if d.OnlyReached {
		s.notes = append(s.notes, "That holds wherever best play leads. After a mistake it may not.")
	}
	if d.Unproven > 0 {
		s.notes = append(s.notes, fmt.Sprintf("This leaves out %s too near the edge of what was explored, and all beyond.", counted(d.Unproven, "position")))
	}
	return s
}

func bandTable(d compare.Decision) *table {
	t := newTable(d.Across)
	for _, band := range d.Bands {
		t.add(textCell(band.Where))
	}
	for option, name := range d.Options {
		isTaken := false
		for _, band := range d.Bands {
			isTaken = isTaken || band.Counts[option] > 0
		}
		if !isTaken {
			continue
		}
		t.addColumns(name)
		for row, band := range d.Bands {
			t.rows[row] = append(t.rows[row], countCell(band.Counts[option]))
		}
	}
	return t
}

func heatMap(d compare.Decision) *Chart {
	c := &Chart{Kind: HeatMap, Title: decisionTitle(d), XLabel: d.Across, YLabel: d.Down, Categories: d.AcrossValues, Rows: d.DownValues}
	if d.Slice != "" {
		c.Title += ", where " + d.Slice
	}
	c.Series = each(append(slices.Clip(d.Options), "it depends on more"), func(name string) Series { return Series{Name: name} })
	for y, row := range d.Map {
		for x, option := range row {
			if option >= 0 {
				s := &c.Series[option]
				s.X, s.Y = append(s.X, float64(x)), append(s.Y, float64(y))
			}
		}
	}
	c.Series = slices.DeleteFunc(c.Series, func(s Series) bool { return s.X == nil })
	return c
}

type jsonAdvice struct {
	jsonAnswer
	Strategy []jsonDecision `json:"strategy"`
}

type jsonDecision struct {
	Line        int                `json:"line"`
	Rival       bool               `json:"rival"`
	Options     []string           `json:"options"`
	Positions   int                `json:"positions"`
	Unproven    int                `json:"unproven"`
	Rules       []jsonStrategyRule `json:"rules"`
	OnlyReached bool               `json:"only_reached"`
}

type jsonStrategyRule struct {
	Where  string `json:"where"`
	Choose string `json:"choose"`
}

func decisionData(d compare.Decision) jsonDecision {
	rules := each(d.Rules, func(rule struct{ Where, Choose string }) jsonStrategyRule { return jsonStrategyRule(rule) })
	return jsonDecision{d.Line, d.IsRival, d.Options, d.Positions, d.Unproven, rules, d.OnlyReached}
}
