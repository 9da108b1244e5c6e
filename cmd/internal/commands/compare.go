package commands

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/internal/document"
	"fates/model"
)

func compareCommand() command {
	return command{
		name:      "compare",
		arguments: "[MODEL...]",
		summary:   "models, or the values of a rule, side by side",
		description: `Each MODEL is a column, and --vary makes a column of each value. Several --vary make
a grid. Changes are measured from the first column. Tables give percentages, unless --digits or --exact asks for more.`,
		examples: []example{
			{"The challenge's text against its own program", "fates compare challenge reference"},
			{"How many cards should my player declare?", "fates compare challenge --vary draws=1..8 --plot draws.svg"},
			{"A grid of two rules", "fates compare --vary countdown=3..5 --vary wish-expiry=0,1/3,1"},
			{"Which cards matter most?", "fates compare challenge --without-each"},
		},
		flags: slices.Concat(comparisonFlags(), []option{
			switchFlag("endings-only", "leave out the means and other figures that nobody asked for, which may take most of the time"), formatFlag(), plotFlag(),
		}, limitFlags()),
		run: func(c *cli.Context) error {
			comparison, err := layOut(c)
			if err != nil {
				return err
			}
			if err = solveAll(c, comparison); leavesNothing(err) {
				return err
			}
			return emitThen(c, document.Compare(comparison, briefUnlessAsked(c), flagNames), err)
		},
	}
}

func comparisonFlags() []option {
	return slices.Concat([]option{
		listFlag("vary", "KEY=VALUES", "try a rule or constant at V1,V2 or A..B or A..B:STEP, or PRISM's A:B or A:STEP:B"),
		switchFlag("without-each", "take out each card in turn, ranked by how much the endings change"),
	}, ruleFlags(), startFlags(), goalFlags(), questionFlags(), precisionFlags())
}

func briefUnlessAsked(c *cli.Context) document.Precision {
	p := precision(c)
	if !c.IsSet("digits") {
		p.Digits = 0
	}
	return p
}

// layOut makes the columns that the arguments and comparisonFlags ask for.
func layOut(c *cli.Context) (*compare.Comparison, error) {
	names := c.Args().Slice()
	if len(names) == 0 {
		names = []string{""}
	}
	if c.Bool("without-each") && (len(names) > 1 || c.IsSet("vary")) {
		return nil, errors.New("--without-each takes one deck, and no --vary")
	}
	var axes []compare.Axis
	for _, text := range c.StringSlice("vary") {
		axis, err := compare.ParseAxis(text)
		if err != nil {
			return nil, err
		}
		axes = append(axes, axis)
	}
	for _, setting := range ruleSettings(c) {
		if isVaried(c, setting) {
			warn(c, setting+" has no effect, since --vary sets that rule too")
		}
	}
	var models []*compare.Variant
	for _, name := range names {
		variant, err := loadVariant(c, name)
		if err != nil {
			return nil, err
		}
		models = append(models, variant)
	}
	if c.Bool("without-each") {
		return compare.WithoutEach(models[0])
	}
	return compare.Sweep(models, axes...)
}

// leavesNothing reports whether solving failed, with no answers to show beside its error.
func leavesNothing(err error) bool {
	return err != nil && !model.IsLimit(err) && !errors.Is(err, compare.ErrUnanswered)
}

func solveAll(c *cli.Context, comparison *compare.Comparison) error {
	options := solverOptions(c)
	options.Limits.Progress = startProgress(c, "variants", len(comparison.Columns))
	asked := questions(c)
	if asked.OutcomesOnly = c.Bool("endings-only"); asked.OutcomesOnly && slices.ContainsFunc([]string{"query", "by", "mean", "props"}, c.IsSet) {
		return errors.New("--endings-only takes no question; leave out one or the other")
	}
	err := comparison.Solve(c.Context, asked, options)
	for _, column := range comparison.Columns {
		if asked.OutcomesOnly && column.Answer != nil {
			column.Answer.Expected = nil
		}
	}
	return err
}
