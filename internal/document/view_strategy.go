package document

import (
	"cmp"
	"fmt"
	"slices"

	"fates/compare"
	"fates/internal/option"
	"fates/internal/prose"
)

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

func decisionSection(d compare.Decision, names option.Spellings) section {
	s := section{role: strategyRole, title: decisionTitle(d)}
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
		s.notes = []string{fmt.Sprintf("For one position, ask again with %s or %s.", names.Of(option.From), names.Of(option.After))}
	case d.Positions == 0:
		s.text = []string{"Too little is proven to give a rule."}
		return s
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
	for taken, name := range d.Options {
		isTaken := false
		for _, band := range d.Bands {
			isTaken = isTaken || band.Counts[taken] > 0
		}
		if !isTaken {
			continue
		}
		t.addColumns(name)
		for row, band := range d.Bands {
			t.rows[row] = append(t.rows[row], countCell(band.Counts[taken]))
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
		for x, taken := range row {
			if taken >= 0 {
				s := &c.Series[taken]
				s.X, s.Y = append(s.X, float64(x)), append(s.Y, float64(y))
			}
		}
	}
	c.Series = slices.DeleteFunc(c.Series, func(s Series) bool { return s.X == nil })
	if longest(c.Categories) > max(longest(c.Rows), 5) && len(c.Categories) <= 20 { // names have more room down the side
		c.XLabel, c.YLabel, c.Categories, c.Rows = c.YLabel, c.XLabel, c.Rows, c.Categories
		for i, s := range c.Series {
			c.Series[i].X, c.Series[i].Y = s.Y, s.X
		}
	}
	return c
}

func longest(names []string) (letters int) {
	for _, name := range names {
		letters = max(letters, prose.Columns(name))
	}
	return letters
}
