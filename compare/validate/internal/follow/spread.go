package follow

import (
	"slices"

	"fates/internal/shown"
)

// negligible is the chance below which a hidden path is dropped, if it has come round a loop or is one of very many.
const negligible = 1e-16

// An arrival is where chance leaves a run: after a line, or else at a choice.
type arrival struct {
	line    *line
	guesses []guess
	chance  float64
	// forced are the events that every way there has.
	forced []shown.Event
}

// A spread is all the arrivals from some states.
type spread struct {
	arrivals []arrival
	lost     float64 // the chance of the paths that were dropped
	depth    int
}

// spread follows hidden moves for as long as they are random.
func (g *graph) spread(from []guess, tooSmall float64) (s spread, err error) {
	const plenty = 1000
	g.mark++
	var met, queue []*node
	reach := func(n *node, chance float64, depth int, forced, events []shown.Event) {
		if n.mark != g.mark {
			n.mark, n.isQueued, n.depth, n.waiting, n.visits, n.forced = g.mark, false, 0, 0, 0, joined(forced, events)
			met = append(met, n)
		}
		n.waiting, n.depth, n.forced = n.waiting+max(chance, leastChance), max(n.depth, depth), common(n.forced, forced, events)
		if !n.isQueued && (n.waiting >= tooSmall || n.visits == 0 && len(met) <= plenty) {
			n.isQueued, queue = true, append(queue, n)
		}
	}
	for _, start := range from {
		reach(start.node, start.chance, 1, nil, nil)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if err := g.step(n); err != nil {
			return s, err
		}
		chance := n.waiting
		n.isQueued, n.waiting, n.visits = false, 0, n.visits+chance
		for i := 0; i < len(n.moves) && !n.isChoice; i++ {
			if m := &n.moves[i]; m.line == nil {
				reach(m.to, chance*m.chance, n.depth+1, n.forced, m.events)
			}
		}
	}
	for _, n := range met {
		if s.lost, s.depth = s.lost+n.waiting, max(s.depth, n.depth); n.visits > 0 {
			s.arriveFrom(n, g.mark)
		}
	}
	return s, nil
}

func (s *spread) arriveFrom(n *node, mark int) {
	if n.isChoice {
		s.arrivals = append(s.arrivals, arrival{guesses: []guess{{n, n.visits}}, chance: n.visits, forced: n.forced})
		return
	}
	for i := range n.moves {
		m := &n.moves[i]
		if m.line == nil {
			continue
		}
		if m.line.mark != mark {
			m.line.mark, m.line.at = mark, len(s.arrivals)
			s.arrivals = append(slices.Grow(s.arrivals, len(n.moves)-i), arrival{line: m.line, forced: joined(n.forced, m.events)})
		}
		a, chance := &s.arrivals[m.line.at], max(n.visits*m.chance, leastChance)
		a.guesses, a.chance, a.forced = append(a.guesses, guess{m.to, chance}), a.chance+chance, common(a.forced, n.forced, m.events)
	}
}

// joined keeps the latest events, since more would cost time on a long hidden path.
func joined(earlier, events []shown.Event) []shown.Event {
	const most = 8
	switch {
	case len(earlier) == 0:
		return events
	case len(events) == 0:
		return earlier
	}
	return slices.Concat(earlier[max(0, len(earlier)-most):], events)
}

// common keeps the events that are in either of two lists. Lists are shared, so it changes none.
func common(events, first, second []shown.Event) []shown.Event {
	isMissing := func(e shown.Event) bool { return !slices.Contains(first, e) && !slices.Contains(second, e) }
	switch at := slices.IndexFunc(events, isMissing); {
	case at < 0:
		return events
	case at == len(events)-1:
		return events[:at]
	}
	return slices.DeleteFunc(slices.Clone(events), isMissing)
}
