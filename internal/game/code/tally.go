package code

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"fates/internal/game/heap"
	"fates/internal/game/script"
)

// Sums lists the top-level variables that are assigned once, outside any block, and from then on
// only added to. Those that are numbers and are never read are the game's tallies.
func Sums(s *script.Script) ([]string, error) {
	tree, err := s.Resolved()
	if err != nil {
		return nil, err
	}
	assignments, additions := newSurvey(tree).assignments, map[*syntax.Ident]int{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if assignment, isAssignment := node.(*syntax.AssignStmt); isAssignment {
			if name, _, amount := addition(assignment); amount != nil {
				additions[bindingOf(name).First]++
			}
		}
		return true
	})
	var names []string
	for _, statement := range tree.Stmts {
		if first, isAssignment := statement.(*syntax.AssignStmt); isAssignment && first.Op == syntax.EQ {
			eachTarget(first.LHS, func(name *syntax.Ident) {
				if additions[name] > 0 && assignments[name] == additions[name]+1 {
					names = append(names, name.Name)
				}
			})
		}
	}
	return names, nil
}

// addition reads x += e, x -= e, x = x + e - f and x = e + x, where x is of the top level. The amount is nil for anything else.
func addition(s *syntax.AssignStmt) (name *syntax.Ident, operator syntax.Token, amount syntax.Expr) {
	name, isName := unparen(s.LHS).(*syntax.Ident)
	switch {
	case !isName || bindingOf(name).Scope != resolve.Global:
		return nil, 0, nil
	case s.Op == syntax.EQ:
		return name, syntax.PLUS, without(name, s.RHS)
	case s.Op == syntax.PLUS_EQ || s.Op == syntax.MINUS_EQ:
		return name, operatorOf(s.Op), s.RHS
	}
	return nil, 0, nil
}

// without is a sum less its term that is this variable, or nil if it has none.
func without(name *syntax.Ident, e syntax.Expr) syntax.Expr {
	isSame := func(e syntax.Expr) bool {
		other, isName := unparen(e).(*syntax.Ident)
		return isName && bindingOf(other) == bindingOf(name)
	}
	sum, isBinary := unparen(e).(*syntax.BinaryExpr)
	switch {
	case !isBinary || sum.Op != syntax.PLUS && sum.Op != syntax.MINUS:
		return nil
	case isSame(sum.X) && sum.Op == syntax.PLUS:
		return sum.Y
	case isSame(sum.X):
		return &syntax.UnaryExpr{OpPos: sum.OpPos, Op: syntax.MINUS, X: sum.Y}
	case isSame(sum.Y) && sum.Op == syntax.PLUS:
		return sum.X
	}
	if rest := without(name, sum.X); rest != nil {
		return &syntax.BinaryExpr{X: rest, OpPos: sum.OpPos, Op: sum.Op, Y: sum.Y}
	}
	return nil
}

// addToTally compiles an addition to a tally, and reports whether the statement is one.
func (c *compiler) addToTally(s *syntax.AssignStmt) bool {
	name, operator, amount := addition(s)
	if amount == nil || !c.isTally(name) {
		return false
	}
	tally, added := c.load(name), c.expression(amount)
	c.earn(name, operator, added, s.OpPos)
	c.emit(Instruction{Op: Binary, Operator: operator, A: tally, B: tally, C: added, At: s.OpPos})
	c.stopAtCeiling(name)
	return true
}

func (c *compiler) isTally(name *syntax.Ident) bool {
	return slices.Contains(c.Request.Earned, name.Name) || slices.Contains(c.Request.Tallies, name.Name)
}

// startTally earns the first value of a tally, which is about to be assigned.
func (c *compiler) startTally(name *syntax.Ident, value Register) {
	if c.isTally(name) && value != c.small(0) {
		c.earn(name, syntax.EQ, value, name.NamePos)
	}
}

func (c *compiler) earn(name *syntax.Ident, operator syntax.Token, amount Register, at syntax.Position) {
	c.emit(Instruction{
		Op: Earn, Operator: operator, B: amount, Name: name.Name, At: at,
		Target: int32(slices.Index(c.Request.Earned, name.Name)), IsApart: slices.Contains(c.Request.Apart, name.Name),
	})
}

func (c *compiler) stopAtCeiling(name *syntax.Ident) {
	if ceiling, has := c.Request.Ceilings[name.Name]; has {
		tally := c.globals[bindingOf(name).Index]
		c.emit(Instruction{Op: Call, A: tally, Builtin: heap.Functions["min"], Args: []Register{tally, c.register("", c.heap.Whole(int64(ceiling)))}, At: name.NamePos})
	} else if slices.Contains(c.Request.Tallies, name.Name) { // takes up the same room
		c.temporary()
		c.land(c.emit(Instruction{Op: Jump, At: name.NamePos}))
	}
}
