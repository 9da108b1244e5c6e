package machine

import (
	"slices"

	"go.starlark.net/syntax"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/model"
)

// machine is the registers and the heap of one goroutine.
type machine struct {
	*Program
	heap      *heap.Heap
	registers []heap.Value
	// pc is the instruction that a fault belongs to.
	pc   int32
	args []heap.Value
	// blur, if set, freezes each register in place of the heap.
	blur   func(code.Register, heap.Value) heap.Value
	moment Moment
	// consulted is the state that a Strategy was last asked about.
	consulted model.State
	events
}

func (p *Program) newMachine() *machine {
	m := &machine{Program: p, heap: heap.New(p.Table), registers: slices.Clone(p.Registers)}
	for _, slots := range p.slots {
		if slices.ContainsFunc(slots, func(use code.Use) bool { return use.Level == code.Shaped }) {
			m.heap.ExpectVague()
		}
	}
	return m
}

// run goes on to the first instruction that is not plain computation, or whose way it cannot tell.
func (m *machine) run(pc int32) int32 {
	instructions, r := m.Code, m.registers
	for {
		in := &instructions[pc]
		m.pc = pc
		switch pc++; in.Op {
		case code.Move, code.Iterate:
			r[in.A] = r[in.B]
		case code.Binary:
			r[in.A] = m.binary(in.Operator, r[in.B], r[in.C])
		case code.Jump:
			if in.Target < pc {
				m.heap.Spend(int(pc - in.Target))
			}
			pc = in.Target
		case code.Branch:
			if v := r[in.B]; in.Idle == nil && (v == heap.True || v == heap.False) {
				if (v == heap.True) == in.When {
					pc = in.Target
				}
			} else if pc = m.test(in, pc); pc < 0 {
				return m.pc
			}
		case code.Next:
			if pc = m.test(in, pc); pc < 0 {
				return m.pc
			}
		case code.Index:
			r[in.A] = m.heap.Index(r[in.B], r[in.C])
		case code.Call:
			r[in.A] = m.call(in)
		case code.Check, code.Update, code.Unary, code.SetIndex, code.Unpack:
			m.compute(in)
		case code.Pause:
			if m.pauses(m.pc) {
				return m.pc
			}
		default:
			return m.pc
		}
	}
}

// advance is run, but works out what was asked.
func (m *machine) advance(pc int32) int32 {
	for pc = m.run(pc); m.Code[pc].Op == code.Try; {
		pc = m.try(&m.Code[pc], pc+1)
	}
	return pc
}

func (m *machine) try(in *code.Instruction, pc int32) (next int32) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case heap.Fault:
			m.heap.Work = 0
			m.registers[in.A], next = m.heap.Failed(string(fault)), in.Target
		default:
			panic(fault)
		}
	}()
	return m.run(pc)
}

func (m *machine) binary(operator syntax.Token, x, y heap.Value) heap.Value {
	if (x | y).IsSmall() {
		a, b := x.Int(), y.Int()
		switch operator {
		case syntax.PLUS:
			return m.heap.Whole(int64(a + b))
		case syntax.MINUS:
			return m.heap.Whole(int64(a - b))
		case syntax.EQL:
			return heap.Bool(a == b)
		case syntax.LT:
			return heap.Bool(a < b)
		case syntax.LE:
			return heap.Bool(a <= b)
		case syntax.GT:
			return heap.Bool(a > b)
		case syntax.GE:
			return heap.Bool(a >= b)
		}
	} else if operator == syntax.EQL && m.AreStrings(x, y) {
		return heap.Bool(x == y)
	}
	return m.heap.Binary(operator, x, y)
}

// test returns where a Branch or a Next leads, or -1 if that is not known.
func (m *machine) test(in *code.Instruction, next int32) int32 {
	r := m.registers
	switch isVague := in.Idle != nil && in.Idle.IsQuiet || m.heap.IsVague(r[in.B]) || m.heap.IsVague(r[in.C]); {
	case isVague && in.Idle == nil:
		return -1
	case isVague:
		for _, register := range in.Idle.Writes {
			r[register] = heap.Unknown
		}
		return in.Idle.End
	case in.Op == code.Branch:
		if m.heap.IsTrue(r[in.B]) != in.When {
			return next
		}
	default:
		if item, has := m.heap.Next(r[in.B], r[in.C].Int()); has {
			r[in.A], r[in.C] = item, heap.Small(r[in.C].Int()+1)
			return next
		}
	}
	return in.Target
}

func (m *machine) compute(in *code.Instruction) {
	r, h := m.registers, m.heap
	switch in.Op {
	case code.Check:
		if r[in.B] == heap.Unbound {
			heap.Fail("%s has no value yet", in.Name)
		}
	case code.Unary:
		r[in.A] = h.Unary(in.Operator, r[in.B])
	case code.Update:
		r[in.A] = m.update(in, r[in.B], r[in.C])
	case code.SetIndex:
		container, key, v := r[in.Args[0]], r[in.Args[1]], r[in.Args[2]]
		if h.IsVague(container) || h.HoldsVague(key) {
			m.changeBlindly(in, in.Args[0])
			return
		}
		if m.checkLoops(in, container); h.IsVague(v) {
			h.ExpectVague()
		}
		h.SetIndex(container, key, v)
	case code.Unpack:
		if h.IsVague(r[in.B]) {
			for _, result := range in.Results {
				r[result] = heap.Unknown
			}
			return
		}
		for i, item := range h.Unpack(r[in.B], len(in.Results)) {
			r[in.Results[i]] = item
		}
	}
}

func (m *machine) update(in *code.Instruction, x, y heap.Value) heap.Value {
	switch inPlace := m.heap.ChangesInPlace(in.Operator, x, y); {
	case inPlace && m.heap.HoldsVague(y), x == heap.Unknown && !m.heap.Kind(y).IsNumber():
		m.changeBlindly(in, in.B)
		return heap.Unknown
	case inPlace:
		m.checkLoops(in, x)
		m.heap.ChangeInPlace(x, y)
		return x
	}
	return m.binary(in.Operator, x, y)
}

// gather lists the arguments of a Call or a Print, if it can tell how many they are.
func (m *machine) gather(in *code.Instruction) (args []heap.Value, isKnown bool) {
	args = m.args[:0]
	for _, register := range in.Args {
		args = append(args, m.registers[register])
	}
	if last := len(args) - 1; in.IsSpread {
		if m.heap.IsVague(args[last]) {
			return nil, false
		}
		args = append(args[:last], m.heap.Items(args[last])...)
	}
	m.args = args
	return args, true
}

func (m *machine) call(in *code.Instruction) heap.Value {
	args, isKnown := m.gather(in)
	if isKnown && m.heap.Sees(in.Builtin, args) {
		if len(in.Loops) > 0 {
			m.checkLoops(in, args[0])
		}
		return m.heap.Call(in.Builtin, args)
	}
	if in.Builtin.Mutates() {
		m.changeBlindly(in, in.Args[0])
	}
	if !isKnown {
		return heap.Unknown
	}
	return m.heap.CallBlind(in.Builtin, args)
}

func (m *machine) checkLoops(in *code.Instruction, changed heap.Value) {
	for _, loop := range in.Loops {
		if m.registers[loop.Alias] == changed && !changed.IsPlain() {
			heap.Fail("a %v cannot change while a for loop goes over it; loop over a copy, made with list()", m.heap.Kind(changed))
		}
	}
}

// changeBlindly forgets a list or a dict. Only an abstraction can meet one that is shared, and it then gives up.
func (m *machine) changeBlindly(in *code.Instruction, changed code.Register) {
	if !in.IsPrivate {
		panic(&model.LimitError{Cause: "a shared value changes in a way that is not known"})
	}
	m.registers[changed] = heap.Unknown
}
