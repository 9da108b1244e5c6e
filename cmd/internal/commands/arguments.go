package commands

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fates/model/input"
)

// usageError is a command line that cannot be understood.
type usageError struct{ command, cause string }

func (e *usageError) Error() string {
	return fmt.Sprintf("%s\nRun '%s' for usage.", e.cause, strings.TrimSpace("fates help "+e.command))
}

// commandLine is what was typed, sorted for urfave/cli, which stops reading
// flags at the first argument and takes -1d4 for a flag.
type commandLine struct {
	flags     []string // each as --name=value
	arguments []string
	warnings  []string
	help      bool
	values    map[string]string
}

func (cmd command) read(words []string) (commandLine, error) {
	line := commandLine{values: map[string]string{}}
	var afterDashes []string
	if at := slices.Index(words, "--"); at >= 0 {
		words, afterDashes = words[:at], words[at+1:]
	}
	line.help = slices.ContainsFunc(words, isHelpFlag)
	for len(words) > 0 {
		taken := 1
		var err error
		if looksLikeFlag(words[0]) {
			taken, err = cmd.readFlag(words, &line)
		} else {
			line.arguments = append(line.arguments, words[0])
		}
		if err != nil {
			return line, &usageError{cmd.name, err.Error()}
		}
		words = words[taken:]
	}
	line.arguments = append(line.arguments, afterDashes...)
	if err := cmd.readPropertyFiles(&line); err != nil {
		return line, &usageError{cmd.name, err.Error()}
	}
	if err := cmd.checkComplete(line); err != nil {
		return line, &usageError{cmd.name, err.Error()}
	}
	return line, cmd.checkSparesInputs(line)
}

func isHelpFlag(word string) bool {
	return word == "--help" || word == "-help" || word == "-h" || word == "-?"
}

// looksLikeFlag tells --exact and -exact from -, -3, -1d4, -dF and -max(1,d4).
// Editors and forums turn two hyphens into a dash, which counts too.
func looksLikeFlag(word string) bool {
	typed, _, _ := strings.Cut(word, "=")
	name := strings.ToLower(strings.TrimLeft(typed, dashes))
	switch {
	case strings.HasPrefix(word, "--"):
		return true
	case strings.TrimLeft(typed, dashes) == typed, name == "", name == "df", name == "percentile":
		return false
	}
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-_") == ""
}

const dashes = "-–—"

func (cmd command) findFlag(word string) (option, bool) {
	name, _, _ := strings.Cut(strings.TrimLeft(word, dashes), "=")
	at := slices.IndexFunc(cmd.flags, func(flag option) bool { return flag.name == input.Fold(name) })
	if at < 0 {
		return option{}, false
	}
	return cmd.flags[at], true
}

// readFlag reads the flag that words begin with, and says how many it took.
func (cmd command) readFlag(words []string, line *commandLine) (taken int, err error) {
	typed, value, hasValue := strings.Cut(words[0], "=")
	flag, known := cmd.findFlag(typed)
	taken = 1
	switch {
	case !known:
		return 0, cmd.unknownFlag(typed)
	case flag.placeholder == "":
		on, err := strconv.ParseBool(value)
		if hasValue && err != nil {
			return 0, fmt.Errorf("--%s takes no value", flag.name)
		}
		value = strconv.FormatBool(on || !hasValue)
	case !hasValue && len(words) > 1 && !strings.HasPrefix(words[1], "--"):
		value, taken = words[1], 2
	}
	if strings.TrimSpace(value) == "" {
		return 0, fmt.Errorf("--%s needs a value: --%s %s", flag.name, flag.name, flag.placeholder)
	}
	if flag.clean != nil {
		if value, err = flag.clean(value); err != nil {
			return 0, fmt.Errorf("--%s: %w", flag.name, err)
		}
	}
	if flag.name == "draws" { // it takes its turn among the settings
		line.flags = append(line.flags, "--set=draws="+value)
	} else if earlier, given := line.values[flag.name]; given && !flag.repeats && earlier != value {
		line.warnings = append(line.warnings, fmt.Sprintf("--%s is given more than once; the last one counts", flag.name))
	}
	line.values[flag.name] = value
	line.flags = append(line.flags, "--"+flag.name+"="+value)
	return taken, nil
}

// readPropertyFiles takes an argument such as x.props for --props, as PRISM does.
func (cmd command) readPropertyFiles(line *commandLine) error {
	if _, takesProperties := cmd.findFlag("props"); !takesProperties {
		return nil
	}
	var others []string
	for _, word := range line.arguments {
		if !slices.Contains([]string{".props", ".prop", ".pctl", ".csl"}, strings.ToLower(filepath.Ext(word))) {
			others = append(others, word)
		} else if earlier, given := line.values["props"]; given && earlier != word {
			return fmt.Errorf("%s and %s are both files of properties; give one", earlier, word)
		} else if _, err := cmd.readFlag([]string{"--props=" + word}, line); err != nil {
			return err
		}
	}
	if len(others) == 0 && len(line.arguments) > 0 {
		return fmt.Errorf("%s holds properties, and needs its model, as in: fates %s model.pm %[1]s", line.arguments[0], cmd.name)
	}
	line.arguments = others
	return nil
}

func (cmd command) unknownFlag(typed string) error {
	var owners []string
	for _, other := range allCommands() {
		if _, known := other.findFlag(typed); known {
			owners = append(owners, other.name)
		}
	}
	if len(owners) > 0 {
		return fmt.Errorf("%s has no flag %s; it belongs to %s", cmd.name, typed, strings.Join(owners, ", "))
	}
	names := []string{"--help"}
	for _, flag := range cmd.flags {
		names = append(names, "--"+flag.name)
	}
	return fmt.Errorf("unknown flag %s%s", typed, input.Hint(typed, names))
}

// checkComplete compares the line with the arguments and flags that cmd needs.
func (cmd command) checkComplete(line commandLine) error {
	declared := strings.Fields(cmd.arguments)
	needed := slices.DeleteFunc(slices.Clone(declared), func(word string) bool { return word[0] == '[' })
	switch {
	case len(line.arguments) < len(needed):
		return fmt.Errorf("%s is missing, as in: %s", strings.TrimSuffix(needed[len(line.arguments)], "..."), cmd.examples[0].line)
	case len(line.arguments) > len(declared) && !strings.Contains(cmd.arguments, "..."):
		return fmt.Errorf("unexpected argument %q: the form is '%s', and text with spaces needs quotes",
			line.arguments[len(declared)], cmd.synopsis())
	}
	for _, flag := range cmd.flags {
		if _, given := line.values[flag.name]; flag.mandatory && !given {
			return fmt.Errorf("--%s is missing, as in: %s", flag.name, cmd.examples[0].line)
		}
	}
	return nil
}
