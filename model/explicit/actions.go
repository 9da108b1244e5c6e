package explicit

import (
	"slices"

	"fates/model"
)

// A .tra has a line for each action that leads from one state to another, but a .trew names no
// actions. PRISM's explicit engine writes a reward for each in the same order, and leaves out the
// zeros. Its other engines write one line for them all, with their mean.

// listsActions reports whether a .trew shows itself to have a line for each action.
func (r *reader) listsActions(file rewardFile) bool {
	for group := range file.groups {
		if len(group) > 1 && len(r.rows.between(group[0].transition)) > 1 {
			return true
		}
	}
	return false
}

// actions has, by source and target, the action of each transition, in the order of the .tra.
type actions map[int32]map[int32][]string

// readActions goes through the .tra again, for the few states that have fewer rewards than transitions.
func (r *reader) readActions(path string, steps []rewardFile) (actions, error) {
	found := actions{}
	for _, file := range steps {
		for group := range file.groups {
			if len(group) < len(r.rows.between(group[0].transition)) {
				found[group[0].source] = map[int32][]string{}
			}
		}
	}
	if len(found) == 0 {
		return found, nil
	}
	defer func(warnings []string) { r.listing.Warnings = warnings }(r.listing.Warnings) // they were given the first time
	return found, r.each(path, "#", func(l *lines) error {
		for l.next(); l.next(); {
			source, err := l.state(l.fields[0], r.listing.States)
			if err != nil || found[source] == nil || len(l.fields) < 3 {
				continue
			}
			if target, err := l.state(l.fields[1], r.listing.States); err == nil {
				r.room.Take(actionBytes + len(l.text))
				found[source][target] = append(found[source][target], append(l.fields, "")[3])
			}
		}
		return nil
	})
}

// actionRewards gives what the actions of one state earn, where a target with a line for each
// transition, or with none, shows it. It is nil unless each earns the same at all its targets, as in PRISM.
func (r *reader) actionRewards(byTarget map[int32][]string, row rewardFile) map[string]model.Fraction {
	groups := map[int32][]rewardEntry{}
	for group := range row.groups {
		groups[group[0].target] = group
	}
	earned := map[string]model.Fraction{}
	for target, names := range byTarget {
		group := groups[target]
		if len(group) == 0 {
			group = make([]rewardEntry, len(names))
		}
		for i := 0; len(group) == len(names) && i < len(names); i++ {
			if before, known := earned[names[i]]; known && !r.numbers.equal(before, group[i].amount) {
				return nil
			}
			earned[names[i]] = group[i].amount
		}
	}
	return earned
}

// earners picks the transitions that a group with too few lines is for, or gives nil if that is open.
func (r *reader) earners(edges []model.Edge, names []string, earned map[string]model.Fraction, group []rewardEntry) []model.Edge {
	if len(names) != len(edges) {
		names, earned = make([]string, len(edges)), nil
	}
	var sure, possible []model.Edge
	var due []model.Fraction
	for i, edge := range edges {
		if amount, known := earned[names[i]]; !known {
			possible = append(possible, edge)
		} else if !r.numbers.equal(amount, model.Zero) {
			sure, possible, due = append(sure, edge), append(possible, edge), append(due, amount)
		}
	}
	unlike := func(edge model.Edge) bool { return !r.numbers.equal(edge.Chance, possible[0].Chance) }
	switch {
	case slices.EqualFunc(due, group, func(amount model.Fraction, entry rewardEntry) bool { return r.numbers.equal(amount, entry.amount) }):
		return sure
	case len(possible) == len(group), len(possible) > len(group) && !slices.ContainsFunc(possible, unlike):
		return possible[:len(group)]
	}
	return nil
}
