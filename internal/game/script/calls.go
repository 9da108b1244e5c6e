package script

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// callGraph knows a function by the place where its name is first bound.
type callGraph struct {
	script *Script
	order  []*syntax.Ident
	// calls has the names that each function calls. Those of the file itself are under nil.
	calls map[*syntax.Ident][]*syntax.Ident
	// bound counts the values that a name is given. With more than one, the text does not say what is called.
	bound  map[*syntax.Ident]int
	height map[*syntax.Ident]int
}

// checkCalls refuses the recursion that the text shows, and the call of a variable that hides a built-in function.
func (s *Script) checkCalls(tree *syntax.File) error {
	g := &callGraph{s, nil, map[*syntax.Ident][]*syntax.Ident{}, map[*syntax.Ident]int{}, map[*syntax.Ident]int{}}
	g.read(tree, nil)
	for _, caller := range append(g.order, nil) {
		for _, call := range g.calls[caller] {
			first := bindingOf(call).First
			if _, isFunction := g.calls[first]; !isFunction && hasScope(call, resolve.Global) && isBuiltIn(call.Name) {
				return s.hiddenBuiltIn(call, first)
			}
		}
	}
	for _, function := range g.order {
		if err := g.descend([]*syntax.Ident{function}); err != nil {
			return err
		}
	}
	return nil
}

func (g *callGraph) read(root syntax.Node, caller *syntax.Ident) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.DefStmt:
			g.define(node.Name, &syntax.File{Stmts: node.Body})
			return false
		case *syntax.LambdaExpr:
			return false // whoever gets it may never call it
		case *syntax.AssignStmt:
			name, isName := node.LHS.(*syntax.Ident)
			if lambda, isLambda := node.RHS.(*syntax.LambdaExpr); isName && isLambda {
				g.define(name, lambda.Body)
				return false
			}
			for _, target := range Targets(node.LHS) {
				g.bound[bindingOf(target).First]++
			}
		case *syntax.CallExpr:
			if name, ok := node.Fn.(*syntax.Ident); ok && bindingOf(name).First != nil {
				g.calls[caller] = append(g.calls[caller], name)
			}
		}
		return true
	})
}

func (g *callGraph) define(name *syntax.Ident, body syntax.Node) {
	function := bindingOf(name).First
	g.bound[function]++
	if _, known := g.calls[function]; !known {
		g.order, g.calls[function] = append(g.order, function), nil
	}
	g.read(body, function)
}

// descend sets the height of the last function of a chain of calls.
func (g *callGraph) descend(chain []*syntax.Ident) error {
	function := chain[len(chain)-1]
	if g.height[function] > 0 || g.bound[function] != 1 {
		return nil
	}
	height := 1
	for _, call := range g.calls[function] {
		callee := bindingOf(call).First
		if start := slices.Index(chain, callee); start >= 0 {
			return g.recursion(call, chain[start:])
		}
		if len(chain)+g.height[callee] > MaxDepth {
			return g.script.Errorf(call.NamePos, "functions call one another past the limit of %d levels", MaxDepth)
		}
		if err := g.descend(append(chain, callee)); err != nil {
			return err
		}
		height = max(height, g.height[callee]+1)
	}
	g.height[function] = height
	return nil
}

func (g *callGraph) recursion(call *syntax.Ident, cycle []*syntax.Ident) error {
	var callees []string
	for _, function := range cycle[1:] {
		callees = append(callees, function.Name+", which calls ")
	}
	last := "itself"
	if len(callees) > 0 {
		last = call.Name
	}
	return g.script.Errorf(call.NamePos, "%s calls %s%s; there is no recursion, so use a while loop", call.Name, strings.Join(callees, ""), last)
}
