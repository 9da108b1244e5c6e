package deck

import (
	"math/big"

	"fates/model"
)

// Tilted is for an outcome that is too rare to explore for: witless, from a high score. With h = z^-(score - floor), a move from s to t has its
// chance times h(t)/h(s), and the rest of each row ends the run. The chance of the outcome from s is then h(s) times that in the tilted chain.
// The model is nil if no z above 1 is proven to keep every row within 1.
func (c *chain) Tilted() (tilted model.Model, outcome string, h func(model.State) *big.Rat) {
	const mostPower = 10_000 // past which h is negligible, and too long to be worth having
	z := c.steepestFall()
	if z == nil || max(c.mostAtStart(intelligenceOf), c.largest(rise)) > mostPower {
		return nil, Witless, nil
	}
	t, factors := &tiltedChain{c, z}, map[int]*big.Rat{}
	return t, Witless, func(state model.State) *big.Rat {
		height := t.height(state)
		if factors[height] == nil {
			factors[height] = t.power(-height)
		}
		return factors[height]
	}
}

type tiltedChain struct {
	plain *chain
	z     *big.Rat
}

// height is 0 in an ending.
func (t *tiltedChain) height(state model.State) int {
	return max(t.plain.intelligence.Get(state)-t.plain.rules.IntelligenceFloor, 0)
}

func (t *tiltedChain) power(n int) *big.Rat {
	exponent := big.NewInt(int64(max(n, -n)))
	power := new(big.Rat).SetFrac(new(big.Int).Exp(t.z.Num(), exponent, nil), new(big.Int).Exp(t.z.Denom(), exponent, nil))
	if n < 0 {
		power.Inv(power)
	}
	return power
}

func (t *tiltedChain) Shape() model.Shape {
	return model.Shape{Words: t.plain.Words(), Outcomes: []string{Witless}, Frontier: &model.Frontier{Infinite: t.plain.Shape().Frontier.Infinite}}
}

func (t *tiltedChain) NewStepper(fractions *model.Fractions) model.Stepper {
	s := &tiltedStepper{
		Stepper: t.plain.NewStepper(fractions), tiltedChain: t, fractions: fractions, plainRow: model.NewRow(t.plain.Shape(), fractions),
		powers: map[int]model.Fraction{}, minusOne: fractions.Ratio(-1, 1), other: make(model.State, t.plain.Words()),
	}
	t.plain.ending.Add(s.other, t.plain.endingNumber(decided))
	return s
}

type tiltedStepper struct {
	model.Stepper
	*tiltedChain
	fractions *model.Fractions
	plainRow  *model.Row
	powers    map[int]model.Fraction
	minusOne  model.Fraction
	// other stands for all other endings.
	other model.State
}

func (s *tiltedStepper) Step(from model.State, row *model.Row) error {
	if outcome, ended := s.plain.outcome(from); ended {
		row.Stop(outcome)
		return nil
	}
	if err := s.plainRow.Fill(s.Stepper, from); err != nil {
		return err
	}
	excess := s.minusOne
	for i := range s.plainRow.Len() {
		to, chance := s.plainRow.Transition(i)
		if outcome, ended := s.plain.outcome(to); ended && outcome != Witless {
			continue
		}
		if fall := s.height(from) - s.height(to); fall != 0 {
			if s.powers[fall] == model.Zero {
				s.powers[fall] = s.fractions.Of(s.power(fall))
			}
			chance = s.fractions.Mul(chance, s.powers[fall])
		}
		row.To(to, chance)
		excess = s.fractions.Add(excess, chance)
	}
	row.To(s.other, s.fractions.Mul(excess, s.minusOne))
	return nil
}
