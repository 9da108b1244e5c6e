package compare

import (
	"io/fs"
	"path/filepath"
	"slices"
	"testing/fstest"

	"fates/compare/internal/load"
	"fates/internal/files"
	"fates/internal/kind"
)

// Settings change a model as it is loaded.
type Settings struct {
	// Set has rules of a deck, a duel or a game, each as KEY=VALUE, or cells of a matrix, as FROM.TO=CHANCE.
	Set []string
	// Constants are those of a PRISM model, as A=1,B=2.
	Constants string
	// After is a trace of the run so far: a deck's cards, or a game's lines.
	After string
	// From picks the one reachable state where runs start, each as VARIABLE=VALUE, or by the state's name.
	From []string
	// Maximize or Minimize is a game's goal, in place of its rule of that name: a number, as in Questions.Means.
	Maximize, Minimize string
	// BestPlay sets a game's rule PLAY to "best", if it has one and Set does not.
	BestPlay bool
	// Transpose and Normalize are for a matrix; see [explicit.MatrixOptions].
	Transpose, Normalize bool
}

// Load reads a preset or a file. It tells the kind of a file by its extension or, where that
// does not settle it, by its text. The empty name is the default preset.
func Load(name string, settings Settings) (*Variant, error) { return LoadFS(nil, name, settings) }

// LoadFS is Load for the files of fsys. A deck's bases, a .tra file's companions and
// Questions.PropsFile are looked for there too. A nil fsys is the disk.
func LoadFS(fsys fs.FS, name string, settings Settings) (*Variant, error) {
	return variantOr(load.Named(files.Folder{FS: fsys}, name, kind.Settings(settings)))
}

// LoadBytes is Load for the content of one file, which can refer to presets but to no other file.
func LoadBytes(name string, content []byte, settings Settings) (*Variant, error) {
	if name = filepath.Base(name); !fs.ValidPath(name) || name == "." {
		name = "model"
	}
	return variantOr(load.File(files.Folder{FS: fstest.MapFS{name: {Data: content}}}, name, kind.Settings(settings)))
}

func variantOr(loaded kind.Loaded, err error) (*Variant, error) {
	if err != nil {
		return nil, err
	}
	return wrap(loaded), nil
}

// Kind is a kind of model that Load reads.
type Kind struct {
	// Name is a noun, such as "deck".
	Name                string
	Extensions, Presets []string
}

// Kinds lists them all. The first preset is the default.
func Kinds() (kinds []Kind) {
	for _, k := range load.Kinds {
		kinds = append(kinds, Kind{k.Name, slices.Clone(k.Extensions), slices.Clone(k.Presets)})
	}
	return kinds
}
