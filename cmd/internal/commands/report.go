package commands

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/internal/document"
	"fates/model"
	"fates/solver"
)

func reportCommand() command {
	return command{
		name:      "report",
		arguments: "[MODEL...]",
		summary:   "one HTML page of rules, tables and charts, to hand to the table",
		description: `The page needs no network, and is laid out for phones and for print. For a deck it
includes the chance to end safe by the number of declared draws. With --format csv or
json, the page's comparison is also written to standard output. With --players it is a handout
for one model: each card in plain words, percentages, and only the rules that play a part.`,
		examples: []example{
			{"The deck as the challenge plays it", "fates report challenge --out deck.html"},
			{"A handout for the players", "fates report 5e-2014 --players --out handout.html"},
			{"Two decks, and how long a run lasts", "fates report srd22 srd13 --draws 3 --by cards --out decks.html"},
		},
		flags: slices.Concat([]option{outputFileFlag("out", "the .html file to write", ".html", ".htm").required(),
			switchFlag("players", "write a handout for players, in plain words and percentages")},
			comparisonFlags(), []option{formatFlag()}, limitFlags()),
		run: writeReport,
	}
}

func writeReport(c *cli.Context) error {
	const mostDraws = 10
	if c.Bool("players") && (c.NArg() > 1 || c.IsSet("vary") || c.Bool("without-each")) {
		return errors.New("--players makes a handout for one model, with no --vary or --without-each; make one for each, or leave out --players to compare them")
	}
	comparison, err := layOut(c)
	if err != nil {
		return err
	}
	shortfall := solveAll(c, comparison)
	if leavesNothing(shortfall) {
		return shortfall
	}
	byDraws := compare.ByDraws(comparison.Models, mostDraws)
	options := solver.Options{Limits: limits(c)}
	options.Limits.Progress = startProgress(c, "declared draws", len(byDraws.Columns))
	if err = byDraws.Solve(c.Context, compare.Questions{OutcomesOnly: c.Bool("players")}, options); leavesNothing(err) {
		return err
	}
	if shortfall = cmp.Or(shortfall, err); c.Bool("players") {
		return writeHandout(c, comparison, byDraws, shortfall)
	}
	page := document.Page(comparison, byDraws, briefUnlessAsked(c), flagNames)
	page.Under(givenSettings(c)...)
	if model.IsLimit(shortfall) {
		page.NoteLimit(flagNames.Text(shortfall))
	}
	if err := writeFile(c, c.String("out"), func(w io.Writer) error { return page.WriteHTML(w, paintChart) }); err != nil {
		return err
	}
	return emitThen(c, page.Saved(c.String("out")), shortfall)
}
