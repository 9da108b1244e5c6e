package game

import (
	"slices"

	"fates/internal/game/code"
	"fates/model"
	"fates/model/query"
)

// Untallied leaves a game with choices as it is, since its strategy may look at the tallies.
func (t *tracker) Untallied() model.Model {
	if len(t.program.Request.Asked) > 0 || t.game.MayChoose() {
		return t
	}
	bare, err := t.game.track(nil)
	if err != nil {
		return t
	}
	return bare
}

// Split shares the tallies out among models with the same outcomes, by the variables that they keep
// from round to round. The first keeps only what the outcomes need. It is nil if some tally needs them all.
func (t *tracker) Split() (parts []model.Model) {
	g, tallies := t.game, t.program.Request.Earned
	if len(t.program.Request.Asked) > 0 || g.MayChoose() {
		return nil
	}
	var kept [][]string
	var groups [][]query.Need
	all := t.program.Carried()
	for i := range 1 + len(tallies) {
		earned := tallies[max(i-1, 0):i]
		program, err := g.program(code.Request{Earned: earned})
		if err != nil || slices.Equal(program.Carried(), all) {
			return nil
		}
		at := slices.IndexFunc(kept, func(names []string) bool { return slices.Equal(names, program.Carried()) })
		if at < 0 {
			at, kept, groups = len(kept), append(kept, program.Carried()), append(groups, nil)
		}
		for _, name := range earned {
			groups[at] = append(groups[at], query.Need{Quantity: query.Quantity{Name: name}, Earned: true})
		}
	}
	for _, needs := range groups {
		part, err := g.track(needs)
		if err != nil {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}
