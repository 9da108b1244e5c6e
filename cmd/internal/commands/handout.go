package commands

import (
	"strings"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/internal/document"
	"fates/internal/kind"
	"fates/solver"
)

// writeHandout ends report --players, once its one model is solved.
func writeHandout(c *cli.Context, comparison, byDraws *compare.Comparison, shortfall error) error {
	variant := comparison.Models[0]
	table := document.AtTable{After: c.String("after"), From: strings.Join(c.StringSlice("from"), ", ")}
	if told, has := kind.Of(variant).Source.(kind.Told); has {
		table.Telling = told.Telling(c.Context)
	}
	table.Means = meansOf(c, variant, table.Gains)
	handout := document.ForPlayers(comparison, byDraws, table, briefUnlessAsked(c), flagNames)
	if err := writeFile(c, c.String("out"), handout.WriteHTML); err != nil {
		return err
	}
	return emitThen(c, handout.Saved(c.String("out")), shortfall)
}

// meansOf leaves out a mean that is hard to prove, since nobody asked for it.
func meansOf(c *cli.Context, variant *compare.Variant, gains []kind.Condition) (means []solver.Named) {
	const digits, mostStates = 4, 200_000
	for _, gain := range gains {
		options := solver.Options{Digits: digits, Limits: limits(c)}
		options.Limits.MaxStates = min(options.Limits.States(), mostStates)
		answer, err := variant.Solve(c.Context, compare.Questions{Means: []string{gain.Text}, OutcomesOnly: true}, options)
		if err != nil {
			continue
		}
		for _, mean := range answer.Expected {
			if mean.Name == gain.Text {
				means = append(means, solver.Named{Name: gain.Name, Number: mean.Number})
			}
		}
	}
	return means
}
