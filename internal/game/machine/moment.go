package machine

import (
	"slices"
	"sort"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/model"
)

// Moment is how a run stands: an instruction, and then the registers that are live before it.
type Moment []heap.Value

// Start is a moment at which a run may begin.
type Start struct {
	Moment Moment
	Weight Weight
}

func (m Moment) pc() int32 { return int32(m[0].Int()) }

// Pack writes a moment as a state, two values to a word.
func (m Moment) Pack(state model.State) model.State {
	clear(state)
	for i, v := range m {
		state[i/2] |= uint64(v) << (i % 2 * 32)
	}
	return state
}

// Unpack is the inverse of Pack. It reuses the room of a moment.
func (p *Program) Unpack(state model.State, room Moment) Moment {
	room = room[:0]
	for i := range 1 + len(p.slots[heap.Value(state[0]).Int()]) {
		room = append(room, heap.Value(state[i/2]>>(i%2*32)))
	}
	return room
}

// Place is the instruction that comes next.
func (p *Program) Place(m Moment) *code.Instruction { return &p.Code[m.pc()] }

// PlaceOf is Place for a packed moment.
func (p *Program) PlaceOf(state model.State) *code.Instruction {
	return &p.Code[heap.Value(state[0]).Int()]
}

// IsExploding reports whether a roll is past its first stage.
func (p *Program) IsExploding(m Moment) bool {
	in := p.Place(m)
	return in.Op.IsEvent() && p.Value(m, in.C).IsSmall() && p.Value(m, in.C).Int() > 0
}

// Slots are the registers of m[1:].
func (p *Program) Slots(m Moment) []code.Use { return p.slots[m.pc()] }

// HasEnded reports whether the run is over, though what was asked may remain to be worked out.
func (p *Program) HasEnded(m Moment) bool { return m.pc() >= p.ending }

// Value is that of a register, as a constant or a snapshot. It is Unknown if it no longer matters.
func (p *Program) Value(m Moment, register code.Register) heap.Value {
	for i, slot := range p.slots[m.pc()] {
		if slot.Register == register {
			return m[1+i]
		}
	}
	if code.LevelIn(p.Live[m.pc()], register) == code.Unused && p.Registers[register] != heap.Unbound {
		return p.Registers[register]
	}
	return heap.Unknown
}

func forget(heap.Value) heap.Value { return heap.Unknown }

// freeze returns the moment before an instruction, which is valid until the next freeze.
func (m *machine) freeze(pc int32) Moment {
	m.moment = append(m.moment[:0], heap.Small(int(pc)))
	m.heap.BeginState()
	for _, slot := range m.slots[pc] {
		v := m.registers[slot.Register]
		switch {
		case v == heap.Unbound:
		case slot.Level == code.Bound:
			v = heap.Unknown
		case slot.Level == code.Shaped && !v.IsPlain():
			v = m.heap.Freeze(v, forget)
		case m.blur != nil:
			v = m.blur(slot.Register, v)
		case !v.IsPlain():
			v = m.heap.Freeze(v, nil)
		}
		m.moment = append(m.moment, v)
	}
	return m.moment
}

// thaw loads a moment, and returns its instruction.
func (m *machine) thaw(moment Moment) int32 {
	m.heap.Undo(heap.Mark{})
	m.heap.BeginState()
	m.pc, m.heap.Work, m.saved, m.outcomes = moment.pc(), 0, m.saved[:0], m.outcomes[:0]
	for _, use := range m.Live[m.pc] {
		if use.Level == code.Used {
			m.registers[use.Register] = heap.Unknown
		} else {
			moment = moment[1:]
			m.registers[use.Register] = m.heap.Thaw(moment[0])
		}
	}
	return m.pc
}

// Translate gives a moment of one program as another's, with some registers set to plain values. The two must differ
// only in what they watch, print and stop at, and the other must keep no more.
func (p *Program) Translate(moment Moment, to *Program, set map[code.Register]heap.Value) Moment {
	m := p.newMachine()
	origin := p.Code[m.thaw(moment)].Origin
	for register, v := range set {
		if m.registers[register] != heap.Unbound {
			m.registers[register] = v
		}
	}
	return slices.Clone(m.freezeAs(to, origin))
}

// Covers reports whether a moment holds all that another program keeps there.
func (p *Program) Covers(moment Moment, other *Program) bool {
	return p.coversAt(int(moment.pc()), other)
}

// CoversAll reports whether every moment before an event does.
func (p *Program) CoversAll(other *Program) bool {
	for pc := range p.Code {
		if p.Code[pc].Op.IsEvent() && !p.coversAt(pc, other) {
			return false
		}
	}
	return true
}

func (p *Program) coversAt(pc int, other *Program) bool {
	return !slices.ContainsFunc(other.slots[other.placeFrom(p.Code[pc].Origin)], func(slot code.Use) bool {
		return code.LevelIn(p.Live[pc], slot.Register) < slot.Level
	})
}

// placeFrom is the first instruction from an origin on.
func (p *Program) placeFrom(origin int32) int32 {
	return int32(sort.Search(len(p.Code), func(pc int) bool { return p.Code[pc].Origin >= origin }))
}

// freezeAs is freeze for another program.
func (m *machine) freezeAs(other *Program, origin int32) Moment {
	own := m.Program
	defer func() { m.Program = own }()
	m.Program = other
	return m.freeze(other.placeFrom(origin))
}
