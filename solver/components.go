package solver

// Strongly connected components, after R. Tarjan, "Depth-first search and linear
// graph algorithms" (1972), with an explicit stack.

import (
	"context"
	"slices"

	"fates/model"
	"fates/solver/internal/block"
)

// graph is a chain in which some more states may stop a run.
type graph struct {
	chain *model.Chain
	stops []bool // nil if there are none
}

func (g graph) row(state int32) []model.Edge {
	if g.stops != nil && g.stops[state] {
		return nil
	}
	return g.chain.Row(int(state))
}

// components is the reachable part of a graph, sorted so that every transition
// stays within its component or leads to an earlier one.
type components struct {
	graph
	order []int32
	// place holds ^i for order[i]. During the search it holds the number of a
	// state in order of visit, from 1.
	place []int32
	// nontrivial has the SCCs of several states, in order.
	nontrivial []span
}

// span is order[start:end].
type span struct{ start, end int32 }

func (s span) size() int { return int(s.end - s.start) }

// reachable marks the states that runs from the given ones can visit.
func (g graph) reachable(from []int) []bool {
	reached := make([]bool, g.chain.States())
	queue := make([]int32, 0, len(reached))
	reach := func(state int32) {
		if !reached[state] {
			reached[state], queue = true, append(queue, state)
		}
	}
	for _, state := range from {
		reach(int32(state))
	}
	for i := 0; i < len(queue); i++ {
		for _, edge := range g.row(queue[i]) {
			reach(edge.To)
		}
	}
	return reached
}

// statesInCache is about how many states a pass can visit in any order without waiting for memory.
const statesInCache = 1 << 16

// findComponents covers the wanted states, or all if that is nil. It starts from
// the last state found: most transitions lead to later states, so the searches
// stay shallow, and they and the passes after them read memory nearly in order.
func findComponents(ctx context.Context, g graph, wanted []bool) (*components, error) {
	type frame struct{ state, edge, low int32 }
	states := g.chain.States()
	c := &components{graph: g, order: make([]int32, 0, states), place: make([]int32, states)}
	peeled := 0
	if wanted == nil && states > statesInCache {
		peeled = c.peelSources()
	}
	var path []frame
	var open []int32
	visited := int32(0)
	visit := func(state int32) {
		// A deep search gets all its room at once; growing by steps would leave much garbage.
		const deep = 1 << 16
		if len(open) == deep {
			path, open = slices.Grow(path, states-len(path)), slices.Grow(open, states-len(open))
		}
		visited++
		c.place[state] = visited
		path, open = append(path, frame{state: state, low: visited}), append(open, state)
	}
	for root := int32(states) - 1; root >= 0; root-- {
		if c.place[root] == 0 && (wanted == nil || wanted[root]) {
			visit(root)
		}
	search:
		for len(path) > 0 {
			top := &path[len(path)-1]
			for i, edge := range g.row(top.state)[top.edge:] {
				if number := c.place[edge.To]; number == 0 {
					top.edge += int32(i) + 1
					visit(edge.To)
					continue search
				} else if number > 0 {
					top.low = min(top.low, number)
				}
			}
			if path = path[:len(path)-1]; top.low < c.place[top.state] {
				path[len(path)-1].low = min(path[len(path)-1].low, top.low)
				continue
			}
			open = c.close(open, top.state)
			if len(c.order)%checkEvery == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
	}
	c.order = c.order[:len(c.order)+peeled]
	return c, nil
}

// close moves the component of root from the end of open into the order.
func (c *components) close(open []int32, root int32) []int32 {
	first := len(open) - 1
	for open[first] != root {
		first--
	}
	members := open[first:]
	if len(members) > 1 {
		c.nontrivial = append(c.nontrivial, span{int32(len(c.order)), int32(len(c.order) + len(members))})
		slices.Sort(members) // iteration works best in order of discovery
	}
	for _, state := range members {
		c.place[state] = ^int32(len(c.order))
		c.order = append(c.order, state)
	}
	return open[:first]
}

// sinksFirst yields each component after all that it leads to.
func (c *components) sinksFirst(yield func(span) bool) {
	nontrivial := c.nontrivial
	for at := int32(0); int(at) < len(c.order); {
		next := span{at, at + 1}
		if len(nontrivial) > 0 && nontrivial[0].start == at {
			next, nontrivial = nontrivial[0], nontrivial[1:]
		}
		if at = next.end; !yield(next) {
			return
		}
	}
}

// sourcesFirst yields each component after all that lead to it.
func (c *components) sourcesFirst(yield func(span) bool) {
	nontrivial := c.nontrivial
	for at := int32(len(c.order)); at > 0; {
		next := span{at - 1, at}
		if last := len(nontrivial) - 1; last >= 0 && nontrivial[last].end == at {
			next, nontrivial = nontrivial[last], nontrivial[:last]
		}
		if at = next.start; !yield(next) {
			return
		}
	}
}

func (c *components) members(s span) []int32 { return c.order[s.start:s.end] }

// leaves reports whether a transition from the component s leads out of it.
func (c *components) leaves(s span, edge model.Edge) bool { return ^c.place[edge.To] < s.start }

// isBottom reports whether runs go on in a component for ever.
func (c *components) isBottom(s span) bool {
	return !slices.ContainsFunc(c.members(s), func(state int32) bool {
		row := c.row(state)
		return len(row) == 0 || slices.ContainsFunc(row, func(edge model.Edge) bool { return c.leaves(s, edge) })
	})
}

// within is the place of a state among the members of its component.
func (c *components) within(s span, state int32) int32 { return ^c.place[state] - s.start }

func (c *components) transitions(s span) (count int) {
	for _, state := range c.members(s) {
		count += len(c.row(state))
	}
	return count
}

// uncut is no state.
const uncut = -1

// copyInto adds the states of a component to an empty block. A run that comes to the cut from another state leaves it.
func (c *components) copyInto(b *block.Block, s span, cut int32) {
	for _, state := range c.members(s) {
		stay := model.Zero
		for _, edge := range c.row(state) {
			switch {
			case edge.To == state:
				stay = edge.Chance
			case edge.To == cut || c.leaves(s, edge):
				b.AddExit(edge.Chance)
			default:
				b.AddInner(c.within(s, edge.To), edge.Chance)
			}
		}
		b.EndState(stay)
	}
}

// cost bounds the error of one pass over the components.
func (c *components) cost() cost {
	// A pass rounds at most twice for a transition and a few times for a state.
	// Each row counts twice in the visits, by the matrix-tree theorem, and what they earn counts once.
	states := c.chain.States()
	total := cost{roundings: 2*float64(c.chain.Transitions()) + 16*float64(states), factors: 2*float64(states) + 1}
	for _, scc := range c.nontrivial {
		total.roundings += block.EliminationRoundings(scc.size(), states)
		if block.MayRefine(scc.size()) {
			total.refinements++
		}
	}
	return total
}

// stayOf returns the chance that a state leads to itself.
func stayOf(state int32, row []model.Edge) model.Fraction {
	for _, edge := range row {
		if edge.To == state {
			return edge.Chance
		}
	}
	return model.Zero
}
