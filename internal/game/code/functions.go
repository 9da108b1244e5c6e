package code

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"fates/internal/game/heap"
	"fates/model/input"
)

// arguments are those of a call. The spreads, *list and **dict, are NoRegister if it has none.
type arguments struct {
	positional, named []Register
	keywords          []string
	list, dict        Register
}

func (c *compiler) arguments(args []syntax.Expr, compile func(syntax.Expr) Register) arguments {
	return c.moreArguments(arguments{}, args, compile)
}

func (c *compiler) moreArguments(a arguments, args []syntax.Expr, compile func(syntax.Expr) Register) arguments {
	for _, arg := range args {
		keyword, value := cutKeyword(arg)
		spread, _ := arg.(*syntax.UnaryExpr)
		switch {
		case keyword != "":
			a.keywords, a.named = append(a.keywords, keyword), append(a.named, c.expression(value))
		case spread != nil && spread.Op == syntax.STAR:
			a.list = c.apply(heap.Functions["tuple"], spread.OpPos, c.expression(spread.X))
		case spread != nil && spread.Op == syntax.STARSTAR:
			a.dict = c.apply(heap.Functions["dict"], spread.OpPos, c.expression(spread.X))
		default:
			a.positional = append(a.positional, compile(arg))
		}
	}
	return a
}

// labelOf tells apart the functions that are passed around: it is a number, a space, and the name that one is printed by.
func (c *compiler) labelOf(function callee) heap.Value {
	name := function.name
	if function.function != nil {
		name = "<function " + function.function.Name + ">"
	} else if function.method != nil {
		name = function.method.Name
	}
	return c.heap.Str(fmt.Sprint(slices.Index(c.values, function), " ", name))
}

// function makes the value of a def or a lambda.
func (c *compiler) function(function *resolve.Function) Register {
	parts := []Register{c.constant(c.labelOf(callee{function: function}))}
	for _, parameter := range function.Params {
		if keyword, value := cutKeyword(parameter); keyword != "" {
			parts = append(parts, c.expression(value))
		}
	}
	for _, captured := range function.FreeVars {
		cell, _ := c.home(captured)
		parts = append(parts, cell)
	}
	return c.sequence(heap.Function, heap.MakeFunction, parts, function.Pos)
}

func (c *compiler) call(e *syntax.CallExpr) Register {
	if name := builtinName(e.Fn); name != "" {
		return c.callBuiltin(name, e)
	}
	return c.callable(e.Fn)(c.arguments(e.Args, c.expression))
}

// callable compiles what is to be called, and returns what compiles a call of it.
func (c *compiler) callable(e syntax.Expr) func(arguments) Register {
	if dot, isMethod := unparen(e).(*syntax.DotExpr); isMethod {
		receiver := c.expression(dot.X)
		return func(a arguments) Register { return c.method(receiver, dot.Name, a) }
	}
	named, at := c.named(e), syntax.Start(e)
	if named.name != "" {
		return func(a arguments) Register { return c.builtin(named.name, a, at) }
	}
	value := c.expression(e)
	if named.function != nil {
		return func(a arguments) Register { return c.inline(named.function, value, a, at) }
	}
	return func(a arguments) Register { return c.dispatch(value, a, at) }
}

// dispatch calls whichever function a value is.
func (c *compiler) dispatch(value Register, a arguments, at syntax.Position) Register {
	result, label := c.temporary(), c.apply(heap.Part, at, value, c.small(0))
	var done []int
	for _, candidate := range c.values {
		other := c.emit(Instruction{Op: Branch, B: c.value(Instruction{Op: Binary, Operator: syntax.EQL, B: label, C: c.constant(c.labelOf(candidate)), At: at}), At: at})
		c.perhaps(func() {
			switch {
			case candidate.function != nil:
				c.move(result, c.inline(candidate.function, value, a, at), at)
			case candidate.method != nil:
				c.move(result, c.method(c.apply(heap.Part, at, value, c.small(1)), candidate.method, a), at)
			default:
				c.move(result, c.builtin(candidate.name, a, at), at)
			}
			done = append(done, c.leave(at))
		})
		c.land(other)
	}
	c.move(result, c.fail(at, "%s is not a function, so it cannot be called", value), at)
	c.land(done...)
	return result
}

// inline writes out a call.
func (c *compiler) inline(function *resolve.Function, value Register, a arguments, at syntax.Position) Register {
	for caller := c.frame; caller != nil; caller = caller.caller {
		if caller.function == function {
			return c.fail(at, function.Name+"() calls itself, which a game cannot do; use a while loop")
		}
	}
	s := signatureOf(function)
	values, fault := c.bind(s, value, a, at)
	if fault != "" {
		return c.fail(at, fault)
	}
	this := &frame{caller: c.frame, function: function, result: c.temporary(), site: cmp.Or(c.frame.site, at.Line)}
	for i := range function.FreeVars {
		this.free = append(this.free, c.apply(heap.Part, at, value, c.small(1+s.defaults+i)))
	}
	c.frame = this
	c.perhaps(func() {
		for i, argument := range values {
			this.locals = append(this.locals, c.parameter(function.Locals[i], argument, at))
		}
		c.declare(function.Locals, len(values))
		if c.block(function.Body); !c.isDead || len(this.returns) == 0 {
			c.move(this.result, NoRegister, at)
		}
	})
	c.frame = this.caller
	c.land(this.returns...)
	c.definitions[this.result]++ // so that moveLast leaves its returns alone
	return this.result
}

// parameter shares the register of its argument, unless the function assigns or captures it.
func (c *compiler) parameter(binding *resolve.Binding, argument Register, at syntax.Position) Register {
	switch {
	case binding.Scope == resolve.Cell:
		argument = c.apply(heap.MakeList, at, argument)
	case c.assignments[binding.First] > 0:
		own := c.variable(binding.First.Name)
		c.move(own, argument, at)
		argument = own
	}
	c.markAssigned(argument)
	return argument
}

// signature has the names of a function's parameters, without *args and **kwargs.
type signature struct {
	*resolve.Function
	names                []string
	positional, defaults int
	// defaultAt has the place of each one's default among the function's parts, or 0.
	defaultAt []int
}

func signatureOf(function *resolve.Function) *signature {
	s := &signature{Function: function}
	for _, parameter := range function.Params {
		if name, isName := parameter.(*syntax.Ident); isName {
			s.names, s.defaultAt = append(s.names, name.Name), append(s.defaultAt, 0)
		} else if keyword, _ := cutKeyword(parameter); keyword != "" {
			s.defaults++
			s.names, s.defaultAt = append(s.names, keyword), append(s.defaultAt, s.defaults)
		}
	}
	s.positional = len(s.names) - function.NumKwonlyParams
	return s
}

// binder makes the parameters of a call, from registers when it is compiled or from values when it is run.
type binder[T any] struct {
	part  func(at int) T
	tuple func([]T) T
	dict  func(keywords []string, values []T) T
}

func (b binder[T]) bind(s *signature, positional []T, keywords []string, named []T) (values []T, fault string) {
	given := min(len(positional), s.positional)
	if len(positional) > given && !s.HasVarargs {
		return nil, fmt.Sprintf("%s() is given too many arguments: it takes %d, not %d", s.Name, s.positional, len(positional))
	}
	values = slices.Clone(positional[:given])
	for i := given; i < len(s.names); i++ {
		if at := slices.Index(keywords, s.names[i]); at >= 0 {
			values = append(values, named[at])
			keywords, named = slices.Delete(slices.Clone(keywords), at, at+1), slices.Delete(slices.Clone(named), at, at+1)
		} else if s.defaultAt[i] > 0 {
			values = append(values, b.part(s.defaultAt[i]))
		} else {
			return nil, fmt.Sprintf("%s() is not given its argument %s", s.Name, s.names[i])
		}
	}
	for _, keyword := range keywords {
		if slices.Contains(s.names, keyword) {
			return nil, fmt.Sprintf("%s() is given its argument %s twice", s.Name, keyword)
		} else if !s.HasKwargs {
			return nil, fmt.Sprintf("%s() has no argument %s%s", s.Name, keyword, input.Hint(keyword, s.names))
		}
	}
	if s.HasVarargs {
		values = append(values, b.tuple(positional[given:]))
	}
	if s.HasKwargs {
		values = append(values, b.dict(keywords, named))
	}
	return values, ""
}

func (c *compiler) bind(s *signature, function Register, a arguments, at syntax.Position) (values []Register, fault string) {
	if a.list == NoRegister && a.dict == NoRegister {
		return binder[Register]{
			part:  func(place int) Register { return c.apply(heap.Part, at, function, c.small(place)) },
			tuple: func(items []Register) Register { return c.tuple(items, at) },
			dict:  func(keywords []string, values []Register) Register { return c.byKeyword(keywords, values, at) },
		}.bind(s, a.positional, a.keywords, a.named)
	}
	bound := c.apply(s.bindingSpreads(), at, function, c.tuple(a.positional, at), a.list, c.byKeyword(a.keywords, a.named, at), a.dict)
	for _, has := range append(slices.Repeat([]bool{true}, len(s.names)), s.HasVarargs, s.HasKwargs) {
		if has {
			values = append(values, c.temporary())
		}
	}
	c.emit(Instruction{Op: Unpack, B: bound, Results: values, At: at})
	return values, ""
}

func (c *compiler) byKeyword(keywords []string, values []Register, at syntax.Position) Register {
	keys := make([]Register, len(keywords))
	for i, keyword := range keywords {
		keys[i] = c.constant(c.heap.Str(keyword))
	}
	return c.dict(keys, slices.Clone(values), at)
}

// bindingSpreads takes a function, two tuples of arguments and two dicts of them, and gives a tuple of its parameters.
func (s *signature) bindingSpreads() *heap.Builtin {
	return &heap.Builtin{Most: 5, Roles: "c", Run: func(h *heap.Heap, args []heap.Value) heap.Value {
		var keywords []string
		var named []heap.Value
		for entry := range slices.Chunk(slices.Concat(h.Contents(args[3]), h.Contents(args[4])), 2) {
			if h.Kind(entry[0]) != heap.String || slices.Contains(keywords, h.Text(entry[0])) {
				heap.Fail("%s cannot name an argument of %s()", h.Describe(entry[0]), s.Name)
			}
			keywords, named = append(keywords, h.Text(entry[0])), append(named, entry[1])
		}
		values, fault := binder[heap.Value]{
			part:  func(place int) heap.Value { return h.Contents(args[0])[place] },
			tuple: func(items []heap.Value) heap.Value { return h.Make(heap.Tuple, items) },
			dict: func(keywords []string, values []heap.Value) heap.Value {
				dict := h.Make(heap.Dict, nil)
				for i, keyword := range keywords {
					h.Append(dict, h.Str(keyword), values[i])
				}
				return dict
			},
		}.bind(s, slices.Concat(h.Contents(args[1]), h.Contents(args[2])), keywords, named)
		if fault != "" {
			panic(heap.Fault(fault))
		}
		return h.Make(heap.Tuple, values)
	}}
}
