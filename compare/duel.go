package compare

import (
	"context"

	"fates/model"
	"fates/model/duel"
	"fates/model/query"
	"fates/solver"
)

// duelKind is a fight between two sides.
type duelKind struct {
	fight *duel.Rules
	game  query.Game
}

func loadDuel(name string, settings Settings) (*Variant, error) {
	rules, err := duel.Load(name, settings.Set...)
	switch {
	case err != nil:
		return nil, err
	case settings.Constants != "":
		return nil, onlyFor("--const", "PRISM models", name)
	case settings.After != "":
		return nil, onlyFor("--after", "decks", name)
	}
	kind, err := newDuelKind(rules)
	if err != nil {
		return nil, err
	}
	return &Variant{name: rules.Name, kind: kind}, nil
}

func newDuelKind(rules *duel.Rules) (kind, error) {
	game, err := rules.Game()
	if err != nil {
		return nil, err
	}
	return &duelKind{fight: rules, game: game}, nil
}

// Duel returns the rules of a duel, or nil for any other model. They must not be changed.
func (v *Variant) Duel() *duel.Rules {
	if kind, ok := v.kind.(*duelKind); ok {
		return kind.fight
	}
	return nil
}

func (d *duelKind) warnings() []string { return d.fight.Warnings }

func (d *duelKind) rules() []Rule {
	var rules []Rule
	for _, setting := range d.fight.Settings() {
		rules = append(rules, Rule(setting))
	}
	return rules
}

func (d *duelKind) meaning(outcome string) string {
	for _, side := range d.fight.Sides {
		if side.Outcome() == outcome {
			return side.Name + " wins"
		}
	}
	return map[string]string{duel.BothFall: "they fell each other", model.Endless: "neither can fell the other"}[outcome]
}

func (d *duelKind) model() (model.Model, error) { return d.game.Track(nil) }

func (d *duelKind) with(key, value string) (kind, error) {
	rules, err := d.fight.Set(key + "=" + value)
	if err != nil {
		return nil, err
	}
	return newDuelKind(rules)
}

func (d *duelKind) solve(ctx context.Context, questions Questions, options solver.Options) (*Answer, error) {
	outcomes, err := d.model()
	if err != nil {
		return nil, err
	}
	return solveGame(ctx, outcomes, d.game, questions, options)
}
