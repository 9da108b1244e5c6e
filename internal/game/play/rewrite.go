package play

import (
	"errors"
	"math/big"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/internal/game/script"
)

// hidden starts the names that only a rewritten tree has, since no game can spell them.
const hidden = "$"

const (
	hiddenUnary     = hidden + "unary"
	hiddenMade      = hidden + "made"
	hiddenKey       = hidden + "key"
	hiddenIndexed   = hidden + "indexed"
	hiddenMethod    = hidden + "method"
	hiddenSpread    = hidden + "spread"
	hiddenOpen      = hidden + "open"
	hiddenCollect   = hidden + "collect"
	hiddenCollected = hidden + "collected"
)

// A rewriter turns whatever could round a number, or take unbounded time or memory, into a call of a Runner's function.
type rewriter struct {
	script   *script.Script
	decimals starlark.StringDict
	prints   []*syntax.Ident
	err      error
}

func call(name string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: name}, Lparen: at, Args: args, Rparen: at}
}

func (w *rewriter) refuse(at syntax.Position, cause error) {
	if w.err == nil {
		w.err = w.script.Errorf(at, "%v", cause)
	}
}

func (w *rewriter) statements(statements []syntax.Stmt) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *syntax.ExprStmt:
			s.X = w.expr(s.X)
		case *syntax.AssignStmt:
			s.LHS, s.RHS = w.target(s.LHS), w.expr(s.RHS)
			if s.Op != syntax.EQ {
				// Only += leaves every pair of types to its right operand, and the target is still evaluated once.
				s.Op, s.RHS = syntax.PLUS_EQ, call(hidden+s.Op.String(), s.OpPos, s.RHS)
			}
		case *syntax.IfStmt:
			s.Cond = w.expr(s.Cond)
			w.statements(s.True)
			w.statements(s.False)
		case *syntax.ForStmt:
			s.Vars, s.X = w.target(s.Vars), w.expr(s.X)
			w.statements(s.Body)
		case *syntax.WhileStmt:
			if s.Cond = w.expr(s.Cond); isConstant(s.Cond) {
				// A constant has no line, and a loop that spins must have one.
				s.Cond = call(hiddenKey, s.While, s.Cond)
			}
			w.statements(s.Body)
		case *syntax.DefStmt:
			w.parameters(s.Params)
			w.statements(s.Body)
		case *syntax.ReturnStmt:
			s.Result = w.expr(s.Result)
		}
	}
}

func (w *rewriter) target(left syntax.Expr) syntax.Expr {
	syntax.Walk(left, func(node syntax.Node) bool {
		switch e := node.(type) {
		case *syntax.IndexExpr:
			w.expr(e)
			return false
		case *syntax.DotExpr:
			w.refuse(e.Dot, errors.New("no value has a field that can be assigned"))
		}
		return true
	})
	return left
}

func (w *rewriter) parameters(parameters []syntax.Expr) {
	for _, parameter := range parameters {
		if optional, ok := parameter.(*syntax.BinaryExpr); ok {
			optional.Y = w.expr(optional.Y)
		}
	}
}

func (w *rewriter) each(exprs []syntax.Expr) {
	if len(exprs) > script.MaxItems {
		w.refuse(syntax.Start(exprs[0]), errTooManyItems)
	}
	for i, e := range exprs {
		exprs[i] = w.expr(e)
	}
}

func (w *rewriter) expr(expr syntax.Expr) syntax.Expr {
	switch e := expr.(type) {
	case *syntax.Ident:
		if e.Name == "print" {
			w.prints = append(w.prints, e)
		}
	case *syntax.Literal:
		return w.literal(e)
	case *syntax.ParenExpr:
		e.X = w.expr(e.X)
	case *syntax.ListExpr:
		w.each(e.List)
	case *syntax.TupleExpr:
		w.each(e.List)
	case *syntax.DictExpr:
		w.each(e.List)
	case *syntax.DictEntry:
		if e.Key, e.Value = w.expr(e.Key), w.expr(e.Value); !isConstant(e.Key) {
			e.Key = call(hiddenKey, e.Colon, e.Key)
		}
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = w.expr(e.Cond), w.expr(e.True), w.expr(e.False)
	case *syntax.IndexExpr:
		e.X, e.Y = call(hiddenIndexed, e.Lbrack, w.expr(e.X)), w.expr(e.Y)
	case *syntax.SliceExpr:
		e.X, e.Lo, e.Hi, e.Step = w.expr(e.X), w.expr(e.Lo), w.expr(e.Hi), w.expr(e.Step)
		return call(hiddenMade, e.Lbrack, e)
	case *syntax.DotExpr:
		e.X = w.expr(e.X)
		return call(hiddenMethod, e.Dot, e)
	case *syntax.CallExpr:
		e.Fn = w.expr(e.Fn)
		w.each(e.Args)
	case *syntax.LambdaExpr:
		w.parameters(e.Params)
		e.Body = w.expr(e.Body)
	case *syntax.Comprehension:
		return w.comprehension(e)
	case *syntax.UnaryExpr:
		return w.unary(e)
	case *syntax.BinaryExpr:
		return w.binary(e)
	}
	return expr
}

func (w *rewriter) literal(e *syntax.Literal) syntax.Expr {
	switch value := e.Value.(type) {
	case float64:
		number, err := parseDecimal(e.Raw)
		if err != nil {
			w.refuse(e.TokenPos, err)
		}
		w.decimals[hidden+e.Raw] = number
		return &syntax.Ident{NamePos: e.TokenPos, Name: hidden + e.Raw}
	case *big.Int:
		if value.BitLen() > exact.MaxBits {
			w.refuse(e.TokenPos, exact.ErrTooLarge)
		}
	case string:
		if len(value) > script.MaxItems {
			w.refuse(e.TokenPos, errTooManyItems)
		}
	}
	return e
}

func (w *rewriter) unary(e *syntax.UnaryExpr) syntax.Expr {
	e.X = w.expr(e.X)
	switch {
	case e.Op == syntax.STAR || e.Op == syntax.STARSTAR:
		e.X = call(hiddenSpread, e.OpPos, e.X)
	case e.Op != syntax.NOT && !isConstant(e.X):
		return call(hiddenUnary+e.Op.String(), e.OpPos, e.X)
	}
	return e
}

func (w *rewriter) binary(e *syntax.BinaryExpr) syntax.Expr {
	if e.Y = w.expr(e.Y); e.Op == syntax.EQ {
		return e // a keyword argument
	}
	e.X = w.expr(e.X)
	switch e.Op {
	case syntax.AND, syntax.OR:
		return e
	case syntax.EQL, syntax.NEQ, syntax.IN, syntax.NOT_IN:
		if isConstant(e.Y) {
			return e
		}
	}
	return call(hidden+e.Op.String(), e.OpPos, e.X, e.Y)
}

// comprehension hands each item to the Runner, which can count them, in a last clause that lets none through.
func (w *rewriter) comprehension(e *syntax.Comprehension) syntax.Expr {
	for _, clause := range e.Clauses {
		switch c := clause.(type) {
		case *syntax.ForClause:
			c.Vars, c.X = w.target(c.Vars), w.expr(c.X)
		case *syntax.IfClause:
			c.Cond = w.expr(c.Cond)
		}
	}
	at := e.Lbrack
	item, empty := []syntax.Expr{e.Body}, syntax.Expr(&syntax.ListExpr{Lbrack: at, Rbrack: at})
	if entry, ok := e.Body.(*syntax.DictEntry); ok {
		item, empty = []syntax.Expr{entry.Key, entry.Value}, &syntax.DictExpr{Lbrace: at, Rbrace: at}
	}
	w.each(item)
	e.Curly, e.Body = false, empty
	e.Clauses = append(e.Clauses, &syntax.IfClause{If: at, Cond: call(hiddenCollect, at, item...)})
	return call(hiddenCollected, at, call(hiddenOpen, at, empty), e)
}

// isConstant reports whether an expression is short and made of literals, so that it is cheap to compare or hash.
func isConstant(expr syntax.Expr) bool {
	const short = 64
	switch e := expr.(type) {
	case *syntax.Literal:
		return len(e.Raw) <= short
	case *syntax.ParenExpr:
		return isConstant(e.X)
	case *syntax.TupleExpr:
		return !slices.ContainsFunc(e.List, func(item syntax.Expr) bool { return !isConstant(item) })
	}
	return false
}
