package rules

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/script"
	"fates/model/input"
)

// A place is a rule, or an entry or item inside one.
type place struct {
	rule int
	key  string
	// value is nil for a new entry, and as in rule.
	value starlark.Value
	// expr is nil inside a computed value, and for a new entry.
	expr syntax.Expr

	parent *place
	index  int
	// siblings has expr at index.
	siblings []syntax.Expr
	// name is the entry's key, in a dict.
	name starlark.Value
}

func (r *Rules) top(i int) *place {
	return &place{rule: i, key: r.rules[i].key(), value: r.rules[i].value, expr: r.rules[i].expr}
}

func (p *place) isNew() bool { return p.parent != nil && p.value == nil }

func (p *place) isDict() bool {
	_, ok := p.value.(*starlark.Dict)
	return ok
}

func (p *place) children() (children []*place) {
	switch value := p.value.(type) {
	case *starlark.Dict:
		for name, entry := range value.Entries() {
			children = append(children, &place{key: p.key + entryKey(name), value: entry, name: name})
		}
	case *starlark.List, starlark.Tuple:
		for item := range starlark.Elements(value.(starlark.Iterable)) {
			children = append(children, &place{key: fmt.Sprintf("%s[%d]", p.key, len(children)), value: item})
		}
	}
	exprs := itemsOf(p.expr)
	for i, child := range children {
		child.rule, child.parent, child.index = p.rule, p, i
		if len(exprs) == len(children) {
			child.expr, child.siblings = exprs[i], exprs
		}
	}
	return children
}

// leaves opens dicts, and leaves lists whole.
func (p *place) leaves() (leaves []*place) {
	if !p.isDict() || starlark.Len(p.value) == 0 {
		return []*place{p}
	}
	for _, child := range p.children() {
		leaves = append(leaves, child.leaves()...)
	}
	return leaves
}

// entryKey is .name, or [code] for a name that would not read back.
func entryKey(name starlark.Value) string {
	if _, isWhole := name.(starlark.Int); isWhole {
		return "." + name.String()
	}
	text, _ := starlark.AsString(name)
	_, notNumber := input.Number(text)
	if isBare(text) && notNumber != nil && !strings.ContainsAny(text, ".[]()=") && !slices.Contains([]string{"True", "False"}, text) {
		return "." + text
	}
	return "[" + strings.ReplaceAll(name.String(), "=", `\x3d`) + "]"
}

// isBare reports whether a string reads back without quotes.
func isBare(text string) bool {
	return text != "" && text != "None" && text == strings.TrimSpace(script.Harmless(text)) && !strings.ContainsAny(text[:1], `"'`)
}

// sharesLine reports whether a comment after an entry could as well be about its neighbour, or about the whole.
func (p *place) sharesLine() bool {
	if p.parent == nil {
		return false
	}
	start, end := p.expr.Span()
	above, below := p.parent.expr.Span()
	if p.index > 0 {
		above = syntax.End(p.siblings[p.index-1])
	}
	if p.index+1 < len(p.siblings) {
		below = syntax.Start(p.siblings[p.index+1])
	}
	return above.Line == start.Line || below.Line == end.Line
}

// itemsOf gives the values that are written out in a list, a tuple, a dict or dict(name = value).
func itemsOf(expr syntax.Expr) (items []syntax.Expr) {
	switch expr := expr.(type) {
	case *syntax.ParenExpr:
		return itemsOf(expr.X)
	case *syntax.ListExpr:
		return expr.List
	case *syntax.TupleExpr:
		return expr.List
	case *syntax.DictExpr:
		for _, entry := range expr.List {
			items = append(items, entry.(*syntax.DictEntry).Value)
		}
	case *syntax.CallExpr:
		for _, arg := range expr.Args {
			named, ok := arg.(*syntax.BinaryExpr)
			if !ok || named.Op != syntax.EQ || !isDictExpr(expr) {
				return nil
			}
			items = append(items, named.Y)
		}
	}
	return items
}

func isDictExpr(expr syntax.Expr) bool {
	switch expr := expr.(type) {
	case *syntax.ParenExpr:
		return isDictExpr(expr.X)
	case *syntax.CallExpr:
		name, ok := expr.Fn.(*syntax.Ident)
		return ok && name.Name == "dict"
	}
	_, ok := expr.(*syntax.DictExpr)
	return ok
}
