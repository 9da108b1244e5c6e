package mdp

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
