package commands

import (
	"slices"

	"github.com/urfave/cli/v2"

	"fates/internal/analysis"
	"fates/internal/document"
	"fates/internal/kind"
)

func analyzeCommand() command {
	const mostSteps = 1_000_000_000
	return command{
		name:      "analyze",
		arguments: "MODEL",
		summary:   "a chain's classes, its long run, and what lies ahead of each state",
		description: `For any finite model it gives the communicating classes, the period and stationary
distribution of each closed one, and the share of time in each state. For each
transient state it gives the chance of each closed class, and the mean and variance
of the steps until one. A large model's table is a summary; CSV and JSON have it all.

A matrix is a square table whose rows are "from", with or without names, or a list
under the header from,to,probability. Runs start in its first row's state.`,
		examples: []example{
			{"A matrix from a spreadsheet", "fates analyze examples/chains/weather.csv"},
			{"Three days after a rainy one, in fractions", "fates analyze examples/chains/weather.csv --from Rainy --steps 3 --exact"},
			{"One cell changed, and charts", "fates analyze examples/chains/weather.csv --set Sunny.Rainy=0.25 --plot w.svg"},
		},
		flags: slices.Concat([]option{wholeFlag("steps", "N", "also give the distribution after so many steps", 0, mostSteps)},
			ruleFlags(), startFlags(), goalFlags(), precisionFlags(), []option{formatFlag(), plotFlag()}, limitFlags()),
		run: analyze,
	}
}

// loadChain builds the whole of a finite model, under best play if it has choices.
func loadChain(c *cli.Context) (*analysis.Chain, error) {
	variant, err := loadPlayed(c)
	if err != nil {
		return nil, err
	}
	return analysis.Build(c.Context, kind.Of(variant), solverOptions(c))
}

func analyze(c *cli.Context) error {
	chain, err := loadChain(c)
	if err != nil {
		return err
	}
	format := document.Format(c.String("format"))
	request := analysis.Request{Summary: format == document.Table || format == document.Markdown}
	if c.IsSet("steps") {
		request.Steps = new(int(whole(c, "steps")))
	}
	result, stopped := chain.Analyze(c.Context, request, solverOptions(c))
	if result == nil {
		return stopped
	}
	var course *analysis.Course
	if c.IsSet("plot") {
		course = new(result.Course())
	}
	return emitThen(c, document.Analysis(result, course, precision(c)), stopped)
}
