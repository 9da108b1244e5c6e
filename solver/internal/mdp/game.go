package mdp

import (
	"slices"

	"fates/model"
)

// Game is a graph in which each choice has a worth: its reward, and its share of what lies outside.
type Game[T any] struct {
	graph
	worths []Value[T]
}

// Reset empties the game, and keeps its memory.
func (g *Game[T]) Reset() {
	g.graph = graph{maximises: g.maximises[:0], firstChoice: append(g.firstChoice[:0], 0), choices: g.choices[:0], edges: g.edges[:0]}
	g.worths = g.worths[:0]
}

// Reserve makes room for so many more choices and edges.
func (g *Game[T]) Reserve(choices, edges int) {
	g.choices, g.worths, g.edges = slices.Grow(g.choices, choices), slices.Grow(g.worths, choices), slices.Grow(g.edges, edges)
}

// AddNode begins a node.
func (g *Game[T]) AddNode(maximises bool) {
	g.maximises, g.firstChoice = append(g.maximises, maximises), append(g.firstChoice, int32(len(g.choices)))
}

// AddChoice begins a choice of the last node, whose own reward has the given parts. It returns its worth, to be filled in.
func (g *Game[T]) AddChoice(gains, loses bool) *Value[T] {
	start := int32(len(g.edges))
	g.choices = append(g.choices, choice{node: g.nodes() - 1, start: start, end: start, gains: gains, loses: loses})
	g.firstChoice[g.nodes()]++
	g.worths = append(g.worths, Value[T]{})
	return &g.worths[len(g.worths)-1]
}

// AddEdge adds to the last choice an edge to Outside, or to a node that it has none to yet.
func (g *Game[T]) AddEdge(to int32, chance model.Fraction) {
	last := &g.choices[len(g.choices)-1]
	g.edges = append(g.edges, model.Edge{To: to, Chance: chance})
	last.end++
	last.exits = last.exits || to == Outside
}

// stays is the origin of a choice that stands for never leaving an end component.
const stays = -1

// derived is a game made from another, with the choice there that each of its own stands for.
type derived[T any] struct {
	Game[T]
	origins []int32
}

// derive makes a game of the kept choices, in which each node becomes the one that it is mapped to. A node that is
// mapped to Outside is dropped, and no kept choice leads to it. A node that is merged from idle ones may also stay for ever.
func (s *Solver[T]) derive(g *Game[T], nodeOf []int32, kept, idle []bool) *derived[T] {
	d := new(derived[T])
	d.Reset()
	d.Reserve(len(g.choices), len(g.edges))
	members := make([]int32, 0, len(nodeOf))
	for node, mapped := range nodeOf {
		if mapped != Outside {
			members = append(members, int32(node))
		}
	}
	slices.SortStableFunc(members, func(a, b int32) int { return int(nodeOf[a] - nodeOf[b]) })
	lastEdge := slices.Repeat([]int32{-1}, len(nodeOf))
	for _, member := range members {
		if nodeOf[member] == d.nodes() {
			if d.AddNode(g.maximises[member]); idle != nil && idle[member] {
				s.Set(d.AddChoice(false, false), &s.Endless)
				d.AddEdge(Outside, model.One)
				d.origins = append(d.origins, stays)
			}
		}
		if g.decides(member) {
			d.maximises[nodeOf[member]] = g.maximises[member]
		}
		for c := range g.choicesOf(member) {
			if !kept[c] {
				continue
			}
			start := int32(len(d.edges))
			s.Set(d.AddChoice(g.choices[c].gains, g.choices[c].loses), &g.worths[c])
			d.origins = append(d.origins, c)
			for _, edge := range g.row(c) {
				if edge.To == Outside {
					d.AddEdge(Outside, edge.Chance)
				} else if to := nodeOf[edge.To]; lastEdge[to] >= start {
					merged := &d.edges[lastEdge[to]].Chance
					*merged = s.weights.Fractions.Add(*merged, edge.Chance)
				} else {
					lastEdge[to] = int32(len(d.edges))
					d.AddEdge(to, edge.Chance)
				}
			}
		}
	}
	return d
}

// renumbered maps the nodes that are kept to 0, 1 and so on, and the others to Outside.
func (g *graph) renumbered(isKept func(node int32) bool) []int32 {
	nodeOf, count := make([]int32, g.nodes()), int32(0)
	for node := range g.nodes() {
		if nodeOf[node] = Outside; isKept(node) {
			nodeOf[node] = count
			count++
		}
	}
	return nodeOf
}
