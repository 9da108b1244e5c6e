package explicit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/model"
	"fates/model/input"
	"fates/model/internal/lexicon"
)

// drnReader reads Storm's direct encoding.
type drnReader struct {
	*reader
	*lines
	isTyped     bool
	promised    int // choices, or -1
	rewardNames []string
	// namesLine is where the names are, with its spaces, which show the places of unnamed structures.
	namesLine string
	namesAt   input.Position
	// onState and onStep have the rewards of each structure.
	onState, onStep []amounts
	labels          labelSets
	current         origin // the row being read; its choice is -1 before the first action
	action          string
	currentAt       input.Position
	hasTransition   bool
}

func (r *reader) readDrn(l *lines) error {
	d := &drnReader{reader: r, lines: l, current: origin{source: -1}, promised: -1}
	if err := d.readHeader(); err != nil {
		return err
	}
	for l.next() {
		if err := d.readBodyLine(); err != nil {
			return err
		}
	}
	if found := int(d.current.source) + 1; found != r.listing.States {
		return l.miscounted("states", r.listing.States, found)
	}
	if err := d.checkStateIsWhole(); err != nil {
		return err
	}
	if r.mdp != nil && d.promised >= 0 && d.promised != len(r.rows.runs) {
		return l.miscounted("choices", d.promised, len(r.rows.runs))
	}
	for i := range max(len(d.onState), len(d.rewardNames)) {
		var name string
		var onState, onStep amounts
		if i < len(d.rewardNames) {
			name = d.rewardNames[i]
		}
		if i < len(d.onState) {
			onState, onStep = d.onState[i], d.onStep[i]
		}
		r.addStructure(name, onState, onStep)
	}
	r.finishLabels(l, &d.labels)
	r.listing.UnorderedRewards = true
	if r.mdp == nil && slices.Contains(l.heading, "Exported by prism") {
		return d.finishPrismsRows()
	}
	return r.finishRows(l.at.File, "")
}

// finishPrismsRows names what PRISM loses in writing a state that has several actions.
func (d *drnReader) finishPrismsRows() error {
	if err := d.finishRows(d.at.File, "; where several actions lead to one state, PRISM writes only one of them to a .drn, so have it export a .tra"); err != nil {
		return err
	}
	for _, earned := range d.onStep {
		for from := range earned {
			if len(d.rows.of(int(from.source))) > 1 {
				d.warn(input.Position{File: d.at.File}, "PRISM writes only the reward of a state's first transition to a .drn; "+
					"if the model has several actions in one state, have it export a .tra")
				return nil
			}
		}
	}
	return nil
}

func (d *drnReader) readBodyLine() error {
	switch {
	case strings.EqualFold(d.fields[0], "state") && len(d.fields) > 1:
		return d.readState()
	case d.current.source < 0:
		return d.unexpected("state 0")
	case strings.EqualFold(d.fields[0], "action"):
		return d.readAction()
	}
	target, chance, found := strings.Cut(d.text, ":")
	switch {
	case !found:
		return d.unexpected("a state, an action, or a target with a colon and its probability")
	case d.current.choice < 0:
		return d.errorf("state %d needs a line such as \"action 0\" before its transitions", d.current.source)
	case len(d.rows.edges) == maxEntries:
		return d.errorf("the chain has more than the limit of %d transitions", maxEntries)
	}
	isFirst := !d.hasTransition
	d.hasTransition = true
	if err := d.addEdge(d.lines, d.current, target, strings.TrimSpace(chance)); err != nil || d.mdp == nil || !isFirst {
		return err
	}
	return d.nameChoice(d.lines, d.action)
}

// noAction is Storm's word for a choice that has no name. It may also give the choice's number.
const noAction = "__NOLABEL__"

func (d *drnReader) readAction() error {
	if d.current.choice >= 0 {
		if d.mdp == nil {
			return d.errorf("state %d has a second action, which needs @type: MDP", d.current.source)
		}
		if err := d.checkStateIsWhole(); err != nil {
			return err
		}
	}
	d.current.choice, d.hasTransition = d.current.choice+1, false
	name, rewards, hasRewards := strings.Cut(d.text[len(d.fields[0]):], "[")
	if d.action = strings.TrimSpace(name); d.action == noAction || d.action == strconv.Itoa(int(d.current.choice)) {
		d.action = ""
	}
	if !hasRewards {
		return nil
	}
	_, err := d.readAmounts("["+rewards, &d.onStep, d.current)
	return err
}

// checkStateIsWhole takes no state for a deadlock, since Storm lists the loop of each.
func (d *drnReader) checkStateIsWhole() error {
	if d.current.source < 0 || d.hasTransition {
		return nil
	}
	lack := fmt.Sprintf("state %d has no action", d.current.source)
	if d.current.choice >= 0 {
		lack = d.describe(d.current) + " has no transition"
	}
	return d.currentAt.Errorf("%s, so the file may be cut short; an absorbing state lists its loop, as in \"%d : 1\"", lack, d.current.source)
}

func (d *drnReader) readState() error {
	state, err := d.state(d.fields[1], d.listing.States)
	if err != nil {
		return err
	}
	if state != d.current.source+1 {
		return d.errorf("expected state %d, but found state %d; they come in order", d.current.source+1, state)
	}
	if err := d.checkStateIsWhole(); err != nil {
		return err
	}
	d.current, d.currentAt, d.hasTransition = origin{state, -1}, d.at, false
	_, rest, _ := strings.Cut(d.text, d.fields[1])
	if rest = strings.TrimSpace(rest); strings.HasPrefix(rest, "[") {
		if rest, err = d.readAmounts(rest, &d.onState, origin{source: state}); err != nil {
			return err
		}
	}
	for _, name := range words(rest) {
		label, err := d.labels.number(d.lines, name)
		if err != nil {
			return err
		}
		if err := d.labels.mark(d.lines, label, state); err != nil {
			return err
		}
	}
	return nil
}

// readAmounts reads "[1, 2]" from the start of text, and returns the rest.
func (d *drnReader) readAmounts(text string, earned *[]amounts, by origin) (rest string, err error) {
	inside, rest, closed := strings.Cut(text[1:], "]")
	items := strings.Split(inside, ",")
	if d.onState == nil && len(items) <= lexicon.MaxRewards { // a structure may have no name, so count them here
		for range max(len(items), len(d.rewardNames)) {
			d.onState, d.onStep = append(d.onState, amounts{}), append(d.onStep, amounts{})
		}
		if err := d.placeNames(len(items)); err != nil {
			return "", err
		}
	}
	if !closed || len(items) != len(d.onState) {
		return "", d.unexpected("one reward for each reward model, in brackets")
	}
	for i, item := range items {
		amount, err := d.numbers.read(strings.TrimSpace(item))
		if err != nil {
			return "", d.errorf("%v", err)
		}
		if amount != model.Zero {
			d.room.Take(rewardBytes)
			(*earned)[i][by] = amount
		}
	}
	return rest, nil
}
