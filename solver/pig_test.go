package solver_test

import (
	"math/big"
	"testing"

	"fates/model"
	"fates/solver"
)

// pig is Pig for two, up to a goal. A state has a byte for each of the mover's score, the other's, the turn's points and the mover.
// Like a game file, it cannot tell that it is finite.
type pig struct{ goal uint64 }

const pigOver = 1 << 32

func (pig) Shape() model.Shape {
	growing := func(*model.Chain) string { return "the scores" }
	return model.Shape{Words: 1, Frontier: &model.Frontier{Infinite: "cap the scores", Growing: growing}}
}

func (p pig) NewStepper(fractions *model.Fractions) model.Stepper {
	return &pigStepper{p, fractions.Ratio(1, 6), make(model.State, 1)}
}

type pigStepper struct {
	pig
	sixth model.Fraction
	next  model.State
}

func (*pigStepper) Start(add func(model.State, model.Fraction) error) error {
	return add(model.State{0}, model.One)
}

func (s *pigStepper) Step(from model.State, row *model.Row) error {
	own, other, points, mover := from[0]&255, from[0]>>8&255, from[0]>>16&255, from[0]>>24&1
	if from[0] >= pigOver {
		row.Stop([]string{"first", "second"}[mover])
		return nil
	}
	if mover == 1 {
		row.Rival()
	}
	if points > 0 {
		row.Choose("roll")
	}
	s.roll(row, own, other, points, mover)
	if points > 0 {
		row.Choose("hold")
		s.roll(row, other, own+points, 0, 1-mover)
	}
	return nil
}

func (s *pigStepper) roll(row *model.Row, own, other, points, mover uint64) {
	s.next[0] = other | own<<8 | (1-mover)<<24
	row.To(s.next, s.sixth)
	for die := uint64(2); die <= 6; die++ {
		if s.next[0] = own | other<<8 | (points+die)<<16 | mover<<24; own+points+die >= s.goal {
			s.next[0] = pigOver | mover<<24
		}
		row.To(s.next, s.sixth)
	}
}

var firstWins = solver.Goal{Outcomes: map[string]*big.Rat{"first": big.NewRat(1, 1)}}

func TestPigForTwo(t *testing.T) {
	for _, options := range []solver.Options{{Digits: 25}, {Digits: 25, Exact: true}} {
		advice, err := solver.Advise(t.Context(), pig{10}, firstWins, options)
		if err != nil {
			t.Fatal(err)
		}
		played, err := solver.Explore(t.Context(), advice.Model(), options)
		if err != nil {
			t.Fatal(err)
		}
		for _, chance := range []solver.Number{advice.Value, find(played.Outcomes, "first")} {
			if got, _, _ := chance.Decimal(25); got != "0.7094243225983030745369948" || options.Exact != (chance.Exact() != nil) {
				t.Errorf("the first player wins with %s", got)
			}
		}
	}
}

func BenchmarkPig(b *testing.B) {
	for b.Loop() {
		advice, err := solver.Advise(b.Context(), pig{100}, firstWins, solver.Options{})
		if err != nil {
			b.Fatal(err)
		}
		if got, _, _ := advice.Value.Decimal(10); got != "0.5305927253" {
			b.Fatal(got)
		}
	}
}
