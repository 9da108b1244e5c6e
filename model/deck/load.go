package deck

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fates/model/dice"
	"fates/model/input"
	"fates/model/internal/rulefile"
)

//go:embed presets/*.yaml
var presetFiles embed.FS

// Default is the preset used when none is named. Its settings are also those of
// a file that has no base.
const Default = "challenge"

// ErrDuel is returned by Load for a file that describes a duel.
var ErrDuel = errors.New("this file is a duel, not a deck")

// Presets lists the names of the built-in decks.
func Presets() []string {
	files, _ := presetFiles.ReadDir("presets") // embedded, so it cannot fail
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".yaml")
	}
	return names
}

// Load reads a preset or a deck file, and then applies settings as [Rules.Set] does.
func Load(presetOrFile string, settings ...string) (*Rules, error) {
	rules, err := new(loader).load(presetOrFile, nil)
	if err != nil {
		return nil, err
	}
	return rules.Set(settings...)
}

// loader follows a chain of bases.
type loader struct {
	open   []os.FileInfo
	names  []string
	budget dice.Budget
}

// load reads what the user named, or else what a file's base names.
func (l *loader) load(name string, base *rulefile.Node) (*Rules, error) {
	if preset := strings.ReplaceAll(input.Fold(name), "-", ""); slices.Contains(Presets(), preset) {
		root, err := readPreset(preset)
		if err != nil {
			return nil, err
		}
		return l.build(root, preset)
	}
	path, err := l.locate(name, base)
	if err != nil {
		return nil, err
	}
	root, err := rulefile.Read(path)
	if err != nil {
		return nil, err
	}
	if err := checkKind(root); errors.Is(err, ErrDuel) && base != nil {
		return nil, base.Errorf("%s is a duel, not a deck", name)
	} else if err != nil {
		return nil, err
	}
	if root.Get("schema") != nil { // the JSON of "fates show" leads with these
		root.Items = slices.DeleteFunc(root.Items, func(n *rulefile.Node) bool { return n.Key == "schema" || n.Key == "warnings" })
	}
	file := strings.ToValidUTF8(filepath.Base(path), "?")
	return l.build(root, strings.TrimSuffix(file, filepath.Ext(file)))
}

func readPreset(name string) (*rulefile.Node, error) {
	text, err := presetFiles.ReadFile("presets/" + name + ".yaml")
	if err != nil {
		return nil, err
	}
	return rulefile.Parse("preset "+name, string(text))
}

// locate finds a file, and refuses one that is its own base.
func (l *loader) locate(name string, base *rulefile.Node) (string, error) {
	path, refuse := name, fmt.Errorf
	if base != nil {
		refuse = base.Errorf
		if !filepath.IsAbs(name) {
			path = filepath.Join(filepath.Dir(base.At.File), name)
		}
	}
	info, err := os.Stat(path)
	switch {
	case err != nil && filepath.Ext(name) == "" && filepath.Base(name) == name:
		return "", refuse("unknown preset %q%s", name, presetHint(name, path))
	case errors.Is(err, os.ErrNotExist):
		return "", refuse("%s: there is no such file%s", path, input.FileHint(path))
	case err != nil:
		return path, nil //nolint:nilerr // reading the file will say why it fails
	case base != nil && !info.Mode().IsRegular():
		return "", refuse("%s is not an ordinary file", path)
	case slices.ContainsFunc(l.open, func(other os.FileInfo) bool { return os.SameFile(info, other) }):
		return "", refuse("the bases go round in a circle: %s, %s", strings.Join(l.names, ", "), path)
	case len(l.open) > maxBases:
		return "", refuse("the chain of bases is past the limit of %d files", maxBases)
	}
	l.open, l.names = append(l.open, info), append(l.names, path)
	return path, nil
}

// presetHint offers a preset that is spelt like the name, or else such a file.
func presetHint(name, path string) string {
	if _, edits := input.Nearest(name, Presets()); edits > 2 {
		return cmp.Or(input.FileHint(path), input.Hint(name, Presets()))
	}
	return input.Hint(name, Presets())
}

func checkKind(root *rulefile.Node) error {
	kind := "deck"
	if node := root.Get("kind"); node != nil {
		var err error
		if kind, err = node.Choice("deck", "duel"); err != nil {
			return err
		}
	} else if root.Get("sides") != nil {
		kind = "duel"
	}
	if kind == "duel" {
		return fmt.Errorf("%s: %w", root.At.File, ErrDuel)
	}
	return nil
}

// build lays a file over its base.
func (l *loader) build(root *rulefile.Node, name string) (rules *Rules, err error) {
	base := root.Get("base")
	hasBase := base != nil && !base.IsNone()
	switch {
	case hasBase:
		var baseName string
		if baseName, err = base.Value(); err == nil {
			rules, err = l.load(baseName, base)
		}
	case root.At.File == "preset "+Default:
		rules = &Rules{WishExpiry: new(big.Rat)}
	default:
		if rules, err = l.load(Default, nil); err == nil {
			rules.Cards = nil
		}
	}
	if err != nil {
		return nil, err
	}
	rules.Name = name
	rules.note("cards", root.At)
	return rules, overlay{rules: rules, standsAlone: !hasBase, budget: &l.budget}.apply(root)
}
