package commands

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/model/deck"
	"fates/model/input"
)

// loadVariant loads a model, the default if name is empty, with ruleFlags, startFlags and
// goalFlags applied. Its warnings are left to the Document.
func loadVariant(c *cli.Context, name string) (*compare.Variant, error) {
	return compare.LoadFS(filesOf(c), name, settingsOf(c))
}

func settingsOf(c *cli.Context) compare.Settings {
	return compare.Settings{
		Set: c.StringSlice("set"), Constants: strings.Join(c.StringSlice("const"), ","), After: c.String("after"), From: c.StringSlice("from"),
		Maximize: c.String("maximize"), Minimize: c.String("minimize"), Transpose: c.Bool("transpose"), Normalize: c.Bool("normalize"),
	}
}

// loadPlayed is loadVariant for a command that solves and simulates, and so would seek best play twice.
func loadPlayed(c *cli.Context) (*compare.Variant, error) {
	variant, err := loadVariant(c, c.Args().First())
	if err != nil {
		return nil, err
	}
	return variant.Played(c.Context, solverOptions(c))
}

// ruleSettings gives the KEY=VALUE of each --set and --draws that no later one overrides.
func ruleSettings(c *cli.Context) (settings []string) {
	all := c.StringSlice("set")
	for i, setting := range all {
		if overrider(setting, all[i+1:]) == "" {
			settings = append(settings, setting)
		}
	}
	return settings
}

func warnOfOverrides(c *cli.Context) {
	all := c.StringSlice("set")
	for i, setting := range all {
		if later := overrider(setting, all[i+1:]); later != "" && later != setting {
			warn(c, setting+" has no effect, since "+later+" comes after it")
		}
	}
}

// overrider finds the last setting of the same rule, if any. Values in braces may add to each other.
func overrider(setting string, later []string) string {
	isWhole := func(setting string) bool {
		_, value, found := deck.CutSetting(setting)
		return found && !strings.HasPrefix(strings.TrimSpace(value), "{")
	}
	key := ruleKey(setting)
	for _, other := range slices.Backward(later) {
		if ruleKey(other) == key && isWhole(setting) && isWhole(other) {
			return other
		}
	}
	return ""
}

// ruleKey gives the key of a KEY=VALUE in one spelling.
func ruleKey(setting string) string {
	key, _, _ := deck.CutSetting(setting)
	parts := strings.Split(key, ".")
	for i, part := range parts {
		if parts[i] = input.Fold(part); i != 1 { // the words of a key may run together, but not those of a name
			parts[i] = strings.ReplaceAll(parts[i], "-", "")
		}
	}
	return strings.Join(parts, ".")
}

// givenSettings lists what loadVariant changes and no --vary changes again, for a title.
func givenSettings(c *cli.Context) []string {
	settings := slices.DeleteFunc(ruleSettings(c), func(setting string) bool { return isVaried(c, setting) })
	settings = append(settings, c.StringSlice("const")...)
	if c.IsSet("after") {
		settings = append(settings, "after "+c.String("after"))
	}
	if c.IsSet("from") {
		settings = append(settings, "from "+strings.Join(c.StringSlice("from"), ", "))
	}
	return settings
}

// isVaried reports whether a --vary has the key of this KEY=VALUE.
func isVaried(c *cli.Context, setting string) bool {
	return slices.ContainsFunc(c.StringSlice("vary"), func(axis string) bool { return ruleKey(axis) == ruleKey(setting) })
}

// questions reads questionFlags.
func questions(c *cli.Context) compare.Questions {
	return compare.Questions{
		Queries: c.StringSlice("query"), By: c.StringSlice("by"), Means: c.StringSlice("mean"), PropsFile: c.String("props"), Prop: c.String("prop"),
	}
}
