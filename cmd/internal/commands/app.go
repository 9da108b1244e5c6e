// Package commands is the command line of fates: one file for each command,
// and what they share.
package commands

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/cmd/internal/memory"
	"fates/model/input"
)

// command is what a command's file declares. Help, the man page, completion
// and the checks on its arguments all come from this.
type command struct {
	name        string
	arguments   string // "", "FILE", "[MODEL]" or "EXPR...": also sets how many are allowed
	summary     string // one line, in lower case
	description string // paragraphs, which help wraps
	examples    []example
	flags       []option
	choices     []string // what completion offers for its arguments, beside MODEL and FILE
	run         func(*cli.Context) error
}

type example struct{ purpose, line string }

// allCommands lists the commands in the order of help.
func allCommands() []command {
	return []command{
		// Odds
		solveCommand(),
		adviseCommand(),
		analyzeCommand(),
		compareCommand(),
		reportCommand(),

		// Rules
		showCommand(),
		explainCommand(),

		// Dice and characters
		diceCommand(),
		hitCommand(),
		sheetCommand(),

		// Simulation
		simulateCommand(),
		validateCommand(),

		// Other tools
		exportCommand(),

		// The program itself
		completionCommand(),
		helpCommand(),
	}
}

const summary = "exact odds for the Deck of Many Things, games, dice and Markov chains"

func findCommand(name string) (command, error) {
	var names []string
	for _, cmd := range allCommands() {
		if strings.EqualFold(cmd.name, name) {
			return cmd, nil
		}
		names = append(names, cmd.name)
	}
	return command{}, &usageError{cause: fmt.Sprintf("unknown command %q%s", name, input.Hint(name, names))}
}

// execute has urfave/cli parse the words after the command's name, and runs the command.
func (cmd command) execute(ctx context.Context, words []string, std streams) error {
	words, err := cmd.flagsFirst(words)
	if err != nil {
		return &usageError{cmd.name, err.Error()}
	}
	app := &cli.App{
		Reader: std.in, Writer: std.out, ErrWriter: std.err, HideHelp: true, DisableSliceFlagSeparator: true,
		ExitErrHandler: func(*cli.Context, error) {}, // Main sets the status
		OnUsageError: func(c *cli.Context, err error, _ bool) error {
			return &usageError{cmd.name, refusal(c.App.Flags, err).Error()}
		},
		Action: func(c *cli.Context) error { return runInTime(c, cmd.run) },
		Before: func(c *cli.Context) error {
			if err := cmd.check(c); err != nil {
				return &usageError{cmd.name, err.Error()}
			}
			warnOfOverrides(c)
			return cmd.checkSparesInputs(c)
		},
	}
	for _, flag := range cmd.flags {
		app.Flags = append(app.Flags, flag.cliFlag())
	}
	return app.RunContext(ctx, append([]string{"fates"}, words...))
}

// streams are the process's standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// dispatch runs the command that args name.
func dispatch(ctx context.Context, args []string, std streams) error {
	switch {
	case len(args) == 0:
		return writeText(std.out, overview())
	case args[0] == completeWord:
		return writeText(std.out, complete(args[1:]))
	case slices.Contains([]string{"--version", "-version", "-v", "-V", "version"}, args[0]):
		return writeText(std.out, versionLine())
	case isHelpFlag(args[0]):
		args = append([]string{"help"}, args[1:]...)
	}
	args, err := commandFirst(args)
	if err != nil {
		return err
	}
	cmd, err := findCommand(args[0])
	if err != nil {
		return err
	}
	if slices.ContainsFunc(args[:slices.Index(append(args, "--"), "--")], isHelpFlag) {
		return writeText(std.out, cmd.help())
	}
	if _, buildsChains := cmd.findFlag("max-states"); buildsChains {
		go memory.PreferHugePages()
	}
	return cmd.execute(withFlagNames(ctx), args[1:], std)
}

// commandFirst moves the command's name in front of any flags typed before it.
func commandFirst(args []string) ([]string, error) {
	if !strings.HasPrefix(args[0], "-") {
		return args, nil
	}
	for i, word := range args {
		if _, err := findCommand(word); err == nil {
			return slices.Concat(args[i:i+1], args[:i], args[i+1:]), nil
		}
	}
	if nearest, edits := input.Nearest(args[0], []string{"--help", "--version"}); edits <= 2 {
		return nil, &usageError{cause: fmt.Sprintf("unknown flag %s; did you mean %q?", args[0], nearest)}
	}
	return nil, &usageError{cause: fmt.Sprintf("%s needs a command, such as solve", args[0])}
}
