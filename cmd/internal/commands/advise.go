package commands

import (
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/internal/document"
	"fates/internal/timelimit"
)

func adviseCommand() command {
	return command{
		name:      "advise",
		arguments: "MODEL",
		summary:   "what to do at a game's choices, and what that is worth",
		description: `MODEL is a game whose file calls choose(). The goal is the mean of a number at the
end of the run: --maximize or --minimize, or else the file's rule MAXIMIZE or
MINIMIZE. A rule PLAY is set to "best", unless you set it. For a PRISM model with
choices, ask solve for Pmax or Rmin instead.`,
		examples: []example{
			{"How many cards to declare, and what to do with each", "fates advise 5e-2014"},
			{"A character who fears being lost", "fates advise 5e-2014 --set loss-cost=100000"},
			{"The best chance of leaving with a wish", `fates advise 5e-2024 --maximize "safe and wishes > 0"`},
			{"At the table, with the Jester in hand", `fates advise 5e-2014 --after "declares 3, Sun, Jester"`},
		},
		flags: slices.Concat(goalFlags(), []option{outputFileFlag("policy", "also write the choice in every state, in a .csv file", ".csv")},
			ruleFlags(), startFlags(), questionFlags()[:3], precisionFlags(), []option{formatFlag(), plotFlag()}, limitFlags()),
		run: advise,
	}
}

func advise(c *cli.Context) error {
	settings := settingsOf(c)
	settings.BestPlay = true
	variant, err := compare.LoadFS(filesOf(c), c.Args().First(), settings)
	if err != nil {
		return err
	}
	advice, stopped := variant.Advise(c.Context, questions(c), solverOptions(c))
	if advice == nil {
		return stopped
	}
	if path := c.String("policy"); path != "" {
		if err := writeFile(c, path, func(w io.Writer) error {
			return advice.WritePolicy(timelimit.Lifted(c.Context), w, precision(c).Digits)
		}); err != nil {
			return err
		}
	}
	return emitThen(c, document.Advice(advice, precision(c), flagNames), stopped)
}
