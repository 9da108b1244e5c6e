package heap

import (
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/model/input"
)

var (
	aNumber, aTruth      = []Kind{Whole, Fraction}, []Kind{Truth}
	aList, aTuple, aDict = []Kind{List}, []Kind{Tuple}, []Kind{Dict}
)

// Functions are Starlark's own, and sum. The compiler rewrites their keywords.
var Functions = named(map[string]*Builtin{
	"abs":       {Least: 1, Most: 1, Roles: "r", Gives: aNumber, Run: (*Heap).abs, vague: (*Heap).vagueSize},
	"all":       {Least: 1, Most: 1, Roles: "r", Gives: aTruth, Run: func(h *Heap, args []Value) Value { return Bool(!h.hasTruth(args[0], false)) }},
	"any":       {Least: 1, Most: 1, Roles: "r", Gives: aTruth, Run: func(h *Heap, args []Value) Value { return Bool(h.hasTruth(args[0], true)) }},
	"bool":      {Most: 1, Roles: "r", Gives: aTruth, Run: func(h *Heap, args []Value) Value { return Bool(h.IsTrue(optional(args, 0, False))) }},
	"chr":       library("chr", String),
	"dict":      {Most: 1, Roles: "r", IsFresh: true, Gives: aDict, Run: (*Heap).dict},
	"enumerate": {Least: 1, Most: 2, Roles: "r", IsFresh: true, Gives: aList, Run: (*Heap).enumerate},
	"fail":      {Most: Many, Roles: "c", Run: func(h *Heap, args []Value) Value { panic(Fault("the game fails: " + h.Join(args, " "))) }},
	"float":     {Most: 1, Roles: "c", Gives: aNumber, IsSlow: true, Run: (*Heap).float},
	"hash":      library("hash", Whole),
	"int":       {Most: 2, Roles: "r", Gives: aNumber, IsSlow: true, Run: (*Heap).int},
	"len":       {Least: 1, Most: 1, Roles: "r", Gives: aNumber, Run: func(h *Heap, args []Value) Value { return h.Whole(int64(h.Len(args[0]))) }},
	"list":      copyAs(List),
	"max":       {Least: 1, Most: Many, Roles: "g", Run: func(h *Heap, args []Value) Value { return h.extreme(args, +1) }, vague: func(h *Heap, args []Value) Value { return h.vagueExtreme(args, +1) }},
	"min":       {Least: 1, Most: Many, Roles: "g", Run: func(h *Heap, args []Value) Value { return h.extreme(args, -1) }, vague: func(h *Heap, args []Value) Value { return h.vagueExtreme(args, -1) }},
	"ord":       library("ord", Whole),
	"range":     {Least: 1, Most: 3, Roles: "rrc", IsFresh: true, Gives: []Kind{Range}, Run: (*Heap).makeRange},
	"repr":      library("repr", String),
	"reversed":  {Least: 1, Most: 1, Roles: "r", IsFresh: true, Gives: aList, Run: (*Heap).reversed},
	"sorted":    {Least: 1, Most: 1, Roles: "r", IsFresh: true, Gives: aList, Run: func(h *Heap, args []Value) Value { return h.sortBy(args[0], args[0], false) }},
	"str":       library("str", String),
	"sum":       {Least: 1, Most: 2, Roles: "r", Gives: aNumber, Run: (*Heap).sum},
	"tuple":     copyAs(Tuple),
	"type":      library("type", String),
	"zip":       {Most: Many, Roles: "r", IsFresh: true, Gives: aList, Run: (*Heap).zip},
})

func named(builtins map[string]*Builtin) map[string]*Builtin {
	for name, builtin := range builtins {
		builtin.Name = name
	}
	return builtins
}

func library(name string, gives Kind) *Builtin {
	return &Builtin{Least: 1, Most: 1, Roles: "r", Gives: []Kind{gives}, IsSlow: true, Run: func(h *Heap, args []Value) Value {
		return h.borrowed(starlark.Universe[name], None, args, nil)
	}}
}

func copyAs(kind Kind) *Builtin {
	return &Builtin{Most: 1, Roles: "r", IsFresh: true, Gives: []Kind{kind}, Run: func(h *Heap, args []Value) Value {
		if len(args) == 0 {
			return h.Make(kind, nil)
		}
		return h.Make(kind, h.Items(args[0]))
	}}
}

// Join gives the values as print shows them.
func (h *Heap) Join(values []Value, separator string) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = h.String(v)
		h.Spend(len(texts[i]) + len(separator))
	}
	return strings.Join(texts, separator)
}

func (h *Heap) number(v Value, function string) *big.Rat {
	number := h.Rat(v)
	if number == nil {
		Fail("%s() takes a number, not %s", function, h.Describe(v))
	}
	return number
}

func (h *Heap) abs(args []Value) Value {
	if args[0].IsSmall() {
		return h.Whole(int64(max(args[0].Int(), -args[0].Int())))
	}
	return h.Number(new(big.Rat).Abs(h.number(args[0], "abs")))
}

// counted is a truth as 1 or 0, and any other value as it is.
func counted(v Value) Value {
	switch v {
	case True:
		return Small(1)
	case False:
		return Small(0)
	}
	return v
}

func (h *Heap) int(args []Value) Value {
	if v := optional(args, 0, Small(0)); len(args) < 2 && h.Kind(v) != String {
		number := h.number(counted(v), "int")
		return h.Number(new(big.Rat).SetInt(new(big.Int).Quo(number.Num(), number.Denom())))
	}
	return h.borrowed(starlark.Universe["int"], None, args, nil)
}

func (h *Heap) float(args []Value) Value {
	v := optional(args, 0, Small(0))
	if h.Kind(v) != String {
		return h.Number(h.number(counted(v), "float"))
	}
	number, err := input.Number(h.Text(v))
	checked(nil, err)
	return h.Number(number)
}

func (h *Heap) hasTruth(v Value, truth bool) bool {
	return slices.ContainsFunc(h.Items(v), func(item Value) bool { return h.IsTrue(item) == truth })
}

func (h *Heap) dict(args []Value) Value {
	if len(args) > 0 && h.Kind(args[0]) == Dict {
		return h.Make(Dict, h.Contents(args[0]))
	}
	dict := h.Make(Dict, nil)
	if len(args) > 0 {
		h.update(dict, args[0])
	}
	return dict
}

func (h *Heap) enumerate(args []Value) Value {
	items, start := h.Items(args[0]), h.integer(optional(args, 1, Small(0)), "the start")
	pairs := h.room(len(items))
	for n, item := range items {
		pairs = append(pairs, h.adopt(Tuple, append(h.room(2), h.Whole(int64(start+n)), item)))
	}
	return h.adopt(List, pairs)
}

func (h *Heap) zip(args []Value) Value {
	length := 0
	for i, arg := range args {
		if h.Next(arg, 0); i == 0 || h.Len(arg) < length {
			length = h.Len(arg)
		}
	}
	checkLength(List, length)
	rows := h.room(length)
	for n := range length {
		row := h.room(len(args))[:len(args)]
		for i, arg := range args {
			row[i], _ = h.Next(arg, n)
		}
		rows = append(rows, h.adopt(Tuple, row))
	}
	return h.adopt(List, rows)
}

func (h *Heap) extreme(args []Value, sign int) Value {
	if len(args) == 1 {
		args = h.Items(args[0])
	}
	return args[h.placeOfExtreme(args, sign)]
}

// placeOfExtreme finds the first of the greatest keys, or with a sign of -1 of the least.
func (h *Heap) placeOfExtreme(keys []Value, sign int) (best int) {
	if len(keys) == 0 {
		Fail("an empty list has no least or greatest item")
	}
	for at := 1; at < len(keys); at++ {
		if sign*h.order(keys[at], keys[best]) > 0 {
			best = at
		}
	}
	return best
}

func (h *Heap) makeRange(args []Value) Value {
	for _, arg := range args {
		if h.integer(arg, "each number of a range"); !arg.IsSmall() {
			Fail("a range is past the limit of %d", largest)
		}
	}
	if len(args) == 1 {
		return h.Constant(Range, Small(0), args[0], Small(1))
	}
	if optional(args, 2, Small(1)) == Small(0) {
		Fail("the step of a range cannot be 0")
	}
	return h.Constant(Range, args[0], args[1], optional(args, 2, Small(1)))
}

func (h *Heap) reversed(args []Value) Value {
	list := h.Make(List, h.Items(args[0]))
	slices.Reverse(h.Contents(list))
	return list
}

func (h *Heap) sortBy(things, keys Value, isReversed bool) Value {
	const costOfSorting = 8
	items, by := h.Items(things), h.Items(keys)
	h.Spend(costOfSorting * len(items))
	places := h.room(len(items))
	for at := range items {
		places = append(places, Small(at))
	}
	slices.SortStableFunc(places, func(a, b Value) int {
		if isReversed {
			a, b = b, a
		}
		return h.order(by[a.Int()], by[b.Int()])
	})
	for at, place := range places {
		places[at] = items[place.Int()]
	}
	return h.adopt(List, places)
}

func (h *Heap) sum(args []Value) Value {
	total := h.addCounted(Small(0), optional(args, 1, Small(0)))
	for _, item := range h.Items(args[0]) {
		total = h.addCounted(total, item)
	}
	return total
}

func (h *Heap) addCounted(total, item Value) Value {
	if item = counted(item); total.IsSmall() && item.IsSmall() {
		return h.Whole(int64(total.Int() + item.Int()))
	}
	h.number(item, "sum")
	return h.Binary(syntax.PLUS, total, item)
}
