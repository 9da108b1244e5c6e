package mdp

import (
	"context"
	"errors"
	"math/big"
	"testing"

	"fates/model"
	"fates/solver/internal/arith"
	"fates/solver/internal/block"
)

func coarseSolver() *Solver[arith.Wide] {
	numbers := new(arith.Wides)
	weights := &arith.Weights[arith.Wide]{Arithmetic: numbers, Fractions: model.NewFractions()}
	return NewSolver(numbers, weights, nil, block.Budget{Context: context.Background()}, Precision{RoundingBits: 10, SolvedBits: 6, TieBits: 4})
}

// thousandths is a value with a radius.
type thousandths struct{ middle, radius int64 }

func (s *Solver[T]) valueOf(x thousandths) (value Value[T]) {
	s.numbers.SetRat(&value.Gain, big.NewRat(x.middle, 1000))
	s.numbers.SetRat(&value.Radius, big.NewRat(x.radius, 1000))
	return value
}

// One node has a tied choice and another, both of which leave. Rounding is about a thousandth.
func TestEachPartOfTheCertificateIsChecked(t *testing.T) {
	for name, c := range map[string]struct {
		value, tied, other thousandths
		holds              bool
	}{
		"all is covered":            {thousandths{1000, 20}, thousandths{995, 10}, thousandths{500, 10}, true},
		"another choice is better":  {thousandths{1000, 20}, thousandths{1000, 10}, thousandths{1100, 0}, false},
		"another may be better":     {thousandths{1000, 20}, thousandths{1000, 10}, thousandths{900, 200}, false},
		"the tied choice is worse":  {thousandths{1000, 20}, thousandths{900, 10}, thousandths{500, 10}, false},
		"the tied one may be worse": {thousandths{1000, 20}, thousandths{990, 15}, thousandths{500, 10}, false},
		"rounding is not covered":   {thousandths{1000, 0}, thousandths{1000, 0}, thousandths{500, 0}, false},
	} {
		for _, maximises := range []bool{true, false} {
			s, g := coarseSolver(), new(Game[arith.Wide])
			mirrored := func(x thousandths) Value[arith.Wide] {
				if !maximises {
					x.middle = 2000 - x.middle
				}
				return s.valueOf(x)
			}
			g.Reset()
			g.AddNode(maximises)
			for _, worth := range []thousandths{c.tied, c.other} {
				*g.AddChoice(false, false) = mirrored(worth)
				g.AddEdge(Outside, model.One)
			}
			if s.isCertificate(g, solution[arith.Wide]{[]Value[arith.Wide]{mirrored(c.value)}, []bool{true, false}}) != c.holds {
				t.Errorf("%s, for the maximiser %t: the certificate should hold: %t", name, maximises, c.holds)
			}
		}
	}
}

func TestTheBestOptionCoversTheOthers(t *testing.T) {
	for name, c := range map[string]struct {
		options []thousandths
		pick    int
		radius  float64
	}{
		"its own rounding":      {[]thousandths{{500, 0}, {1000, 0}}, 1, 0.0009},
		"one that may be best":  {[]thousandths{{1000, 0}, {800, 300}}, 0, 0.1},
		"a tied one it prefers": {[]thousandths{{970, 10}, {1000, 0}}, 0, 0.04},
	} {
		s := coarseSolver()
		var options []Value[arith.Wide]
		for _, option := range c.options {
			options = append(options, s.valueOf(option))
		}
		var best Value[arith.Wide]
		pick := s.Best(&best, options, true, true)
		if radius := s.radiusOf(&best); pick != c.pick || radius < c.radius || radius > c.radius+0.003 {
			t.Errorf("%s: picked %d with a radius of %g", name, pick, radius)
		}
	}
}

// fromBothSides fixes a pick of a maximiser who can have 1/2 or 1.
func fromBothSides[T any](s *Solver[T], pick int32) (solution[T], error) {
	g := new(Game[T])
	g.Reset()
	g.AddNode(true)
	for _, worth := range []int64{500, 1000} {
		*g.AddChoice(false, false) = s.valueOf(thousandths{worth, 0})
		g.AddEdge(Outside, model.One)
	}
	low, err := s.solveWithFixed(g, []int32{pick}, true)
	if err != nil {
		return low, err
	}
	return s.holdFromAbove(g, low, []int32{pick}, []int32{0})
}

func (s *Solver[T]) radiusOf(x *Value[T]) float64 {
	radius, _ := s.rounded.Float(&x.Radius).Float64()
	return radius
}

func TestAPoorPickShowsFromTheOtherSide(t *testing.T) {
	numbers := new(arith.Ratios)
	weights, budget := &arith.Weights[arith.Ratio]{Arithmetic: numbers, Fractions: model.NewFractions()}, block.Budget{Context: t.Context()}
	for pick := range int32(2) {
		if _, err := fromBothSides(NewSolver(numbers, weights, block.NewExact(weights.Fractions, budget), budget, Precision{}), pick); (err == nil) != (pick == 1) {
			t.Errorf("in fractions, choice %d gave %v", pick, err)
		}
		s := coarseSolver()
		if found, err := fromBothSides(s, pick); err != nil || (s.radiusOf(&found.values[0]) < 0.5) != (pick == 1) {
			t.Errorf("choice %d gave %v, with %v", pick, found, err)
		}
	}
}

// idleBlocks takes the right side for the solution.
type idleBlocks struct{}

func (idleBlocks) Solve(*block.Block, block.Direction, []arith.Wide) error { return nil }

func TestWrongRadiiAreRefused(t *testing.T) {
	s, g := coarseSolver(), new(Game[arith.Wide])
	s.blocks = idleBlocks{}
	g.Reset()
	for node := range int32(2) { // a circle that is left too rarely for value iteration
		g.AddNode(true)
		*g.AddChoice(false, false) = s.valueOf(thousandths{1, 0})
		g.AddEdge(1-node, s.weights.Fractions.Ratio(999, 1000))
		g.AddEdge(Outside, s.weights.Fractions.Ratio(1, 1000))
	}
	if values, _, err := s.Solve(g); !errors.Is(err, ErrUnproven) {
		t.Errorf("got %v, with %v", values, err)
	}
}

func TestValuesThatStandStillDrift(t *testing.T) {
	s := coarseSolver()
	values := []Value[arith.Wide]{s.valueOf(thousandths{1000, 0}), s.valueOf(thousandths{10, 1})}
	// The first may take on the second's relative error, and then lose a thousandth at each step.
	if !s.Stand(values, 200) || s.radiusOf(&values[0]) < 0.33 {
		t.Errorf("the radius is %g", s.radiusOf(&values[0]))
	}
	if s.Stand(values, 2000) {
		t.Error("the rounding of so many steps has no such bound")
	}
	if s.Earn(&values[0], model.Zero, model.One); s.Stand(values, 1) {
		t.Error("losses do not keep relative errors")
	}
}
