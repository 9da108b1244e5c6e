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

// Groups implements final.Grouped.
func (t *tracker) Groups() (groups [][]string) {
	g, request := t.game, t.program.Request
	if g.MayChoose() {
		return nil
	}
	var kept [][]string
	all := t.program.Carried()
	for i := range 1 + len(request.Earned) {
		part := code.Request{Asked: request.Asked, Ceilings: request.Ceilings}
		if i > 0 {
			part = code.Request{Earned: request.Earned[i-1 : i]}
		}
		program, err := g.program(part)
		if err != nil || slices.Equal(program.Carried(), all) {
			return nil
		}
		at := slices.IndexFunc(kept, func(names []string) bool { return slices.Equal(names, program.Carried()) })
		if at < 0 {
			at, kept, groups = len(kept), append(kept, program.Carried()), append(groups, nil)
		}
		groups[at] = append(groups[at], part.Earned...)
	}
	return groups
}

// Split has a model with the same outcomes for each of the Groups.
func (t *tracker) Split() (parts []model.Model) {
	if len(t.program.Request.Asked) > 0 {
		return nil
	}
	for _, group := range t.Groups() {
		var needs []query.Need
		for _, name := range group {
			needs = append(needs, query.Need{Quantity: query.Quantity{Name: name}, Earned: true})
		}
		part, err := t.game.track(needs)
		if err != nil {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}
