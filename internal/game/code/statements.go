package code

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"fates/internal/game/heap"
)

type loop struct {
	start   int32
	isWhile bool
	at      syntax.Position
	breaks  []int
}

func (c *compiler) block(statements []syntax.Stmt) {
	for _, statement := range statements {
		c.statement(statement)
	}
}

func (c *compiler) statement(statement syntax.Stmt) {
	if onlyPrints(statement) {
		c.quiet++
		defer func() { c.quiet-- }()
	}
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		c.expression(s.X)
	case *syntax.AssignStmt:
		c.assignment(s)
	case *syntax.DefStmt:
		c.store(s.Name, c.function(s.Function.(*resolve.Function)), true)
	case *syntax.IfStmt:
		c.either(s.Cond, func() { c.block(s.True) }, func() { c.block(s.False) })
	case *syntax.WhileStmt:
		c.while(s)
	case *syntax.ForStmt:
		c.each(c.looked(s.X), s.For, func(item Register) {
			c.assign(s.Vars, item, true)
			c.round(s.For, func() { c.block(s.Body) })
		})
	case *syntax.BranchStmt:
		switch s.Token {
		case syntax.BREAK:
			c.frame.loop.breaks = append(c.frame.loop.breaks, c.leave(s.TokenPos))
		case syntax.CONTINUE:
			c.again()
		}
	case *syntax.ReturnStmt:
		result := NoRegister
		if s.Result != nil {
			result = c.expression(s.Result)
		}
		c.move(c.frame.result, result, s.Return)
		c.frame.returns = append(c.frame.returns, c.leave(s.Return))
	default:
		c.refuse(syntax.Start(s), "a game cannot load another file")
	}
}

// onlyPrints reports whether a statement is a print, or an if or a for with nothing else in it.
func onlyPrints(statement syntax.Stmt) bool {
	all := func(block []syntax.Stmt) bool {
		return !slices.ContainsFunc(block, func(s syntax.Stmt) bool { return !onlyPrints(s) })
	}
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		call, isCall := s.X.(*syntax.CallExpr)
		return isCall && builtinName(call.Fn) == "print"
	case *syntax.IfStmt:
		return all(s.True) && all(s.False)
	case *syntax.ForStmt:
		return all(s.Body)
	}
	return false
}

// either compiles an if.
func (c *compiler) either(condition syntax.Expr, then, otherwise func()) {
	skips := c.branch(condition, false)
	var over int
	one := c.perhaps(func() { then(); over = c.emit(Instruction{Op: Jump}) })
	c.land(skips...)
	other := c.perhaps(otherwise)
	c.land(over)
	c.join(one, other)
}

// branch emits jumps that are taken if the truth of a condition is as given.
func (c *compiler) branch(condition syntax.Expr, when bool) (jumps []int) {
	switch e := unparen(condition).(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return c.branch(e.X, !when)
		}
	case *syntax.BinaryExpr:
		if e.Op != syntax.AND && e.Op != syntax.OR {
			break
		}
		decides := e.Op == syntax.OR
		first := c.branch(e.X, decides)
		c.perhaps(func() { jumps = c.branch(e.Y, when) })
		if decides == when {
			return append(first, jumps...)
		}
		c.land(first...)
		return jumps
	}
	tested := c.expression(condition)
	if c.isConstant[tested] && c.heap.IsTrue(c.Registers[tested]) != when {
		return nil
	}
	return []int{c.emit(Instruction{Op: Branch, B: tested, When: when, At: syntax.Start(condition)})}
}

func (c *compiler) while(s *syntax.WhileStmt) {
	this := &loop{start: int32(len(c.Code)), isWhile: true, at: s.While}
	this.breaks = c.branch(s.Cond, false)
	c.repeat(this, func() { c.round(s.While, func() { c.block(s.Body) }) })
	c.isDead = c.isDead || len(this.breaks) == 0
}

// each compiles a loop over the items of a register.
func (c *compiler) each(source Register, at syntax.Position, body func(item Register)) {
	alias, index, item := c.value(Instruction{Op: Iterate, B: source, At: at}), c.temporary(), c.temporary()
	c.move(index, c.small(0), at)
	this := &loop{start: int32(len(c.Code)), at: at}
	this.breaks = []int{c.emit(Instruction{Op: Next, A: item, B: alias, C: index, At: at})}
	c.loops = append(c.loops, Loop{alias, source})
	c.repeat(this, func() { body(item) })
	c.loops = c.loops[:len(c.loops)-1]
}

func (c *compiler) repeat(this *loop, body func()) {
	outer := c.frame.loop
	c.frame.loop = this
	c.perhaps(func() { body(); c.again() })
	c.frame.loop = outer
	c.land(this.breaks...)
}

func (c *compiler) round(at syntax.Position, body func()) {
	head := c.emit(Instruction{Op: Head, At: at})
	body()
	c.Code[head].hasEvent = slices.ContainsFunc(c.Code[c.frame.loop.start:], func(in Instruction) bool { return in.Op.IsEvent() })
}

func (c *compiler) again() {
	this := c.frame.loop
	back := c.leave(this.at)
	c.Code[back].Target, c.Code[back].isWhile = this.start, this.isWhile
}

func operatorOf(assignment syntax.Token) syntax.Token {
	return assignment - syntax.PLUS_EQ + syntax.PLUS
}

func (c *compiler) assignment(s *syntax.AssignStmt) {
	targets, isUnpacked := elements(s.LHS)
	sources, isWritten := elements(s.RHS)
	switch {
	case c.addToTally(s):
	case s.Op != syntax.EQ:
		c.augment(s)
	case isUnpacked && isWritten && len(targets) == len(sources):
		// No tuple is made, so that each variable is only as live as its own target.
		values := make([]Register, len(sources))
		for i, source := range sources {
			if values[i] = c.expression(source); !c.isConstant[values[i]] {
				copied := c.temporary()
				c.moveLast(copied, values[i], s.OpPos)
				values[i] = copied
			}
		}
		for i, target := range targets {
			c.assign(target, values[i], false)
		}
	default:
		c.assign(s.LHS, c.expression(s.RHS), true)
	}
}

// assign binds a target. If isFresh, the value is the result of the last instruction, or no temporary at all.
func (c *compiler) assign(target syntax.Expr, value Register, isFresh bool) {
	at := syntax.Start(target)
	if parts, isUnpacked := elements(target); isUnpacked {
		results := make([]Register, len(parts))
		for i := range results {
			results[i] = c.temporary()
		}
		c.emit(Instruction{Op: Unpack, B: value, Results: results, At: at})
		for i, part := range parts {
			c.assign(part, results[i], false)
		}
		return
	}
	switch target := unparen(target).(type) {
	case *syntax.Ident:
		c.store(target, value, isFresh)
	case *syntax.IndexExpr:
		c.emit(Instruction{Op: SetIndex, Args: []Register{c.expression(target.X), c.expression(target.Y), value}, At: target.Lbrack})
	default:
		c.refuse(at, "%s", noFields)
	}
}

const noFields = `values have no fields; keep them in a dict, as in hero["hp"]`

func (c *compiler) augment(s *syntax.AssignStmt) {
	update := Instruction{Op: Binary, Operator: operatorOf(s.Op), At: s.OpPos}
	if s.Op == syntax.PLUS_EQ || s.Op == syntax.PIPE_EQ {
		update.Op = Update
	}
	switch target := unparen(s.LHS).(type) {
	case *syntax.Ident:
		update.B = c.load(target)
		update.C = c.expression(s.RHS)
		c.store(target, c.value(update), true)
	case *syntax.IndexExpr:
		container, key := c.expression(target.X), c.expression(target.Y)
		update.B = c.value(Instruction{Op: Index, B: container, C: key, At: target.Lbrack})
		update.C = c.expression(s.RHS)
		c.emit(Instruction{Op: SetIndex, Args: []Register{container, key, c.value(update)}, At: target.Lbrack})
	default:
		c.refuse(syntax.Start(target), "%s", noFields)
	}
}

// home is the register of a variable or, if a function has captured it, that of a list with it alone.
func (c *compiler) home(binding *resolve.Binding) (register Register, isCell bool) {
	switch binding.Scope {
	case resolve.Global:
		return c.globals[binding.Index], false
	case resolve.Free:
		return c.frame.free[binding.Index], true
	}
	return c.frame.locals[binding.Index], binding.Scope == resolve.Cell
}

func (c *compiler) load(name *syntax.Ident) Register {
	register, isCell := c.home(bindingOf(name))
	if isCell {
		register = c.value(Instruction{Op: Index, B: register, C: c.small(0), At: name.NamePos})
	}
	if !slices.Contains(c.assigned, register) {
		if c.emit(Instruction{Op: Check, B: register, Name: name.Name, At: name.NamePos}); c.quiet == 0 && !isCell {
			c.markAssigned(register)
		}
	}
	return register
}

func (c *compiler) store(name *syntax.Ident, value Register, isFresh bool) {
	binding := bindingOf(name)
	register, isCell := c.home(binding)
	if isCell {
		c.emit(Instruction{Op: SetIndex, Args: []Register{register, c.small(0), value}, At: name.NamePos})
		return
	}
	if binding.Scope == resolve.Global {
		c.startTally(name, value)
		defer c.stopAtCeiling(name)
	}
	if c.markAssigned(register); isFresh {
		c.moveLast(register, value, name.NamePos)
	} else {
		c.emit(Instruction{Op: Move, A: register, B: value, isLast: c.Names[value] == "", At: name.NamePos})
	}
}

// declare gives registers to the frame's locals, past its parameters.
func (c *compiler) declare(locals []*resolve.Binding, parameters int) {
	for _, local := range locals[parameters:] {
		register, at := c.variable(local.First.Name), local.First.NamePos
		if c.frame.locals = append(c.frame.locals, register); local.Scope == resolve.Cell {
			c.moveLast(register, c.apply(heap.MakeList, at, c.constant(heap.Unbound)), at)
		} else {
			c.move(register, c.constant(heap.Unbound), at)
		}
	}
}
