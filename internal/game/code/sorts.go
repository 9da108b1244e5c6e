package code

import (
	"strings"

	"go.starlark.net/syntax"

	"fates/internal/game/heap"
)

// sort is a set of what a register may hold, at any time.
type sort uint8

const (
	natural sort = 1 << iota // a number that is not negative
	negative
	list
	dict
	other

	number   = natural | negative
	anything = number | list | dict | other
)

func sortOfKind(kind heap.Kind) sort {
	switch {
	case kind.IsNumber():
		return number
	case kind == heap.List:
		return list
	case kind == heap.Dict:
		return dict
	}
	return other
}

func (a *analysis) sortOf(v heap.Value) sort {
	switch n := a.heap.Rat(v); {
	case v == heap.Unbound:
		return 0
	case n != nil && n.Sign() >= 0:
		return natural
	}
	return sortOfKind(a.heap.Kind(v))
}

// findSorts also makes a plain Binary of each Update that can change nothing in place.
func (a *analysis) findSorts(registers []heap.Value) {
	a.sorts = make([]sort, len(registers))
	for register, v := range registers {
		if a.Names[register] != "" || !a.isWritten[register] {
			a.sorts[register] = a.sortOf(v)
		}
	}
	for grew := true; grew; {
		grew = false
		for i := range a.rest() {
			in := &a.rest()[i]
			for _, register := range in.writes() {
				if more := a.sortGiven(in, registers) &^ a.sorts[register]; more != 0 {
					a.sorts[register], grew = a.sorts[register]|more, true
				}
			}
		}
	}
	for i := range a.Code {
		if in := &a.Code[i]; in.Op == Update && i >= int(a.Begin) && (a.sorts[in.B]&(list|dict) == 0 || a.sorts[in.C]&^number == 0) {
			in.Op, in.Loops = Binary, nil
		}
	}
}

func (a *analysis) sortGiven(in *Instruction, registers []heap.Value) (given sort) {
	switch in.Op {
	case Move:
		return a.sorts[in.B]
	case Binary, Update:
		return sortOfOperator(in.Operator, a.sorts[in.B], a.sorts[in.C])
	case Unary:
		return map[bool]sort{true: other, false: number}[in.Operator == syntax.NOT]
	case Roll:
		if roll := a.fixedRoll(in.Args[0], registers); roll != nil && !MayBeNegative(roll.String()) {
			return natural
		}
		return number
	case Call:
		return a.sortOfCall(in)
	}
	return anything
}

// MayBeNegative reports whether a roll has anything but plain dice, sums and products.
func MayBeNegative(roll string) bool { return strings.Trim(roll, "0123456789dDkhl+*! ") != "" }

func (a *analysis) sortOfCall(in *Instruction) (given sort) {
	if (in.Builtin == heap.Functions["min"] || in.Builtin == heap.Functions["max"]) && len(in.Args) > 1 && !in.IsSpread {
		for _, arg := range in.Args {
			given |= a.sorts[arg]
		}
		return given
	}
	if in.Builtin.Gives == nil {
		return anything
	}
	for _, kind := range in.Builtin.Gives {
		given |= sortOfKind(kind)
	}
	return given
}

func sortOfOperator(operator syntax.Token, x, y sort) sort {
	numbers := number
	if (x|y)&negative == 0 && operator != syntax.MINUS {
		numbers = natural
	}
	switch operator {
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.IN, syntax.NOT_IN:
		return other
	case syntax.PLUS, syntax.PIPE:
		if x&number == 0 || y&number == 0 {
			numbers = 0
		}
		if y&^number == 0 {
			return numbers
		}
		return numbers | x&^number
	case syntax.STAR:
		return numbers | (x|y)&(list|other)
	case syntax.PERCENT:
		return numbers | x&other
	}
	return numbers
}
