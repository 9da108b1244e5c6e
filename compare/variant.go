// Package compare loads any model that fates can read as a [Variant], answers
// questions about it, and sets variants side by side.
package compare

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fates/model"
	"fates/model/deck"
	"fates/solver"
)

// Settings change a model as it is loaded.
type Settings struct {
	// Set has rules of a deck or duel, each as KEY=VALUE.
	Set []string
	// Constants are those of a PRISM model, as A=1,B=2.
	Constants string
	// After is a trace of the cards that a deck's run has drawn so far.
	After string
}

// Rule is one setting in force. Its key is spelt as Settings.Set takes it.
type Rule struct {
	Key, Value string
}

// Variant is a model with its settings: a deck, a duel, a PRISM model or an
// explicit chain. It never changes, so goroutines may share one.
type Variant struct {
	name string
	kind kind
}

// kind is what each sort of model supplies, in a file of its own.
type kind interface {
	warnings() []string
	rules() []Rule
	meaning(outcome string) string
	model() (model.Model, error)
	with(key, value string) (kind, error)
	// solve need not fill in the model's name, its warnings or the meanings.
	// With a *model.LimitError it returns what it has, if anything.
	solve(ctx context.Context, questions Questions, options solver.Options) (*Answer, error)
}

// Load reads a preset or a file, which it tells by its extension and, for YAML
// and JSON, by its "kind". The empty name is the default preset.
func Load(name string, settings Settings) (*Variant, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".pm", ".prism", ".nm", ".sm": // the last two are read so as to be refused by their type
		return loadPrism(name, settings)
	case ".tra", ".drn":
		return loadExplicit(name, settings)
	}
	if name == "" {
		name = deck.Default
	}
	variant, err := loadDeck(name, settings)
	if errors.Is(err, deck.ErrDuel) {
		return loadDuel(name, settings)
	}
	return variant, err
}

// Name is the variant's title.
func (v *Variant) Name() string { return v.name }

func (v *Variant) named(name string) *Variant { return &Variant{name: name, kind: v.kind} }

// Warnings are about what was read, and may be slips.
func (v *Variant) Warnings() []string { return slices.Clone(v.kind.warnings()) }

// Rules lists the settings in force, in a fixed order. A deck lists the copies
// of each card, and its other fields only where they are not the default.
func (v *Variant) Rules() []Rule { return v.kind.rules() }

// Meaning says in a few plain words what an outcome is, or is empty.
func (v *Variant) Meaning(outcome string) string { return v.kind.meaning(outcome) }

// Model returns the variant as a model to build.
func (v *Variant) Model() (model.Model, error) { return v.kind.model() }

// With returns the variant, under the same name, with one rule or constant changed.
func (v *Variant) With(key, value string) (*Variant, error) {
	changed, err := v.kind.with(key, value)
	if err != nil {
		return nil, err
	}
	return &Variant{name: v.name, kind: changed}, nil
}

// Solve gives the chance of every outcome, and answers the questions. It sets
// options.Watch itself. With a *model.LimitError it also returns the bounds
// that it reached, if any.
func (v *Variant) Solve(ctx context.Context, questions Questions, options solver.Options) (*Answer, error) {
	answer, err := v.kind.solve(ctx, questions, options)
	if answer == nil || err != nil && !model.IsLimit(err) {
		return nil, err
	}
	answer.Model = v.name
	answer.Warnings = append(v.Warnings(), answer.Warnings...)
	for i := range answer.Outcomes {
		answer.Outcomes[i].Meaning = v.Meaning(answer.Outcomes[i].Name)
	}
	return answer, err
}

// newAnswer is the part of an Answer that any chain has.
func newAnswer(result *solver.Result) *Answer {
	answer := &Answer{States: result.States, Transitions: result.Transitions, Expected: result.Expected}
	for _, outcome := range result.Outcomes {
		answer.Outcomes = append(answer.Outcomes, Outcome{Name: outcome.Name, Number: outcome.Number})
	}
	return answer
}

// onlyFor refuses a flag that this sort of model has no use for.
func onlyFor(flag, sorts, name string) error {
	return fmt.Errorf("%s is for %s, and %s is not one", flag, sorts, name)
}
