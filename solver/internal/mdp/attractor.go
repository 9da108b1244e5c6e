package mdp

import "container/heap"

// attractor is a set of nodes that grows backwards. A choice is reached if it is a target, or has an edge into the set.
type attractor struct {
	*graph
	usable []bool
	// joins is asked whether a node joins the set, now that one more of its usable choices is reached.
	joins           func(node, c int32) bool
	reached, inside []bool
	// via is the choice by which each node joined.
	via   []int32
	queue []int32
}

func (g *graph) newAttractor(usable []bool, joins func(node, c int32) bool) *attractor {
	return &attractor{
		graph: g, usable: usable, joins: joins,
		reached: make([]bool, len(g.choices)), inside: make([]bool, g.nodes()), via: make([]int32, g.nodes()),
	}
}

// forcedAttractor takes in a willing node with its first usable choice that is reached, and any other with its last.
func (g *graph) forcedAttractor(usable []bool, isWilling func(node int32) bool) *attractor {
	left := g.counts(usable)
	return g.newAttractor(usable, func(node, _ int32) bool {
		left[node]--
		return left[node] == 0 || isWilling(node)
	})
}

func (g *graph) counts(marks []bool) []int32 {
	counts := make([]int32, g.nodes())
	for c, isMarked := range marks {
		if isMarked {
			counts[g.choices[c].node]++
		}
	}
	return counts
}

// reachAll adds targets, and reports whether any is new.
func (a *attractor) reachAll(isTarget func(c int32) bool) (added bool) {
	for c := range int32(len(a.choices)) {
		if !a.reached[c] && isTarget(c) {
			a.reach(c)
			added = true
		}
	}
	a.spread()
	return added
}

func (a *attractor) reach(c int32) {
	a.reached[c] = true
	if node := a.choices[c].node; a.usable[c] && !a.inside[node] && a.joins(node, c) {
		a.add(node, c)
	}
}

func (a *attractor) add(node, via int32) {
	a.inside[node], a.via[node], a.queue = true, via, append(a.queue, node)
}

func (a *attractor) spread() {
	for i := 0; i < len(a.queue); i++ {
		for _, c := range a.choicesInto(a.queue[i]) {
			if !a.reached[c] {
				a.reach(c)
			}
		}
	}
	a.queue = a.queue[:0]
}

// firstUnreached is a node's first usable choice that stays clear of the set. It must have one.
func (a *attractor) firstUnreached(node int32) int32 {
	c := a.firstChoice[node]
	for !a.usable[c] || a.reached[c] {
		c++
	}
	return c
}

// steering changes picks as little as it can, so that they make progress towards its targets.
type steering struct {
	*attractor
	picks []int32
	// waiting has nodes that could make progress by another choice than their pick.
	waiting byRank
}

// newSteering is for the picks of its own nodes. At the others, every usable choice must make progress.
func (g *graph) newSteering(usable []bool, picks []int32, isOwn func(node int32) bool) *steering {
	s := &steering{picks: picks, waiting: byRank{ranks: g.components(g.only(picks)).of}}
	left := g.counts(usable)
	s.attractor = g.newAttractor(usable, func(node, c int32) bool {
		if left[node]--; !isOwn(node) {
			return left[node] == 0
		}
		if c != picks[node] {
			heap.Push(&s.waiting, node)
		}
		return c == picks[node]
	})
	return s
}

// towards adds targets. It changes picks from the far end of where they lead, since that may free the nodes before.
func (s *steering) towards(isTarget func(c int32) bool) {
	for s.reachAll(isTarget); s.waiting.Len() > 0; s.spread() {
		if node := heap.Pop(&s.waiting).(int32); !s.inside[node] {
			c := s.firstChoice[node]
			for !s.usable[c] || !s.reached[c] {
				c++
			}
			s.picks[node] = c
			s.add(node, c)
		}
	}
}

func (g *graph) exits(c int32) bool { return g.choices[c].exits }

func everyNode(int32) bool { return true }

// byRank is a heap of nodes.
type byRank struct{ nodes, ranks []int32 }

func (h *byRank) Len() int           { return len(h.nodes) }
func (h *byRank) Less(i, j int) bool { return h.ranks[h.nodes[i]] < h.ranks[h.nodes[j]] }
func (h *byRank) Swap(i, j int)      { h.nodes[i], h.nodes[j] = h.nodes[j], h.nodes[i] }
func (h *byRank) Push(node any)      { h.nodes = append(h.nodes, node.(int32)) }

func (h *byRank) Pop() any {
	last := h.nodes[len(h.nodes)-1]
	h.nodes = h.nodes[:len(h.nodes)-1]
	return last
}
