package mdp

import "slices"

// solveShared is for a game of finite worths in which the players together can idle for ever. It improves the
// maximiser's picks against the best replies. Then each player's picks are fixed in turn, which bounds the value from both sides.
func (s *Solver[T]) solveShared(g *Game[T]) (low solution[T], err error) {
	picks := s.guess(g)
	var replies *steering
	for round := 0; replies == nil; round++ {
		if s.isSpent(g, round) {
			return low, ErrUnproven
		}
		if low, err = s.solveWithFixed(g, picks, true); err != nil {
			return low, err
		}
		if !s.improve(g, low, picks, true) {
			s.improve(g, low, slices.Clone(picks), false) // to mark the ties
			if replies = s.steerPlayer(g, low, false); trap(replies, picks) {
				replies = nil
			}
		}
	}
	if own := s.steerPlayer(g, low, true).picks; !slices.Equal(own, picks) {
		picks = own
		if low, err = s.solveWithFixed(g, picks, true); err != nil {
			return low, err
		}
	}
	return s.holdFromAbove(g, low, picks, replies.picks)
}

// holdFromAbove widens what the maximiser's picks are sure to earn, up to the most that the minimiser's can cost.
func (s *Solver[T]) holdFromAbove(g *Game[T], low solution[T], picks, replies []int32) (solution[T], error) {
	high, err := s.solveWithFixed(g, replies, false)
	if err != nil {
		return low, err
	}
	for node := range g.nodes() {
		if !g.maximises[node] {
			picks[node] = replies[node]
		}
		if s.rounded == nil && s.beats(&high.values[node], &low.values[node], true, nil) {
			return low, ErrUnproven
		}
		s.cover(&low.values[node], &high.values[node], true)
	}
	return solution[T]{low.values, g.only(picks)}, nil
}

// solveWithFixed solves the game that is left to the other player. It marks that one's picks as tied.
func (s *Solver[T]) solveWithFixed(g *Game[T], picks []int32, maximiser bool) (solution[T], error) {
	kept := g.where(func(c int32) bool {
		return g.maximises[g.choices[c].node] != maximiser || picks[g.choices[c].node] == c
	})
	rest := s.derive(g, g.renumbered(everyNode), kept, nil)
	for node := range rest.maximises {
		rest.maximises[node] = !maximiser
	}
	found, err := s.solve(&rest.Game)
	if err != nil {
		return found, err
	}
	for node, c := range rest.first(found.tied) {
		picks[node] = rest.origins[c]
	}
	return solution[T]{found.values, g.only(picks)}, nil
}

// steerPlayer picks tied choices that make progress whichever tied ones the other player makes: out of
// the game if possible, and else to where an endless run is no worse than the value.
func (s *Solver[T]) steerPlayer(g *Game[T], found solution[T], maximiser bool) *steering {
	steering := g.newSteering(found.tied, g.first(found.tied), func(node int32) bool { return g.maximises[node] == maximiser })
	steering.towards(g.exits)
	steering.towards(func(c int32) bool { return !s.beats(&found.values[g.choices[c].node], &s.Endless, maximiser, &s.tie) })
	return steering
}

// trap switches the maximiser's picks to hold the run where the minimiser would rather leave, and cannot.
func trap(replies *steering, picks []int32) (changed bool) {
	for node := range replies.nodes() {
		if replies.maximises[node] && !replies.inside[node] && replies.reached[picks[node]] {
			picks[node], changed = replies.firstUnreached(node), true
		}
	}
	return changed
}
