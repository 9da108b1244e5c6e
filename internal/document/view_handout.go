package document

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"fates/compare"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/prose"
	"fates/model"
	"fates/model/deck"
	"fates/solver"
)

//go:embed handout.html
var handoutTemplate string

// AtTable is what a handout needs beside the odds.
type AtTable struct {
	kind.Telling
	// Means are those of the Gains, by their plain names.
	Means []solver.Named
	// After and From say where the runs start, if in mid-game.
	After, From string
}

// Handout has the data of a comparison, and a page of its own for players.
type Handout struct {
	*Document
	page handoutPage
}

type handoutPage struct {
	Title, Lead, Start, Model, Safe string
	Endings, Chances, Draws         []handoutRow
	Spreads                         []handoutSpread
	Means                           []handoutRow
	Cards                           []handoutRow
	Rules                           []kind.Rule
	// IsCutShort says that a limit stopped the work.
	IsCutShort bool
}

// handoutRow is a figure under a name. Its Bar is in percent.
type handoutRow struct {
	Name, Words, Figure, OneIn, Class string
	Bar                               float64
}

type handoutSpread struct {
	Name string
	Rows []handoutRow
}

// ForPlayers is a handout for the one model of c, and otherwise takes what [Page] does. The precision is only for its data.
// It shows no warnings, since those are for whoever made the model.
func ForPlayers(c, byDraws *compare.Comparison, table AtTable, p Precision, names option.Spellings) *Handout {
	d := Compare(c, p, names)
	if d.err != nil || !isSolved(byDraws) {
		return &Handout{Document: &Document{err: errUnsolved}}
	}
	variant, answer := c.Models[0], c.Columns[0].Answer
	page := handoutPage{
		Model: variant.Name(), Safe: variant.Meaning(deck.Safe), Start: startWords(table), IsCutShort: c.Columns[0].Limit != nil,
		Endings: endingRows(answer), Chances: questionRows(answer), Draws: drawRows(variant, byDraws), Spreads: each(answer.Distributions, spreadOf),
		Means: meanRows(slices.Concat(answer.Expected, table.Means)), Cards: cardRows(table.Cards), Rules: ruleWords(variant, answer.Best, table.Rules),
	}
	const longestTitle = 70
	if page.Title = cmp.Or(strings.TrimSuffix(table.Title, "."), variant.Name()); len(table.Title) > longestTitle {
		page.Title, page.Lead = variant.Name(), table.Title
	}
	return &Handout{d, page}
}

// WriteHTML writes a page that needs no other file, no network and no script.
func (h *Handout) WriteHTML(w io.Writer) error {
	if h.err != nil {
		return h.err
	}
	layout, err := template.New("handout").Funcs(template.FuncMap{"plain": prose.PrintableLine}).Parse(handoutTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, h.page)
}

func startWords(table AtTable) string {
	switch {
	case table.After != "":
		return "These odds are for a game under way, after " + strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimSpace(table.After), "\n", ", ")), " ") + "."
	case table.From != "":
		return "These odds are for a game under way, from " + table.From + "."
	}
	return ""
}

func chanceRow(name, words string, chance solver.Number) handoutRow {
	row := handoutRow{Name: name, Words: words, Figure: percent(chance), OneIn: oneIn(chance)}
	if share := plotted(chance); share > 0 { // and so not NaN
		row.Bar = max(0.1, math.Round(1000*min(share, 1))/10)
	}
	return row
}

// endingRows puts safe first, and then the likeliest.
func endingRows(answer *compare.Answer) []handoutRow {
	rows := each(answer.Outcomes, func(o compare.Outcome) handoutRow {
		row := chanceRow(prose.Capital(o.Name), o.Meaning, o.Number)
		switch {
		case o.Name == deck.Safe:
			row.Class = "safe"
		case o.Name == model.Endless:
			row.Words = "it never ends"
		case strings.EqualFold(o.Meaning, o.Name+" wins"):
			row.Name, row.Words = o.Meaning, ""
		}
		return row
	})
	slices.SortStableFunc(rows, func(a, b handoutRow) int { return cmp.Or(cmp.Compare(b.Class, a.Class), cmp.Compare(b.Bar, a.Bar)) })
	return rows
}

func questionRows(answer *compare.Answer) []handoutRow {
	rows := each(answer.Unasked, func(q compare.Query) handoutRow { return chanceRow(prose.Capital(q.Name), "", q.Number) })
	for _, q := range answer.Queries {
		row := handoutRow{Name: q.Name, Figure: wordFor(q)}
		switch q.Kind {
		case compare.Chance:
			row = chanceRow(q.Name, "", q.Number)
		case compare.Amount:
			row.Figure = roundFigure(q.Number)
		case compare.Range:
			row.Words, row.Figure = "at the least and at the most", roundFigure(q.Number)+" and "+roundFigure(q.Most)
		}
		rows = append(rows, row)
	}
	return rows
}

// spreadOf gathers the rare values at either end, which would fill pages.
func spreadOf(d compare.Distribution) handoutSpread {
	const rare = 0.005
	isCommon := func(row compare.Row) bool { return row.Float64() >= rare }
	spread, rows := handoutSpread{Name: d.Name}, d.Rows
	var others []compare.Row
	if first := slices.IndexFunc(rows, isCommon); first >= 0 {
		end := len(rows)
		for !isCommon(rows[end-1]) {
			end--
		}
		rows, others = rows[first:end], slices.Concat(rows[:first], rows[end:])
	}
	for _, row := range rows {
		spread.Rows = append(spread.Rows, chanceRow(grouped(row.At), "", row.Number))
	}
	rest := *cmp.Or(d.Rest, new(solver.Number))
	for _, row := range others {
		rest = rest.Add(row.Number)
	}
	if !rest.IsZero() {
		spread.Rows = append(spread.Rows, chanceRow("Any other", "", rest))
	}
	if d.Endless != nil {
		spread.Rows = append(spread.Rows, chanceRow("No end", "", *d.Endless))
	}
	return spread
}

// drawRows marks the number that the rules declare.
func drawRows(variant *compare.Variant, byDraws *compare.Comparison) []handoutRow {
	return each(byDraws.Columns, func(column compare.Column) handoutRow {
		row := chanceRow(column.Values[0], "", column.Chance(deck.Safe))
		if row.Class = "safe"; slices.Equal(column.Rules(), variant.Rules()) {
			row.Class += " declared"
		}
		return row
	})
}

func meanRows(means []solver.Named) (rows []handoutRow) {
	for _, mean := range means {
		if name := strings.ReplaceAll(mean.Name, "_", " "); !mean.IsZero() && !mean.IsInf() {
			rows = append(rows, handoutRow{Name: cmp.Or(map[string]string{"xp": "XP", "hp": "hit points"}[name], name), Figure: roundFigure(mean.Number)})
		}
	}
	return rows
}

// cardRows gives one wide tile to many cards that read the same.
func cardRows(cards []kind.Face) (rows []handoutRow) {
	const fewestGathered = 4
	alike := map[handoutRow][]string{}
	tiles := each(cards, func(card kind.Face) handoutRow {
		tile := handoutRow{Words: card.Words, Figure: "× " + card.Copies}
		if card.Chance != nil {
			tile = chanceRow("", card.Words, solver.Exactly(card.Chance))
		}
		alike[tile] = append(alike[tile], card.Name)
		return tile
	})
	var gathered []handoutRow
	for i, tile := range tiles {
		if names := alike[tile]; len(names) < fewestGathered {
			tile.Name = cards[i].Name
			rows = append(rows, tile)
		} else if names[0] == cards[i].Name {
			tile.Name, tile.Figure, tile.Class = prose.List(names, "and"), "each "+tile.Figure, "several"
			gathered = append(gathered, tile)
		}
	}
	return append(rows, gathered...)
}

// ruleWords falls back on a short list of settings, for a model that has no words for them.
func ruleWords(variant *compare.Variant, best *compare.Best, told []kind.Rule) (rules []kind.Rule) {
	const mostSettings = 12
	if _, isTold := kind.Of(variant).Source.(kind.Told); !isTold && len(variant.Rules()) <= mostSettings {
		rules = each(variant.Rules(), func(rule compare.Rule) kind.Rule {
			return kind.Rule{Words: strings.Replace(rule.Key, ".", " to ", 1) + " is", Value: rule.Value}
		})
	}
	if best != nil && best.HasChoices {
		rules = append(rules, kind.Rule{Words: bestWords(best)})
	}
	for _, rule := range told {
		if rule.Words = prose.Capital(rule.Words); rule.Value != "" && !strings.HasSuffix(rule.Words, "?") {
			rule.Words = strings.TrimRight(rule.Words, ".:") + ":"
		} else {
			rule.Value = prose.Capital(rule.Value)
		}
		if whole, err := strconv.Atoi(rule.Value); err == nil {
			rule.Value = grouped(whole)
		}
		rules = append(rules, rule)
	}
	return rules
}

func bestWords(best *compare.Best) string {
	const longestGoal = 40
	if best.IsUnproven {
		return "The best way to play was not found, so these odds are for one that may be worse."
	} else if best.IsInf() {
		return "No way to play is best, so these odds are for one that merely ends the game."
	}
	words := "These odds are for a player who always makes the best choice"
	if len(best.Goal) <= longestGoal {
		words += " to " + aimOf(best) + " " + best.Goal
	}
	if best.HasRival {
		words += ", against a rival who does too"
	}
	if words += "."; best.Options != nil && !best.IsRivalsTurn && ties(best) == nil {
		words += " " + strings.TrimSuffix(instruction(best.Prompt, best.Options[best.Chosen].Name), ".") + " to begin with."
	}
	return words
}
