package code

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/syntax"

	"fates/internal/game/heap"
	"fates/internal/game/script"
	"fates/model"
	"fates/model/input"
)

// keywordsOf has the arguments that built-in functions take by name. dict takes any.
var keywordsOf = map[string][]string{
	"sorted": {"key", "reverse"}, "min": {"key"}, "max": {"key"}, "sum": {"start"}, "int": {"base"}, "print": {"sep"}, "choose": {"rival"},
}

// events has the op of each call that is one, and an example that has its arguments.
var events = map[string]struct {
	op        Op
	arguments int
	example   string
}{
	"roll": {Roll, 1, `roll("2d6")`}, "rolls": {Rolls, 2, `rolls("d6", 3)`}, "chance": {Chance, 1, "chance(1 / 3)"},
	"pick": {Pick, 1, `pick(["heads", "tails"])`}, "draw": {Draw, 1, "draw(pile)"},
}

// callBuiltin has the cases that need the arguments as they are written.
func (c *compiler) callBuiltin(name string, e *syntax.CallExpr) Register {
	at := syntax.Start(e.Fn)
	if _, isConstant := universalConstants[name]; isConstant {
		c.refuse(at, "%s is not a function, so it cannot be called", name)
	}
	if key := keyOf(e); key != nil && builtinName(key) != "None" {
		return c.byKey(name, e, key)
	}
	if name == "end" && len(e.Args) == 1 {
		c.noteEndings(e.Args[0])
		return c.end(c.expression(e.Args[0]), at)
	}
	if list, isList := soleComprehension(e); isList {
		// Where order cannot matter, runs that rolled the same in another order become one state.
		switch name {
		case "sum":
			total := c.temporary()
			c.move(total, c.small(0), at)
			c.clauses(list.Clauses, func() { c.moveLast(total, c.apply(heap.AddCounted, at, total, c.expression(list.Body)), at) })
			return total
		case "sorted", "min", "max":
			return c.apply(heap.Functions[name], at, c.gather(list, heap.InsertInOrder))
		}
	}
	if name == "pick" || name == "choose" && len(e.Args) == 1 {
		return c.builtin(name, c.arguments(e.Args, c.looked), at)
	}
	return c.builtin(name, c.arguments(e.Args, c.expression), at)
}

func soleComprehension(e *syntax.CallExpr) (list *syntax.Comprehension, isList bool) {
	if len(e.Args) == 1 {
		list, isList = unparen(e.Args[0]).(*syntax.Comprehension)
	}
	return list, isList && !list.Curly
}

// take returns the argument of this name, or else a constant.
func (c *compiler) take(a arguments, keyword string, missing heap.Value) Register {
	if at := slices.Index(a.keywords, keyword); at >= 0 {
		return a.named[at]
	}
	return c.constant(missing)
}

// gathered is the positional arguments as one value: the only one, or a tuple of them all.
func (c *compiler) gathered(a arguments, at syntax.Position) Register {
	switch {
	case a.list != NoRegister:
		return c.apply(heap.Gather, at, c.value(Instruction{Op: Binary, Operator: syntax.PLUS, B: c.tuple(a.positional, at), C: a.list, At: at}))
	case len(a.positional) == 1:
		return a.positional[0]
	}
	return c.tuple(a.positional, at)
}

func keywordFault(name string, a arguments) string {
	for _, keyword := range a.keywords {
		if name != "dict" && !slices.Contains(keywordsOf[name], keyword) {
			return fmt.Sprintf("%s() has no argument %s%s", name, keyword, input.Hint(keyword, keywordsOf[name]))
		}
	}
	if a.dict != NoRegister && name != "dict" {
		return name + "() cannot be given its arguments by **"
	}
	return ""
}

var update = heap.Method("update", nil)

func (c *compiler) builtin(name string, a arguments, at syntax.Position) Register {
	if fault := keywordFault(name, a); fault != "" {
		return c.fail(at, fault)
	}
	call := Instruction{Op: Call, Builtin: heap.Functions[name], Args: a.positional, IsSpread: a.list != NoRegister, At: at}
	if call.IsSpread {
		call.Args = append(slices.Clip(call.Args), a.list)
	}
	switch name {
	case "print":
		call.Op, call.B = Print, c.take(a, "sep", c.heap.Str(" "))
		c.quiet++
		c.emit(call)
		c.quiet--
		return NoRegister
	case "choose":
		return c.value(Instruction{Op: Choose, Args: []Register{c.gathered(a, at), c.take(a, "rival", heap.False)}, At: at, Site: cmp.Or(c.frame.site, at.Line)})
	case "end":
		return c.endWith(a, at)
	case "dict":
		return c.updated(c.value(call), a, at)
	case "sorted":
		if slices.Contains(a.keywords, "reverse") && len(call.Args) == 1 && !call.IsSpread {
			return c.apply(heap.SortBy, at, call.Args[0], call.Args[0], c.take(a, "reverse", heap.False))
		}
	case "sum", "int":
		call.Args = slices.Concat(call.Args, a.named)
	}
	if call.Builtin == nil {
		return c.event(name, a, at)
	}
	return c.value(call)
}

// updated puts the named arguments of a call into a dict.
func (c *compiler) updated(dict Register, a arguments, at syntax.Position) Register {
	if len(a.keywords) > 0 {
		c.apply(update, at, dict, c.byKeyword(a.keywords, a.named, at))
	}
	if a.dict != NoRegister {
		c.apply(update, at, dict, a.dict)
	}
	return dict
}

func (c *compiler) event(name string, a arguments, at syntax.Position) Register {
	event := events[name]
	if a.list != NoRegister && len(a.positional) <= event.arguments {
		rest := make([]Register, event.arguments-len(a.positional))
		for i := range rest {
			rest[i] = c.temporary()
		}
		c.emit(Instruction{Op: Unpack, B: a.list, Results: rest, At: at})
		a.positional = slices.Concat(a.positional, rest)
	}
	if len(a.positional) != event.arguments {
		return c.fail(at, fmt.Sprintf("%s() is given the wrong number of arguments; call it as in %s", name, event.example))
	}
	in := Instruction{Op: event.op, Args: a.positional, At: at}
	if in.Op == Roll || in.Op == Rolls {
		in.C = c.temporary()
		c.move(in.C, NoRegister, at)
	}
	return c.value(in)
}

func (c *compiler) method(receiver Register, name *syntax.Ident, a arguments) Register {
	at, named := name.NamePos, a
	if name.Name == "update" {
		a.keywords, a.named, a.dict = nil, nil, NoRegister
		defer c.updated(receiver, named, at)
	}
	if a.dict != NoRegister || a.list != NoRegister && a.keywords != nil {
		return c.fail(at, "."+name.Name+"() cannot be given its arguments by **")
	}
	call := Instruction{Op: Call, Builtin: heap.Method(name.Name, a.keywords), Args: slices.Concat([]Register{receiver}, a.positional, a.named), At: at}
	if call.IsSpread = a.list != NoRegister; call.IsSpread {
		call.Args = append(call.Args, a.list)
	}
	return c.value(call)
}

// byKey compiles sorted, min or max with a key function.
func (c *compiler) byKey(name string, e *syntax.CallExpr, key syntax.Expr) Register {
	at := syntax.Start(e.Fn)
	place := slices.IndexFunc(e.Args, func(arg syntax.Expr) bool { _, value := cutKeyword(arg); return value == key })
	a, call := c.arguments(e.Args[:place], c.expression), c.callable(key)
	a = c.moreArguments(a, e.Args[place+1:], c.expression)
	if fault := keywordFault(name, a); fault != "" {
		return c.fail(at, fault)
	}
	things, keys := c.gathered(a, at), c.apply(heap.MakeList, at)
	c.each(things, at, func(item Register) { c.apply(appendItem, at, keys, call(arguments{positional: []Register{item}})) })
	if name == "sorted" {
		return c.apply(heap.SortBy, at, things, keys, c.take(a, "reverse", heap.False))
	}
	return c.apply(heap.ExtremeBy, at, things, keys, c.small(map[string]int{"min": -1, "max": +1}[name]))
}

func (c *compiler) endWith(a arguments, at syntax.Position) Register {
	if len(a.positional) == 0 && a.list == NoRegister {
		return c.end(c.constant(c.heap.Str(script.Done)), at)
	}
	c.HasComputedEnding = true
	return c.end(c.gathered(a, at), at)
}

// noteEndings lists the names that the argument of an end may have.
func (c *compiler) noteEndings(e syntax.Expr) {
	switch e := unparen(e).(type) {
	case *syntax.Literal:
		if name, isText := e.Value.(string); isText {
			c.noteEnding(name)
		}
	case *syntax.CondExpr:
		c.noteEndings(e.True)
		c.noteEndings(e.False)
	default:
		c.HasComputedEnding = true
	}
}

func (c *compiler) noteEnding(name string) {
	if !c.isDead && !slices.Contains(c.Endings, name) {
		c.Endings = append(c.Endings, name)
	}
}

func (c *compiler) end(name Register, at syntax.Position) Register {
	if v := c.Registers[name]; c.isConstant[name] && c.heap.Kind(v) == heap.String {
		c.noteEnding(c.heap.Text(v))
	}
	c.emit(Instruction{Op: Call, A: c.outcome, Builtin: outcomeName, Args: []Register{name}, At: at})
	c.ends = append(c.ends, c.leave(at))
	return NoRegister
}

var outcomeName = &heap.Builtin{Most: 1, Roles: "c", IsSlow: true, Run: func(h *heap.Heap, args []heap.Value) heap.Value {
	if h.Kind(args[0]) != heap.String {
		heap.Fail(`end() takes the name of an outcome, as in end("won"), not %s; str() makes one`, h.Describe(args[0]))
	}
	if name := h.Text(args[0]); name == "" || name == model.Endless || name == "unfinished" {
		heap.Fail("an outcome cannot be named %q", name)
	}
	return args[0]
}}
