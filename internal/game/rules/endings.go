package rules

import (
	"cmp"

	"go.starlark.net/syntax"
)

// Meaning is the comment after end("name"). Of several, it is the first.
func (r *Rules) Meaning(outcome string) string { return r.meanings[outcome] }

// meaningsOf passes over a line with two calls of end, since its comment could be about either.
func meaningsOf(tree *syntax.File, comments map[int32]string) map[string]string {
	var ends []*syntax.CallExpr
	onLine := map[int32]int{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) == 1 {
			if name, ok := call.Fn.(*syntax.Ident); ok && name.Name == "end" {
				ends = append(ends, call)
				onLine[call.Rparen.Line]++
			}
		}
		return true
	})
	meanings := map[string]string{}
	for _, call := range ends {
		if literal, ok := call.Args[0].(*syntax.Literal); ok && onLine[call.Rparen.Line] == 1 {
			if outcome, ok := literal.Value.(string); ok {
				meanings[outcome] = cmp.Or(meanings[outcome], comments[call.Rparen.Line])
			}
		}
	}
	return meanings
}
