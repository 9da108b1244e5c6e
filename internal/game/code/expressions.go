package code

import (
	"math/big"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/internal/game/heap"
)

var universalConstants = map[string]heap.Value{"None": heap.None, "True": heap.True, "False": heap.False}

// expression returns the register of a value, which may be that of a variable: no expression can assign one.
func (c *compiler) expression(expression syntax.Expr) Register {
	switch e := unparen(expression).(type) {
	case *syntax.Literal:
		return c.constant(c.literal(e))
	case *syntax.Ident:
		if name := builtinName(e); name == "" {
			return c.load(e)
		} else if value, isConstant := universalConstants[name]; isConstant {
			return c.constant(value)
		}
		return c.constant(c.heap.Constant(heap.Function, c.labelOf(c.named(e))))
	case *syntax.ListExpr:
		return c.apply(heap.MakeList, e.Lbrack, c.expressions(e.List)...)
	case *syntax.TupleExpr:
		return c.tuple(c.expressions(e.List), syntax.Start(e))
	case *syntax.DictExpr:
		var keys, values []Register
		for _, entry := range e.List {
			keys, values = append(keys, c.expression(entry.(*syntax.DictEntry).Key)), append(values, c.expression(entry.(*syntax.DictEntry).Value))
		}
		return c.dict(keys, values, e.Lbrace)
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.UnaryExpr:
		operand := c.expression(e.X)
		if v := c.Registers[operand]; c.isConstant[operand] && e.Op == syntax.MINUS && c.heap.Kind(v).IsNumber() {
			return c.constant(c.heap.Unary(e.Op, v))
		}
		return c.value(Instruction{Op: Unary, Operator: e.Op, B: operand, At: e.OpPos})
	case *syntax.BinaryExpr:
		return c.binary(e)
	case *syntax.CondExpr:
		result := c.temporary()
		c.either(e.Cond, func() { c.moveLast(result, c.expression(e.True), e.If) }, func() { c.moveLast(result, c.expression(e.False), e.If) })
		return result
	case *syntax.IndexExpr:
		return c.value(Instruction{Op: Index, B: c.looked(e.X), C: c.expression(e.Y), At: e.Lbrack})
	case *syntax.SliceExpr:
		return c.apply(heap.Slice, e.Lbrack, c.expressions([]syntax.Expr{e.X, e.Lo, e.Hi, e.Step})...)
	case *syntax.CallExpr:
		return c.call(e)
	case *syntax.LambdaExpr:
		return c.function(e.Function.(*resolve.Function))
	case *syntax.DotExpr:
		return c.sequence(heap.Function, heap.MakeFunction, []Register{c.constant(c.labelOf(callee{method: e.Name})), c.expression(e.X)}, e.Dot)
	}
	return NoRegister // a missing part of a slice
}

func (c *compiler) expressions(list []syntax.Expr) []Register {
	registers := make([]Register, len(list))
	for i, e := range list {
		registers[i] = c.expression(e)
	}
	return registers
}

// looked compiles an expression that is only looked into, where a list of constants may as well be one.
func (c *compiler) looked(e syntax.Expr) Register {
	list, isList := unparen(e).(*syntax.ListExpr)
	if !isList {
		return c.expression(e)
	}
	return c.sequence(heap.List, heap.MakeList, c.expressions(list.List), list.Lbrack)
}

func (c *compiler) tuple(items []Register, at syntax.Position) Register {
	return c.sequence(heap.Tuple, heap.MakeTuple, items, at)
}

func (c *compiler) sequence(kind heap.Kind, maker *heap.Builtin, items []Register, at syntax.Position) Register {
	values := make([]heap.Value, len(items))
	for i, item := range items {
		if values[i] = c.Registers[item]; !c.isConstant[item] {
			return c.apply(maker, at, items...)
		}
	}
	return c.constant(c.heap.Constant(kind, values...))
}

func (c *compiler) dict(keys, values []Register, at syntax.Position) Register {
	return c.apply(heap.MakeDict, at, slices.Insert(values, 0, c.tuple(keys, at))...)
}

func (c *compiler) literal(e *syntax.Literal) heap.Value {
	number := new(big.Rat)
	switch value := e.Value.(type) {
	case string:
		return c.heap.Str(value)
	case int64:
		number.SetInt64(value)
	case *big.Int:
		number.SetInt(value)
	default:
		if _, isRead := number.SetString(e.Raw); !isRead || !exact.Fits(number) {
			c.refuse(e.TokenPos, "%v", exact.ErrTooLarge)
		}
	}
	return c.heap.Number(number)
}

func (c *compiler) binary(e *syntax.BinaryExpr) Register {
	left := c.expression(e.X)
	switch e.Op {
	case syntax.IN, syntax.NOT_IN:
		return c.value(Instruction{Op: Binary, Operator: e.Op, B: left, C: c.looked(e.Y), At: e.OpPos})
	case syntax.AND, syntax.OR:
		result := c.temporary()
		c.moveLast(result, left, e.OpPos)
		decided := c.emit(Instruction{Op: Branch, B: result, When: e.Op == syntax.OR, At: e.OpPos})
		c.perhaps(func() { c.moveLast(result, c.expression(e.Y), e.OpPos) })
		c.land(decided)
		return result
	}
	return c.value(Instruction{Op: Binary, Operator: e.Op, B: left, C: c.expression(e.Y), At: e.OpPos})
}

var appendItem = heap.Method("append", nil)

func (c *compiler) comprehension(e *syntax.Comprehension) Register {
	if !e.Curly {
		return c.gather(e, appendItem)
	}
	result, entry := c.dict(nil, nil, e.Lbrack), e.Body.(*syntax.DictEntry)
	c.clauses(e.Clauses, func() {
		c.emit(Instruction{Op: SetIndex, Args: []Register{result, c.expression(entry.Key), c.expression(entry.Value)}, At: entry.Colon})
	})
	return result
}

// gather compiles a list comprehension whose items are put in by a Builtin.
func (c *compiler) gather(e *syntax.Comprehension, put *heap.Builtin) Register {
	result := c.apply(heap.MakeList, e.Lbrack)
	c.clauses(e.Clauses, func() { c.apply(put, e.Lbrack, result, c.expression(e.Body)) })
	return result
}

func (c *compiler) clauses(clauses []syntax.Node, body func()) {
	if len(clauses) == 0 {
		body()
		return
	}
	rest := func() { c.clauses(clauses[1:], body) }
	switch clause := clauses[0].(type) {
	case *syntax.IfClause:
		c.either(clause.Cond, rest, func() {})
	case *syntax.ForClause:
		c.each(c.looked(clause.X), clause.For, func(item Register) {
			c.assign(clause.Vars, item, true)
			rest()
		})
	}
}
