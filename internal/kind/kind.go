// Package kind is what a kind of model declares about itself: how its files are told
// and opened, and what can be done with one. The table of kinds is in compare/internal/load.
package kind

import (
	"cmp"
	"regexp"

	"fates/internal/files"
	"fates/internal/option"
	"fates/internal/rulefile"
)

// Kind is one entry of the table.
type Kind struct {
	// Name is for messages, which add an s to it: "deck".
	Name string
	// Extensions are in lower case, with their dots. Kinds may share one.
	Extensions []string
	Presets    []string
	// MaxBytes limits a file. If it is 0, the file is not read for Open.
	MaxBytes int64
	// Takes lists the Settings that Open applies.
	Takes []option.Name
	// Recognises, if set, tells a file by its text, where its extension does not.
	Recognises func(*File) bool
	// Open returns a model and its title.
	Open func(*File, Settings) (title string, source Source, err error)
	// Sample is a nil value of the type that Open returns. It shows what the kind can do.
	Sample Source
}

// Settings change a model as it is opened.
type Settings struct {
	Set                            []string
	Constants                      string
	After                          string
	From                           []string
	Maximize, Minimize             string
	BestPlay, Transpose, Normalize bool
}

// File is a preset, or a file and its text.
type File struct {
	Folder files.Folder
	// Path is the name of the preset, if IsPreset.
	Path     string
	IsPreset bool
	Text     string

	rules *rulefile.Node
}

// Rules is the file as YAML or JSON. If it is neither, it has just the keys that start its
// lines, so that a file with a slip still goes to its kind, which can say what is wrong.
func (f *File) Rules() *rulefile.Node {
	if f.rules == nil && len(f.Text) <= rulefile.MaxBytes {
		var err error
		if f.rules, err = rulefile.Parse(f.Path, f.Text); err != nil {
			f.rules = &rulefile.Node{Kind: rulefile.Map}
			for _, key := range regexp.MustCompile(`(?m)^(?:\{?\s*")?([\w-]+)"?:[ \t]*"?(\w*)`).FindAllStringSubmatch(f.Text, 1000) {
				f.rules.Items = append(f.rules.Items, &rulefile.Node{Kind: rulefile.Scalar, Key: key[1], Text: key[2]})
			}
		}
	}
	f.rules = cmp.Or(f.rules, &rulefile.Node{})
	return f.rules
}
