package commands

import (
	"fmt"
	"strings"

	"fates/compare"

	"github.com/urfave/cli/v2"
)

const helpWidth = 80

const aboutHelp = `Every answer is an exact fraction, or lies within proven bounds. Flags work
before or after the arguments. Results go to standard output; progress, warnings
and errors go to standard error.`

func modelHelp() string {
	var kinds []string
	for _, kind := range compare.Kinds() {
		kinds = append(kinds, kind.Name+" ("+strings.Join(kind.Extensions, ", ")+")")
	}
	return "MODEL is a preset (" + strings.Join(presets(), ", ") + ") or a file: " + strings.Join(kinds, ", ") + "."
}

func presets() (names []string) {
	for _, kind := range compare.Kinds() {
		names = append(names, kind.Presets...)
	}
	return names
}

const statusHelp = `Exit status: 0 done, 1 validation failed, 2 bad input, 3 a limit was reached.`

func helpCommand() command {
	return command{
		name:      "help",
		arguments: "[COMMAND]",
		summary:   "list the commands, or show one's flags and examples",
		flags:     []option{switchFlag("man", "print the manual page, in roff")},
		examples: []example{
			{"How to ask for odds", "fates help solve"},
			{"Every command on one page", "fates help --man | man -l -"},
		},
		run: func(c *cli.Context) error {
			if c.Bool("man") {
				return writeManPage(c.App.Writer)
			}
			if !c.Args().Present() {
				return writeText(c.App.Writer, overview())
			}
			cmd, err := findCommand(c.Args().First())
			if err != nil {
				return err
			}
			return writeText(c.App.Writer, cmd.help())
		},
	}
}

func overview() string {
	var out strings.Builder
	fmt.Fprintf(&out, "fates: %s\n\nUsage:\n  fates COMMAND [ARGUMENTS] [FLAGS]\n\nCommands:\n", summary)
	for _, cmd := range allCommands() {
		out.WriteString(hanging("  "+cmd.name, cmd.summary, 14))
	}
	out.WriteString("\nFlags:\n" + hanging("  --help", "show help, after any command too", 14) + hanging("  --version", "tell the build", 14))
	out.WriteString(exampleHelp([]example{
		{"The chance of every ending, drawing until something stops you", "fates solve"},
		{"How many cards should my player declare?", "fates compare challenge --vary draws=1..5"},
		{"Flags and examples for one command", "fates help compare"},
	}))
	for _, paragraph := range []string{modelHelp(), aboutHelp, statusHelp} {
		out.WriteString("\n" + hanging("", paragraph, 0))
	}
	return out.String()
}

func (cmd command) synopsis() string {
	words := append([]string{"fates", cmd.name}, strings.Fields(cmd.arguments)...)
	for _, flag := range cmd.flags {
		if flag.mandatory {
			words = append(words, flag.form())
		}
	}
	if len(cmd.flags) > 0 {
		words = append(words, "[FLAGS]")
	}
	return strings.Join(words, " ")
}

func (cmd command) help() string {
	var out strings.Builder
	out.WriteString(hanging("", "fates "+cmd.name+": "+cmd.summary, 0))
	fmt.Fprintf(&out, "\nUsage:\n  %s\n", cmd.synopsis())
	for _, paragraph := range cmd.paragraphs() {
		out.WriteString("\n" + hanging("", paragraph, 0))
	}
	if len(cmd.flags) > 0 {
		out.WriteString("\nFlags:\n")
	}
	for _, flag := range cmd.flags {
		out.WriteString(hanging("  "+flag.form(), flag.explanation(), 23))
	}
	out.WriteString(exampleHelp(cmd.examples))
	return out.String()
}

func (cmd command) paragraphs() []string {
	var paragraphs []string
	if cmd.description != "" {
		paragraphs = strings.Split(cmd.description, "\n\n")
	}
	if strings.Contains(cmd.arguments, "MODEL") && !strings.Contains("\n"+cmd.description, "\nMODEL is") {
		paragraphs = append(paragraphs, modelHelp())
	}
	return paragraphs
}

func (o option) form() string { return strings.TrimSpace("--" + o.name + " " + o.placeholder) }

func (o option) explanation() string {
	switch {
	case o.repeats():
		return o.usage + " (repeats)"
	case o.initial != "":
		return o.usage + " (default: " + o.initial + ")"
	}
	return o.usage
}

func exampleHelp(examples []example) string {
	text := "\nExamples:\n"
	for _, e := range examples {
		text += "  # " + e.purpose + "\n  " + e.line + "\n"
	}
	return text
}

// hanging wraps text at an indent, with a label to the left of its first line.
// Lines of the text that begin with a space are kept as they are.
func hanging(label, text string, indent int) string {
	if strings.HasPrefix(text, " ") {
		return text + "\n"
	}
	var out strings.Builder
	line := label
	if label != "" && len(label)+2 > indent {
		out.WriteString(label + "\n")
		line = ""
	}
	line = fmt.Sprintf("%-*s", indent, line)
	for word := range strings.FieldsSeq(text) {
		switch {
		case len(line) == indent:
			line += word
		case len(line)+1+len(word) <= helpWidth:
			line += " " + word
		default:
			out.WriteString(line + "\n")
			line = strings.Repeat(" ", indent) + word
		}
	}
	return out.String() + line + "\n"
}
