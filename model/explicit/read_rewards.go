package explicit

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"fates/model"
	"fates/model/input"
	"fates/model/prism"
)

// rewardFile is a .srew or .trew file. The zero value stands for one that is not there.
type rewardFile struct {
	path, name string
	// entries are ordered by their states, and otherwise as in the file.
	entries []rewardEntry
}

// transition is one of a row. Its origin alone stands for a state.
type transition struct {
	origin
	target int32
}

// rewardEntry is the reward of a state, or of a transition.
type rewardEntry struct {
	transition
	amount model.Fraction
	line   int32
}

func (f rewardFile) at(entry rewardEntry) input.Position {
	return input.Position{File: f.path, Line: int(entry.line)}
}

// runs yields together the entries that are alike.
func (f rewardFile) runs(alike func(a, b transition) bool) iter.Seq[[]rewardEntry] {
	return func(yield func([]rewardEntry) bool) {
		for start, end := 0, 0; start < len(f.entries); start = end {
			for end < len(f.entries) && alike(f.entries[end].transition, f.entries[start].transition) {
				end++
			}
			if !yield(f.entries[start:end]) {
				return
			}
		}
	}
}

// groups yields together the entries of one state, or of one origin and target.
func (f rewardFile) groups(yield func([]rewardEntry) bool) {
	f.runs(func(a, b transition) bool { return a == b })(yield)
}

func (r *reader) readRewards(path string) (err error) {
	bases := r.chooseRewardFiles(path)
	states, steps := make([]rewardFile, len(bases)), make([]rewardFile, len(bases))
	for i, base := range bases {
		if states[i], err = r.readRewardFile(r.shelf().find(base, ".srew"), false); err != nil {
			return err
		}
		if steps[i], err = r.readRewardFile(r.shelf().find(base, ".trew"), true); err != nil {
			return err
		}
	}
	var named actions
	if r.mdp == nil && slices.ContainsFunc(steps, r.listsActions) {
		if named, err = r.readActions(path, steps); err != nil {
			return err
		}
	}
	for i, state := range states {
		step := steps[i]
		if state.name != "" && step.name != "" && state.name != step.name {
			r.warn(input.Position{File: step.path}, "this is the reward structure %q, but %s is %q; they are added up under the latter name, "+
				"so move one away if it is left from an earlier export", clipped(step.name), state.path, clipped(state.name))
		}
		onState, err := r.stateRewards(state)
		if err != nil {
			return err
		}
		onStep, uneven, err := r.stepRewards(step, named)
		if r.room.IsFull() {
			return r.room.Refusal(cmp.Or(step.path, state.path))
		}
		if err != nil {
			return err
		}
		name := cmp.Or(state.name, step.name)
		if len(bases) == 1 && name == "" && len(onState)+len(onStep) == 0 { // as a model without rewards is exported
			onState, onStep = nil, nil
		}
		r.addStructure(name, onState, onStep)
		r.listing.Rewards[i].IsUneven = uneven.has
	}
	return nil
}

func (r *reader) noteRepeatedNames(path string) {
	for i, reward := range r.listing.Rewards {
		first := slices.IndexFunc(r.listing.Rewards, func(other prism.ListedReward) bool { return other.Name == reward.Name })
		if first < i && reward.Name != "" {
			r.warn(input.Position{File: path}, "the reward structures %d and %d are both %q; that name means the first", first+1, i+1, clipped(reward.Name))
		}
	}
}

func (r *reader) readRewardFile(path string, onSteps bool) (file rewardFile, err error) {
	if path == "" {
		return file, nil
	}
	file.path = path
	err = r.each(path, "#", func(l *lines) error { return r.readRewardEntries(l, &file, onSteps) })
	slices.SortStableFunc(file.entries, func(a, b rewardEntry) int { return cmp.Or(a.compare(b.origin), cmp.Compare(a.target, b.target)) })
	return file, err
}

func (r *reader) checkRewardCounts(l *lines, header counts, onSteps bool) error {
	const stale = "it may be left from an earlier export"
	switch byChoice := onSteps && r.mdp != nil; {
	case header.states != r.listing.States:
		return l.errorf("the file is for %d states, but the chain has %d; %s", header.states, r.listing.States, stale)
	case header.hasChoices != byChoice:
		return l.errorf("the .trew of an MDP has three counts, and other reward files have two; %s", stale)
	case byChoice && header.choices != r.mdp.promised:
		return l.errorf("the file is for %d choices, but the MDP has %d; %s", header.choices, r.mdp.promised, stale)
	}
	return nil
}

func (r *reader) readRewardEntries(l *lines, file *rewardFile, onSteps bool) error {
	header, err := l.counts()
	if err == nil {
		err = r.checkRewardCounts(l, header, onSteps)
	}
	if err != nil {
		return err
	}
	for _, comment := range l.heading {
		if rest, found := strings.CutPrefix(comment, "Reward structure"); found {
			file.name = cmp.Or(file.name, strings.Trim(rest, `:" “”`))
		}
	}
	for last := (origin{source: -1}); err == nil && len(file.entries) <= header.entries && l.next(); {
		if onSteps {
			err = r.readStepRewards(l, file, &last)
		} else {
			err = r.readStateReward(l, file)
		}
	}
	if err == nil && len(file.entries) != header.entries {
		return l.miscounted("rewards", header.entries, len(file.entries))
	}
	return err
}

func (r *reader) readStateReward(l *lines, file *rewardFile) error {
	if len(l.fields) != 2 {
		return l.unexpected("a state and its reward")
	}
	state, err := l.state(l.fields[0], r.listing.States)
	if err != nil {
		return err
	}
	return r.addReward(l, file, transition{origin: origin{source: state}}, l.fields[1])
}

func (r *reader) readStepRewards(l *lines, file *rewardFile, last *origin) error {
	isRow := l.isRow() || len(l.fields) == 1 // a row without rewards is its source alone
	if !isRow && len(l.fields) != r.transitionFields() {
		return l.unexpected(r.transitionWords("reward"))
	}
	from, rest, err := r.origin(l, last)
	if err != nil {
		return err
	}
	add := func(target, amount string) error {
		to, err := l.state(target, r.listing.States)
		if err != nil {
			return err
		}
		return r.addReward(l, file, transition{from, to}, amount)
	}
	if isRow {
		return l.eachOfRow("reward", add)
	}
	return add(rest[0], rest[1])
}

func (r *reader) addReward(l *lines, file *rewardFile, of transition, text string) error {
	amount, err := r.numbers.read(text)
	if err != nil {
		return l.errorf("%v", err)
	}
	r.room.Take(rewardBytes)
	file.entries = append(file.entries, rewardEntry{of, amount, int32(l.at.Line)})
	return nil
}

// checkRepeats lets a line be repeated, but not contradicted.
func (r *reader) checkRepeats(file rewardFile, group []rewardEntry) error {
	for _, entry := range group[1:] {
		if !r.numbers.equal(entry.amount, group[0].amount) {
			return file.at(entry).Errorf("line %d gives this a different reward", group[0].line)
		}
	}
	return nil
}

func (r *reader) stateRewards(file rewardFile) (amounts, error) {
	earned := amounts{}
	for group := range file.groups {
		if err := r.checkRepeats(file, group); err != nil {
			return nil, err
		}
		earned[group[0].origin] = group[0].amount
	}
	return earned, nil
}
