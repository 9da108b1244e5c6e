package commands

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/internal/document"
)

func explainCommand() command {
	return command{
		name:      "explain",
		arguments: "[MODEL] TRACE",
		summary:   "one run, with the odds after each card or line",
		description: "TRACE is cards split by commas. Marks give the rolls: Star (12) is the Intelligence after the card, " +
			"Moon (3) the wishes held, Flames (2) the wishes left after a rescue, Flames (1 C) a rescue that expired them, " +
			"Skull (F) a rescue by the Fates, and Skull (E) an escape. Where a mark is left out, the odds average over its rolls. " +
			"For a game, TRACE is the lines that it prints, split by commas or line ends.",
		examples: []example{
			{"A whole run", `fates explain "Moon (2), Flames (1 C), Star (12), Skull"`},
			{"The first two of three declared draws", `fates explain srd22 --draws 3 "Jester, Idiot (6)"`},
			{"A game, by the lines that it prints", `fates explain 5e-2014 "Gem, Moon, rolled 2, Ruin"`},
		},
		flags: slices.Concat(ruleFlags(), goalFlags(), precisionFlags(), []option{formatFlag(), plotFlag()}, limitFlags()),
		run:   explain,
	}
}

func explain(c *cli.Context) error {
	name, trace := "", c.Args().First()
	if c.NArg() > 1 {
		name, trace = trace, c.Args().Get(1)
	} else if _, err := compare.Load(trace, compare.Settings{}); err == nil {
		return fmt.Errorf("TRACE is missing, as in: fates explain %s \"Moon (2), Skull (1)\"", trace)
	}
	variant, err := loadVariant(c, name)
	if err != nil {
		return err
	}
	explanation, err := variant.Explain(c.Context, trace, solverOptions(c))
	if explanation == nil {
		return err
	}
	return emitThen(c, document.Explain(explanation, precision(c)), err)
}
