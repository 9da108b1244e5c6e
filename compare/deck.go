package compare

import (
	"context"
	"fmt"
	"slices"

	"fates/model"
	"fates/model/deck"
	"fates/model/query"
	"fates/solver"
)

// deckKind is a deck, perhaps part of the way through a run.
type deckKind struct {
	// whole is the rules before any card is drawn; game follows the trace in after.
	whole *deck.Rules
	after string
	game  *deck.Game
	// shared is set for a column of a sweep.
	shared *sharedWords
}

func loadDeck(name string, settings Settings) (*Variant, error) {
	rules, err := deck.Load(name, settings.Set...)
	if err != nil {
		return nil, err
	}
	if settings.Constants != "" {
		return nil, onlyFor("--const", "PRISM models", name)
	}
	kind, err := newDeckKind(rules, settings.After)
	if err != nil {
		return nil, err
	}
	return &Variant{name: rules.Name, kind: kind}, nil
}

func newDeckKind(rules *deck.Rules, after string) (kind, error) {
	game := deck.NewGame(rules)
	if after != "" {
		var err error
		if game, err = game.After(after); err != nil {
			return nil, fmt.Errorf("--after: %w", err)
		}
	}
	return &deckKind{whole: rules, after: after, game: game}, nil
}

// Deck returns the rules of a deck, before any card is drawn, or nil for any
// other model. They must not be changed.
func (v *Variant) Deck() *deck.Rules {
	if kind, ok := v.kind.(*deckKind); ok {
		return kind.whole
	}
	return nil
}

// DeckGame returns a deck as it stands after Settings.After, or nil for any other model.
func (v *Variant) DeckGame() *deck.Game {
	if kind, ok := v.kind.(*deckKind); ok {
		return kind.game
	}
	return nil
}

func (d *deckKind) warnings() []string {
	warnings := slices.Clip(d.whole.Warnings)
	for _, card := range d.whole.Cards {
		if card.InDeck() && card.Escape.Sign() > 0 && (card.Threat != deck.Instant || card.Ends) {
			warnings = append(warnings, fmt.Sprintf(`the escape of %q has no effect; it needs "threat: instant" and "ends: false"`, card.Name))
		}
	}
	if len(d.game.Starts()) > 1 {
		warnings = append(warnings, "--after leaves out some marks, so these odds average over every roll that lets the run go on")
	}
	return warnings
}

func (d *deckKind) rules() []Rule {
	var rules []Rule
	for _, setting := range d.whole.Settings() {
		rules = append(rules, Rule(setting))
	}
	return rules
}

func (d *deckKind) meaning(outcome string) string { return d.whole.Meaning(outcome) }

func (d *deckKind) model() (model.Model, error) { return d.game.Model(), nil }

func (d *deckKind) with(key, value string) (kind, error) {
	rules, err := d.whole.With(key, value)
	if err != nil {
		return nil, err
	}
	return newDeckKind(rules, d.after)
}

func (d *deckKind) solve(ctx context.Context, questions Questions, options solver.Options) (*Answer, error) {
	var game query.Game = d.game
	if d.shared != nil {
		game = widenedGame{game, d.shared}
	}
	answer, err := solveGame(ctx, d.game.Model(), game, questions, options)
	if err != nil || questions.OutcomesOnly {
		return answer, err
	}
	answer.Unasked, err = d.noBadCard(ctx, options)
	return answer, err
}

// noBadCard matters with declared draws, since a run can end safe and still be ruinous.
func (d *deckKind) noBadCard(ctx context.Context, options solver.Options) ([]Query, error) {
	const tag = "bad"
	if d.whole.Draws == deck.None || !slices.ContainsFunc(d.whole.Cards, func(card deck.Card) bool { return card.Is(tag) }) {
		return nil, nil
	}
	question, err := query.Condition("count("+tag+") = 0", d.game)
	if err != nil {
		return nil, err
	}
	name := "no bad card"
	if d.after != "" {
		name = "no further bad card"
	}
	chance, err := solveCondition(ctx, name, question, options)
	return []Query{chance}, err
}
