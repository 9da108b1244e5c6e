package solver

// The passes never subtract. A signed reward is solved as its gains and its losses, and only those two results are subtracted.

import (
	"errors"
	"math/big"
	"slices"

	"fates/model"
)

// ErrUndefined is wrapped by the error for a mean that does not exist.
var ErrUndefined = errors.New("its gains and its losses are both infinite, and infinity minus infinity has no value")

// cancelDigits more are worked out for a signed reward, so that it keeps its digits if so many cancel.
const cancelDigits = 6

// net returns gains - losses. That has no bounds if both are infinite.
func net(gains, losses Number) Number {
	if losses.IsZero() {
		return gains
	}
	difference := gains.Sub(losses)
	if difference.rounded {
		difference.size, _ = gains.Add(losses).Bounds()
	}
	return difference
}

// signParts splits an amount into a gain and a loss, neither of them negative.
type signParts struct {
	fractions *model.Fractions
	minusOne  model.Fraction
}

func newSignParts(chain *model.Chain) signParts {
	fractions := chain.Fractions()
	return signParts{fractions, fractions.Of(big.NewRat(-1, 1))}
}

func (s signParts) split(amount model.Fraction) (gain, loss model.Fraction) {
	if amount > model.One && s.fractions.Rat(amount).Sign() < 0 {
		return model.Zero, s.fractions.Mul(amount, s.minusOne)
	}
	return amount, model.Zero
}

// splitStages returns the stages of a measure's gains and those of its losses. The
// losses are nil if it can have none, whether in the chain or past its frontier.
func splitStages(chain *model.Chain, stages []stage) (gains, losses []stage) {
	if stages[0].IsChance || stages[0].NeverLoses {
		return stages, nil
	}
	signs := newSignParts(chain)
	loses := func(s stage) bool {
		return signs.loses(chain, s.Each) || signs.loses(chain, s.Final) || signs.loses(chain, s.Average)
	}
	if (chain.Complete() || len(chain.Shape().Signed) == 0) && !slices.ContainsFunc(stages, loses) {
		return stages, nil
	}
	for _, whole := range stages {
		gained, lost := *whole.Measure, *whole.Measure
		gained.Each, lost.Each = signs.parts(whole.Each)
		gained.Final, lost.Final = signs.parts(whole.Final)
		gained.Average, lost.Average = signs.parts(whole.Average)
		lost.Endless = EndlessZero
		gains, losses = append(gains, stage{&gained, whole.graph, whole.parts}), append(losses, stage{&lost, whole.graph, whole.parts})
	}
	return gains, losses
}

func (s signParts) loses(chain *model.Chain, amount func(int) model.Fraction) bool {
	for state := 0; amount != nil && state < chain.States(); state++ {
		if _, loss := s.split(amount(state)); loss != model.Zero {
			return true
		}
	}
	return false
}

func (s signParts) parts(amount func(int) model.Fraction) (gain, loss func(int) model.Fraction) {
	if amount == nil {
		return nil, nil
	}
	return func(state int) model.Fraction { part, _ := s.split(amount(state)); return part },
		func(state int) model.Fraction { _, part := s.split(amount(state)); return part }
}

// subtract takes the losses from the gains, state by state.
func subtract(gains, losses []Number, last *Measure) error {
	for i, gain := range gains {
		switch {
		case gain.IsInf() && !last.Bounded && last.Endless == EndlessInfinite:
			// Some run never stops, and is infinite by definition, whatever it loses.
		case gain.IsInf() && losses[i].IsInf():
			return ErrUndefined
		default:
			gains[i] = net(gain, losses[i])
		}
	}
	return nil
}

// isWorthFractions reports whether some numbers cancel, as in a fair game, and fractions would settle them cheaply.
func isWorthFractions(numbers []Number, digits int, chain *model.Chain, stages []stage) bool {
	return isCheapInFractions(chain, stages) && slices.ContainsFunc(numbers, func(n Number) bool { return n.Cancels(digits) })
}

func isCheapInFractions(chain *model.Chain, stages []stage) bool {
	const fewStates, fewSteps, littleWork = 1000, 1000, 1_000_000
	isCheap := func(s stage) bool {
		return s.Bounded && s.Steps <= fewSteps && s.Steps*chain.Transitions() <= littleWork || !s.Bounded && chain.States() <= fewStates
	}
	return !slices.ContainsFunc(stages, func(s stage) bool { return !isCheap(s) })
}

// settled is n, or the fraction for it as bounds that meet, since nobody asked for one.
func settled(n, fraction Number) Number {
	if exact := fraction.Exact(); exact != nil && n.size != nil {
		return Between(exact, exact)
	}
	return n
}
