package commands

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/internal/document"
	"fates/internal/files"
	"fates/model/input"
)

func explainCommand() command {
	return command{
		name:      "explain",
		arguments: "[MODEL] TRACE",
		summary:   "one run, with the odds after each card, line or row",
		description: "TRACE is cards split by commas. Marks give the rolls: Star (12) is the Intelligence after the card, " +
			"Moon (3) the wishes held, Flames (2) the wishes left after a rescue, Flames (1 C) a rescue that expired them, " +
			"Skull (F) a rescue by the Fates, and Skull (E) an escape. Where a mark is left out, the odds average over its rolls. " +
			"For a game, TRACE is the lines that it prints, split by commas or line ends. For a duel, a matrix or a PRISM model, " +
			"it is a table as simulate --trace prints it, or a list of states. TRACE may also be a file, or - for standard input.",
		examples: []example{
			{"A whole run", `fates explain "Moon (2), Flames (1 C), Star (12), Skull"`},
			{"The first two of three declared draws", `fates explain srd22 --draws 3 "Jester, Idiot (6)"`},
			{"A game, by the lines that it prints", `fates explain 5e-2014 "Gem, Moon, rolled 2, Ruin"`},
			{"A chain, by its states", `fates explain ruin.pm --const GOAL=10,p=0.4 "5, 6, 7, 6"`},
		},
		flags: slices.Concat(ruleFlags(), goalFlags(), precisionFlags(), []option{formatFlag(), plotFlag()}, limitFlags()),
		run:   explain,
	}
}

func explain(c *cli.Context) error {
	name, trace := "", c.Args().First()
	if c.NArg() > 1 {
		name, trace = trace, c.Args().Get(1)
	} else if _, err := compare.LoadFS(filesOf(c), trace, compare.Settings{}); err == nil {
		return fmt.Errorf("TRACE is missing, as in: fates explain %s \"Moon (2), Skull (1)\"", trace)
	}
	variant, err := loadVariant(c, name)
	if err != nil {
		return err
	}
	if trace, err = traceText(c, trace); err != nil {
		return err
	}
	explanation, err := variant.Explain(c.Context, trace, solverOptions(c))
	if explanation == nil {
		return err
	}
	return emitThen(c, document.Explain(explanation, precision(c)), err)
}

// traceText reads a trace that is given as a file, whose name must have an extension, since a card's has none.
func traceText(c *cli.Context, trace string) (string, error) {
	const maxBytes = 64 << 20
	if _, err := (files.Folder{FS: filesOf(c)}).Stat(trace); trace != "-" && (err != nil || filepath.Ext(trace) == "") {
		return trace, nil //nolint:nilerr // it is no file
	}
	name, file, err := openOrStandardInput(c, trace)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return input.Read(name, file, maxBytes)
}
