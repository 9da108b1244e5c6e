package script

import "go.starlark.net/syntax"

// inspect visits each node, before those in it, until one is at fault.
func inspect(root syntax.Node, visit func(syntax.Node) error) (err error) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if err == nil && node != nil {
			err = visit(node)
		}
		return err == nil
	})
	return err
}

// Targets gives the names that an assignment to the expression binds.
func Targets(expr syntax.Expr) (names []*syntax.Ident) {
	syntax.Walk(expr, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Ident:
			names = append(names, node)
		case *syntax.ParenExpr, *syntax.TupleExpr, *syntax.ListExpr:
			return true
		}
		return false
	})
	return names
}
