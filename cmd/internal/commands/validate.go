package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/compare/validate"
	"fates/internal/document"
	"fates/internal/files"
	"fates/internal/timelimit"
)

const mostJobs = 1024

func validateCommand() command {
	return command{
		name:      "validate",
		arguments: "[MODEL]",
		summary:   "judge a simulator, and say what is wrong with it",
		description: `Each run is replayed against the rules, and every random choice is tested. On
failure the exit status is 1, and the rules that the program really follows are
printed as --set flags. With no source, the bundled simulator is judged.

Runs are written as "fates simulate --trace" prints them. For a deck that is one
run a line, or one card a line with a blank line between runs. For a game it is
the lines that it prints, with a blank line after each run. For a duel, a matrix
or a PRISM model it is a CSV or JSON Lines table: a run column, and the state or
any of the variables, with one row a step from the start.

Ctrl-C gives the verdict on the runs so far.`,
		examples: []example{
			{"Your program, called until it has printed 10,000 runs", `fates validate --exec "python3 deck.py"`},
			{"Runs that you have saved", "fates validate --traces runs.txt"},
			{"Find a planted fault", "fates simulate --trace --set countdown=3 | fates validate --traces -"},
			{"A game, by the lines that it prints", `fates validate risk.star --exec "node risk.js"`},
			{"A chain, by a table of runs", "fates validate ruin.pm --const GOAL=10,p=0.4 --traces runs.csv"},
			{"A table of outcomes and counts", "fates validate duel.yaml --counts wins.csv"},
			{"One of several columns of counts", "fates validate --counts results.csv --column mine"},
		},
		flags: slices.Concat([]option{
			fileFlag("traces", "a file of runs, or - for standard input"),
			textFlag("exec", "CMD", "a shell command that prints one run or many"),
			fileFlag("counts", "a CSV file of outcomes and their counts, or one outcome a line; - for standard input"),
			textFlag("column", "NAME", "the heading or number of the column of counts, or of outcomes in a log (default: by the headings)"),
			runsFlag(fmt.Sprintf("how many runs to judge (default: all of a file, %d of a command, %d bundled)",
				validate.DefaultCommandRuns, validate.DefaultBundledRuns)),
			parsedFlag("alpha", "A", "the most often that a right simulator may fail", parseChance).byDefault(fmt.Sprint(validate.DefaultAlpha)),
			fileFlag("names", `a file that maps other tokens to cards, one "token: Card" a line`),
			choiceFlag("layout", "one run a line, or one card a line (default: detected)", string(validate.RunPerLine), string(validate.CardPerLine)),
			choiceFlag("marks", "Star (12), Star (+2), or cards alone (default: detected)",
				string(validate.Values), string(validate.Changes), string(validate.NoMarks)),
			parsedFlag("timeout", "TIME", "stop a command that prints no run for this long, such as 30s or 2m", parseTime).byDefault(validate.DefaultTimeout.String()),
			wholeFlag("jobs", "N", "how many calls of a one-run command may run at a time (default: one for each core)", 1, mostJobs),
			seedFlag(), maxStepsFlag(),
		}, ruleFlags(), startFlags(), goalFlags(), []option{formatFlag()}, limitFlags()),
		run: judge,
	}
}

func judge(c *cli.Context) error {
	source, err := chosenSource(c)
	if err != nil {
		return err
	}
	variant, err := loadVariant(c, c.Args().First())
	if err == nil && (source == "" || source == "counts") { // runs show their own choices
		variant, err = variant.Played(c.Context, solverOptions(c))
	}
	if err != nil {
		return err
	}
	for _, flag := range []string{"names", "layout", "marks"} {
		if c.IsSet(flag) && variant.Deck() == nil && source != "" && source != "counts" {
			warn(c, "--"+flag+" has no effect, since it is for the runs of a deck")
		}
	}
	options := validate.Options{
		Runs: whole(c, "runs"), Alpha: valueOf[float64](c, "alpha"), Seed: seed(c), MaxSteps: int(whole(c, "max-steps")),
		NamesFile: c.String("names"), Layout: validate.Layout(c.String("layout")), Marks: validate.Marks(c.String("marks")),
		Timeout: valueOf[time.Duration](c, "timeout"), Limits: limits(c), Column: c.String("column"), Jobs: int(whole(c, "jobs")),
	}
	var verdict *validate.Report
	if source != "counts" {
		options.Progress = runProgress(c, options.Runs)
	}
	if source == "traces" || source == "exec" || c.IsSet("time-limit") {
		options.Stop = windUpOnInterrupt()
		time.AfterFunc(cmp.Or(valueOf[time.Duration](c, "time-limit"), math.MaxInt64), func() { windUp() })
	}
	switch source {
	case "traces":
		verdict, err = judgeFile(c, validate.Traces, c.String(source), variant, options)
	case "counts":
		verdict, err = judgeFile(c, validate.Counts, c.String(source), variant, options)
	case "exec":
		verdict, err = judgeProgram(c.Context, variant, c.String(source), options)
	default:
		verdict, err = validate.Bundled(c.Context, variant, options)
	}
	switch reached := timelimit.Reached(c.Context); {
	case errors.Is(err, context.Canceled) && reached != nil:
		return reached
	case err != nil:
		return err
	case verdict.Pass:
		err = reached
	default:
		err = errFailed
	}
	return emitThen(c, document.Validate(verdict, flagNames), err)
}

// chosenSource names the flag that gives the runs, and warns of flags that it has no use for.
func chosenSource(c *cli.Context) (source string, err error) {
	for _, flag := range []string{"traces", "exec", "counts"} {
		if c.IsSet(flag) && source != "" {
			return "", &usageError{"validate", fmt.Sprintf("--%s and --%s are both sources of runs; give one", source, flag)}
		} else if c.IsSet(flag) {
			source = flag
		}
	}
	unused := map[string][]string{
		"":       {"names", "layout", "marks", "timeout", "jobs"},
		"traces": {"seed", "timeout", "jobs"},
		"exec":   {"seed"},
		"counts": {"runs", "seed", "names", "layout", "marks", "timeout", "jobs", "max-steps"},
	}
	if c.IsSet("column") && source != "counts" {
		warn(c, "--column has no effect without --counts")
	}
	for _, flag := range unused[source] {
		if c.IsSet(flag) && source == "" {
			warn(c, fmt.Sprintf("--%s has no effect on the bundled simulator; yours is given by --traces or --exec", flag))
		} else if c.IsSet(flag) {
			warn(c, fmt.Sprintf("--%s has no effect with --%s", flag, source))
		}
	}
	return source, nil
}

type fileJudge func(context.Context, *compare.Variant, string, io.Reader, validate.Options) (*validate.Report, error)

func judgeFile(c *cli.Context, judge fileJudge, path string, variant *compare.Variant, options validate.Options) (*validate.Report, error) {
	name, file, err := openOrStandardInput(c, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return judge(c.Context, variant, name, untilStopped(file, options.Stop), options)
}

func openOrStandardInput(c *cli.Context, path string) (name string, file io.ReadCloser, err error) {
	if path == "-" {
		return "standard input", io.NopCloser(c.App.Reader), nil
	}
	file, err = files.Folder{FS: filesOf(c)}.Open(path)
	return path, file, err
}
