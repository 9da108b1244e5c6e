package commands

import (
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/cmd/internal/wholefile"
	"fates/internal/diagram"
	"fates/internal/document"
	"fates/model/explicit"
	"fates/solver"
)

func exportCommand() command {
	return command{
		name:      "export",
		arguments: "[MODEL]",
		summary:   "write a model's chain for PRISM, Storm or a spreadsheet, or draw it",
		description: "Writes every state of a finite model, with its endings labelled by outcome. " +
			"An infinite model is written as far as the digits need, and the states at its frontier are labelled beyond. A model with choices is written as an MDP.\n\n" +
			"The name's extension picks the format: a PRISM model (.pm), PRISM's explicit files " +
			"(.tra, with .lab, .sta and .srew beside it) or Storm's (.drn). " +
			"PRISM loads x.tra with prism -importmodel x.all. Reward files left from an earlier export get the ending .old.\n\n" +
			"A .csv or .mtx file is a transition matrix. A .dot or .mmd file is a diagram of a finite chain, for Graphviz or Mermaid, " +
			"with its closed classes marked; a large chain is drawn by its classes.",
		examples: []example{
			{"Three declared draws, as a PRISM model", "fates export challenge --draws 3 --out deck.pm"},
			{"A duel for Storm, in fractions", "fates export examples/fighter-gnoll.yaml --exact --out duel.drn"},
			{"A diagram, which dot -Tsvg -O fates.dot draws", "fates export examples/chains/two-fates.csv --out fates.dot"},
		},
		flags: slices.Concat(
			[]option{outputFileFlag("out", "the file to write: .pm, .tra, .drn, .csv, .mtx, .dot or .mmd",
				".pm", ".nm", ".prism", ".tra", ".drn", ".csv", ".tsv", ".mtx", ".dot", ".gv", ".mmd").required()},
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

var diagramWriters = map[string]func(*diagram.Diagram, io.Writer) error{
	".dot": (*diagram.Diagram).WriteGraphviz, ".gv": (*diagram.Diagram).WriteGraphviz, ".mmd": (*diagram.Diagram).WriteMermaid,
}

func exportDiagram(c *cli.Context, write func(*diagram.Diagram, io.Writer) error) error {
	chain, err := loadChain(c)
	if err != nil {
		return err
	}
	drawn := diagram.Of(chain, c.Bool("exact"))
	if err := writeFile(c, c.String("out"), func(w io.Writer) error { return write(drawn, w) }); err != nil {
		return err
	}
	doc := document.Export(chain.Title, chain.States(), chain.Transitions(), []string{c.String("out")})
	doc.Warn(slices.Concat(chain.Warnings, drawn.Warnings)...)
	return emit(c, doc)
}

func runExport(c *cli.Context) error {
	if write := diagramWriters[strings.ToLower(filepath.Ext(c.String("out")))]; write != nil {
		return exportDiagram(c, write)
	}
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
