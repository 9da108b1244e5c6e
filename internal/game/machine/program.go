// Package machine runs a compiled game down every branch: a Stepper folds events into the rows of a
// chain, and a Walker takes them one at a time.
package machine

import (
	"slices"

	"go.starlark.net/syntax"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/script"
	"fates/model"
)

// Program is a game that is ready to run. It is safe for use by several goroutines.
type Program struct {
	*code.Program
	*Store
	// First is the moment at which every run begins.
	First Moment
	// slots has, for each instruction, the registers that a moment there holds.
	slots [][]code.Use
	// ending is the first instruction after a run has ended.
	ending int32
	// Turns is 0 unless it goes by turns. Each but the first adds turn, which is 1 or -1, to the counter.
	Turns, turn int
}

// Store holds what the programs of one game share, so that their moments mean the same.
type Store struct {
	*heap.Table
	rolls rollTables
}

// NewStore returns an empty Store.
func NewStore() *Store {
	return &Store{heap.NewTable(), rollTables{tables: map[rollKey]*rollTable{}}}
}

// Bytes estimates the memory that it holds.
func (s *Store) Bytes() int64 { return s.Table.Bytes() + s.rolls.bytes.Load() }

// Compile compiles a game and runs its preamble.
func (s *Store) Compile(game *script.Script, request code.Request) (*Program, error) {
	h := heap.New(s.Table)
	compiled, err := code.Compile(game, request, h)
	if err != nil {
		return nil, err
	}
	p := &Program{Program: compiled, Store: s}
	m := &machine{Program: p, heap: h, registers: slices.Clone(p.Registers)}
	if fault := m.catch(func() {
		m.runPreamble()
		if err = compiled.Analyse(m.registers, h); err == nil {
			p.findSlots()
			p.First = slices.Clone(m.freeze(0))
		}
	}); fault != nil {
		return nil, fault
	}
	return p, err
}

func (m *machine) runPreamble() {
	first := m.Code[m.Begin]
	m.Code[m.Begin].Op, m.heap.Work = code.Stop, 0
	for pc := m.run(0); pc < m.Begin; {
		pc = m.run(pc + 1) // past the Head of a loop
	}
	m.Code[m.Begin] = first
}

func (p *Program) findSlots() {
	p.slots = make([][]code.Use, len(p.Code))
	for pc, live := range p.Live {
		p.slots[pc] = slices.DeleteFunc(slices.Clone(live), func(use code.Use) bool { return use.Level < code.Bound })
	}
	p.ending = int32(slices.IndexFunc(p.Code, func(in code.Instruction) bool { return in.Op == code.Try || in.Op == code.Stop }))
}

// Words is the length of a state that can hold any of these moments, or one at an instruction that passes the test.
func (p *Program) Words(starts []Start, isPlace func(*code.Instruction) bool) int {
	values := 1
	for _, start := range starts {
		values = max(values, len(start.Moment))
	}
	for pc := range p.Code {
		if isPlace(&p.Code[pc]) {
			values = max(values, 1+len(p.slots[pc]))
		}
	}
	return (values + 1) / 2
}

// Fault is a fault of the game at one of its lines.
type Fault struct {
	error
	// IsAsked says that it is in what was asked, after the run had ended.
	IsAsked bool
}

func (f *Fault) Unwrap() error { return f.error }

// catch returns the Fault, or the limit, that some work meets.
func (m *machine) catch(work func()) (err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case heap.Fault:
			err = &Fault{m.Script.Errorf(m.at(), "%s", fault), m.slots != nil && m.pc >= m.ending}
		case *model.LimitError:
			fault.Cause = m.Script.Errorf(m.at(), "%s", fault.Cause).Error()
			err = fault
		default:
			panic(fault)
		}
	}()
	work()
	return nil
}

func (m *machine) at() syntax.Position { return m.Code[min(int(m.pc), len(m.Code)-1)].At }
