package code

import (
	"errors"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"fates/internal/game/heap"
	"fates/internal/game/script"
)

// maxInstructions limits a program, with each call inlined.
const maxInstructions = 200_000

type compiler struct {
	*Program
	*survey
	heap      *heap.Heap
	constants map[heap.Value]Register
	// isConstant and definitions are by register.
	isConstant  []bool
	definitions []int
	globals     []Register
	outcome     Register

	frame *frame
	// loops are the for loops under way, those of callers too.
	loops []Loop
	// assigned has the variables that are sure to have a value here. isDead says that no run gets here.
	assigned []Register
	isDead   bool
	quiet    int
	ends     []int
}

// frame is the top level, or one call.
type frame struct {
	caller       *frame
	function     *resolve.Function
	locals, free []Register
	result       Register
	returns      []int
	// site is the line of the outermost call, or 0 at the top level.
	site int32
	loop *loop
}

// refusal is what the compiler panics with when the file is at fault.
type refusal struct{ error }

// Compile turns a game into instructions, whose constants it interns with h. They can be run as they are, up to Begin.
func Compile(s *script.Script, request Request, h *heap.Heap) (program *Program, err error) {
	var asked []syntax.Stmt
	for _, text := range request.Asked {
		expression, err := new(syntax.FileOptions).ParseExpr(text, text, 0)
		if err != nil {
			return nil, err
		}
		asked = append(asked, &syntax.ExprStmt{X: expression})
	}
	tree, err := s.Resolved(asked...)
	if err != nil {
		return nil, err
	}
	c := &compiler{Program: &Program{Script: s, Request: request}, survey: newSurvey(tree), heap: h, constants: map[heap.Value]Register{}}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case refusal:
			program, err = nil, fault.error
		case heap.Fault:
			program, err = nil, s.Errorf(c.Code[len(c.Code)-1].At, "%s", fault)
		default:
			panic(fault)
		}
	}()
	c.HasPrint = c.prints
	c.file(tree.Module.(*resolve.Module), tree.Stmts[:len(tree.Stmts)-len(asked)])
	c.ending(asked)
	return c.Program, nil
}

func (c *compiler) refuse(at syntax.Position, format string, args ...any) {
	panic(refusal{c.Script.Errorf(at, format, args...)})
}

func (c *compiler) file(module *resolve.Module, statements []syntax.Stmt) {
	c.constant(heap.None)
	c.outcome = c.temporary()
	for _, global := range module.Globals {
		c.globals = append(c.globals, c.variable(global.First.Name))
	}
	c.Variables, c.frame = c.globals, &frame{}
	c.move(c.outcome, NoRegister, syntax.Position{})
	c.declare(module.Locals, 0)
	inPreamble := true
	for _, statement := range statements {
		first := len(c.Code)
		c.heap.Work = 0
		c.statement(statement)
		if inPreamble && (len(c.ends) > 0 || slices.ContainsFunc(c.Code[first:], endsPreamble)) {
			inPreamble, c.Begin = false, int32(first)
		}
	}
	if inPreamble {
		c.Begin = int32(len(c.Code))
	}
	c.end(c.constant(c.heap.Str(script.Done)), syntax.Position{})
}

func endsPreamble(in Instruction) bool { return in.Op.IsEvent() || in.Op == Earn || in.isQuiet }

// ending works out what was asked, after any end.
func (c *compiler) ending(asked []syntax.Stmt) {
	c.land(c.ends...)
	results := []Register{c.outcome}
	for _, statement := range asked {
		c.assigned, c.isDead, c.ends = nil, false, nil
		result, own, at := c.temporary(), Register(len(c.Registers)), syntax.Start(statement)
		try := c.emit(Instruction{Op: Try, A: result, At: at})
		c.emit(Instruction{Op: Call, A: result, Builtin: heap.Settle, Args: []Register{c.expression(statement.(*syntax.ExprStmt).X)}, At: at})
		if len(c.ends) > 0 || slices.ContainsFunc(c.Code[try:], func(in Instruction) bool {
			return in.Op.IsEvent() || in.changes() != NoRegister && in.changes() < own
		}) {
			panic(refusal{errors.New("a question can only look; it cannot roll, end the run or change a variable")})
		}
		c.land(try)
		results = append(results, result)
	}
	c.emit(Instruction{Op: Stop, Args: results})
}

func (c *compiler) register(name string, first heap.Value) Register {
	c.Registers, c.Names = append(c.Registers, first), append(c.Names, name)
	c.isConstant, c.definitions = append(c.isConstant, false), append(c.definitions, 0)
	return Register(len(c.Registers) - 1)
}

func (c *compiler) variable(name string) Register { return c.register(name, heap.Unbound) }
func (c *compiler) temporary() Register           { return c.register("", heap.None) }

func (c *compiler) constant(v heap.Value) Register {
	register, known := c.constants[v]
	if !known {
		register = c.register("", v)
		c.constants[v], c.isConstant[register] = register, true
	}
	return register
}

func (c *compiler) small(n int) Register { return c.constant(heap.Small(n)) }

func (c *compiler) emit(in Instruction) int {
	if len(c.Code) == maxInstructions {
		c.refuse(in.At, "the game is past the limit of %d instructions, with each call of a function written out", maxInstructions)
	}
	if in.isQuiet = c.quiet > 0; in.changes() != NoRegister {
		in.Loops = slices.Clone(c.loops)
	}
	for _, register := range in.writes() {
		c.definitions[register]++
	}
	in.Origin = int32(len(c.Code))
	c.Code = append(c.Code, in)
	return len(c.Code) - 1
}

// value emits an instruction with a new register for its result.
func (c *compiler) value(in Instruction) Register {
	in.A = c.temporary()
	c.emit(in)
	return in.A
}

func (c *compiler) apply(builtin *heap.Builtin, at syntax.Position, args ...Register) Register {
	return c.value(Instruction{Op: Call, Builtin: builtin, Args: args, At: at})
}

// fail emits a fault, which is one only if a run gets there.
func (c *compiler) fail(at syntax.Position, text string, about ...Register) Register {
	return c.apply(heap.Failing(text), at, about...)
}

func (c *compiler) move(to, from Register, at syntax.Position) {
	c.emit(Instruction{Op: Move, A: to, B: from, At: at})
}

// moveLast moves the result of the expression just compiled. Where it can, the instruction that made it writes there instead.
func (c *compiler) moveLast(to, from Register, at syntax.Position) {
	isTemporary := c.Names[from] == "" && !c.isConstant[from]
	if last := &c.Code[len(c.Code)-1]; isTemporary && last.A == from && c.definitions[from] == 1 {
		last.A = to
		c.definitions[to]++
		return
	}
	c.emit(Instruction{Op: Move, A: to, B: from, isLast: isTemporary, At: at})
}

// land makes some jumps lead to the next instruction.
func (c *compiler) land(jumps ...int) {
	for _, jump := range jumps {
		c.Code[jump].Target = int32(len(c.Code))
	}
}

// leave emits a jump after which nothing is reached.
func (c *compiler) leave(at syntax.Position) int {
	c.isDead = true
	return c.emit(Instruction{Op: Jump, At: at})
}

// path is what a stretch of code, which a run may pass over, has assigned.
type path struct {
	assigned []Register
	isDead   bool
}

func (c *compiler) perhaps(compile func()) path {
	before, wasDead := len(c.assigned), c.isDead
	compile()
	taken := path{slices.Clone(c.assigned[before:]), c.isDead}
	c.assigned, c.isDead = c.assigned[:before], wasDead
	return taken
}

// join goes on after a run has taken one of two paths.
func (c *compiler) join(one, other path) {
	if one.isDead {
		one, other = other, one
	}
	c.isDead = c.isDead || one.isDead
	for _, register := range one.assigned {
		if other.isDead || slices.Contains(other.assigned, register) {
			c.assigned = append(c.assigned, register)
		}
	}
}

func (c *compiler) markAssigned(register Register) {
	if !slices.Contains(c.assigned, register) {
		c.assigned = append(c.assigned, register)
	}
}
