package explicit

import (
	"cmp"
	"strings"

	"fates/model"
)

func (r *reader) readTra(path string) error {
	if err := r.each(path, "#", r.readTransitions); err != nil {
		return err
	}
	if err := r.checkUnpacked(path); err != nil {
		return err
	}
	if labels := r.shelf().find(stem(path), ".lab"); labels != "" {
		if err := r.each(labels, "#", r.readLabels); err != nil {
			return err
		}
	}
	if len(r.listing.Initial) == 0 {
		r.listing.Initial = []int{0}
	}
	if states := r.shelf().find(stem(path), ".sta"); states != "" {
		if err := r.each(states, "#", r.readVariables); err != nil {
			return err
		}
	}
	return r.readRewards(path)
}

func (r *reader) readTransitions(l *lines) error {
	header, err := l.counts()
	if err := cmp.Or(checkType(l, header, err == nil), err); err != nil {
		return err
	}
	if header.states == 0 {
		return l.errorf("the chain has no state")
	}
	if r.listing.States = header.states; header.hasChoices {
		r.mdp = newDecisions()
		r.mdp.promised = header.choices
	}
	var initial stateSet
	for last := (origin{source: -1}); len(r.rows.edges) <= header.entries && l.next(); {
		if len(l.fields) == r.transitionFields() && l.fields[0] == "-" && len(initial) < maxEntries {
			r.room.Take(stateBytes)
			state, err := l.state(l.fields[len(l.fields)-2], header.states)
			if initial = append(initial, state); err != nil {
				return err
			}
		} else if err := r.readTransition(l, &last); err != nil {
			return err
		}
	}
	if found := len(r.rows.edges); found != header.entries && found+len(initial) != header.entries {
		return l.miscounted("transitions", header.entries, found)
	}
	r.startIn(initial)
	if err := r.finishRows(l.at.File, ""); err != nil || r.mdp == nil {
		return err
	}
	return r.checkChoices(l)
}

// checkType reads the comment that PRISM puts above the counts.
func checkType(l *lines, header counts, isCounted bool) error {
	for _, comment := range l.heading {
		kind, found := strings.CutPrefix(comment, "Transitions (")
		switch kind, _, _ = strings.Cut(kind, ")"); {
		case !found:
		case kind != "DTMC" && kind != "MDP":
			return l.errorf("this chain is of type %s, and only DTMCs and MDPs are supported", clipped(kind))
		case isCounted && header.hasChoices != (kind == "MDP"):
			return l.errorf("the file is headed %s, but a DTMC has two counts, and an MDP three", kind)
		}
	}
	return nil
}

// transitionFields counts those of a line that has a transition and its value, but no action.
func (r *reader) transitionFields() int {
	if r.mdp != nil {
		return 4
	}
	return 3
}

// transitionWords names those fields.
func (r *reader) transitionWords(value string) string {
	if r.mdp != nil {
		return "a source, a choice, a target and a " + value
	}
	return "a source, a target and a " + value
}

func (r *reader) startIn(states stateSet) {
	r.listing.Initial = nil
	for _, state := range states.sorted() {
		r.listing.Initial = append(r.listing.Initial, int(state))
	}
}

func (r *reader) readTransition(l *lines, last *origin) error {
	isRow, spare := l.isRow(), len(l.fields)-r.transitionFields()
	if !isRow && spare != 0 && spare != 1 {
		return l.unexpected(r.transitionWords("probability"))
	}
	from, rest, err := r.origin(l, last)
	if err != nil {
		return err
	}
	action := l.fields[len(l.fields)-1]
	if isRow {
		err = l.eachOfRow("probability", func(target, chance string) error { return r.addEdge(l, from, target, chance) })
		if parts := strings.Split(action, ":"); len(parts) > 1 {
			action = strings.Join(parts[2:], ":")
		}
	} else if err = r.addEdge(l, from, rest[0], rest[1]); spare == 0 {
		action = ""
	}
	if err != nil || r.mdp == nil {
		return err
	}
	return r.nameChoice(l, action)
}

func (r *reader) addEdge(l *lines, from origin, target, chance string) (err error) {
	var edge model.Edge
	if edge.To, err = l.state(target, r.listing.States); err != nil {
		return err
	}
	if edge.Chance, err = r.numbers.read(chance); err != nil {
		return l.errorf("%v", err)
	}
	if r.numbers.sign(edge.Chance) < 0 {
		return l.errorf("the probability %s is negative", clipped(chance))
	}
	runs := len(r.rows.runs)
	r.rows.add(from, edge, l.at.Line)
	r.room.Take(edgeBytes + runBytes*(len(r.rows.runs)-runs))
	return nil
}
