package mdp

// Strategy iteration, after R. A. Howard, "Dynamic programming and Markov processes" (1960), and
// for two players A. J. Hoffman and R. M. Karp, "On nonterminating stochastic games" (1966).

// isSpent reports whether an iteration has gone on for so long that rounding must be leading it in circles.
func (s *Solver[T]) isSpent(g *Game[T], round int) bool {
	const spareRounds = 100
	return s.rounded != nil && round > spareRounds+len(g.choices)
}

// iterate improves picks that leave the game, until no choice beats them. In exact numbers, that is the check of the optimality equations.
func (s *Solver[T]) iterate(g *Game[T], picks []int32) (solution[T], error) {
	found := solution[T]{make([]Value[T], g.nodes()), make([]bool, len(g.choices))}
	for round := 0; !s.isSpent(g, round); round++ {
		if err := s.evaluate(g, picks, found.values); err != nil {
			return found, err
		}
		switch {
		case s.improve(g, found, picks, false):
			s.lookAhead(g, found.values, picks, false)
		case !s.improve(g, found, picks, true):
			return found, nil
		case !g.minimiserDecides(): // else the values would lack the replies
			s.lookAhead(g, found.values, picks, true)
		}
	}
	return found, ErrUnproven
}

// improve switches one player's picks to the best choices that beat them, and marks those that are tied.
func (s *Solver[T]) improve(g *Game[T], found solution[T], picks []int32, maximises bool) (improved bool) {
	var best Value[T]
	for node := range g.nodes() {
		if g.maximises[node] != maximises {
			continue
		}
		old := picks[node]
		s.Set(&best, &found.values[node])
		for c := range g.choicesOf(node) {
			if found.tied[c] = c == old; c == old {
				continue
			}
			worth := s.worthOf(g, c, found.values)
			found.tied[c] = !s.beats(&found.values[node], worth, maximises, &s.tie)
			if found.tied[c] && s.beats(worth, &best, maximises, &s.tie) {
				s.Set(&best, worth)
				picks[node], improved = c, true
			}
		}
	}
	return improved
}

// lookAhead passes a player's gains on, once down the nodes and once up, and switches picks to follow.
// Otherwise news would travel along a path by one node a round.
func (s *Solver[T]) lookAhead(g *Game[T], values []Value[T], picks []int32, maximises bool) {
	for i := range 2 * g.nodes() {
		node := max(g.nodes()-1-i, i-g.nodes())
		old := picks[node]
		s.Set(&values[node], s.worthOf(g, old, values))
		for c := range g.choicesOf(node) {
			if c != old && g.maximises[node] == maximises && s.beats(s.worthOf(g, c, values), &values[node], maximises, &s.tie) {
				s.Set(&values[node], &s.sum)
				picks[node] = c
			}
		}
	}
}

func (g *graph) minimiserDecides() bool {
	for node, maximises := range g.maximises {
		if !maximises && g.decides(int32(node)) {
			return true
		}
	}
	return false
}

// worthOf is the value of making a choice once. It is valid until the next call.
func (s *Solver[T]) worthOf(g *Game[T], c int32, values []Value[T]) *Value[T] {
	s.Set(&s.sum, &g.worths[c])
	for _, edge := range g.row(c) {
		if edge.To != Outside {
			s.AddShare(&s.sum, &values[edge.To], edge.Chance)
		}
	}
	return &s.sum
}
