package explicit

import (
	"cmp"
	"fmt"
	"strings"

	"fates/model"
	"fates/model/input"
	"fates/model/internal/lexicon"
	"fates/model/prism"
)

// decisions is what an MDP has beside the rows of its choices.
type decisions struct {
	// promised is the header's count of choices.
	promised int
	actions  []string // the first is empty
	numbers  map[string]int32
	// earned has the transition rewards of each structure.
	earned []amounts
}

func newDecisions() *decisions {
	return &decisions{actions: []string{""}, numbers: map[string]int32{"": 0}}
}

// nameChoice gives an action to the choice that was last added to.
func (r *reader) nameChoice(l *lines, action string) error {
	number, known := r.mdp.numbers[action]
	if !known {
		r.room.Take(actionBytes + len(action))
		action, number = strings.Clone(action), int32(len(r.mdp.actions))
		r.mdp.actions, r.mdp.numbers[action] = append(r.mdp.actions, action), number
	}
	return r.rows.last().name(number, l.at)
}

// name lets any line of a choice leave out its action.
func (r *run) name(action int32, at input.Position) error {
	if r.action = cmp.Or(r.action, action); action != 0 && action != r.action {
		return at.Errorf("choice %d of state %d has another action on an earlier line; each choice needs a number of its own", r.choice, r.source)
	}
	return nil
}

func (d *decisions) restoreNames(fullNames lexicon.FullNames) {
	for i, action := range d.actions[1:] {
		d.actions[1+i] = cmp.Or(fullNames[action], action)
	}
}

// checkChoices finds those that the finished rows lack.
func (r *reader) checkChoices(l *lines) error {
	for i, run := range r.rows.runs {
		if before := (origin{run.source, run.choice - 1}); run.choice > 0 && (i == 0 || r.rows.runs[i-1].origin != before) {
			return input.Position{File: l.at.File, Line: int(run.line)}.Errorf(
				"state %d has a choice %d, but no choice %d; they are numbered from 0", run.source, run.choice, before.choice)
		}
	}
	if len(r.rows.runs) != r.mdp.promised {
		return l.miscounted("choices", r.mdp.promised, len(r.rows.runs))
	}
	return nil
}

// addStructure adds rewards to the listing. Those of an MDP's steps are by choice.
func (r *reader) addStructure(name string, onState, onStep amounts) {
	reward := prism.ListedReward{Name: name}
	if onState != nil {
		reward.State = onState.of
	}
	if r.mdp != nil {
		r.mdp.earned = append(r.mdp.earned, onStep)
	} else if onStep != nil {
		reward.Step = onStep.of
	}
	r.listing.Rewards = append(r.listing.Rewards, reward)
}

func (r *reader) choices(state int) []model.Choice {
	first, end := r.rows.runsOf(state)
	structures := len(r.mdp.earned)
	choices, rewards := make([]model.Choice, end-first), make([]model.Fraction, (end-first)*structures)
	for i, run := range r.rows.runs[first:end] {
		choices[i] = model.Choice{Name: r.mdp.actions[run.action], Row: r.rows.at(first + i), Rewards: rewards[i*structures:][:structures:structures]}
		for structure, earned := range r.mdp.earned {
			choices[i].Rewards[structure] = earned[run.origin]
		}
	}
	return choices
}

func (r *reader) describe(from origin) string {
	if r.mdp == nil {
		return fmt.Sprint("state ", from.source)
	}
	return fmt.Sprintf("choice %d of state %d", from.choice, from.source)
}

// origin reads the start of a line, and returns the fields that follow it. Where an MDP has
// a line for each row, that has no number, and comes after the last.
func (r *reader) origin(l *lines, last *origin) (from origin, rest []string, err error) {
	if from.source, err = l.state(l.fields[0], r.listing.States); err != nil {
		return from, nil, err
	}
	switch rest = l.fields[1:]; {
	case r.mdp == nil:
	case len(rest) > 0 && !l.isRow():
		choice, err := l.count(rest[0], "a choice's number", maxEntries)
		return origin{from.source, int32(choice)}, rest[1:], err
	case last.source == from.source:
		from.choice = last.choice + 1
	}
	*last = from
	return from, rest, nil
}
