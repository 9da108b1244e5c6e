package script

import (
	"fmt"

	"go.starlark.net/syntax"
)

// noteSlips warns of what is legal, but leaves a game with none of the endings that its author meant.
func (s *Script) noteSlips(tree *syntax.File) {
	uses, functions := map[string]int{}, map[string]*syntax.DefStmt{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Ident:
			uses[node.Name]++
		case *syntax.BinaryExpr:
			if (node.Op == syntax.EQL || node.Op == syntax.NEQ) && calledName(node.X) == "roll" && isText(node.Y) {
				s.warn(node.OpPos, "a roll is a number, and never equals a text; leave out the quotes")
			}
		}
		return true
	})
	for _, statement := range tree.Stmts {
		switch statement := statement.(type) {
		case *syntax.DefStmt:
			name, plays := statement.Name.Name, func(node syntax.Node) bool { return isCall(calledName(node)) && calledName(node) != "sum" }
			if functions[name] = statement; uses[name] == 1 && holds(statement, plays) {
				s.warn(statement.Name.NamePos, name+" is never called; the file runs from top to bottom, so add a line such as "+name+"()")
			}
		case *syntax.ExprStmt:
			returnsText := func(node syntax.Node) bool {
				returned, isReturn := node.(*syntax.ReturnStmt)
				return isReturn && isText(returned.Result)
			}
			if name := calledName(statement.X); functions[name] != nil && uses["end"] == 0 && holds(functions[name], returnsText) {
				s.warn(syntax.Start(statement), "what "+name+" returns is dropped; write end("+name+"()) to make it the outcome")
			}
		}
	}
}

func (s *Script) warn(at syntax.Position, text string) {
	const most = 20
	if len(s.Warnings) < most {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s:%d: %s", s.Path, at.Line, text))
	}
}

// calledName is empty unless the node calls a plain name.
func calledName(node syntax.Node) string {
	if call, isCall := node.(*syntax.CallExpr); isCall {
		if name, isName := call.Fn.(*syntax.Ident); isName {
			return name.Name
		}
	}
	return ""
}

func isText(e syntax.Expr) bool {
	literal, isLiteral := e.(*syntax.Literal)
	return isLiteral && literal.Token == syntax.STRING
}

func holds(root syntax.Node, test func(syntax.Node) bool) (found bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		found = found || node != nil && test(node)
		return !found
	})
	return found
}
