package follow

import (
	"context"
	"hash/maphash"

	"fates/internal/shown"
	"fates/model"
)

const (
	// mostRemembered is when the graph is forgotten, in units of some 50 bytes. One look ahead may add as much again.
	mostRemembered = 1 << 22
	// mostWorkAhead is some seconds, and is for the moves between two lines.
	mostWorkAhead = 400_000_000
	// costOfNewMove is in moves that are only followed.
	costOfNewMove = 30
	// sharp is the width of bounds that are as good as exact.
	sharp = 1e-6
	// leastChance keeps possible what is only very unlikely.
	leastChance = 1e-300
)

// graph is the part of a process that has been met.
type graph struct {
	ctx         context.Context
	process     shown.Process
	notesEvents bool
	nodes       map[shown.State]*node
	lines       map[string]*line // by key
	// end stands for the end of a run, and is the line of the one move of an outcome.
	end        *line
	remembered int
	// Work counts the moves that have been followed. Past MostWork, all fails.
	Work, MostWork int
	// These are the limits of the look ahead in hand.
	workAhead, rememberedAhead int
	// mark tells the scratch space of the search in hand from that of earlier ones.
	mark int
}

type node struct {
	state             shown.State
	outcome           string
	moves             []move // nil until it is stepped
	isChoice, isAlias bool
	prospect          prospect
	alone             *belief

	// Scratch space.
	isQueued        bool
	mark, at, depth int
	waiting, visits float64
	forced          []shown.Event
}

type move struct {
	to     *node
	line   *line // nil if it is hidden
	chance float64
	events []shown.Event
}

type line struct {
	text     string
	hash     uint64
	cell     *cell
	mark, at int
}

// Hashes only tell things apart, so no result depends on this seed.
var seed = maphash.MakeSeed()

func (g *graph) forget() {
	g.nodes, g.lines, g.end, g.remembered = map[shown.State]*node{}, map[string]*line{}, &line{}, 0
}

func (g *graph) node(state shown.State) *node {
	n := g.nodes[state]
	if n == nil {
		n = &node{state: state}
		g.nodes[state] = n
		g.remembered += 4 + len(state)/50
	}
	return n
}

func (g *graph) line(text, key string) *line {
	l := g.lines[key]
	if l == nil && key != "" {
		l = &line{text: text, hash: maphash.String(seed, key)}
		g.lines[key] = l
		g.remembered += 3 + len(key)/25
	}
	return l
}

// limitAhead renews the limits on what is hidden.
func (g *graph) limitAhead() {
	g.workAhead, g.rememberedAhead = min(g.Work+mostWorkAhead, g.MostWork), g.remembered+mostRemembered
}

func tooMuchHidden() error {
	return &model.LimitError{Cause: "too much is hidden: what the runs leave out can have gone in too many ways to follow; show more of what happens"}
}

// step gives a node its moves, and counts the work of following them.
func (g *graph) step(n *node) error {
	if g.Work += len(n.moves); g.Work > g.workAhead || g.remembered > g.rememberedAhead {
		return tooMuchHidden()
	}
	if n.moves != nil {
		return nil
	}
	if err := g.ctx.Err(); err != nil {
		return err
	}
	step, err := g.process.Step(n.state)
	if err != nil {
		return err
	}
	n.outcome, n.isChoice, n.moves = step.Outcome, step.IsChoice, make([]move, len(step.Moves))
	for i, m := range step.Moves {
		made := &n.moves[i]
		if made.line, made.chance = g.line(m.Line, m.Key), max(m.Chance, leastChance); g.notesEvents {
			made.events = m.Events
		}
		if m.IsAlias { // which no other move leads to
			made.to, g.remembered = &node{state: m.To, isAlias: true}, g.remembered+3
		} else {
			made.to = g.node(m.To)
		}
	}
	if len(n.moves) == 0 {
		n.moves = []move{{to: n, line: g.end, chance: 1}}
	}
	g.Work, g.remembered = g.Work+costOfNewMove*len(n.moves), g.remembered+2*len(n.moves)
	return nil
}
