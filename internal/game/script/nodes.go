package script

import (
	"math/big"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/model/input"
)

// checkNodes finds what parses, but is not in the language or is not what its author meant.
func (s *Script) checkNodes(tree *syntax.File) error {
	return inspect(tree, func(node syntax.Node) error {
		switch node := node.(type) {
		case *syntax.LoadStmt:
			return s.Errorf(node.Load, loadAdvice)
		case *syntax.Literal:
			return s.checkLiteral(node)
		case *syntax.CallExpr:
			return s.checkPrint(node)
		case *syntax.ExprStmt:
			return s.checkEffect(node.X)
		case *syntax.DotExpr:
			if name := node.Name.Name; foreignMethods[name] != "" && !isMethod(name) {
				return s.Errorf(node.Name.NamePos, "there is no .%s(); %s", name, foreignMethods[name])
			}
		case *syntax.BinaryExpr:
			s.checkOperator(node)
		case *syntax.AssignStmt:
			if sign, ok := node.RHS.(*syntax.UnaryExpr); ok && node.Op == syntax.EQ && sign.Op == syntax.PLUS && sign.OpPos.Col == node.OpPos.Col+1 {
				s.warnf(node.OpPos, "=+ assigns; write += to add")
			}
		}
		return nil
	})
}

func (s *Script) checkOperator(expr *syntax.BinaryExpr) {
	// In 50% - x, the divisor is -x.
	if _, signed := expr.Y.(*syntax.UnaryExpr); signed && expr.Op == syntax.PERCENT && syntax.End(expr.X) == expr.OpPos {
		s.warnf(expr.OpPos, "%% gives a remainder; write / 100 for a percentage")
	}
	if expr.Op == syntax.CIRCUMFLEX {
		s.warnf(expr.OpPos, "^ is exclusive or; for a power, %s", powerAdvice)
	}
}

func (s *Script) checkLiteral(literal *syntax.Literal) error {
	fits := true
	switch value := literal.Value.(type) {
	case string:
		if literal.Token == syntax.BYTES {
			return s.Errorf(literal.TokenPos, "there are no bytes; leave out the b")
		}
		if len(value) > MaxItems {
			return s.Errorf(literal.TokenPos, "the string is past the limit of %d bytes", MaxItems)
		}
	case int64:
		if strings.HasPrefix(literal.Raw, "00") {
			return s.Errorf(literal.TokenPos, "a number does not start with 0; write 1000 for 1,000")
		}
	case *big.Int:
		fits = value.BitLen() <= exact.MaxBits
	case float64:
		number, err := input.Number(literal.Raw)
		fits = err == nil && exact.Fits(number)
	}
	if !fits {
		return s.Errorf(literal.TokenPos, "%w", exact.ErrTooLarge)
	}
	return nil
}

func (s *Script) checkPrint(call *syntax.CallExpr) error {
	if name, ok := call.Fn.(*syntax.Ident); !ok || name.Name != "print" || !hasScope(name, resolve.Predeclared) {
		return nil
	}
	for _, arg := range call.Args {
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			if keyword := named.X.(*syntax.Ident); keyword.Name != "sep" {
				return s.Errorf(keyword.NamePos, "print takes no %s=, since each print is one line of the trace; pass all the parts to one print", keyword.Name)
			}
		}
	}
	return nil
}

// checkEffect looks at an expression that stands as a statement.
func (s *Script) checkEffect(expr syntax.Expr) error {
	switch expr := expr.(type) {
	case *syntax.UnaryExpr:
		if inner, ok := expr.X.(*syntax.UnaryExpr); ok && inner.Op == expr.Op && (expr.Op == syntax.PLUS || expr.Op == syntax.MINUS) {
			return s.Errorf(expr.OpPos, "there is no %[1]s%[1]s; write x %[1]s= 1", expr.Op.String())
		}
	case *syntax.Ident:
		s.warnf(expr.NamePos, "%s on its own does nothing; a call needs brackets", expr.Name)
	case *syntax.BinaryExpr:
		switch expr.Op {
		case syntax.EQL:
			s.warnf(expr.OpPos, "the result of == is not used; write = to assign")
		case syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASH:
			s.warnf(expr.OpPos, "the result of %[1]s is not used; write %[1]s= to change a variable", expr.Op)
		}
	}
	return nil
}
