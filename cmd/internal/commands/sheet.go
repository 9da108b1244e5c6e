package commands

import (
	"github.com/urfave/cli/v2"

	"fates/internal/document"
	"fates/model/duel"
)

func sheetCommand() command {
	return command{
		name:      "sheet",
		arguments: "FILE",
		summary:   "a character's numbers, and where each comes from",
		description: "FILE is a duel file, which here may hold any number of sides. " +
			"What a side does not state is derived from its class, level, abilities and equipment. " +
			"An illegal character is refused with the rule that it breaks.",
		examples: []example{
			{"Each step to each number", "fates sheet examples/dual-class.yaml"},
			{"The same character a level later", "fates sheet examples/dual-class.yaml --set sides.Imara.level=7"},
		},
		flags: append(append([]option{listFlag("set", "KEY=VALUE", "change the sheet, such as sides.Hero.level=5")},
			precisionFlags()...), formatFlag(), timeLimitFlag()),
		run: func(c *cli.Context) error {
			rules, err := duel.Load(c.Args().First(), c.StringSlice("set")...)
			if err != nil {
				return err
			}
			return emit(c, document.Sheets(rules, precision(c)))
		},
	}
}
