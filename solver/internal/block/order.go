package block

// The order of elimination, by the rule of H. M. Markowitz, "The elimination
// form of the inverse and its application to linear programming" (1957): take
// next the state with the fewest predecessors × successors.

import (
	"container/heap"
	"errors"
	"math"
	"slices"
)

var errOverBudget = errors.New("the method needs more work than it was given")

const unlimitedWork = math.MaxInt

// pattern is where the factors of a block have entries.
type pattern struct {
	order []int32
	// lower lists the earlier states that a state's row meets, in order of
	// elimination. upper lists the later states that it then leads to.
	lower, upper [][]int32
	entries      int
}

// analyse finds the pattern, or gives up past so much work.
// Each entry of the factors will take entryBytes.
func analyse(block *Block, budget Budget, work, entryBytes int) (*pattern, error) {
	const patternBytes, stateBytes, checkEvery = 16, 200, 1 << 20
	check := func(entries int) error {
		bytes := int64(block.size())*int64(stateBytes+4*entryBytes) + int64(entries)*int64(patternBytes+entryBytes)
		return budget.Check(bytes)
	}
	if err := check(len(block.inner.edges)); err != nil {
		return nil, err
	}
	g := newFillGraph(block)
	for checked := 0; g.queue.Len() > 0; {
		g.eliminate(heap.Pop(&g.queue).(int32))
		if g.work > work {
			return nil, errOverBudget
		}
		if g.work >= checked+checkEvery {
			if err := check(g.entries); err != nil {
				return nil, err
			}
			checked = g.work
		}
	}
	return &g.pattern, check(g.entries)
}

// fillGraph is the block's graph while states are taken out of it. The upper
// list of a state that is still in serves as its successors.
type fillGraph struct {
	pattern
	// Lists of predecessors and successors may still have states that are gone.
	predecessors        [][]int32
	inDegree, outDegree []int32
	// hubs has the successors of some long rows as sets.
	hubs map[int32]map[int32]bool
	gone []bool
	// seenAt marks the successors of the row in hand with the value of work.
	seenAt []int
	work   int
	queue  stateQueue
}

func newFillGraph(block *Block) *fillGraph {
	size := block.size()
	g := &fillGraph{
		pattern:      pattern{lower: make([][]int32, size), upper: targetLists(block.inner), entries: len(block.inner.edges)},
		predecessors: targetLists(block.inner.transposed()),
		inDegree:     make([]int32, size), outDegree: make([]int32, size), hubs: map[int32]map[int32]bool{},
		gone: make([]bool, size), seenAt: make([]int, size),
		queue: stateQueue{states: make([]int32, size), place: make([]int32, size), cost: make([]int64, size)},
	}
	for state := range int32(size) {
		g.inDegree[state], g.outDegree[state] = int32(len(g.predecessors[state])), int32(len(g.upper[state]))
		g.queue.states[state], g.queue.place[state], g.queue.cost[state] = state, state, g.cost(state)
	}
	heap.Init(&g.queue)
	return g
}

func targetLists(matrix rows) [][]int32 {
	targets := make([]int32, len(matrix.edges))
	for i, edge := range matrix.edges {
		targets[i] = edge.To
	}
	lists := make([][]int32, matrix.count())
	for i := range lists {
		lists[i] = targets[matrix.starts[i]:matrix.starts[i+1]:matrix.starts[i+1]]
	}
	return lists
}

func (g *fillGraph) cost(state int32) int64 {
	return int64(g.inDegree[state]) * int64(g.outDegree[state])
}

func (g *fillGraph) eliminate(pivot int32) {
	g.order, g.gone[pivot] = append(g.order, pivot), true
	g.upper[pivot] = slices.DeleteFunc(g.upper[pivot], func(to int32) bool { return g.gone[to] })
	delete(g.hubs, pivot)
	for _, from := range g.predecessors[pivot] {
		if !g.gone[from] {
			g.bypass(from, pivot)
			g.queue.update(from, g.cost(from))
		}
	}
	g.predecessors[pivot] = nil
	for _, to := range g.upper[pivot] {
		g.inDegree[to]--
		g.queue.update(to, g.cost(to))
	}
}

// bypass gives a state the pivot's successors in place of the pivot.
func (g *fillGraph) bypass(from, pivot int32) {
	g.lower[from] = append(g.lower[from], pivot)
	g.outDegree[from]--
	if isHub := len(g.upper[from]) > 64*(1+len(g.upper[pivot])); isHub {
		g.bypassFromHub(from, pivot)
		return
	}
	delete(g.hubs, from)
	g.work += len(g.upper[from]) + len(g.upper[pivot])
	mark, seenAt, kept := g.work, g.seenAt, g.upper[from][:0]
	seenAt[from] = mark
	for _, to := range g.upper[from] {
		if !g.gone[to] {
			seenAt[to], kept = mark, append(kept, to)
		}
	}
	g.upper[from] = kept
	for _, to := range g.upper[pivot] {
		if seenAt[to] != mark {
			g.link(from, to)
		}
	}
}

// bypassFromHub does not scan the long row, which for each of its many
// neighbours would take quadratic time.
func (g *fillGraph) bypassFromHub(from, pivot int32) {
	successors := g.hubs[from]
	if successors == nil {
		successors = map[int32]bool{from: true}
		for _, to := range g.upper[from] {
			successors[to] = true
		}
		g.hubs[from] = successors
		g.work += len(successors)
	}
	g.work += len(g.upper[pivot])
	for _, to := range g.upper[pivot] {
		if !successors[to] {
			successors[to] = true
			g.link(from, to)
		}
	}
}

func (g *fillGraph) link(from, to int32) {
	g.upper[from], g.predecessors[to] = append(g.upper[from], to), append(g.predecessors[to], from)
	g.outDegree[from]++
	g.inDegree[to]++
	g.entries++
}

// stateQueue is a heap of states by cost.
type stateQueue struct {
	states, place []int32
	cost          []int64
}

func (q *stateQueue) update(state int32, cost int64) {
	if q.cost[state] != cost {
		q.cost[state] = cost
		heap.Fix(q, int(q.place[state]))
	}
}

func (q *stateQueue) Len() int { return len(q.states) }

func (q *stateQueue) Less(i, j int) bool { return q.cost[q.states[i]] < q.cost[q.states[j]] }

func (q *stateQueue) Swap(i, j int) {
	q.states[i], q.states[j] = q.states[j], q.states[i]
	q.place[q.states[i]], q.place[q.states[j]] = int32(i), int32(j)
}

func (q *stateQueue) Push(state any) {
	q.place[state.(int32)] = int32(len(q.states))
	q.states = append(q.states, state.(int32))
}

func (q *stateQueue) Pop() any {
	last := q.states[len(q.states)-1]
	q.states = q.states[:len(q.states)-1]
	return last
}
