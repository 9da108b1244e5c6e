package commands

import (
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"fates/cmd/internal/wholefile"
	"fates/internal/document"
	"fates/model/explicit"
	"fates/solver"
)

func exportCommand() command {
	return command{
		name:      "export",
		arguments: "[MODEL]",
		summary:   "write a model's chain for PRISM or Storm",
		description: "Writes every state of a finite model, with its endings labelled by outcome. " +
			"An infinite model is written as far as the digits need, and the states at its frontier are labelled beyond. A model with choices is written as an MDP.\n\n" +
			"The name's extension picks the format: a PRISM model (.pm), PRISM's explicit files " +
			"(.tra, with .lab, .sta and .srew beside it) or Storm's (.drn). " +
			"PRISM loads x.tra with prism -importmodel x.all. Reward files left from an earlier export get the ending .old.",
		examples: []example{
			{"Three declared draws, as a PRISM model", "fates export challenge --draws 3 --out deck.pm"},
			{"A duel for Storm, in fractions", "fates export examples/fighter-gnoll.yaml --exact --out duel.drn"},
		},
		flags: slices.Concat(
			[]option{outputFileFlag("out", "the file to write: .pm, .tra or .drn", ".pm", ".nm", ".prism", ".tra", ".drn").required()},
			ruleFlags(),
			startFlags(),
			goalFlags(),
			[]option{
				wholeFlag("digits", "D", "significant digits that the part of an infinite chain must hold", 1, solver.MaxDigitsIfInfinite).byDefault(strconv.Itoa(solver.DefaultDigits)),
				switchFlag("exact", "write fractions, as a .pm file always has"),
				formatFlag(),
			},
			limitFlags(),
		),
		run: runExport,
	}
}

func runExport(c *cli.Context) error {
	variant, err := loadVariant(c, c.Args().First())
	if err != nil {
		return err
	}
	listing, err := variant.List(c.Context, solverOptions(c))
	if err != nil {
		return err
	}
	exported, warnings, err := explicit.Export(listing, c.String("out"), c.Bool("exact"))
	if err != nil {
		return err
	}
	files, paths := make([]wholefile.File, len(exported)), make([]string, len(exported))
	for i, file := range exported {
		files[i], paths[i] = wholefile.File(file), file.Path
	}
	if err := checkSpares(modelFiles(c), slices.Concat(paths, explicit.Companions(c.String("out")))); err != nil {
		return err
	}
	if err := wholefile.Write(c.Context, files...); err != nil {
		return err
	}
	if warnings, err = setAsideStrays(paths, warnings); err != nil {
		return err
	}
	doc := document.Export(variant.Name(), listing.States, listing.Transitions(), paths)
	doc.Warn(slices.Concat(listing.Warnings, warnings)...)
	return emit(c, doc)
}
