package query

import (
	"slices"

	"fates/internal/final"
	"fates/model"
)

// Parts writes a mean as a sum of means that each need fewer of the game's variables. It is nil if there is no such sum.
// An endless run would count in some parts and not in others, so a game that may have one has none.
func (m *relabelled) Parts() (parts []*Question) {
	q := m.batch[0]
	grouped, has := m.tracker.(final.Grouped)
	if !has || len(q.earned) == 0 || slices.Contains(q.game.Outcomes(), model.Endless) {
		return nil
	}
	groups := grouped.Groups()
	if groups == nil {
		return nil
	}
	groupOf := func(a addend) int {
		if a.isNumber() { // a constant is worth no chain
			a = q.earned[0]
		}
		return max(slices.IndexFunc(groups, func(names []string) bool { return a.word.isEarnable && slices.Contains(names, a.word.Name) }), 0)
	}
	for group := range groups {
		if members := slices.DeleteFunc(slices.Clone(q.addends), func(a addend) bool { return groupOf(a) != group }); len(members) > 0 {
			parts = append(parts, meanOf(sumOf(members), q.given, q.game))
		}
	}
	if len(parts) < 2 {
		return nil
	}
	return parts
}

// Held is the same mean with nothing earned on the way: the state holds each tally until the run ends.
func (m *relabelled) Held() *Question {
	q := m.batch[0]
	return planned(Question{game: q.game, value: sumOf(q.addends), given: q.given, isMean: true})
}

func sumOf(addends []addend) *expression {
	value := number(zero)
	for _, a := range addends {
		value = apply(sum, value, scaled(a.weight, a.expression))
	}
	return value
}
