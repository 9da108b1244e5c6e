package mdp

// Strongly connected components after R. Tarjan (1972), and maximal end components
// after L. de Alfaro, "Formal verification of probabilistic systems" (1997).

import (
	"context"
	"slices"

	"fates/model"
)

// components numbers the SCCs of a graph so that no edge leads to a later one.
type components struct {
	of []int32
	// order has the nodes of the first component, then of the second, and so on.
	order []int32
}

// components follows only the usable choices.
func (g *graph) components(usable []bool) components {
	type frame struct{ node, choice, edge, low int32 }
	const placed = 1<<31 - 1
	found := components{make([]int32, g.nodes()), make([]int32, 0, g.nodes())}
	numbers := make([]int32, g.nodes()) // in order of visit, from 1
	var path []frame
	var open []int32
	var visited, count int32
	visit := func(node int32) {
		visited++
		numbers[node] = visited
		path, open = append(path, frame{node: node, choice: g.firstChoice[node], low: visited}), append(open, node)
	}
	for root := g.nodes() - 1; root >= 0; root-- {
		if numbers[root] == 0 {
			visit(root)
		}
	search:
		for len(path) > 0 {
			top := &path[len(path)-1]
			for ; top.choice < g.firstChoice[top.node+1]; top.choice, top.edge = top.choice+1, 0 {
				for row := g.row(top.choice); usable[top.choice] && int(top.edge) < len(row); top.edge++ {
					if to := row[top.edge].To; to != Outside && numbers[to] == 0 {
						visit(to)
						continue search
					} else if to != Outside {
						top.low = min(top.low, numbers[to])
					}
				}
			}
			if path = path[:len(path)-1]; top.low < numbers[top.node] {
				path[len(path)-1].low = min(path[len(path)-1].low, top.low)
				continue
			}
			first := len(open) - 1
			for open[first] != top.node {
				first--
			}
			slices.Sort(open[first:]) // iteration works best in order of discovery
			for _, node := range open[first:] {
				numbers[node], found.of[node] = placed, count
			}
			found.order, open = append(found.order, open[first:]...), open[:first]
			count++
		}
	}
	return found
}

// sinksFirst yields the members of each component, after all that it leads to.
func (c components) sinksFirst(yield func(members []int32) bool) {
	for rest := c.order; len(rest) > 0; {
		size := 1
		for size < len(rest) && c.of[rest[size]] == c.of[rest[0]] {
			size++
		}
		if !yield(rest[:size]) {
			return
		}
		rest = rest[size:]
	}
}

// endComponents are the largest sets of nodes that some usable choices never leave, and keep strongly connected.
type endComponents struct {
	// Each node that is in none is a component by itself.
	components
	// internal marks those choices, and within the nodes that have one.
	internal, within []bool
}

// endComponents returns nil if there are none.
func (g *graph) endComponents(ctx context.Context, usable []bool) (*endComponents, error) {
	// A choice that never moves holds no other node in a component. Leaving it out saves a round for each such node.
	leaving := g.forcedAttractor(g.where(g.moves), func(int32) bool { return false })
	leaving.reachAll(func(c int32) bool { return g.choices[c].exits || !usable[c] })
	for ctx.Err() == nil {
		internal := g.where(func(c int32) bool { return !leaving.reached[c] || usable[c] && !g.moves(c) })
		if !slices.Contains(internal, true) {
			break
		}
		parts := g.components(internal)
		crosses := func(c int32) bool {
			return slices.ContainsFunc(g.row(c), func(edge model.Edge) bool { return parts.of[edge.To] != parts.of[g.choices[c].node] })
		}
		if !leaving.reachAll(crosses) {
			within := make([]bool, g.nodes())
			for node, count := range g.counts(internal) {
				within[node] = count > 0
			}
			return &endComponents{parts, internal, within}, nil
		}
	}
	return nil, ctx.Err()
}

// moves reports whether a choice can lead anywhere but to its own node.
func (g *graph) moves(c int32) bool {
	row := g.row(c)
	return len(row) > 1 || row[0].To != g.choices[c].node
}
