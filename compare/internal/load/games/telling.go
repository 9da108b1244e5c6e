package games

import (
	"context"
	"slices"

	"fates/internal/kind"
)

func (s *source) Telling(ctx context.Context) kind.Telling {
	t := kind.Telling{Title: s.rules.Title()}
	if s.rules.HasCards() {
		t.Cards = slices.DeleteFunc(s.Faces(), func(face kind.Face) bool { return face.Copies == "0" })
	}
	var goal string
	if s.game.MayChoose() && s.game.Goal() != nil {
		goal = s.game.Goal().Text
	}
	// These say how choices are made, and a handout has its own words for that.
	untold := []string{"MAXIMIZE", "MINIMIZE"}
	if s.hasPlayRule() {
		untold = append(untold, playRule)
	}
	t.Rules = s.rules.InWords(untold, goal, s.newTrial(ctx).changesNothing)
	return t
}
