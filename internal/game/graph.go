package game

import (
	"math"
	"slices"
)

// graph is a Markov decision process whose free nodes take any one of their edges.
type graph struct {
	nodes []node
	edges []edge
}

// node has the edges from the end of the last one's up to its own end. With none, a run ends there.
type node struct {
	end    int
	isFree bool
}

type edge struct {
	to     int32
	chance float64
}

// ended is where an edge leads that ends the run.
const ended = -1

func (g *graph) from(n int) []edge {
	if n == 0 {
		return g.edges[:g.nodes[0].end]
	}
	return g.edges[g.nodes[n-1].end:g.nodes[n].end]
}

// alwaysEnds reports whether the graph has no end component, so that no way of taking the free nodes keeps a run going.
func (g *graph) alwaysEnds() bool {
	// waiting counts the edges that must be found to lead out, before their node does.
	waiting, sources := make([]int, len(g.nodes)), make([][]int32, len(g.nodes))
	var out []int32
	for n := range g.nodes {
		if waiting[n] = len(g.from(n)); !g.nodes[n].isFree {
			waiting[n] = min(waiting[n], 1)
		}
		for _, e := range g.from(n) {
			if e.to == ended {
				waiting[n]--
			} else {
				sources[e.to] = append(sources[e.to], int32(n))
			}
		}
		if waiting[n] <= 0 {
			out = append(out, int32(n))
		}
	}
	for i := 0; i < len(out); i++ {
		for _, source := range sources[out[i]] {
			if waiting[source]--; waiting[source] == 0 {
				out = append(out, source)
			}
		}
	}
	return len(out) == len(g.nodes)
}

// mostSteps is a proven bound on the mean number of steps from any node, or +Inf if it finds none.
// If one more step adds at most 1/4 to every v, then u = 2v has u ≥ 3/2 + Pu, and the spare half is far more than rounding takes.
func (g *graph) mostSteps() float64 {
	const mostWork, largest = 300_000_000, 1e8
	v := make([]float64, len(g.nodes))
	for work := 0; work < mostWork; work += len(g.edges) + len(g.nodes) {
		var gain float64
		for n := range slices.Backward(v) {
			next := g.stepsFrom(n, v)
			gain, v[n] = max(gain, next-v[n]), next
		}
		if most := slices.Max(v); gain <= 0.25 && most < largest && g.isSettled(v) {
			return 2 * most
		}
	}
	return math.Inf(1)
}

func (g *graph) isSettled(v []float64) bool {
	for n := range v {
		if g.stepsFrom(n, v) > v[n]+0.25 {
			return false
		}
	}
	return true
}

func (g *graph) stepsFrom(n int, v []float64) float64 {
	var after float64
	for _, e := range g.from(n) {
		switch {
		case e.to == ended:
		case g.nodes[n].isFree:
			after = max(after, v[e.to])
		default:
			after += e.chance * v[e.to]
		}
	}
	return 1 + after
}
