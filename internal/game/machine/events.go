package machine

import (
	"slices"

	"go.starlark.net/syntax"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/script"
)

// outcome is one way for an event to go. For a roll, its value is the place of its totals in their table.
type outcome struct {
	value  heap.Value
	chance Weight
}

// events has the stacks of the events that are being followed, one inside another.
type events struct {
	outcomes []outcome
	saved    []heap.Value
	tables   map[rollKey]*rollTable
}

// event is an instruction with its outcomes, and what is needed to come back for each.
type event struct {
	*code.Instruction
	pc       int32
	outcomes []outcome
	// table is set for a roll.
	table *rollTable
	// isBlind says that its arguments are not known, so that its one outcome is Unknown.
	isBlind bool
	// The stacks were so high before it.
	outcomesBefore, savedBefore int
	mark                        heap.Mark
}

// open lists the outcomes of an event. The caller must close it.
func (m *machine) open(e *event, pc int32) {
	in := &m.Code[pc]
	*e = event{Instruction: in, pc: pc, outcomesBefore: len(m.outcomes), savedBefore: len(m.saved)}
	subject := m.registers[in.Args[0]]
	switch {
	case m.blur != nil && slices.ContainsFunc(in.Args, func(arg code.Register) bool { return m.heap.HoldsVague(m.registers[arg]) }):
		m.blind(e)
	case in.Op == code.Roll || in.Op == code.Rolls:
		e.table = m.tableOf(in, subject)
		e.outcomes = e.table.outcomes
		return
	case in.Op == code.Chance:
		m.listTruths(subject)
	case in.Op != code.Choose && m.heap.Kind(subject) == heap.Dict:
		m.listKeys(in, subject)
	default:
		m.listItems(in, subject)
	}
	e.outcomes = m.outcomes[e.outcomesBefore:]
}

func (m *machine) blind(e *event) {
	e.isBlind, e.table, e.outcomes = true, nil, []outcome{{heap.Unknown, Certain}}
	m.outcomes = append(m.outcomes, e.outcomes...)
}

func (m *machine) close(e *event) {
	m.outcomes, m.saved = m.outcomes[:e.outcomesBefore], m.saved[:e.savedBefore]
}

// isMoot reports whether an event is a choice of one option, which is no event at all.
func (e *event) isMoot() bool { return e.Op == code.Choose && len(e.outcomes) == 1 && !e.isBlind }

// save must come before the first take, if there is to be a second.
func (m *machine) save(e *event) {
	for _, use := range m.Live[e.pc] {
		m.saved = append(m.saved, m.registers[use.Register])
	}
	e.mark = m.heap.Mark()
}

// restore undoes all that followed a take.
func (m *machine) restore(e *event) {
	saved := m.saved[e.savedBefore:]
	for i, use := range m.Live[e.pc] {
		m.registers[use.Register] = saved[i]
	}
	m.pc = e.pc
	m.heap.Undo(e.mark)
}

// take makes an outcome happen, and returns the next instruction. That is the event's own if a roll has more to come.
func (m *machine) take(e *event, v heap.Value) (next int32) {
	switch {
	case e.isBlind && e.Op == code.Draw:
		m.changeBlindly(e.Instruction, e.Args[0])
	case e.Op == code.Draw:
		m.takeOut(e.Instruction, m.registers[e.Args[0]], v)
	case e.table == nil:
	case v == heap.None:
		m.registers[e.C] = e.table.nextStage
		return e.pc
	case e.Op == code.Roll:
		v = e.table.totals[v.Int()]
	default:
		v = m.heap.Make(heap.List, e.table.totals[v.Int():][:e.table.count])
	}
	m.registers[e.A] = v
	return e.pc + 1
}

func (m *machine) takeOut(in *code.Instruction, pile, card heap.Value) {
	if m.checkLoops(in, pile); m.heap.Kind(pile) == heap.List {
		m.heap.Remove(pile, card)
	} else {
		m.heap.SetIndex(pile, card, m.binary(syntax.MINUS, m.heap.Index(pile, card), heap.Small(1)))
	}
}

func (m *machine) listTruths(p heap.Value) {
	if !m.heap.Kind(p).IsNumber() {
		heap.Fail("chance() takes a number from 0 to 1, not %s", m.heap.Describe(p))
	}
	yes := m.weightOf(p)
	no := Certain.plus(yes.times(Weight{top: -1, bottom: 1}))
	if yes.isNegative() || no.isNegative() {
		heap.Fail("a chance is from 0 to 1, not %s", m.heap.Repr(p))
	}
	for _, o := range [2]outcome{{heap.True, yes}, {heap.False, no}} {
		if !o.chance.isZero() {
			m.outcomes = append(m.outcomes, o)
		}
	}
}

func (m *machine) listKeys(in *code.Instruction, dict heap.Value) {
	first, total := len(m.outcomes), Weight{}
	for items := m.heap.Contents(dict); len(items) > 0; items = items[2:] {
		key, count := items[0], items[1]
		if kind := m.heap.Kind(count); kind != heap.Whole && (kind != heap.Fraction || in.Op == code.Draw) || m.weightOf(count).isNegative() {
			wanted := map[code.Op]string{code.Pick: "a weight is a number", code.Draw: "a count is a whole number"}[in.Op]
			heap.Fail("%s has %s, and %s, 0 or more", m.heap.Repr(key), m.heap.Describe(count), wanted)
		}
		if weight := m.weightOf(count); !weight.isZero() {
			m.outcomes, total = append(m.outcomes, outcome{key, weight}), total.plus(weight)
		}
	}
	if total.isZero() && len(m.heap.Contents(dict)) > 0 {
		heap.Fail("the pile is empty, though a dict keeps its keys at 0; test sum(pile.values()) > 0 first")
	}
	m.share(first, total)
}

var verbs = map[code.Op]string{code.Pick: "pick", code.Draw: "draw", code.Choose: "choose"}

func (m *machine) listItems(in *code.Instruction, things heap.Value) {
	switch kind := m.heap.Kind(things); {
	case in.Op == code.Draw && kind != heap.List:
		heap.Fail("draw() takes a dict of counts or a list, not %s; pick() takes nothing out", m.heap.Describe(things))
	case kind < heap.Range || kind > heap.Dict:
		heap.Fail("%s() takes a list, a tuple, a range or a dict, not %s", verbs[in.Op], m.heap.Describe(things))
	}
	first, items := len(m.outcomes), m.heap.Items(things)
	const few = 16
	var places map[heap.Value]int
	if len(items) > few {
		places = map[heap.Value]int{}
	}
	for _, item := range items {
		// A pick gives the very list or dict that it finds, so two that are equal still differ.
		isCompared := in.Op != code.Pick && m.heap.Kind(item) >= heap.Range
		at := places[item] - 1
		if places == nil || isCompared {
			at = slices.IndexFunc(m.outcomes[first:], func(o outcome) bool { return o.value == item || isCompared && m.heap.Equal(o.value, item) })
		}
		if at >= 0 {
			m.outcomes[first+at].chance.top++
			continue
		}
		if m.outcomes = append(m.outcomes, outcome{item, Certain}); places != nil {
			places[item] = len(m.outcomes) - first
		}
	}
	if in.Op == code.Choose && len(items) == 0 {
		heap.Fail("there is no option to choose")
	}
	m.share(first, Weight{top: int64(len(items)), bottom: 1})
}

// share turns the latest weights into chances.
func (m *machine) share(first int, total Weight) {
	if total.isZero() {
		heap.Fail("the pile is empty, so there is nothing to take from it")
	}
	for i := first; i < len(m.outcomes); i++ {
		m.outcomes[i].chance = m.outcomes[i].chance.over(total)
	}
}

func (m *machine) tableOf(in *code.Instruction, text heap.Value) *rollTable {
	key := rollKey{text: text, count: 1}
	if stage := m.registers[in.C]; stage.IsSmall() {
		key.stage = stage.Int()
	}
	if in.Op == code.Rolls {
		count := m.registers[in.Args[1]]
		if key.count = count.Int(); !count.IsSmall() || key.count < 0 || key.count > script.MaxItems {
			heap.Fail("the number of rolls is a whole number from 0 to %d, not %s", script.MaxItems, m.heap.Describe(count))
		}
	}
	table := m.tables[key]
	if table == nil {
		if m.heap.Kind(text) != heap.String {
			heap.Fail(`a roll is written as a string, as in "2d6+1", and not as %s`, m.heap.Describe(text))
		}
		if table = m.rolls.get(m.heap, key); m.tables == nil {
			m.tables = map[rollKey]*rollTable{}
		}
		m.tables[key] = table
	}
	return table
}
