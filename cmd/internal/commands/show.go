package commands

import (
	"github.com/urfave/cli/v2"

	"fates/internal/document"
)

func showCommand() command {
	return command{
		name:        "show",
		arguments:   "[MODEL]",
		summary:     "the rules in force, as a file to copy and edit",
		description: "The file lists every setting and card field with a comment, and reads back the same. So does its JSON.",
		examples: []example{
			{"The default rules", "fates show"},
			{"Start a deck of your own", "fates show srd22 --draws 3 > mine.yaml"},
		},
		flags: append(ruleFlags(), formatFlag(), timeLimitFlag()),
		run: func(c *cli.Context) error {
			variant, err := loadVariant(c, c.Args().First())
			if err != nil {
				return err
			}
			return emit(c, document.Show(variant, flagNames))
		},
	}
}
