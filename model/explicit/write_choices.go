package explicit

import (
	"cmp"
	"slices"
	"strconv"

	"fates/model"
	"fates/model/internal/lexicon"
)

func (w *writer) isMDP() bool { return w.Choices != nil }

// choices gives a state's rows, each by target and with its valid action. A state
// of a chain has one, and so has a deadlock, which loops.
func (w *writer) choices(state int) []model.Choice {
	choices := []model.Choice{{Row: w.Row(state)}}
	if len(choices[0].Row) == 0 {
		return []model.Choice{{Row: []model.Edge{{To: int32(state), Chance: model.One}}}}
	}
	if w.isMDP() {
		choices = slices.Clone(w.Choices(state))
	}
	byTarget := func(a, b model.Edge) int { return cmp.Compare(a.To, b.To) }
	for i, choice := range choices {
		if choices[i].Name = w.actions.valid[choice.Name]; !slices.IsSortedFunc(choice.Row, byTarget) {
			choices[i].Row = slices.SortedStableFunc(slices.Values(choice.Row), byTarget)
		}
	}
	return choices
}

func (w *writer) choiceCount() (total int) {
	if !w.isMDP() {
		return w.States
	}
	for state := range w.States {
		total += max(len(w.Choices(state)), 1)
	}
	return total
}

// stepReward is what one of a state's choices earns of a structure.
func (w *writer) stepReward(structure, state int, choice model.Choice) model.Fraction {
	if choice.Rewards != nil {
		return w.canonical(choice.Rewards[structure])
	}
	return w.earned(w.Rewards[structure].Step, state)
}

// actionNames gives the names of choices, which may be any text, spellings that PRISM takes.
type actionNames struct {
	valid map[string]string
	taken map[string]bool
	// changed has the names that are not valid as they stand, in the order met.
	changed []string
	// suffixes has the last number tried after each stem.
	suffixes map[string]int
	own      map[placedAction]string
}

// placedAction is that of the choice with some number in its state.
type placedAction struct {
	name   string
	choice int
}

func (w *writer) nameActions() {
	a := &w.actions
	*a = actionNames{valid: map[string]string{"": ""}, taken: map[string]bool{noAction: true}, suffixes: map[string]int{}, own: map[placedAction]string{}}
	for state := 0; w.isMDP() && state < w.States; state++ {
		for _, choice := range w.Choices(state) {
			if _, known := a.valid[choice.Name]; known {
				continue
			}
			if a.valid[choice.Name] = choice.Name; lexicon.IsName(choice.Name) && !a.taken[choice.Name] {
				a.taken[choice.Name] = true
			} else {
				a.changed = append(a.changed, choice.Name)
			}
		}
	}
	for _, name := range a.changed {
		a.valid[name] = a.fresh(identifier(name))
	}
	if len(a.changed) == 0 {
		return
	}
	others := ""
	if len(a.changed) > 1 {
		others = " (and likewise " + strconv.Itoa(len(a.changed)-1) + " more)"
	}
	w.warnf("the choice %q is written as the action %s, since PRISM would not take it%s", a.changed[0], a.valid[a.changed[0]], others)
}

// fresh returns an action that is not yet in use.
func (a *actionNames) fresh(stem string) string {
	name := stem
	for a.taken[name] {
		a.suffixes[stem] = max(a.suffixes[stem], 1) + 1
		name = stem + "_" + strconv.Itoa(a.suffixes[stem])
	}
	a.taken[name] = true
	return name
}

// ownAction returns an action that no other choice of the same state has.
func (a *actionNames) ownAction(name string, choice int) string {
	placed := placedAction{name, choice}
	if a.own[placed] == "" {
		a.own[placed] = a.fresh(cmp.Or(name, "choice") + "_" + strconv.Itoa(choice))
	}
	return a.own[placed]
}
