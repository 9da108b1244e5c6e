// Package duels is the kind of model that package duel reads, and its simulator.
package duels

import (
	"slices"

	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/rulefile"
	"fates/model"
	"fates/model/duel"
	"fates/model/input"
	"fates/model/query"
)

// Kind is the entry in the table of kinds.
var Kind = &kind.Kind{
	Name: "duel", Extensions: []string{".yaml", ".yml", ".json"}, MaxBytes: rulefile.MaxBytes,
	Takes: []option.Name{option.Set, option.From}, Open: open, Sample: (*source)(nil),
	Recognises: func(file *kind.File) bool { return file.Rules().IsDuel() },
}

// source is a fight between two sides.
type source struct {
	fight *duel.Rules
	game  query.Game
	from  []string
	start *duel.Midfight // nil without from
}

func open(file *kind.File, settings kind.Settings) (title string, opened kind.Source, err error) {
	rules, err := duel.Parse(file.Path, file.Text, settings.Set...)
	if err != nil {
		return "", nil, err
	}
	if rules.Name == file.Path { // Parse's default
		rules.Name = rulefile.Title(file.Path)
	}
	opened, err = New(rules, settings.From...)
	return rules.Name, opened, err
}

// New is the source of some rules, from the first round or from a state.
func New(rules *duel.Rules, from ...string) (kind.Source, error) {
	if len(from) > 0 {
		start, err := rules.GameFrom(from)
		if err != nil {
			return nil, err
		}
		return &source{fight: rules, game: start.Game, from: from, start: start}, nil
	}
	game, err := rules.Game()
	if err != nil {
		return nil, err
	}
	return &source{fight: rules, game: game}, nil
}

// Rules returns those of a duel, or nil for any other source.
func Rules(of kind.Source) *duel.Rules {
	if s, isDuel := of.(*source); isDuel {
		return s.fight
	}
	return nil
}

func (s *source) Model() (model.Model, error)  { return s.game.Track(nil) }
func (s *source) Rules() []input.Setting       { return kind.Rules(s.fight.Settings()) }
func (s *source) RuleKey(key string) string    { return input.Fold(key) }
func (s *source) File() string                 { return s.fight.File() }
func (s *source) MarshalJSON() ([]byte, error) { return s.fight.MarshalJSON() }
func (s *source) Game() query.Game             { return s.game }

func (s *source) Warnings() []string {
	if s.start == nil {
		return s.fight.Warnings
	}
	return slices.Concat(s.fight.Warnings, s.start.Warnings)
}

func (s *source) Meaning(outcome string) string {
	for _, side := range s.fight.Sides {
		if side.Outcome() == outcome {
			return side.Name + " wins"
		}
	}
	return map[string]string{duel.BothFall: "they fell each other", model.Endless: "neither can fell the other"}[outcome]
}

func (s *source) With(key, value string) (kind.Source, error) {
	rules, err := s.fight.With(key, value)
	if err != nil {
		return nil, err
	}
	return New(rules, s.from...)
}
