package mdp

// Strategy iteration, after R. A. Howard, "Dynamic programming and Markov processes" (1960), and
// for two players A. J. Hoffman and R. M. Karp, "On nonterminating stochastic games" (1966).

import (
	"math"
	"slices"

	"fates/model"
	"fates/solver/internal/block"
)

// gainfulCycle is the error for picks that never leave some nodes, and are proven to earn their player more and more there.
type gainfulCycle struct{ choice int32 }

func (*gainfulCycle) Error() string { return ErrUnproven.Error() }
func (*gainfulCycle) Unwrap() error { return ErrUnproven }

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
		if !s.improve(g, found, picks, false) && !s.improve(g, found, picks, true) {
			return found, nil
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

// evaluate finds the values of the chain that the picks induce, with no radii.
func (s *Solver[T]) evaluate(g *Game[T], picks []int32, values []Value[T]) error {
	parts := g.components(g.only(picks))
	places := make([]int32, g.nodes())
	for members := range parts.sinksFirst {
		isMember := func(node int32) bool { return node != Outside && parts.of[node] == parts.of[members[0]] }
		leaves, stay := false, model.Zero
		for i, node := range members {
			value := &values[node]
			s.Set(value, &g.worths[picks[node]])
			places[node] = int32(i)
			for _, edge := range g.row(picks[node]) {
				if isMember(edge.To) {
					stay = edge.Chance
				} else if leaves = true; edge.To != Outside {
					s.AddShare(value, &values[edge.To], edge.Chance)
				}
			}
			s.numbers.Clear(&value.Radius)
		}
		switch {
		case !leaves:
			return s.judgeCycle(g, picks, members, places, values)
		case len(members) == 1:
			s.Repeat(&values[members[0]], stay)
		default:
			if err := s.solveBlock(g, picks, members, places, isMember, values); err != nil {
				return err
			}
		}
	}
	return s.budget.Context.Err()
}

// solveBlock replaces what each member earns in one step with what it earns until it leaves them.
func (s *Solver[T]) solveBlock(g *Game[T], picks, members, places []int32, isMember func(int32) bool, values []Value[T]) error {
	s.block.Reset(len(members), 0)
	for _, node := range members {
		stay := model.Zero
		for _, edge := range g.row(picks[node]) {
			switch {
			case !isMember(edge.To):
				s.block.AddExit(edge.Chance)
			case edge.To == node:
				stay = edge.Chance
			default:
				s.block.AddInner(places[edge.To], edge.Chance)
			}
		}
		s.block.EndState(stay)
	}
	for _, part := range []func(int32) *T{
		func(node int32) *T { return &values[node].Gain },
		func(node int32) *T { return &values[node].Loss },
	} {
		if !slices.ContainsFunc(members, func(node int32) bool { return !s.numbers.IsZero(part(node)) }) {
			continue
		}
		s.vector = s.vector[:0]
		for _, node := range members {
			s.vector = append(s.vector, *part(node))
		}
		if err := s.blocks.Solve(&s.block, block.Backward, s.vector); err != nil {
			return err
		}
		for i, node := range members {
			*part(node) = s.vector[i]
		}
	}
	return nil
}

// judgeCycle is for members that the picks never leave. It weighs what is earned from the first until the run is back there.
func (s *Solver[T]) judgeCycle(g *Game[T], picks, members, places []int32, values []Value[T]) error {
	first := members[0]
	decider := slices.IndexFunc(members, g.decides)
	if decider < 0 {
		return ErrUnproven
	}
	if err := s.solveBlock(g, picks, members, places, func(node int32) bool { return node != first }, values); err != nil {
		return err
	}
	// The doubt is well above the errors of the block's solution and of the chain's own numbers.
	const spareBits = 4
	lost := math.Log2(block.EliminationRoundings(len(members), len(members)))
	doubtBits := min(s.precision.SolvedBits, s.precision.RoundingBits-int(math.Ceil(lost))) - spareBits
	var doubt T
	s.setPower(&doubt, -doubtBits)
	if s.rounded != nil && doubtBits < 1 || !s.beats(&values[first], new(Value[T]), g.maximises[members[decider]], &doubt) {
		return ErrUnproven
	}
	return &gainfulCycle{picks[first]}
}
