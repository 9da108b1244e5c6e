package heap

import (
	"sort"
)

// The Builtins that stand for parts of the syntax, and for what the compiler rewrites.
var (
	MakeList  = maker(List)
	MakeTuple = maker(Tuple)
	// MakeFunction takes a function's number, its defaults and its captured variables.
	MakeFunction = maker(Function)
	// MakeDict takes a tuple of keys, and their values.
	MakeDict = &Builtin{Most: Many, Roles: "rs", IsFresh: true, Gives: aDict, Run: (*Heap).makeDict}
	// Slice takes a sequence, two ends and a step.
	Slice = &Builtin{Most: 4, Roles: "rrrc", IsFresh: true, Run: (*Heap).slice}
	// Part takes a function and a place. It gives None for any other value.
	Part = &Builtin{Most: 2, Roles: "c", Run: func(h *Heap, args []Value) Value {
		if kind, items := h.open(args[0]); kind == Function {
			return items[args[1].Int()]
		}
		return None
	}}
	// Gather takes a tuple of arguments, and gives the only one or else them all.
	Gather = &Builtin{Most: 1, Roles: "g", Run: func(h *Heap, args []Value) Value {
		if items := h.Contents(args[0]); len(items) == 1 {
			return items[0]
		}
		return args[0]
	}}
	// SortBy takes items, their keys, and whether the greatest come first.
	SortBy = &Builtin{Most: 3, Roles: "r", IsFresh: true, Gives: aList, Run: func(h *Heap, args []Value) Value {
		return h.sortBy(args[0], args[1], h.IsTrue(args[2]))
	}}
	// ExtremeBy takes items, their keys, and 1 for the greatest or -1 for the least.
	ExtremeBy = &Builtin{Most: 3, Roles: "c", Run: func(h *Heap, args []Value) Value {
		return h.Items(args[0])[h.placeOfExtreme(h.Items(args[1]), args[2].Int())]
	}}
	// AddCounted is one step of sum.
	AddCounted = &Builtin{Most: 2, Roles: "r", Gives: aNumber, Run: func(h *Heap, args []Value) Value { return h.addCounted(args[0], args[1]) }}
	// InsertInOrder adds an item to a sorted list, after its equals.
	InsertInOrder = &Builtin{Most: 2, Roles: "og", Run: func(h *Heap, args []Value) Value {
		items := h.Contents(args[0])
		h.insert(args[0], sort.Search(len(items), func(at int) bool { return h.order(items[at], args[1]) > 0 }), args[1])
		return None
	}}
	// Settle keeps a number, a truth or a string, and makes any other value its text.
	Settle = &Builtin{Most: 1, Roles: "r", vague: (*Heap).vagueSize, Run: func(h *Heap, args []Value) Value {
		if kind := h.Kind(args[0]); kind >= Truth && kind <= String {
			return args[0]
		}
		return h.Str(h.Repr(args[0]))
	}}
)

func maker(kind Kind) *Builtin {
	return &Builtin{Most: Many, Roles: "s", IsFresh: true, Gives: []Kind{kind}, Run: func(h *Heap, args []Value) Value { return h.Make(kind, args) }}
}

func (h *Heap) makeDict(args []Value) Value {
	items := h.room(2 * len(args[1:]))
	for i, key := range h.Contents(args[0]) {
		if key = h.Key(key); h.find(items, key) >= 0 {
			Fail("the key %s stands twice in this dict", h.Repr(key))
		}
		items = append(items, key, args[1+i])
	}
	return h.adopt(Dict, items)
}

// Failing returns a Builtin that is always a fault. The text is a format for its arguments.
func Failing(format string) *Builtin {
	return &Builtin{Most: 1, Roles: "c", Run: func(h *Heap, args []Value) Value {
		if len(args) == 0 {
			panic(Fault(format))
		}
		Fail(format, h.Describe(args[0]))
		return None
	}}
}
