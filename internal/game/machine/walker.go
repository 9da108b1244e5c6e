package machine

import (
	"math"
	"strings"

	"fates/internal/game/code"
	"fates/internal/game/heap"
)

// Walker follows a game one event, print or round of a loop at a time. It is for one goroutine.
type Walker struct {
	*machine
	// Describes asks for each Move's Event and Line.
	Describes bool
	// Glances stops each of a draw's many moves at its line, if it comes to one, and leaves out its To.
	// That saves storing piles which no run may ever hold. Only, if set, picks one move, counted from 1.
	Glances bool
	Only    int
	// isAbstract says that the later stages of a roll which explodes are one Vague total.
	isAbstract      bool
	largestConstant float64
	move            Move
}

// Move is one way from a moment to the next. It is valid until the one after.
type Move struct {
	// To is nil after a glance, or if the move meets a fault or a limit, which is then Err.
	To     Moment
	Err    error
	Chance Weight
	// IsFree says that it is a player's choice, or that of a test whose way is not known.
	IsFree bool
	// IsTurn says that it begins another turn.
	IsTurn bool
	// Event is the result of a roll, a pick or a choice as repr writes it, or is empty.
	Event string
	// Line is what it adds to the trace, if HasLine.
	Line    string
	HasLine bool
	Earned  []Earning
	// RollSize is that of its roll, if that explodes.
	RollSize RollSize
}

// Earning is an amount of one of the rewards.
type Earning struct {
	Reward int
	Amount heap.Value
}

// IsPause reports whether a Walker of known values can stop at an instruction.
func IsPause(in *code.Instruction) bool {
	return IsPlace(in) || in.Op == code.Head || in.Op == code.Print || in.Op == code.Try
}

// NewWalker returns a Walker that leaves some registers at 0.
func (p *Program) NewWalker(zeros []code.Register) *Walker {
	w := &Walker{machine: p.newMachine()}
	isZero := make([]bool, len(p.Registers))
	for _, register := range zeros {
		isZero[register] = true
	}
	w.blur = func(register code.Register, v heap.Value) heap.Value {
		if isZero[register] {
			return heap.Small(0)
		}
		return w.heap.Freeze(v, nil)
	}
	return w
}

// NewAbstractWalker returns a Walker whose registers are frozen by a function that may make them Vague.
func (p *Program) NewAbstractWalker(freeze func(*heap.Heap, code.Register, heap.Value) heap.Value) *Walker {
	w := &Walker{machine: p.newMachine(), isAbstract: true}
	w.heap.ExpectVague()
	for _, v := range p.Registers {
		w.largestConstant = max(w.largestConstant, w.heap.Largest(v))
	}
	w.blur = func(register code.Register, v heap.Value) heap.Value { return freeze(w.heap, register, v) }
	return w
}

// Read loads a moment. The result of value is valid in the heap until the Walker is used again.
func (w *Walker) Read(moment Moment) (h *heap.Heap, value func(code.Register) heap.Value) {
	w.thaw(moment)
	return w.heap, func(register code.Register) heap.Value {
		if code.LevelIn(w.Live[moment.pc()], register) == code.Whole {
			return w.registers[register]
		}
		if v := w.Registers[register]; v != heap.Unbound {
			return v
		}
		return heap.Unknown
	}
}

// Largest bounds the size of every number in a moment, plus the RollSize of a roll that is exploding.
func (w *Walker) Largest(moment Moment) (largest float64) {
	for _, v := range moment[1:] {
		largest = max(largest, w.heap.Largest(v))
	}
	if in := w.Place(moment); in.Op == code.Roll && w.IsExploding(moment) {
		largest += w.rolls.size(w.heap, w.Value(moment, in.Args[0]), w.Value(moment, in.C).Int()).Most
	}
	return largest
}

// Moves yields those from a moment. There are none from a Stop.
func (w *Walker) Moves(from Moment) func(yield func(*Move) bool) {
	return func(yield func(*Move) bool) {
		switch in := w.Place(from); {
		case in.Op.IsEvent():
			w.happen(from, yield)
		case w.IsPaused(from):
			w.leavePause(from, yield)
		case in.Op != code.Stop:
			ways := 1
			for way := 0; way < ways; way++ {
				if !yield(w.attempt(Certain, false, func() int32 { return w.pass(w.thaw(from), way, &ways) })) {
					return
				}
			}
		}
	}
}

// attempt makes the move that begins by some work, which returns the instruction to go on from.
func (w *Walker) attempt(chance Weight, glances bool, begin func() int32) *Move {
	w.move = Move{Chance: chance, Earned: w.move.Earned[:0]}
	w.move.Err = w.catch(func() {
		pc := begin()
		if glances && w.move.HasLine {
			return
		}
		if pc = w.reach(pc); glances && w.Code[pc].Op == code.Print {
			w.pass(pc, 0, nil)
			return
		}
		w.move.To = w.freeze(pc)
	})
	return &w.move
}

// pass takes one way past an instruction that is no event, and says how many there are.
func (w *Walker) pass(pc int32, way int, ways *int) (next int32) {
	switch in := &w.Code[pc]; in.Op {
	case code.Print:
		args, _ := w.gather(in)
		if w.heap.Kind(w.registers[in.B]) != heap.String {
			heap.Fail("sep is a string, not %s", w.heap.Describe(w.registers[in.B]))
		}
		w.move.Line, w.move.HasLine = w.heap.Join(args, w.Text(w.registers[in.B])), true
	case code.Earn:
		w.note(in)
	case code.Try:
		return w.advance(pc)
	case code.Branch, code.Next:
		if next = w.test(in, pc+1); next >= 0 {
			return next
		}
		if *ways, w.move.IsFree = 2, true; way == 1 {
			return in.Target
		}
		if in.Op == code.Next {
			w.registers[in.A], w.registers[in.C] = heap.Unknown, heap.Unknown
		}
	case code.Head:
	default:
		return pc
	}
	return pc + 1
}

func (w *Walker) note(in *code.Instruction) {
	w.move.Earned = append(w.move.Earned, Earning{int(in.Target), w.amount(in)})
}

// reach goes on to the next place.
func (w *Walker) reach(pc int32) int32 {
	for {
		if pc > w.ending {
			return w.advance(pc)
		}
		switch pc = w.run(pc); w.Code[pc].Op {
		case code.Earn:
			if w.Code[pc].IsApart && w.isAbstract {
				return pc
			}
			w.note(&w.Code[pc])
			pc++
		case code.Choose:
			var e event
			w.open(&e, pc)
			if w.close(&e); !e.isMoot() {
				return pc
			}
			pc = w.take(&e, e.outcomes[0].value)
		default:
			return pc
		}
	}
}

func (w *Walker) happen(from Moment, yield func(*Move) bool) {
	var e event
	var rollSize RollSize
	if err := w.catch(func() {
		if w.open(&e, w.thaw(from)); !w.isAbstract || e.table == nil || !e.table.explodes() {
			return
		}
		rollSize = w.endExplosion(&e, from)
	}); err != nil {
		yield(&Move{Err: err, Chance: Certain})
		return
	}
	w.save(&e)
	const many = 7
	glances := w.Glances && len(e.outcomes) >= many && e.Op == code.Draw
	for i, o := range e.outcomes {
		if w.Only > 0 && w.Only != i+1 {
			continue
		}
		if e.Op == code.Choose {
			o.chance = Weight{top: 1, bottom: int64(len(e.outcomes))}
		}
		if !yield(w.attempt(o.chance, glances, func() int32 {
			w.restore(&e)
			w.heap.Work, w.move.IsFree, w.move.RollSize = 0, e.Op == code.Choose, rollSize
			next := w.take(&e, o.value)
			if w.Describes && next != e.pc && !e.isMoot() {
				w.describe(&e, w.registers[e.A])
			}
			return next
		})) {
			return
		}
	}
}

// endExplosion gives a roll one Vague total, once it is past the numbers that it may be compared with.
func (w *Walker) endExplosion(e *event, from Moment) RollSize {
	const largestListed = 300
	if e.Op == code.Rolls {
		w.blind(e)
		return RollSize{}
	}
	text, passed, largest := w.registers[e.Args[0]], 0.0, w.largestConstant
	if w.IsExploding(from) {
		passed = float64(window(w.registers[e.C].Int() - 1))
	}
	for _, v := range from[1:] {
		largest = max(largest, w.heap.Largest(v))
	}
	if passed > min(largest, largestListed) {
		if w.blind(e); code.MayBeNegative(w.Text(text)) {
			passed = math.Inf(-1)
		}
		e.outcomes[0].value = w.heap.Exploded(passed)
	}
	return w.rolls.size(w.heap, text, 0)
}

// describe also gives an event a line, if the game prints none itself.
func (w *Walker) describe(e *event, result heap.Value) {
	w.move.Event, w.move.Line, w.move.HasLine = w.heap.Repr(result), w.heap.String(result), !w.HasPrint
	if e.Op == code.Rolls {
		w.move.Line = strings.ReplaceAll(strings.Trim(w.move.Event, "[]"), ",", "")
	}
}
