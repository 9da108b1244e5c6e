// Package mdp finds best play within one strongly connected set of states, for one player or
// two: exactly, or with a proven radius around each value. docs/method.md has the argument.
package mdp

import (
	"iter"

	"fates/model"
)

// Outside is the target of an edge that leaves the game.
const Outside = -1

// graph has nodes, each with at least one choice, each with a row of edges. All are numbered from 0.
type graph struct {
	maximises   []bool
	firstChoice []int32 // for each node, and one more
	choices     []choice
	edges       []model.Edge
	// entering[firstEntering[node]:firstEntering[node+1]] has the choices with an edge to a node. It is made when needed.
	entering, firstEntering []int32
}

type choice struct {
	node, start, end int32
	exits            bool
	// gains and loses describe the step's own reward.
	gains, loses bool
}

func (g *graph) nodes() int32 { return int32(len(g.maximises)) }

func (g *graph) choicesOf(node int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for c := g.firstChoice[node]; c < g.firstChoice[node+1]; c++ {
			if !yield(c) {
				return
			}
		}
	}
}

func (g *graph) decides(node int32) bool { return g.firstChoice[node+1]-g.firstChoice[node] > 1 }

func (g *graph) row(c int32) []model.Edge { return g.edges[g.choices[c].start:g.choices[c].end] }

// where marks the choices that pass a test.
func (g *graph) where(passes func(c int32) bool) []bool {
	marks := make([]bool, len(g.choices))
	for c := range marks {
		marks[c] = passes(int32(c))
	}
	return marks
}

func (g *graph) all() []bool { return g.where(func(int32) bool { return true }) }

// only marks one choice of each node.
func (g *graph) only(picks []int32) []bool {
	return g.where(func(c int32) bool { return picks[g.choices[c].node] == c })
}

// first picks each node's first marked choice, or else its last choice.
func (g *graph) first(marks []bool) []int32 {
	picks := make([]int32, g.nodes())
	for node := range g.nodes() {
		for picks[node] = range g.choicesOf(node) {
			if marks[picks[node]] {
				break
			}
		}
	}
	return picks
}

func (g *graph) choicesInto(node int32) []int32 {
	if len(g.firstEntering) == 0 {
		g.transpose()
	}
	return g.entering[g.firstEntering[node]:g.firstEntering[node+1]]
}

func (g *graph) transpose() {
	// The starts are counted one place late, and move into place as the lists fill.
	starts := make([]int32, g.nodes()+2)
	for _, edge := range g.edges {
		if edge.To != Outside {
			starts[edge.To+2]++
		}
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	g.entering, g.firstEntering = make([]int32, starts[len(starts)-1]), starts
	for c := range int32(len(g.choices)) {
		for _, edge := range g.row(c) {
			if edge.To != Outside {
				g.entering[starts[edge.To+1]] = c
				starts[edge.To+1]++
			}
		}
	}
}
