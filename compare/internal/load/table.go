// Package load holds the table of the kinds of model, and opens a preset or a file as one of them.
package load

import (
	"slices"

	"fates/compare/internal/load/chains"
	"fates/compare/internal/load/decks"
	"fates/compare/internal/load/duels"
	"fates/compare/internal/load/games"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/prose"
)

// Kinds is the table. A file whose extension several kinds share is the first that
// recognises it, or else the first of them. The first preset of all is the default.
var Kinds = []*kind.Kind{
	decks.Kind,
	duels.Kind,
	games.Kind,
	chains.Prism,
	chains.Explicit,
	chains.Matrix,
}

func allPresets() (presets []string) {
	for _, k := range Kinds {
		presets = append(presets, k.Presets...)
	}
	return presets
}

func kindsThat(test func(*kind.Kind) bool) []*kind.Kind {
	return slices.DeleteFunc(slices.Clone(Kinds), func(k *kind.Kind) bool { return !test(k) })
}

// Has reports whether a kind has the ability T.
func Has[T any](k *kind.Kind) bool {
	_, has := k.Sample.(T)
	return has
}

// Can returns a model's ability T or, if it lacks that, an error that says which kinds the option is for.
// Those that pass one of the other tests serve it too.
func Can[T any](loaded kind.Loaded, asked option.Name, others ...func(*kind.Kind) bool) (T, error) {
	able, can := loaded.Source.(T)
	switch {
	case can:
		return able, nil
	case loaded.Kind == nil:
		return able, kind.ErrEmpty
	}
	return able, onlyFor(option.Errorf("%v", asked), loaded.Title, func(k *kind.Kind) bool {
		return Has[T](k) || slices.ContainsFunc(others, func(test func(*kind.Kind) bool) bool { return test(k) })
	})
}

func onlyFor(asked error, name string, test func(*kind.Kind) bool) error {
	var names []string
	for _, k := range kindsThat(test) {
		names = append(names, k.Name+"s")
	}
	return option.Errorf("%v is for %s, and %s is not one", asked, prose.List(names, "and"), name)
}
