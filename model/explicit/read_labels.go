package explicit

import (
	"strconv"
	"strings"

	"fates/model/input"
	"fates/model/internal/lexicon"
	"fates/model/prism"
)

// labelSets gathers the states of each label.
type labelSets struct {
	names   []string
	numbers map[string]int
	states  []stateSet
	entries int
}

// number finds a label, and adds it if it is new.
func (s *labelSets) number(l *lines, name string) (int, error) {
	number, known := s.numbers[name]
	if known {
		return number, nil
	}
	if len(s.names) == maxNames {
		return 0, l.errorf("there are more than the limit of %d labels", maxNames)
	}
	if s.numbers == nil {
		s.numbers = map[string]int{}
	}
	s.numbers[name] = len(s.names)
	s.names, s.states = append(s.names, name), append(s.states, nil)
	return len(s.names) - 1, nil
}

func (s *labelSets) mark(l *lines, label int, state int32) error {
	if s.entries++; s.entries > maxEntries {
		return l.errorf("the states have more than the limit of %d labels in all", maxEntries)
	}
	l.space.Take(stateBytes)
	s.states[label] = append(s.states[label], state)
	return nil
}

func (r *reader) finishLabels(l *lines, labels *labelSets) {
	if r.listing.FullNames = l.notes.Labels; r.mdp != nil {
		r.mdp.restoreNames(l.notes.Actions)
	}
	for i, name := range labels.names {
		switch states := labels.states[i].sorted(); {
		case name == lexicon.DeadlockLabel:
			r.listing.Deadlock = func(state int) bool { return states.has(state) || len(r.rows.of(state)) == 0 }
		case name != lexicon.InitLabel:
			r.listing.Labels = append(r.listing.Labels, prism.ListedLabel{Name: name, Holds: states.has})
		case len(states) > 0:
			r.startIn(states)
		}
	}
	if len(r.listing.Initial) == 0 {
		r.listing.Initial = []int{0}
		doubt := ""
		if _, declared := labels.numbers[lexicon.InitLabel]; declared {
			doubt = "; the file may be cut short"
		}
		r.warn(input.Position{File: l.at.File}, "no state has the label %q, so runs start in state 0%s", lexicon.InitLabel, doubt)
	}
}

func (r *reader) readLabels(l *lines) error {
	var labels labelSets
	if !l.next() {
		return input.Position{File: l.at.File}.Errorf(`the file is empty; it must start with its labels, as in 0="init"`)
	}
	for rest := strings.NewReplacer("“", `"`, "”", `"`).Replace(l.text); rest != ""; rest = strings.TrimSpace(rest) {
		parts, expected := strings.SplitN(rest, `"`, 3), len(labels.names)
		if len(parts) < 3 || strings.Join(strings.Fields(parts[0]), "") != strconv.Itoa(expected)+"=" || parts[1] == "" {
			return l.errorf(`expected the label %d="...", but found %q`, expected, clipped(rest))
		}
		if number, err := labels.number(l, parts[1]); err != nil {
			return err
		} else if number != expected {
			return l.errorf("the label %q is declared twice", parts[1])
		}
		rest = parts[2]
	}
	for l.next() {
		if err := r.readLabelled(l, &labels); err != nil {
			return err
		}
	}
	r.finishLabels(l, &labels)
	return nil
}

func (r *reader) readLabelled(l *lines, labels *labelSets) error {
	before, after, found := strings.Cut(l.text, ":")
	if !found {
		return l.unexpected("a state, a colon and the numbers of its labels")
	}
	state, err := l.state(before, r.listing.States)
	if err != nil {
		return err
	}
	for field := range strings.FieldsSeq(after) {
		label, err := l.count(field, "a label's number", maxStates)
		if err != nil {
			return err
		}
		if label >= len(labels.names) {
			return l.errorf("there is no label %d: the first line declares %d, numbered from 0", label, len(labels.names))
		}
		if err := labels.mark(l, label, state); err != nil {
			return err
		}
	}
	return nil
}
