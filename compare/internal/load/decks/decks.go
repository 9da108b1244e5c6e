// Package decks is the kind of model that package deck reads, and its simulator.
package decks

import (
	"cmp"
	"slices"
	"strings"

	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/rulefile"
	"fates/model"
	"fates/model/deck"
	"fates/model/input"
	"fates/model/query"
)

// Kind is the entry in the table of kinds.
var Kind = &kind.Kind{
	Name: "deck", Extensions: []string{".yaml", ".yml", ".json"}, Presets: deck.Presets(), MaxBytes: rulefile.MaxBytes,
	Takes: []option.Name{option.Set, option.After, option.From}, Open: open, Sample: (*source)(nil),
	Recognises: func(file *kind.File) bool {
		root := file.Rules()
		return !root.IsDuel() && cmp.Or(root.Get("cards"), root.Get("base"), root.Get("kind")) != nil
	},
}

// source is a deck, perhaps part of the way through a run.
type source struct {
	// whole is the rules before any card is drawn; game follows the trace in after, or starts where from says.
	whole   *deck.Rules
	after   string
	from    []string
	game    *deck.Game
	assumed []string // warnings about what from leaves out
}

func open(file *kind.File, settings kind.Settings) (title string, opened kind.Source, err error) {
	var rules *deck.Rules
	if file.IsPreset {
		rules, err = deck.Load(file.Path, settings.Set...)
	} else {
		rules, err = deck.Parse(file.Folder.FS, file.Path, file.Text, settings.Set...)
	}
	if err != nil {
		return "", nil, err
	}
	opened, err = New(rules, settings.After, settings.From...)
	return rules.Name, opened, err
}

// New is the source of some rules, after the cards of a trace or from a state.
func New(rules *deck.Rules, after string, from ...string) (kind.Source, error) {
	s := &source{whole: rules, after: after, from: from, game: deck.NewGame(rules)}
	var err error
	switch {
	case after != "" && len(from) > 0:
		return nil, option.Errorf("%v and %v both say where runs start; give one", option.After, option.From)
	case after != "":
		if s.game, err = s.game.After(after); err != nil {
			return nil, option.Errorf("%v: %w", option.After, err)
		}
	case len(from) > 0:
		if s.game, s.assumed, err = rules.GameFrom(from); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *source) Model() (model.Model, error)      { return s.game.Model(), nil }
func (s *source) Meaning(outcome string) string    { return s.whole.Meaning(outcome) }
func (s *source) Rules() []input.Setting           { return kind.Rules(s.whole.Settings()) }
func (s *source) RuleKey(key string) string        { return input.Fold(key) }
func (s *source) RuleHelp(key string) string       { return deck.SettingHelp(key) }
func (s *source) DrawsKey() string                 { return "draws" }
func (s *source) File() string                     { return s.whole.File() }
func (s *source) MarshalJSON() ([]byte, error)     { return s.whole.MarshalJSON() }
func (s *source) Game() query.Game                 { return s.game }
func (s *source) Cards() (*deck.Rules, *deck.Game) { return s.whole, s.game }
func (s *source) From(rest *deck.Game) kind.Source { return &source{whole: s.whole, game: rest} }

func (s *source) Warnings() []string {
	warnings := slices.Concat(s.whole.Warnings, s.assumed)
	if len(s.game.Starts()) > 1 {
		warnings = append(warnings, "the trace leaves out some marks, so these odds average over every roll that lets the run go on")
	}
	return warnings
}

func (s *source) With(key, value string) (kind.Source, error) {
	rules, err := s.whole.With(key, value)
	if err != nil {
		return nil, err
	}
	return New(rules, s.after, s.from...)
}

// Unstated finds that the fields of a card that is not in the deck do not apply.
func (s *source) Unstated(key string) (value string, applies bool) {
	rest, isCard := strings.CutPrefix(key, "cards.")
	dot := strings.LastIndex(rest, ".")
	if !isCard || dot < 0 {
		return "", true
	}
	card, field := s.whole.Find(rest[:dot]), rest[dot+1:]
	switch {
	case field == "copies":
		return "0", true
	case card < 0 || !s.whole.Cards[card].InDeck():
		return "", false
	}
	return deck.CardDefault(field), true
}

func (s *source) Parts() (parts []kind.Part) {
	for _, card := range s.whole.Cards {
		if card.InDeck() {
			parts = append(parts, kind.Part{Name: card.Name, Meaning: card.Description(), Setting: input.Setting{Key: copiesKey(&card), Value: "0"}})
		}
	}
	return parts
}

// Unasked matters with declared draws, since a run can end safe and still be ruinous.
func (s *source) Unasked() []kind.Condition {
	const tag = "bad"
	if s.whole.Draws == deck.None || !slices.ContainsFunc(s.whole.Cards, func(card deck.Card) bool { return card.Is(tag) }) {
		return nil
	}
	name := "no bad card"
	if s.after != "" || len(s.from) > 0 {
		name = "no further bad card"
	}
	return []kind.Condition{{Name: name, Text: "count(" + tag + ") = 0"}}
}
