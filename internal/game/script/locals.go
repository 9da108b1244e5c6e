package script

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// checkLocals finds the functions that seem to assign a variable outside them, and in fact make one of their own.
func (s *Script) checkLocals(tree *syntax.File) error {
	return s.checkFunctions(tree.Stmts, []scope{scopeOf(tree.Module.(*resolve.Module).Globals)})
}

// A scope has the place where each of its names is first bound.
type scope map[string]*syntax.Ident

func scopeOf(bindings []*resolve.Binding) scope {
	names := scope{}
	for _, binding := range bindings {
		names[binding.First.Name] = binding.First
	}
	return names
}

func (s *Script) checkFunctions(body []syntax.Stmt, outer []scope) (err error) {
	syntax.Walk(&syntax.File{Stmts: body}, func(node syntax.Node) bool {
		def, isDef := node.(*syntax.DefStmt)
		if isDef && err == nil {
			if err = s.checkFunction(def, outer); err == nil {
				err = s.checkFunctions(def.Body, append(slices.Clip(outer), scopeOf(def.Function.(*resolve.Function).Locals)))
			}
		}
		return !isDef
	})
	return err
}

func (s *Script) checkFunction(def *syntax.DefStmt, outer []scope) error {
	for _, local := range assignedLocals(def) {
		name := local.assigned.Name
		hides := name != "_" && slices.ContainsFunc(outer, func(names scope) bool { return names[name] != nil })
		switch {
		case hides && local.readFirst != nil:
			return s.Errorf(local.readFirst.NamePos, "%s cannot change the %s outside it: assigning on line %d makes a new %[2]s, which has no value here; %[4]s",
				def.Name.Name, name, local.assigned.NamePos.Line, globalAdvice)
		case hides:
			s.warnf(local.assigned.NamePos, "this %s belongs to %s, and the one outside does not change; rename it, or %s", name, def.Name.Name, globalAdvice)
		case local.readFirst != nil && isBuiltIn(name):
			return s.hiddenBuiltIn(local.readFirst, local.assigned)
		}
	}
	return nil
}

func (s *Script) hiddenBuiltIn(use, variable *syntax.Ident) error {
	return s.Errorf(use.NamePos, "the variable %s on line %d hides the function %[1]s; give the variable another name", use.Name, variable.NamePos.Line)
}

// A local is a variable that an assignment in a function makes. readFirst is a reading that comes before it, if any.
type local struct{ assigned, readFirst *syntax.Ident }

func assignedLocals(def *syntax.DefStmt) (locals []local) {
	firstRead := map[*syntax.Ident]*syntax.Ident{}
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			return false
		case *syntax.Ident:
			if binding := bindingOf(node); binding != nil && firstRead[binding.First] == nil {
				firstRead[binding.First] = node
			}
		case *syntax.AssignStmt:
			syntax.Walk(node.RHS, visit)
			if node.Op != syntax.EQ {
				syntax.Walk(node.LHS, visit)
			}
			for _, name := range Targets(node.LHS) {
				if bindingOf(name).First == name {
					locals = append(locals, local{name, firstRead[name]})
				}
			}
			syntax.Walk(node.LHS, visit)
			return false
		}
		return true
	}
	syntax.Walk(&syntax.File{Stmts: def.Body}, visit)
	return locals
}
