package commands

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/internal/document"
	"fates/model/dice"
)

const (
	maxRolls = 20
	maxTotal = 1e15
	// A page, unlike data, is laid out in memory.
	maxDigitsOnPage = 5e6
)

func diceCommand() command {
	return command{
		name:      "dice",
		arguments: "EXPR...",
		summary:   "the chance of every total of a roll",
		description: "For each total X it gives the chance of exactly X, of X or more (X+) and of X or less (X-). " +
			"Several rolls are set side by side. The table has percentages, unless --digits, --exact or --at asks for more.\n\n" +
			"A roll is made of dice (3d6, d%, dF, d{1,1,2}), ranges (15..85), + - * /, brackets, min(a,b), max(a,b) and comparisons. " +
			"The number of dice may be rolled: (1d4)d6. " +
			"Dice take modifiers, from left to right: keep or drop (kh3, kl1, dh1, dl1), reroll once or until it fails (ro<=2, rr1), " +
			"explode (!, !>=9, !o, !!), clamp (min2, max8) and count, perhaps less failures (cs>=8, cs>=7f1). " +
			"Braces pool unlike dice, to keep, drop or count: {d4,d6,d12}kh2.\n\n" +
			"A comparison tests the total, and < and > are strict; where Roll20 or a bot reads a roll otherwise, a warning spells that reading. " +
			"Put a roll in single quotes if it has spaces or any of ! < > * ( {.",
		examples: []example{
			{"Every total, with a bar", "fates dice 2d6+1d4"},
			{"Two rolls side by side", "fates dice 3d6 4d6kh3"},
			{"One row of an exploding die, in fractions", "fates dice 'd6!' --at 13 --exact"},
			{"A picture", "fates dice 100d10kh50 --plot keep.svg"},
		},
		flags: append(append([]option{wholeFlag("at", "N", "give only the row of this total", -maxTotal, maxTotal)},
			precisionFlags()...), formatFlag(), plotFlag(), timeLimitFlag()),
		run: runDice,
	}
}

func runDice(c *cli.Context) error {
	exprs, err := parseRolls(c.Args().Slice())
	if err != nil {
		return err
	}
	tables, err := rollTables(c, exprs)
	if errors.Is(err, dice.ErrTooLong) {
		return fmt.Errorf("%w; ask for one row with --at", err)
	} else if err != nil {
		return err
	}
	rolls := make([]document.Roll, len(exprs))
	for i, expr := range exprs {
		rolls[i] = document.Roll{Name: expr.String(), Table: tables[i]}
	}
	format := document.Format(c.String("format"))
	isData := format == document.JSON || format == document.CSV
	if c.Bool("exact") && !isData && fractionDigits(tables) > maxDigitsOnPage {
		return errors.New("these fractions have more than 5 million digits in a column; ask for --format json or csv, or for one row with --at")
	}
	inFull := isData || c.IsSet("digits") || c.Bool("exact") || c.IsSet("at")
	doc := document.Dice(rolls, precision(c), inFull)
	for i, expr := range exprs {
		doc.Warn(expr.Notes()...)
		if i > 0 && strings.IndexAny(expr.String(), "+-") == 0 {
			doc.Warn(fmt.Sprintf("%s is read as a roll of its own; for one roll, use quotes: '%s %s'", expr, exprs[i-1], expr))
		}
	}
	return emit(c, doc)
}

func fractionDigits(tables []*dice.Table) (digits float64) {
	for _, table := range tables {
		for _, row := range table.Rows {
			digits += float64(row.Equal.Lower.Denom().BitLen()) * math.Log10(2)
		}
	}
	return digits
}

func parseRolls(texts []string) (exprs []*dice.Expr, err error) {
	if len(texts) > maxRolls {
		return nil, fmt.Errorf("at most %d rolls can be set side by side", maxRolls)
	}
	for _, text := range texts {
		expr, err := dice.Parse(text)
		if err != nil {
			if joined, again := dice.Parse(strings.Join(texts, " ")); again == nil {
				return nil, fmt.Errorf("%w\nEach argument is a roll of its own; for one roll, use quotes: '%s'", err, joined)
			}
			return nil, err
		}
		exprs = append(exprs, expr)
	}
	return exprs, nil
}

func rollTables(c *cli.Context, exprs []*dice.Expr) ([]*dice.Table, error) {
	if c.IsSet("at") {
		return dice.TablesAt(c.Context, whole(c, "at"), int(whole(c, "digits")), exprs...)
	}
	return dice.Tables(c.Context, int(whole(c, "digits")), exprs...)
}
