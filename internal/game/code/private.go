package code

import (
	"slices"

	"fates/internal/game/heap"
)

// findPrivate finds the registers whose list or dict no other can hold: each value that they are given is new,
// and they are never stored, returned or copied. A change to one is then no more live than the register itself.
func (a *analysis) findPrivate() {
	a.isPrivate = a.privateIn(a.Code)
	for i := range a.rest() {
		in := &a.rest()[i]
		changed := in.changes()
		in.IsPrivate = a.isPrivate[changed]
		in.Loops = slices.DeleteFunc(in.Loops, func(loop Loop) bool {
			return loop.Source != changed && (in.IsPrivate || a.isPrivate[loop.Source])
		})
	}
}

func (a *analysis) privateIn(code []Instruction) []bool {
	isPrivate := slices.Repeat([]bool{true}, len(a.Registers))
	isConstant := slices.Clone(isPrivate)
	for i := range code {
		for _, register := range code[i].writes() {
			isConstant[register] = false
		}
	}
	for shrank := true; shrank; {
		shrank = false
		for i := range code {
			for _, register := range shares(&code[i], isConstant, isPrivate) {
				isPrivate[register], shrank = false, shrank || isPrivate[register]
			}
		}
	}
	return isPrivate
}

// privateInPlay leaves out what is asked, if that changes nothing shared. The game's constants then do not depend on it.
func (a *analysis) privateInPlay() []bool {
	asked := slices.IndexFunc(a.Code, func(in Instruction) bool { return in.Op == Try })
	if asked < 0 || slices.ContainsFunc(a.Code[asked:], func(in Instruction) bool { return in.changes() != NoRegister && !in.IsPrivate }) {
		return a.isPrivate
	}
	return a.privateIn(a.Code[:asked])
}

// shares lists the registers that an instruction may leave holding what something else holds too.
func shares(in *Instruction, isConstant, isPrivate []bool) (shared []Register) {
	switch in.Op {
	case Move:
		switch {
		case isConstant[in.B], in.isLast && isPrivate[in.B]:
			return nil
		case in.isLast:
			return []Register{in.A}
		}
		return []Register{in.A, in.B}
	case Update:
		if in.A != in.B {
			return []Register{in.A, in.B}
		}
		return nil
	case SetIndex:
		return in.Args[2:]
	case Call:
		for n, arg := range in.Args {
			if role := in.Builtin.Role(n); role == heap.Stored || role == heap.Given {
				shared = append(shared, arg)
			}
		}
		if !in.Builtin.IsFresh {
			shared = append(shared, in.A)
		}
		return shared
	case Binary, Unary, Rolls:
		return nil
	}
	return in.writes()
}
