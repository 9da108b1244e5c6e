package game

import (
	"context"
	"regexp"
	"testing"

	"fates/internal/game/gametest"
	"fates/internal/game/rules"
	"fates/internal/game/script"
	"fates/model"
	"fates/model/query"
)

// rowFault is how the builder refuses a row.
var rowFault = regexp.MustCompile(`^in state `)

// FuzzCompile checks that a game gives a chain whose rows sum to 1, or else a fault at one of its lines.
func FuzzCompile(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(gametest.Generate(seed), "a")
	}
	f.Add(rules.Preset("5e-2014"), "pile.Fool")
	f.Add("x = 0\nwhile x < 9:\n  x += roll('d4!')\n", "x")
	f.Fuzz(func(t *testing.T, text, word string) {
		s, err := script.Parse("game.star", text)
		if err != nil {
			return
		}
		g, err := New(s, Start{}, nil)
		if err != nil {
			return
		}
		models := []model.Model{g.Model()}
		if question, err := query.Mean(word, g); err == nil {
			if m, err := question.Model(); err == nil {
				models = append(models, m)
			}
		}
		for _, m := range models {
			if chain, err := model.Build(context.Background(), m, model.Limits{MaxStates: 300}); chain != nil {
				if chain.Name(chain.States()-1) == "" {
					t.Error("a state has no name")
				}
			} else if rowFault.MatchString(err.Error()) {
				t.Error(err)
			}
		}
	})
}
