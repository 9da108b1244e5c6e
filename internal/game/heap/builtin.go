package heap

import "strings"

// Role is what a Builtin does with an argument. Liveness and the search for aliases go by it.
type Role byte

// The roles. A Builtin lists them as letters, and the last stands for all the rest.
const (
	// Read is looked into, but only its type can be at fault.
	Read Role = 'r'
	// Critical is looked into, and its value can be at fault.
	Critical Role = 'c'
	// Given is Read, and may itself be the result.
	Given Role = 'g'
	// Stored is kept in the result or in the first argument, and not looked into.
	Stored Role = 's'
	// Grown is a container that is changed whatever it holds.
	Grown Role = 'm'
	// Sorted is Read and changed.
	Sorted Role = 'o'
	// Changed is Critical and changed.
	Changed Role = 'M'
)

// Builtin is a function, a method whose first argument is its receiver, or a part of the syntax.
type Builtin struct {
	Name string
	// Least and Most count the arguments.
	Least, Most int
	Roles       string
	// IsFresh says that a result which is a list or a dict is a new one.
	IsFresh bool
	// Gives has the kinds of its results, or is empty if they may be any.
	Gives []Kind
	// IsSlow has its results remembered.
	IsSlow bool
	// Run must not keep args.
	Run func(h *Heap, args []Value) Value
	// vague, if set, is what it gives where it would look into a Vague value.
	vague func(h *Heap, args []Value) Value
}

// Many is the Most of a Builtin that takes any number of arguments.
const Many = 1 << 30

// Role is that of the nth argument.
func (b *Builtin) Role(n int) Role { return Role(b.Roles[min(n, len(b.Roles)-1)]) }

// Mutates reports whether it changes its first argument.
func (b *Builtin) Mutates() bool { return strings.ContainsAny(b.Roles[:1], "moM") }

// CanFail reports whether a call with so many arguments can be at fault for what its first one holds, or for nothing at all.
func (b *Builtin) CanFail(args int) bool {
	isOfAList := args == 1 && b.Role(0) == Given // as min of an empty one is
	return b.Role(0) == Critical || b.Role(0) == Changed || isOfAList || args < b.Least || args > b.Most
}

// Sees reports whether all that a call would look into is known.
func (h *Heap) Sees(b *Builtin, args []Value) bool {
	for n, arg := range args {
		if arg.IsSmall() {
			continue
		}
		switch b.Role(n) {
		case Stored:
			h.holdsVague = h.holdsVague || h.IsVague(arg)
		case Grown:
			if h.IsVague(arg) {
				return false
			}
		default:
			if h.HoldsVague(arg) {
				return false
			}
		}
	}
	return true
}

// CallBlind is the result of a call that the Heap does not see.
func (h *Heap) CallBlind(b *Builtin, args []Value) Value {
	if b.vague == nil {
		return Unknown
	}
	return b.vague(h, args)
}

// Call calls a Builtin that it Sees.
func (h *Heap) Call(b *Builtin, args []Value) Value {
	if len(args) < b.Least || len(args) > b.Most {
		Fail("%s() is given too %s arguments", b.Name, map[bool]string{true: "few", false: "many"}[len(args) < b.Least])
	}
	if !b.IsSlow || len(args) > len(pureCall{}.args) {
		return b.Run(h, args)
	}
	call := pureCall{builtin: b, args: [3]Value{Unbound, Unbound, Unbound}}
	for i, arg := range args {
		if call.args[i] = arg; !arg.IsPlain() {
			return b.Run(h, args)
		}
	}
	return h.remembered(call, func() Value { return b.Run(h, args) })
}

func optional(args []Value, n int, missing Value) Value {
	if n < len(args) {
		return args[n]
	}
	return missing
}
