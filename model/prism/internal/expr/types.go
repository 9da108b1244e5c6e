package expr

import (
	"slices"

	"fates/model/prism/internal/syntax"
)

// ResultType checks the types of an operator's or a function's arguments.
func ResultType(op syntax.Op, at syntax.Pos, args []Type) Type {
	switch op {
	case syntax.Not, syntax.And, syntax.Or, syntax.Iff, syntax.Implies:
		if widest := slices.Max(args); widest != Bool {
			at.Failf("%q needs true or false, but is given %s", op, widest)
		}
		return Bool
	case syntax.Choose:
		if args[0] != Bool {
			at.Failf(`the condition before "?" must be true or false, but is %s`, args[0])
		}
		if (args[1] == Bool) != (args[2] == Bool) {
			at.Failf(`the two values after "?" are %s and %s, which do not mix`, args[1], args[2])
		}
		return max(args[1], args[2])
	case syntax.Equal, syntax.Unequal:
		if (args[0] == Bool) != (args[1] == Bool) {
			at.Failf("%q cannot compare %s with %s", op, args[0], args[1])
		}
		return Bool
	}
	if slices.Contains(args, Bool) {
		at.Failf("%q needs numbers, but is given a bool", op)
	}
	switch op {
	case syntax.Less, syntax.AtMost, syntax.Greater, syntax.AtLeast:
		return Bool
	case syntax.Divide, syntax.Log:
		return Real
	case syntax.Floor, syntax.Ceil, syntax.Round:
		return Int
	case syntax.Mod:
		if slices.Contains(args, Real) {
			at.Failf("mod needs ints, but is given a double")
		}
	}
	return slices.Max(args)
}
