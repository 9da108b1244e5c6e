package code

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// survey is what must be known of the whole file before any of it is compiled. A variable goes by its first identifier.
type survey struct {
	assignments map[*syntax.Ident]int
	// defined has the variables that only a def assigns.
	defined map[*syntax.Ident]*resolve.Function
	// values are the functions that are passed around, and so may be the one of any call that names no function.
	values []callee
	prints bool
}

// callee is a function of the file's own, the name of a built-in one, or a method that is bound to its receiver.
type callee struct {
	function *resolve.Function
	name     string
	method   *syntax.Ident
}

func bindingOf(name *syntax.Ident) *resolve.Binding {
	binding, _ := name.Binding.(*resolve.Binding)
	return binding
}

// builtinName is that of the built-in function or constant that an expression names, if any.
func builtinName(e syntax.Expr) string {
	name, isName := unparen(e).(*syntax.Ident)
	if isName && bindingOf(name) != nil && bindingOf(name).Scope >= resolve.Predeclared {
		return name.Name
	}
	return ""
}

func unparen(e syntax.Expr) syntax.Expr {
	for {
		paren, isParen := e.(*syntax.ParenExpr)
		if !isParen {
			return e
		}
		e = paren.X
	}
}

// elements are those of a list or a tuple that is written out.
func elements(e syntax.Expr) (list []syntax.Expr, isWritten bool) {
	switch e := unparen(e).(type) {
	case *syntax.ListExpr:
		return e.List, true
	case *syntax.TupleExpr:
		return e.List, true
	}
	return nil, false
}

// eachTarget visits the variables that an assignment binds.
func eachTarget(target syntax.Expr, visit func(*syntax.Ident)) {
	if name, isName := unparen(target).(*syntax.Ident); isName {
		visit(name)
	}
	parts, _ := elements(target)
	for _, part := range parts {
		eachTarget(part, visit)
	}
}

func newSurvey(tree *syntax.File) *survey {
	s := &survey{assignments: map[*syntax.Ident]int{}, defined: map[*syntax.Ident]*resolve.Function{}}
	count := func(name *syntax.Ident) { s.assignments[bindingOf(name).First]++ }
	isCalled := map[syntax.Expr]bool{}
	var definitions []*syntax.DefStmt
	var mentions []syntax.Expr
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			eachTarget(node.LHS, count)
		case *syntax.ForStmt:
			eachTarget(node.Vars, count)
		case *syntax.ForClause:
			eachTarget(node.Vars, count)
		case *syntax.DefStmt:
			count(node.Name)
			isCalled[node.Name], definitions = true, append(definitions, node)
		case *syntax.CallExpr:
			isCalled[unparen(node.Fn)], isCalled[unparen(keyOf(node))] = true, true
		case *syntax.DotExpr:
			if !isCalled[node] {
				s.values = append(s.values, callee{method: node.Name})
			}
		case *syntax.Ident, *syntax.LambdaExpr:
			s.prints = s.prints || builtinName(node.(syntax.Expr)) == "print"
			if !isCalled[node.(syntax.Expr)] {
				mentions = append(mentions, node.(syntax.Expr))
			}
		}
		return true
	})
	for _, definition := range definitions {
		if first, function := bindingOf(definition.Name).First, definition.Function.(*resolve.Function); s.assignments[first] == 1 && first == definition.Name {
			s.defined[first] = function
		} else {
			s.values = append(s.values, callee{function: function})
		}
	}
	for _, mention := range mentions {
		if named := s.named(mention); named != (callee{}) && !slices.Contains(s.values, named) {
			s.values = append(s.values, named)
		}
	}
	return s
}

// named is the function that an expression is sure to be, if any.
func (s *survey) named(e syntax.Expr) callee {
	switch e := unparen(e).(type) {
	case *syntax.LambdaExpr:
		return callee{function: e.Function.(*resolve.Function)}
	case *syntax.Ident:
		if _, isConstant := universalConstants[builtinName(e)]; !isConstant && bindingOf(e) != nil {
			return callee{function: s.defined[bindingOf(e).First], name: builtinName(e)}
		}
	}
	return callee{}
}

// keyOf is the key function of a call to sorted, min or max, or nil.
func keyOf(call *syntax.CallExpr) syntax.Expr {
	if slices.Contains([]string{"sorted", "min", "max"}, builtinName(call.Fn)) {
		for _, arg := range call.Args {
			if keyword, value := cutKeyword(arg); keyword == "key" {
				return value
			}
		}
	}
	return nil
}

func cutKeyword(arg syntax.Expr) (keyword string, value syntax.Expr) {
	if named, isNamed := arg.(*syntax.BinaryExpr); isNamed && named.Op == syntax.EQ {
		return named.X.(*syntax.Ident).Name, named.Y
	}
	return "", arg
}
