package explicit

import (
	"fmt"
	"math/big"
	"slices"

	"fates/model"
)

const lineForEach = "give each its own line, zeros too, in the order of the .tra"

// stepWeigher weighs each reward of a .trew by the chance of its transition.
type stepWeigher struct {
	*reader
	// actions is nil unless the chain's .trew files have a line for each action.
	actions actions
	// short counts the groups with fewer lines than transitions.
	short      int
	firstShort []rewardEntry
}

func (r *reader) stepRewards(file rewardFile, actions actions) (earned amounts, uneven stateSet, err error) {
	w, earned := &stepWeigher{reader: r, actions: actions}, amounts{}
	for entries := range file.runs(func(a, b transition) bool { return a.origin == b.origin }) {
		mean, err := w.weigh(rewardFile{path: file.path, entries: entries})
		if err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(entries, func(entry rewardEntry) bool { return !r.numbers.equal(entry.amount, mean) }) {
			uneven = append(uneven, entries[0].source)
		}
		earned[entries[0].origin] = mean
	}
	if w.short > 0 {
		w.warnOfShortGroups(file)
	}
	return earned, uneven.sorted(), nil
}

// weigh gives the expected reward of leaving by the one origin of these entries.
func (w *stepWeigher) weigh(row rewardFile) (model.Fraction, error) {
	sum, byTarget := new(big.Rat), w.actions[row.entries[0].source]
	var byAction map[string]model.Fraction
	if byTarget != nil {
		byAction = w.actionRewards(byTarget, row)
	}
	for group := range row.groups {
		first, edges := group[0], w.rows.between(group[0].transition)
		switch {
		case len(edges) == 0 && w.mdp != nil:
			return 0, row.at(first).Errorf("the MDP has no transition to %d in %s", first.target, w.describe(first.origin))
		case len(edges) == 0:
			return 0, row.at(first).Errorf("the chain has no transition from %d to %d", first.source, first.target)
		case len(group) > len(edges):
			if err := w.checkRepeats(row, group); err != nil {
				return 0, err
			}
		case !slices.ContainsFunc(group, func(entry rewardEntry) bool { return !w.numbers.equal(entry.amount, model.Zero) }):
			continue
		case len(group) < len(edges):
			if w.short++; w.short == 1 {
				w.firstShort = group
			}
			if w.actions == nil {
				group = slices.Repeat(group, len(edges))
			} else if edges = w.earners(edges, byTarget[first.target], byAction, group); edges == nil {
				return 0, row.at(first).Errorf("%s, and nothing shows which of them earn; %s, or have PRISM export with its default engine",
					w.shortfall(group), lineForEach)
			}
		}
		for i, edge := range edges {
			if err := addTo(sum, new(big.Rat).Mul(w.numbers.value(edge.Chance), w.numbers.value(group[i].amount))); err != nil {
				return 0, row.at(first).Errorf("%v", err)
			}
		}
	}
	mean, err := w.numbers.of(sum)
	if err != nil {
		return 0, row.at(row.entries[0]).Errorf("%v", err)
	}
	return mean, nil
}

func (w *stepWeigher) shortfall(short []rewardEntry) string {
	first, lines := short[0].transition, "one reward"
	if len(short) > 1 {
		lines = fmt.Sprint(len(short), " rewards")
	}
	return fmt.Sprintf("the %d transitions from %d to %d have only %s", len(w.rows.between(first)), first.source, first.target, lines)
}

func (w *stepWeigher) warnOfShortGroups(file rewardFile) {
	reading := "it is paid on each, as PRISM's default engine means it, though its explicit engine means it for only one"
	if w.actions != nil {
		reading = "the rest earn nothing, as PRISM's explicit engine means it, since other transitions have a line for each action"
	}
	others := ""
	if w.short > 1 {
		others = fmt.Sprintf(" (one of %d such cases)", w.short)
	}
	w.warn(file.at(w.firstShort[0]), "%s%s: %s; to settle it, %s", w.shortfall(w.firstShort), others, reading, lineForEach)
}
