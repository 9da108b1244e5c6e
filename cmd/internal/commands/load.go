package commands

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/compare"
)

// loadVariant loads a model, the default if name is empty, with ruleFlags and
// afterFlag applied. Its warnings are left to the Document.
func loadVariant(c *cli.Context, name string) (*compare.Variant, error) {
	settings := compare.Settings{Set: c.StringSlice("set"), Constants: strings.Join(c.StringSlice("const"), ","), After: c.String("after")}
	if c.IsSet("draws") {
		settings.Set = append(settings.Set, "draws="+c.String("draws"))
	}
	return compare.Load(name, settings)
}

// givenSettings lists what loadVariant changes, for a title.
func givenSettings(c *cli.Context) []string {
	settings := slices.Concat(c.StringSlice("set"), c.StringSlice("const"))
	if c.IsSet("draws") {
		settings = append(settings, "draws="+c.String("draws"))
	}
	if c.IsSet("after") {
		settings = append(settings, "after "+c.String("after"))
	}
	return settings
}

// questions reads questionFlags.
func questions(c *cli.Context) compare.Questions {
	return compare.Questions{Queries: c.StringSlice("query"), By: c.StringSlice("by"), PropsFile: c.String("props"), Prop: c.String("prop")}
}
