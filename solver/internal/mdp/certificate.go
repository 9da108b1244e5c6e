package mdp

// The certificate. Give each node a value x and a radius e. If no choice, made once and followed by x ± e, can do better
// than x + e for its player, and no tied one worse than x - e, then the same holds for whole strategies that leave the game.
// The radii are themselves the optimum of a game: what the choices' gaps can add up to.

import (
	"errors"
	"math"
	"slices"
)

// findRadii fills in the radii of a solution, and proves them. The game must be loaded in floats.
func (s *Solver[T]) findRadii(g *Game[T], found solution[T], picks []int32) error {
	gaps := s.gapGame(g, found)
	if s.sweepRadii(gaps, found.values) && s.isCertificate(g, found) {
		return nil
	}
	// A node of size 0 has no margin but from its radius, which takes a second attempt.
	defer func(hadLoss bool) { s.HasLoss = hadLoss }(s.HasLoss)
	picks, s.HasLoss = slices.Clone(picks), true
	for range 2 {
		radii, err := s.iterate(gaps, picks)
		if errors.Is(err, ErrUnproven) {
			break
		} else if err != nil {
			return err
		}
		for node := range found.values {
			radius := &found.values[node].Radius
			s.numbers.Clear(radius)
			s.addGap(radius, &radii.values[node].Gain, &radii.values[node].Loss)
		}
		if s.isCertificate(g, found) {
			return nil
		}
		for c, choice := range g.choices {
			for range 4 {
				s.numbers.AddMul(&gaps.worths[c].Gain, &found.values[choice.node].Radius, &s.tie)
			}
		}
	}
	return ErrUnproven
}

// addGap adds x - y to z, if that is positive, to the full precision.
func (s *Solver[T]) addGap(z, x, y *T) {
	const gapBits = 48
	for range s.rounded.Bits()/gapBits + 1 {
		s.numbers.Set(&s.left, z)
		s.numbers.Add(&s.left, y)
		if gap := s.rounded.Gap(x, &s.left); gap.Frac > 0 || !s.numbers.IsZero(z) {
			s.numbers.Set(&s.right, z)
			if !s.rounded.Nudge(z, gap) {
				s.numbers.Set(z, &s.right)
			}
		}
	}
}

// isCertificate is the proof; all else only proposes.
func (s *Solver[T]) isCertificate(g *Game[T], found solution[T]) bool {
	for c, choice := range g.choices {
		value, worth, maximises := &found.values[choice.node], s.worthOf(g, int32(c), found.values), g.maximises[choice.node]
		if !s.covers(value, worth, maximises) {
			return false
		}
		if found.tied[c] && !s.covers(value, worth, !maximises) {
			return false
		}
	}
	return true
}

// gapGame has the same graph, and one player. A tied choice earns its gap from the node's value, and any other loses half of it.
// Each also earns the radius of what it leads to outside, and a margin.
func (s *Solver[T]) gapGame(g *Game[T], found solution[T]) *Game[T] {
	gaps := &Game[T]{g.graph, make([]Value[T], len(g.choices))}
	gaps.maximises = slices.Repeat([]bool{true}, int(g.nodes()))
	for c, choice := range g.choices {
		value, worth, gap := &found.values[choice.node], s.worthOf(g, int32(c), found.values), &gaps.worths[c]
		s.sides(worth, value, true)
		if apart := s.rounded.Gap(&s.left, &s.right); found.tied[c] {
			s.addScaled(&gap.Gain, math.Abs(apart.Frac), apart.Exp)
		} else {
			s.addScaled(&gap.Loss, math.Abs(apart.Frac)/2, apart.Exp)
		}
		s.numbers.Add(&s.left, &s.right)
		s.numbers.AddMul(&gap.Gain, &s.left, &s.margin)
		s.numbers.Add(&gap.Gain, &worth.Radius)
	}
	return gaps
}

// sweepRadii proposes radii by value iteration, and reports whether that settled.
func (s *Solver[T]) sweepRadii(gaps *Game[T], values []Value[T]) bool {
	const floatMargin = 0x1p-40
	f := &s.floats
	s.loadWorths(gaps.worths, false)
	slack := make([]float64, len(values))
	for node := range values {
		s.numbers.Clear(&s.left)
		s.addSize(&s.left, &values[node])
		s.numbers.Mul(&s.left, &s.margin)
		slack[node] = f.inUnits(s.numbers.Rough(&s.left)) / 2
	}
	radii, _, settled := f.iterate(s.budget.Context, sweeping{gaps.maximises, 1 + floatMargin, floatMargin / 2, slack, false})
	if !settled || slices.ContainsFunc(radii, func(radius float64) bool { return !(radius < math.MaxFloat64) }) {
		return false
	}
	for node, radius := range radii {
		s.addScaled(&values[node].Radius, radius, f.unit)
	}
	return true
}
