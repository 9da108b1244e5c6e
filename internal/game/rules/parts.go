package rules

import (
	"slices"
	"strconv"

	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/internal/game/script"
	"fates/internal/kind"
	"fates/model/input"
)

// Parts lists the entries above 0 in the game's piles.
func (r *Rules) Parts() (parts []kind.Part) {
	piles := r.piles()
	for _, pile := range piles {
		for _, entry := range pile.children() {
			if entry.value.Truth() {
				parts = append(parts, kind.Part{Name: partName(entry, piles), Meaning: r.help(entry), Setting: input.Setting{Key: entry.key, Value: "0"}})
			}
		}
	}
	return parts
}

func partName(entry *place, piles []*place) string {
	if len(piles) > 1 {
		return entry.key
	}
	return label(entry.name)
}

// piles are the game's cards or, if it has none, all its dicts of counts.
func (r *Rules) piles() []*place {
	if piles := r.cardPiles(); len(piles) > 0 {
		return piles
	}
	return r.counts(func(string) bool { return true })
}

// HasCards reports whether the game's piles are cards, and not just any counts.
func (r *Rules) HasCards() bool { return len(r.cardPiles()) > 0 }

// cardPiles are the dicts of counts that are named as a deck is, or else those that reach pick or draw.
func (r *Rules) cardPiles() []*place {
	if named := r.counts(func(name string) bool { return name == "CARDS" || name == "DECK" || name == "PILE" }); len(named) > 0 {
		return named
	}
	reaching := flowingInto(r.tree, "pick()", "draw()")
	return r.counts(func(name string) bool { return reaching[name] })
}

func (r *Rules) counts(isWanted func(name string) bool) (piles []*place) {
	for i, rule := range r.rules {
		if pile := r.top(i); isWanted(rule.name.Name) && pile.isCounts() {
			piles = append(piles, pile)
		}
	}
	return piles
}

func (p *place) isCounts() bool {
	entries := p.children()
	return p.isDict() && len(entries) > 0 && !slices.ContainsFunc(entries, func(entry *place) bool {
		count := exact.Rat(entry.value)
		return count == nil || count.Sign() < 0
	})
}

// flowingInto gives some names and those whose values may flow into them, by assignments, loops, calls and returns.
func flowingInto(tree *syntax.File, names ...string) map[string]bool {
	// sources has what flows into each name, and under "name()" into the parameters of that function.
	sources := map[string][]string{}
	flow := func(targets []*syntax.Ident, from syntax.Node) {
		junction := strconv.Itoa(len(sources)) // spares an edge for each pair of names
		sources[junction] = namesIn(from)
		for _, target := range targets {
			sources[target.Name] = append(sources[target.Name], junction)
		}
	}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			flow(script.Targets(node.LHS), node.RHS)
		case *syntax.ForStmt:
			flow(script.Targets(node.Vars), node.X)
		case *syntax.CallExpr:
			if name, ok := node.Fn.(*syntax.Ident); ok {
				sources[name.Name+"()"] = append(sources[name.Name+"()"], namesIn(&syntax.ListExpr{List: node.Args})...)
			}
		case *syntax.DefStmt:
			for _, parameter := range namesIn(&syntax.ListExpr{List: node.Params}) {
				sources[parameter] = append(sources[parameter], node.Name.Name+"()")
			}
			flow([]*syntax.Ident{node.Name}, &syntax.File{Stmts: node.Body})
		}
		return true
	})
	reached := map[string]bool{}
	for pending := names; len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !reached[name] {
			reached[name] = true
			pending = append(pending, sources[name]...)
		}
	}
	return reached
}

func namesIn(root syntax.Node) (names []string) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Ident); ok {
			names = append(names, name.Name)
		}
		return true
	})
	return names
}
