package code

import (
	"slices"

	"fates/internal/game/heap"
)

// findPrivate finds the registers whose list or dict no other can hold: each value that they are given is new,
// and they are never stored, returned or copied. A change to one is then no more live than the register itself.
func (a *analysis) findPrivate() {
	a.isPrivate = slices.Repeat([]bool{true}, len(a.Registers))
	isConstant := slices.Clone(a.isPrivate)
	for i := range a.Code {
		for _, register := range a.Code[i].writes() {
			isConstant[register] = false
		}
	}
	for shrank := true; shrank; {
		shrank = false
		for i := range a.Code {
			for _, register := range a.shares(&a.Code[i], isConstant) {
				a.isPrivate[register], shrank = false, shrank || a.isPrivate[register]
			}
		}
	}
	for i := range a.rest() {
		in := &a.rest()[i]
		changed := in.changes()
		in.IsPrivate = a.isPrivate[changed]
		in.Loops = slices.DeleteFunc(in.Loops, func(loop Loop) bool {
			return loop.Source != changed && (in.IsPrivate || a.isPrivate[loop.Source])
		})
	}
}

// shares lists the registers that an instruction may leave holding what something else holds too.
func (a *analysis) shares(in *Instruction, isConstant []bool) (shared []Register) {
	switch in.Op {
	case Move:
		switch {
		case isConstant[in.B], in.isLast && a.isPrivate[in.B]:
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
