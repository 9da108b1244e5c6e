package commands

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"sync"

	"github.com/urfave/cli/v2"

	"fates/cmd/internal/memory"
	"fates/internal/document"
	"fates/model"
	"fates/solver"
)

// ruleFlags change a model before it is used.
func ruleFlags() []option {
	return []option{
		listFlag("set", "KEY=VALUE", "change a rule, such as wish-expiry=1/6 or cards.Void.copies=0, or a matrix's cell, as Sunny.Rainy=0.2"),
		textFlag("draws", "N", "how many draws are declared; short for --set draws=N"),
		listFlag("const", "A=1,B=2", "give a PRISM model's constants their values"),
		switchFlag("transpose", "a matrix's columns, and not its rows, are the states that a step is from"),
		switchFlag("normalize", "a matrix holds counts or weights: divide each row by its sum"),
	}
}

// startFlags move the start of a run.
func startFlags() []option {
	return []option{
		textFlag("after", "TRACE", "start in mid-game, after these cards, or these lines of a game"),
		listFlag("from", "VAR=VALUE", "start in the one reachable state that fits, or in the state of this name"),
	}
}

// goalFlags say what a game's choices are made for.
func goalFlags() []option {
	return []option{
		textFlag("maximize", "EXPR", "make a game's choices so that this number is as high as can be, on average"),
		textFlag("minimize", "EXPR", "or as low as can be"),
	}
}

func questionFlags() []option {
	return []option{
		listFlag("query", "EXPR", "the chance of a condition at the end of the run, or a PRISM property"),
		listFlag("by", "EXPR", "the distribution of a number at the end of the run, with its mean, variance and percentiles"),
		listFlag("mean", "EXPR", "the mean of a number at the end of the run"),
		fileFlag("props", "a file of PRISM properties"),
		textFlag("prop", "NAME", "only this property of that file"),
	}
}

func precisionFlags() []option {
	return []option{
		wholeFlag("digits", "D", fmt.Sprintf("significant digits, up to %d, or %d on an infinite chain", solver.MaxDigits, solver.MaxDigitsIfInfinite),
			1, solver.MaxDigits).byDefault(strconv.Itoa(solver.DefaultDigits)),
		switchFlag("exact", "give fractions in lowest terms"),
	}
}

func limitFlags() []option {
	return []option{
		wholeFlag("max-states", "N", "stop at this many states (default: 50 million)", 1, math.MaxInt64),
		parsedFlag("max-memory", "SIZE", "stop at this much memory, such as 2GB (default: half of what the process may use)", parseSize),
		timeLimitFlag(),
	}
}

// precision reads precisionFlags.
func precision(c *cli.Context) document.Precision {
	return document.Precision{Digits: int(whole(c, "digits")), Exact: c.Bool("exact")}
}

var allowedMemory = sync.OnceValue(memory.Find)

// limits reads limitFlags, and starts a progress bar that counts states.
func limits(c *cli.Context) model.Limits {
	bytes := cmp.Or(whole(c, "max-memory"), allowedMemory().DefaultLimit())
	return model.Limits{MaxStates: int(whole(c, "max-states")), MaxMemory: bytes, Progress: startProgress(c, "states", unknownTotal)}
}

// solverOptions reads precisionFlags and limitFlags, where the command has them.
func solverOptions(c *cli.Context) solver.Options {
	return solver.Options{Digits: int(whole(c, "digits")), Exact: c.Bool("exact"), Limits: limits(c)}
}
