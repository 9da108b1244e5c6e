package duels

import (
	"strings"

	"fates/internal/runtable"
	"fates/model"
	"fates/model/input"
	"fates/model/query"
)

// Table shows each side's hit points before the fight and after each round.
func (s *source) Table() (*runtable.Form, error) {
	var needs []query.Need
	for _, side := range s.fight.Sides {
		needs = append(needs, query.Need{Quantity: query.Quantity{Name: "hp", Argument: side.Name}, Ceiling: query.Unbounded})
	}
	tracker, err := s.game.Track(needs)
	if err != nil {
		return nil, err
	}
	form := &runtable.Form{Model: tracker, Columns: runtable.Variables(tracker.Shape().Variables)}
	form.HasRow = tracker.(interface{ IsBetweenRounds(model.State) bool }).IsBetweenRounds
	for i, side := range s.fight.Sides {
		form.Columns[i].Aliases = []string{side.Name, side.Name + " hp"}
		form.Columns[i].Read = func(cell string) (int64, error) {
			hp, err := input.Whole(cell)
			return max(hp, 0), err // the fallen have 0, however hard they were hit
		}
	}
	return form, nil
}

// Alternatives implements kind.Worded.
func (s *source) Alternatives(key string) []string {
	switch {
	case key == "initiative":
		return []string{"random", "listed", "simultaneous"}
	case strings.HasSuffix(key, ".attacks"):
		return []string{"1/2", "1", "3/2", "2", "5/2", "3"}
	}
	return nil
}
