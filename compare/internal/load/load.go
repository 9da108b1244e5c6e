package load

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fates/internal/decode"
	"fates/internal/files"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/prose"
	"fates/model/input"
)

// Named opens a preset, or else a file of the folder. The empty name is the default preset.
func Named(folder files.Folder, name string, settings kind.Settings) (kind.Loaded, error) {
	name = cmp.Or(name, allPresets()[0])
	for _, k := range Kinds {
		if preset := files.Preset(name, k.Presets); preset != "" {
			return open(k, &kind.File{Folder: folder, Path: preset, IsPreset: true}, settings)
		}
	}
	if err := folder.CheckModel(name, name, allPresets()); err != nil {
		return kind.Loaded{}, err
	}
	return File(folder, name, settings)
}

// File reads a file once, and opens it as the kind that its extension or its text shows.
func File(folder files.Folder, path string, settings kind.Settings) (kind.Loaded, error) {
	extension := strings.ToLower(filepath.Ext(path))
	what, isForeign := foreign[extension]
	candidates := kindsThat(func(k *kind.Kind) bool { return slices.Contains(k.Extensions, extension) })
	var chosen *kind.Kind
	if len(candidates) > 0 {
		chosen = candidates[0]
	} else {
		candidates = Kinds
	}
	var text files.Text
	if most := slices.MaxFunc(candidates, func(a, b *kind.Kind) int { return cmp.Compare(a.MaxBytes, b.MaxBytes) }).MaxBytes; most > 0 {
		var err error
		if text, err = folder.Read(path, most); err != nil && (chosen != nil || !isForeign && !errors.Is(err, decode.ErrNotText)) {
			return kind.Loaded{}, err
		}
	}
	file := &kind.File{Folder: folder, Path: path, Text: text.Body}
	if at := slices.IndexFunc(candidates, func(k *kind.Kind) bool { return k.Recognises != nil && k.Recognises(file) }); at >= 0 {
		chosen = candidates[at]
	}
	if chosen == nil && isForeign {
		return kind.Loaded{}, input.Position{File: path}.Errorf("this is %s", what)
	} else if chosen == nil {
		return kind.Loaded{}, input.Position{File: path}.Errorf("cannot tell what kind of model this is; the kinds are %s", described())
	}
	loaded, err := open(chosen, file, settings)
	loaded.Decoding = text.Warnings
	return loaded, err
}

// foreign are files that people bring from other programs.
var foreign = map[string]string{
	".gz":   "a compressed file; unpack it and those beside it first, with gunzip, or with tar if Storm wrote it",
	".gzip": "a compressed file; unpack it first, with gunzip -S .gzip",
	".xz":   "a compressed file; unpack it first, with unxz, or with tar if Storm wrote it",
	".bz2":  packed, ".zst": packed, ".zip": packed, ".tar": packed, ".tgz": packed,
	".pexp": "PRISM's explicit files joined into one, which is not supported; " +
		"prism -importmodel x.pexp -exportmodel x.all writes them apart, as x.tra, x.lab and the rest",
	".umb": "a model in the Unified Markov Binary format, which is not supported; " +
		"prism -importmodel x.umb -exportmodel x.all turns it into x.tra, x.lab and the rest",
	".umbt": "PRISM's text view of the Unified Markov Binary format, which is not supported; export the model with -exportmodel x.all, and give x.tra",
	".xlsx": workbook, ".xlsm": workbook, ".xlsb": workbook, ".xls": workbook, ".ods": workbook, ".fods": workbook, ".numbers": workbook,
	".jani": "a JANI model, which is not supported; have Storm build it and export a .drn file",
}

const (
	packed   = "a compressed file or an archive; unpack it first"
	workbook = "a workbook; save the sheet that has the matrix as CSV, and give that file"
)

func described() string {
	var kinds []string
	for _, k := range Kinds {
		kinds = append(kinds, fmt.Sprintf("%ss (%s)", k.Name, strings.Join(k.Extensions, ", ")))
	}
	return prose.List(kinds, "and")
}

func open(k *kind.Kind, file *kind.File, settings kind.Settings) (kind.Loaded, error) {
	given := map[option.Name]bool{
		option.Set: len(settings.Set) > 0, option.Constants: settings.Constants != "", option.After: settings.After != "", option.From: len(settings.From) > 0,
		option.Maximize: settings.Maximize != "", option.Minimize: settings.Minimize != "", option.Transpose: settings.Transpose, option.Normalize: settings.Normalize,
	}
	for _, name := range []option.Name{option.Set, option.Constants, option.After, option.From, option.Maximize, option.Minimize, option.Transpose, option.Normalize} {
		if !given[name] || slices.Contains(k.Takes, name) {
			continue
		}
		asked := option.Errorf("%v", name)
		if name == option.Set { // which may have been given by a shorthand
			asked = option.Errorf("%v %s", name, settings.Set[0])
		}
		err := onlyFor(asked, file.Path, func(other *kind.Kind) bool { return slices.Contains(other.Takes, name) })
		if name == option.Set && slices.Contains(k.Takes, option.Constants) {
			err = option.Errorf("%w; give a constant with %v", err, option.Constants)
		}
		return kind.Loaded{}, err
	}
	title, source, err := k.Open(file, settings)
	return kind.Loaded{Source: source, Kind: k, Title: title, Folder: file.Folder}, err
}
