package commands

import (
	"slices"

	"github.com/urfave/cli/v2"

	"fates/internal/document"
)

const queryHelp = `A question may use outcome names, numbers, + - * / //, min, max, = != < <= > >=,
and, or, not, brackets, and "A given B". A deck adds intelligence, wishes, cards and
count(CARD or TAG); a duel, rounds and hp(SIDE); a game, its rules and variables.
A PRISM model, matrix or explicit chain offers steps, its rewards and its variables
to --by and --mean. Its --query takes PRISM properties, and an argument that ends in .props
or .pctl is short for --props.`

func solveCommand() command {
	return command{
		name:        "solve",
		arguments:   "[MODEL]",
		summary:     "the chance of every ending, and the expected length",
		description: "With no MODEL, this is the challenge preset: draw until something stops you.\n\n" + queryHelp,
		examples: []example{
			{"The Deck of Many Things, drawn to the bitter end", "fates solve"},
			{"Three declared draws, without the Void", "fates solve --draws 3 --set cards.Void.copies=0"},
			{"Something good and nothing bad", `fates solve --draws 2 --query "count(good) >= 1 and count(bad) = 0"`},
			{"Good cards less bad ones, on average", `fates solve --draws 3 --mean "count(good) - count(bad)"`},
			{"Flames was the first of three draws: what now?", "fates solve --draws 3 --after Flames"},
			{"Cards are not returned: fractions, and a chart of how long it lasts", "fates solve --set replacement=false --exact --by cards --plot cards.svg"},
		},
		flags: slices.Concat(ruleFlags(), startFlags(), goalFlags(), questionFlags(), precisionFlags(), []option{formatFlag(), plotFlag()}, limitFlags()),
		run:   solve,
	}
}

func solve(c *cli.Context) error {
	variant, err := loadVariant(c, c.Args().First())
	if err != nil {
		return err
	}
	answer, err := variant.Solve(c.Context, questions(c), solverOptions(c))
	if answer == nil {
		return err
	}
	return emitThen(c, document.Solve(answer, precision(c)), err)
}
