package play

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/script"
)

// doubt follows what chance may have touched, as a file's top-level statements are run or skipped in turn.
type doubt struct {
	statements []syntax.Stmt
	functions  map[[2]int32]syntax.Node // by line and column
	names      map[string]bool
	containers map[starlark.Value]bool
}

func newDoubt(resolved *syntax.File) *doubt {
	d := &doubt{resolved.Stmts, map[[2]int32]syntax.Node{}, map[string]bool{}, map[starlark.Value]bool{}}
	syntax.Walk(resolved, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			at := syntax.Start(node)
			d.functions[[2]int32{at.Line, at.Col}] = node
		}
		return true
	})
	return d
}

// touches reports whether chance may touch a statement. If so, all that the statement may change is in doubt.
func (d *doubt) touches(index int, r *Runner) (touched bool, err error) {
	statement, globals := d.statements[index], r.globals()
	if def, ok := statement.(*syntax.DefStmt); ok && !slices.ContainsFunc(def.Params, hasDefault) {
		return false, r.spend(len(globals))
	}
	used := usesOf(statement)
	assigned := used.assigned
	var changeable []starlark.Value
	followed, steps := map[syntax.Node]bool{}, len(globals)
	for pending := used.reads; len(pending) > 0; pending = pending[1:] {
		read := pending[0]
		root, isGlobal := globals[read.name]
		touched = touched || d.names[read.name] || !isGlobal && isEvent(read.name)
		isRoot := true
		for value := range reachable(root) {
			switch value := value.(type) {
			case *starlark.List, *starlark.Dict:
				if touched = touched || d.containers[value]; !isRoot || !read.onlyLooks {
					changeable = append(changeable, value)
				}
			case *starlark.Builtin:
				touched = touched || isEvent(value.Name())
			case *starlark.Function:
				if node := d.functions[[2]int32{value.Position().Line, value.Position().Col}]; !followed[node] {
					followed[node], pending = true, append(pending, usesOf(node).reads...)
				}
			}
			isRoot = false
			steps++
		}
		if err := r.spend(steps); err != nil {
			return false, err
		}
		steps = 0
	}
	if touched {
		for _, name := range assigned {
			d.names[name.Name] = true
		}
		for _, container := range changeable {
			d.containers[container] = true
		}
	}
	return touched, nil
}

func hasDefault(parameter syntax.Expr) bool {
	optional, ok := parameter.(*syntax.BinaryExpr)
	return ok && !isConstant(optional.Y)
}

func isEvent(name string) bool { return name != "sum" && slices.Contains(script.Calls, name) }

// uses are what some code does with the names at the top level, and with the built-in ones.
type uses struct {
	reads    []read
	assigned []*syntax.Ident
}

type read struct {
	name string
	// onlyLooks says that the value is neither changed nor kept, though what it holds may be.
	onlyLooks bool
}

func usesOf(code syntax.Node) (u uses) {
	looked, stored := map[syntax.Node]bool{}, map[syntax.Node]bool{}
	assign := func(left syntax.Expr, isRead bool) {
		syntax.Walk(left, func(node syntax.Node) bool {
			_, isName := node.(*syntax.Ident)
			stored[node] = !isName
			return true
		})
		for _, name := range script.Targets(left) {
			if stored[name] = !isRead; scope(name) == resolve.Global {
				u.assigned = append(u.assigned, name)
			}
		}
	}
	syntax.Walk(code, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.AssignStmt:
			assign(n.LHS, n.Op != syntax.EQ)
		case *syntax.DefStmt:
			assign(n.Name, false)
		case *syntax.ForStmt:
			assign(n.Vars, false)
			looked[n.X] = true
		case *syntax.IndexExpr:
			looked[n.X] = !stored[n]
		case *syntax.Ident:
			if s := scope(n); !stored[n] && (s == resolve.Global || s == resolve.Predeclared) {
				u.reads = append(u.reads, read{n.Name, looked[n]})
			}
		default:
			for _, operand := range lookedAt(node) {
				looked[operand] = true
			}
		}
		return true
	})
	return u
}

// lookedAt lists the operands that an expression neither changes nor keeps.
func lookedAt(node syntax.Node) []syntax.Expr {
	switch n := node.(type) {
	case *syntax.ForClause:
		return []syntax.Expr{n.X}
	case *syntax.BinaryExpr:
		if n.Op == syntax.IN || n.Op == syntax.NOT_IN {
			return []syntax.Expr{n.Y}
		}
	case *syntax.DotExpr:
		if slices.Contains([]string{"get", "index", "items", "keys", "values"}, n.Name.Name) {
			return []syntax.Expr{n.X}
		}
	case *syntax.CallExpr:
		name, ok := n.Fn.(*syntax.Ident)
		if ok && len(n.Args) == 1 && name.Name != "draw" && (scope(name) == resolve.Predeclared || scope(name) == resolve.Universal) {
			return n.Args
		}
	}
	return nil
}

func scope(name *syntax.Ident) resolve.Scope {
	if binding, ok := name.Binding.(*resolve.Binding); ok {
		return binding.Scope
	}
	return resolve.Undefined
}
