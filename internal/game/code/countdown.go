package code

import (
	"slices"

	"go.starlark.net/syntax"
)

// Countdown is a counter in a loop with an event. From its first test on, it is only added to and compared
// with other values, so a run does not depend on how far it is from those. A for loop whose item is dead has one.
type Countdown struct {
	Counter Register
	// tests are the instructions that compare it, in order.
	tests []int
}

// Countdowns lists those that some instruction steps by a constant.
func (p *Program) Countdowns() (all []Countdown) {
	var tried []Register
	for pc := range p.Code {
		counter := p.steppedAt(pc)
		if counter == NoRegister || slices.Contains(tried, counter) {
			continue
		}
		tried = append(tried, counter)
		if tests := p.testsOf(counter); tests != nil {
			all = append(all, Countdown{counter, tests})
		}
	}
	return all
}

// steppedAt is the register to which an instruction adds a constant, or NoRegister.
func (p *Program) steppedAt(pc int) Register {
	switch in := &p.Code[pc]; {
	case in.Op == Next:
		return in.C
	case in.steps(in.A) && (LevelIn(p.Live[pc], in.B) == Unused || LevelIn(p.Live[pc], in.C) == Unused): // no constant is live
		return in.A
	}
	return NoRegister
}

// testsOf is nil unless the register is the counter of a Countdown.
func (p *Program) testsOf(counter Register) (tests []int) {
	for pc := range p.Code {
		if p.compares(pc, counter) {
			tests = append(tests, pc)
		}
	}
	if tests == nil {
		return nil
	}
	from, repeatsEvent := tests[0], false // no run gets from a test to an instruction before this one
	for pc := len(p.Code) - 1; pc >= from; pc-- {
		if in := &p.Code[pc]; in.jumps() && int(in.Target) <= from {
			from = int(in.Target)
			repeatsEvent = repeatsEvent || slices.ContainsFunc(p.Code[from:pc], func(in Instruction) bool { return in.Op.IsEvent() })
		}
	}
	hasEnded := false
	for pc := from; pc < len(p.Code); pc++ {
		in := &p.Code[pc]
		hasEnded = hasEnded || in.Op == Try || in.Op == Stop
		isRead := LevelIn(p.Live[pc], counter) >= Shaped && (in.B == counter || in.C == counter || slices.Contains(in.Args, counter))
		isAllowed := !hasEnded && (in.Op == Check || in.steps(counter) || slices.Contains(tests, pc))
		if !isAllowed && (isRead || slices.Contains(in.writes(), counter)) {
			return nil
		}
	}
	if !repeatsEvent {
		return nil
	}
	return tests
}

// steps reports whether an instruction adds something else to a register, or takes it off.
func (in *Instruction) steps(register Register) bool {
	if in.Op != Binary && in.Op != Update || in.A != register || in.B == in.C {
		return false
	}
	return in.Operator == syntax.PLUS && (in.B == register || in.C == register) || in.Operator == syntax.MINUS && in.B == register
}

// compares reports whether an instruction sees only which side of some other value a live register is on.
func (p *Program) compares(pc int, register Register) bool {
	switch in := &p.Code[pc]; {
	case LevelIn(p.Live[pc], register) != Whole || in.A == register:
		return false
	case in.Op == Next:
		return in.C == register && LevelIn(p.Live[pc+1], in.A) < Bound
	case in.Op == Binary:
		comparisons := []syntax.Token{syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.EQL, syntax.NEQ}
		return (in.B == register) != (in.C == register) && slices.Contains(comparisons, in.Operator)
	default:
		return in.Op == Branch && in.B == register
	}
}

// Pausing returns a copy of the program with a Pause before each test of a countdown, and the place in it
// of each instruction or its Pause. The copy has one more register, which is the last to be live until a run ends.
func (p *Program) Pausing(countdown Countdown) (pausing *Program, places []int32) {
	pausing, phase := new(*p), Register(len(p.Registers))
	pausing.Registers, pausing.Names = append(slices.Clip(p.Registers), p.Registers[NoRegister]), append(slices.Clip(p.Names), "")
	pausing.Code, pausing.Live = nil, nil
	hasEnded := false
	for pc, in := range p.Code {
		live := p.Live[pc]
		if hasEnded = hasEnded || in.Op == Try || in.Op == Stop; !hasEnded {
			live = append(slices.Clip(live), Use{phase, Whole})
		}
		if places = append(places, int32(len(pausing.Code))); slices.Contains(countdown.tests, pc) {
			pause := Instruction{Op: Pause, A: phase, B: countdown.Counter, Origin: in.Origin, At: in.At}
			pausing.Code, pausing.Live = append(pausing.Code, pause), append(pausing.Live, live)
		}
		if in.Idle != nil {
			in.Idle = new(*in.Idle)
		}
		pausing.Code, pausing.Live = append(pausing.Code, in), append(pausing.Live, live)
	}
	pausing.retarget(places)
	return pausing, places
}
