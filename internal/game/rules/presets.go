package rules

import _ "embed" // for the presets

var (
	//go:embed presets/5e-2014.star
	deck2014 string
	//go:embed presets/5e-2024.star
	deck2024 string
)

// Presets names the games that come with the program.
func Presets() []string { return []string{"5e-2014", "5e-2024"} }

// Preset is the text of one of the Presets, and is empty for any other name.
func Preset(name string) string {
	return map[string]string{"5e-2014": deck2014, "5e-2024": deck2024}[name]
}
