package commands

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/internal/document"
	"fates/model/input"
)

const (
	maxScore  = 1000
	maxScores = 201
)

func hitCommand() command {
	return command{
		name:    "hit",
		summary: "the chance that a THAC0 hits an armour class",
		description: "A d20 hits if it shows at least THAC0 - AC. A 1 always misses and a 20 always hits. " +
			"Give a range, such as 10..-10, or a list, such as 0,5,10, for a table.",
		examples: []example{
			{"One chance", "fates hit --thac0 15 --ac 0"},
			{"A table", "fates hit --thac0 20..10 --ac 5..-2"},
		},
		flags: append(append([]option{
			textFlag("thac0", "N|A..B", "the attacker's THAC0").required(),
			textFlag("ac", "N|A..B", "the target's armour class").required(),
		}, precisionFlags()...), formatFlag(), plotFlag(), timeLimitFlag()),
		run: runHit,
	}
}

func runHit(c *cli.Context) error {
	thac0s, err := scores(c.String("thac0"))
	if err != nil {
		return fmt.Errorf("--thac0: %w", err)
	}
	acs, err := scores(c.String("ac"))
	if err != nil {
		return fmt.Errorf("--ac: %w", err)
	}
	return emit(c, document.Hit(thac0s, acs, precision(c)))
}

// scores reads numbers and ranges between commas. A range may run either way.
func scores(text string) (values []int, err error) {
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "…", ".."), ",") {
		first, last, isRange := strings.Cut(part, "..")
		if !isRange {
			last = first
		}
		from, err := score(first)
		if err != nil {
			return nil, err
		}
		to, err := score(last)
		if err != nil {
			return nil, err
		}
		for values = append(values, from); from != to; values = append(values, from) {
			from += min(max(to-from, -1), 1)
		}
		if len(values) > maxScores {
			return nil, fmt.Errorf("a table may have at most %d values on a side", maxScores)
		}
	}
	return values, nil
}

func score(text string) (int, error) {
	value, err := input.Whole(text)
	switch {
	case err != nil || strings.HasPrefix(text, "."):
		return 0, fmt.Errorf("%.60q is not a whole number; write one, or a range such as 10..-10", text)
	case value < -maxScore || value > maxScore:
		return 0, fmt.Errorf("must be from %d to %d, not %d", -maxScore, maxScore, value)
	}
	return int(value), nil
}
