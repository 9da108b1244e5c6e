package mdp

import (
	"errors"
	"slices"
)

// solveBesideInfinities finds the infinite values from the graph, and has the rest of the game solved. Where
// both infinities meet, the stronger counts. If it is also endless, so much is any run worth that never leaves.
func (s *Solver[T]) solveBesideInfinities(g *Game[T], stronger Kind, isEndless bool, solveFinite func(*Game[T]) (solution[T], error)) (solution[T], error) {
	kinds := make([]Kind, len(g.choices))
	for c := range kinds {
		kinds[c] = g.worths[c].Kind
	}
	for {
		found, finite, err := s.findInfinities(g, kinds, stronger, isEndless)
		if err != nil {
			return found, err
		}
		rest, nodeOf := &derived[T]{Game: *g}, g.renumbered(func(node int32) bool { return found.values == nil || found.values[node].Kind == Finite })
		if finite != nil {
			rest = s.derive(g, nodeOf, finite, nil)
		}
		if rest.nodes() == 0 {
			return found, nil
		}
		inner, err := solveFinite(&rest.Game)
		if cycle := new(gainfulCycle); errors.As(err, &cycle) && isEndless {
			kinds[rest.origin(cycle.choice)] = stronger.Opposite()
			continue
		}
		if err != nil || finite == nil {
			return inner, err
		}
		for c, origin := range rest.origins {
			found.tied[origin] = inner.tied[c]
		}
		for node, mapped := range nodeOf {
			if mapped != Outside {
				s.Set(&found.values[node], &inner.values[mapped])
			}
		}
		return found, nil
	}
}

func (d *derived[T]) origin(c int32) int32 {
	if d.origins == nil {
		return c
	}
	return d.origins[c]
}

// findInfinities fills in the nodes of infinite value, and marks the choices of finite value at the others. If all are finite, it returns nothing.
func (s *Solver[T]) findInfinities(g *Game[T], kinds []Kind, stronger Kind, isEndless bool) (found solution[T], finite []bool, err error) {
	if stronger == Finite || !isEndless && !slices.ContainsFunc(kinds, func(kind Kind) bool { return kind != Finite }) {
		return found, nil, nil
	}
	seeks := func(node int32) bool { return BestFor(g.maximises[node]) == stronger }
	avoids := func(node int32) bool { return !seeks(node) }
	strong := g.forcedAttractor(g.where(func(c int32) bool { return !isEndless || g.moves(c) }), seeks)
	strong.reachAll(func(c int32) bool { return kinds[c] == stronger })
	if isEndless {
		if err := s.addTraps(strong, avoids); err != nil {
			return found, nil, err
		}
	}
	safe := g.where(func(c int32) bool { return !strong.reached[c] && !strong.inside[g.choices[c].node] })
	weak := g.forcedAttractor(safe, avoids)
	weak.reachAll(func(c int32) bool { return kinds[c] == stronger.Opposite() })
	if !slices.Contains(safe, false) && !slices.Contains(weak.reached, true) {
		return found, nil, nil
	}
	found = solution[T]{make([]Value[T], g.nodes()), make([]bool, len(g.choices))}
	for c, choice := range g.choices {
		switch node := choice.node; {
		case strong.inside[node]:
			found.values[node].Kind, found.tied[c] = stronger, avoids(node) || int32(c) == strong.via[node]
		case weak.inside[node]:
			found.values[node].Kind, found.tied[c] = stronger.Opposite(), safe[c]
		}
	}
	return found, g.where(func(c int32) bool { return safe[c] && !weak.reached[c] && !weak.inside[g.choices[c].node] }), nil
}

// addTraps grows a set by the nodes from which the player who avoids it cannot be sure to leave the game.
func (s *Solver[T]) addTraps(set *attractor, avoids func(node int32) bool) error {
	for trapped := true; trapped && s.budget.Context.Err() == nil; set.spread() {
		leaving := set.forcedAttractor(set.where(func(c int32) bool { return !set.reached[c] && !set.inside[set.choices[c].node] }), avoids)
		leaving.reachAll(set.exits)
		trapped = false
		for node := range set.nodes() {
			if !leaving.inside[node] && !set.inside[node] {
				set.add(node, leaving.firstUnreached(node))
				trapped = true
			}
		}
	}
	return s.budget.Context.Err()
}
