package commands

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/compare"
	"fates/model/deck"
	"fates/model/input"
)

// loadVariant loads a model, the default if name is empty, with ruleFlags and
// afterFlag applied. Its warnings are left to the Document.
func loadVariant(c *cli.Context, name string) (*compare.Variant, error) {
	return compare.Load(name, compare.Settings{
		Set: ruleSettings(c), Constants: strings.Join(c.StringSlice("const"), ","), After: c.String("after"),
	})
}

// ruleSettings gives --set and --draws, each as KEY=VALUE.
func ruleSettings(c *cli.Context) []string {
	if c.IsSet("draws") {
		return append(slices.Clip(c.StringSlice("set")), "draws="+c.String("draws"))
	}
	return c.StringSlice("set")
}

// givenSettings lists what loadVariant changes and no --vary changes again, for a title.
func givenSettings(c *cli.Context) []string {
	settings := slices.DeleteFunc(slices.Clone(ruleSettings(c)), func(setting string) bool { return isVaried(c, setting) })
	settings = append(settings, c.StringSlice("const")...)
	if c.IsSet("after") {
		settings = append(settings, "after "+c.String("after"))
	}
	return settings
}

// isVaried reports whether a --vary has the key of this KEY=VALUE.
func isVaried(c *cli.Context, setting string) bool {
	key := func(text string) string {
		key, _, _ := deck.CutSetting(text)
		return input.Fold(key)
	}
	return slices.ContainsFunc(c.StringSlice("vary"), func(axis string) bool { return key(axis) == key(setting) })
}

// questions reads questionFlags.
func questions(c *cli.Context) compare.Questions {
	return compare.Questions{Queries: c.StringSlice("query"), By: c.StringSlice("by"), PropsFile: c.String("props"), Prop: c.String("prop")}
}
