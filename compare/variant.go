// Package compare makes a [Variant] of any model that fates can read or that is written in Go,
// answers questions about it, and sets variants side by side.
package compare

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fates/compare/internal/check"
	"fates/compare/internal/load"
	"fates/compare/internal/load/duels"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/model"
	"fates/model/deck"
	"fates/model/duel"
	"fates/model/input"
	"fates/solver"
)

// Rule is one setting in force. Its Key and Value are spelt as Settings.Set takes them.
type Rule input.Setting

// Variant is a model with its settings, from [Load] or [NewVariant]. It never changes, so goroutines may share one.
type Variant kind.Variant

func wrap(loaded kind.Loaded) *Variant { return (*Variant)(loaded.Variant()) }

func (v *Variant) source() kind.Source { return kind.Of(v).Source }

// Name is the variant's title.
func (v *Variant) Name() string { return kind.Of(v).Title }

// String is its Name.
func (v *Variant) String() string { return v.Name() }

func (v *Variant) named(name string) *Variant {
	loaded := kind.Of(v)
	loaded.Title = name
	return wrap(loaded)
}

// Warnings are about what was read, and may be slips.
func (v *Variant) Warnings() []string {
	return slices.Concat(kind.Of(v).Decoding, v.source().Warnings())
}

// Rules lists the settings in force, in a fixed order. A deck lists the copies
// of each card, and its other fields only where they are not the default.
func (v *Variant) Rules() (rules []Rule) {
	if ruled, has := v.source().(kind.Ruled); has {
		for _, rule := range ruled.Rules() {
			rules = append(rules, Rule(rule))
		}
	}
	return rules
}

// ruleKey is the same for all spellings of a key.
func (v *Variant) ruleKey(key string) string {
	if ruled, has := v.source().(kind.Ruled); has {
		return ruled.RuleKey(key)
	}
	return key
}

// Meaning says in a few plain words what an outcome is, or is empty.
func (v *Variant) Meaning(outcome string) string { return v.source().Meaning(outcome) }

// Model returns the variant as a model to build. A game keeps its choices, until it is [Variant.Played].
func (v *Variant) Model() (model.Model, error) { return v.source().Model() }

// With returns the variant, under the same name, with one rule or constant changed.
func (v *Variant) With(key, value string) (*Variant, error) {
	loaded := kind.Of(v)
	ruled, err := load.Can[kind.Ruled](loaded, option.Axis)
	if err == nil {
		loaded.Source, err = ruled.With(key, value)
	}
	return variantOr(loaded, err)
}

// Deck returns the rules of a deck, before any card is drawn, or nil for any
// other model. They must not be changed.
func (v *Variant) Deck() (whole *deck.Rules) {
	if replayed, has := v.source().(kind.Replayed); has {
		whole, _ = replayed.Cards()
	}
	return whole
}

// DeckGame returns a deck as it stands after Settings.After or From, or nil for any other model.
func (v *Variant) DeckGame() (rest *deck.Game) {
	if replayed, has := v.source().(kind.Replayed); has {
		_, rest = replayed.Cards()
	}
	return rest
}

// Duel returns the rules of a duel, or nil for any other model. They must not be changed.
func (v *Variant) Duel() *duel.Rules { return duels.Rules(v.source()) }

// Solve gives the chance of every outcome, and answers the questions. It sets
// options.Watch itself. With a *model.LimitError it also returns the bounds
// that it reached, if any, and with [ErrUnanswered] the other answers.
func (v *Variant) Solve(ctx context.Context, questions Questions, options solver.Options) (*Answer, error) {
	return v.solve(ctx, nil, questions, options)
}

// solve takes the result of the variant's own model as known, unless that is nil.
func (v *Variant) solve(ctx context.Context, known *solver.Result, questions Questions, options solver.Options) (*Answer, error) {
	return inTime(ctx, options, func(ctx context.Context, options solver.Options) (*Answer, error) {
		return v.answer(ctx, known, questions, options)
	})
}

func (v *Variant) answer(ctx context.Context, known *solver.Result, questions Questions, options solver.Options) (*Answer, error) {
	v, err := v.Played(ctx, options)
	if err != nil {
		return nil, err
	}
	found, err := check.Solve(ctx, kind.Of(v), known, check.Questions(questions), options)
	if found == nil || isFailure(err) {
		return nil, err
	}
	best, stopped := bestOf(v.source())
	answer := &Answer{
		Model: v.Name(), States: found.States, Transitions: found.Transitions, Expected: found.Expected,
		Queries: published(found.Queries), Unasked: published(found.Unasked), Warnings: append(v.Warnings(), found.Warnings...),
		Best: best, Note: found.Note, unmet: found.Unmet,
	}
	for _, outcome := range found.Outcomes {
		answer.Outcomes = append(answer.Outcomes, Outcome{outcome.Name, v.Meaning(outcome.Name), outcome.Number})
	}
	for _, p := range found.Printouts {
		answer.Printouts = append(answer.Printouts, Printout{p.Name, published(p.States), p.Omitted})
	}
	for _, d := range found.Distributions {
		var rows []Row
		for _, row := range d.Rows {
			rows = append(rows, Row(row))
		}
		var percentiles []Percentile
		for _, percentile := range d.Percentiles {
			percentiles = append(percentiles, Percentile(percentile))
		}
		answer.Distributions = append(answer.Distributions, Distribution{d.Name, rows, d.Mean, d.Rest, d.Endless, d.Note, percentiles, d.Variance})
	}
	return answer, cmp.Or(stopped, err)
}

// isFailure reports whether an error leaves no answer to show.
func isFailure(err error) bool {
	return err != nil && !model.IsLimit(err) && !errors.Is(err, ErrUnanswered)
}

func published(found []check.Query) (queries []Query) {
	for _, q := range found {
		queries = append(queries, Query{q.Name, QueryKind(q.Kind), q.Number, q.Most, q.Holds, q.Note})
	}
	return queries
}
