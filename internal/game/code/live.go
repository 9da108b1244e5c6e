package code

import (
	"cmp"
	"slices"

	"go.starlark.net/syntax"

	"fates/internal/game/heap"
)

// Liveness here is the strong kind: a register is live only if it can affect an event, the outcome, a
// fault or something that was asked. One that is only read on the way to itself, as a tally is, is not.

// maxUses limits the sum, over all instructions, of the registers that are live there.
const maxUses = 20_000_000

// LevelIn is the level of a register among some uses.
func LevelIn(live []Use, register Register) Level {
	if at, found := find(live, register); found {
		return live[at].Level
	}
	return Unused
}

func find(live []Use, register Register) (at int, found bool) {
	return slices.BinarySearchFunc(live, register, func(use Use, register Register) int { return cmp.Compare(use.Register, register) })
}

// uses is a set under construction.
type uses struct {
	live    []Use
	isFixed []bool
}

func (u *uses) raise(level Level, registers ...Register) {
	for _, register := range registers {
		if at, found := find(u.live, register); found {
			u.live[at].Level = max(u.live[at].Level, level)
		} else if !u.isFixed[register] {
			u.live = slices.Insert(u.live, at, Use{register, level})
		}
	}
}

func (u *uses) include(other []Use) {
	for _, use := range other {
		u.raise(use.Level, use.Register)
	}
}

// test raises the operands of a Branch or a Next, and returns isNeeded.
func (u *uses) test(operands []Register, isNeeded, isQuiet bool) bool {
	if isNeeded {
		u.raise(Whole, operands...)
	} else if !isQuiet {
		u.raise(Used, operands...)
	}
	return isNeeded
}

// assigned takes registers out, and returns the highest level that one had.
func (u *uses) assigned(registers ...Register) (level Level) {
	for _, register := range registers {
		if at, found := find(u.live, register); found {
			level, u.live = max(level, u.live[at].Level), slices.Delete(u.live, at, at+1)
		}
	}
	return level
}

func (a *analysis) findLive() error {
	a.Live = make([][]Use, len(a.Code)+1)
	a.findRegions()
	var watched []Register
	for _, name := range a.Request.Watched {
		watched = append(watched, a.Variable(name))
	}
	for changed := true; changed; {
		changed = false
		neededBefore, total := a.countNeeded(), 0
		for pc := len(a.Code) - 1; pc >= int(a.Begin); pc-- {
			u, region := &uses{isFixed: a.isFixed}, a.regions[pc]
			isNeeded := a.transfer(pc, u, neededBefore[region.end] > neededBefore[region.start])
			if a.Code[pc].Op != Stop {
				u.raise(Whole, watched...)
			}
			changed = changed || isNeeded != a.isNeeded[pc] || !slices.Equal(u.live, a.Live[pc])
			a.Live[pc], a.isNeeded[pc] = u.live, isNeeded
			if total += len(u.live); total > maxUses {
				return a.Script.Errorf(a.Code[pc].At, "the game has too many variables in use at once for its length")
			}
		}
	}
	a.markIdle()
	return nil
}

// transfer fills in the uses before an instruction, and reports whether it matters that it runs.
func (a *analysis) transfer(pc int, u *uses, decidesSomething bool) (isNeeded bool) {
	in := &a.Code[pc]
	if in.Op != Jump && in.Op != Stop {
		u.live = slices.Clone(a.Live[pc+1])
	}
	isQuiet := in.isQuiet && !a.Request.Prints
	result := u.assigned(in.writes()...)
	if in.jumps() {
		u.include(a.Live[in.Target])
	}
	operands := append([]Register{in.B, in.C}, in.Args...)
	switch in.Op {
	case Jump:
		return in.isWhile
	case Try:
		u.assigned(in.A)
		return true
	case Head:
		a.isDropped[pc] = !in.hasEvent || !a.Request.Heads
		return false
	case Earn:
		if a.isDropped[pc] = in.Target < 0; !a.isEffect(in) {
			return false
		}
	case Check:
		if a.isDropped[pc] = isQuiet; !isQuiet {
			u.raise(Bound, in.B)
		}
		return !isQuiet
	case Branch, Next:
		return u.test(operands, decidesSomething || in.Op == Next && LevelIn(a.Live[pc+1], in.A) >= Bound, isQuiet)
	}
	if a.isEffect(in) {
		u.raise(Whole, operands...)
		for _, loop := range in.Loops {
			u.raise(Whole, loop.Alias)
		}
		return true
	}
	if changed := in.changes(); changed != NoRegister && in.Op != Update {
		result = max(result, LevelIn(u.live, changed))
	}
	if a.isDropped[pc] = result == Unused && (isQuiet || in.Op == Move); a.isDropped[pc] {
		return false
	}
	return a.compute(in, u, operands, result, isQuiet) || result >= Bound
}

// isEffect reports whether an instruction matters whatever becomes of its result.
func (a *analysis) isEffect(in *Instruction) bool {
	if in.Op == Earn {
		return in.Target >= 0 || slices.Contains(a.Request.Weighed, in.Name)
	}
	return in.Op.IsEvent() || in.Op == Stop || in.Op == Print && a.Request.Prints ||
		in.changes() != NoRegister && (!in.IsPrivate || len(in.Loops) > 0)
}

// compute raises the operands of an instruction that only makes a value, or changes a private one. It reports whether their values can be at fault.
func (a *analysis) compute(in *Instruction, u *uses, operands []Register, result Level, isQuiet bool) (mayFail bool) {
	u.raise(Used, operands...)
	switch {
	case in.Op == SetIndex:
		if mayFail = !isQuiet && a.sorts[in.Args[0]] != dict; mayFail || result >= Shaped {
			u.raise(Shaped, in.Args[0])
			u.raise(Whole, in.Args[1])
		}
		if result == Whole {
			u.raise(Whole, in.Args[2])
		}
		return mayFail
	case result >= Shaped:
		u.raise(Whole, operands...)
	case isQuiet:
		return false
	case in.Op == Index && a.isPrivate[in.B]:
		u.raise(Shaped, in.B)
		u.raise(Whole, in.C)
		return true
	}
	critical := a.critical(in)
	u.raise(Whole, critical...)
	return critical != nil
}

// critical lists the operands whose values, and not only their types, can be at fault.
func (a *analysis) critical(in *Instruction) (critical []Register) {
	switch {
	case in.Op == Index, in.Op == Unpack:
		return []Register{in.B, in.C}
	case in.Op == Binary && a.divides(in):
		return []Register{in.C}
	case in.Op != Call:
		return nil
	case in.Builtin.CanFail(len(in.Args)) || in.IsSpread:
		return append([]Register{NoRegister}, in.Args...)
	}
	for n, arg := range in.Args {
		if in.Builtin.Role(n) == heap.Critical {
			critical = append(critical, arg)
		}
	}
	return critical
}

func (a *analysis) countNeeded() []int {
	before := make([]int, len(a.Code)+1)
	for pc, isNeeded := range a.isNeeded {
		if before[pc+1] = before[pc]; isNeeded {
			before[pc+1]++
		}
	}
	return before
}

// divides tells the % of numbers from that of a string.
func (a *analysis) divides(in *Instruction) bool {
	return in.Operator == syntax.SLASH || in.Operator == syntax.SLASHSLASH || in.Operator == syntax.PERCENT && a.sorts[in.B]&number != 0
}
