package solver

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"

	"fates/model"
	"fates/solver/internal/mdp"
)

// Goal is a number for each run, whose mean a player wants as large or as small as can be.
type Goal struct {
	Aim Aim
	// Rewards weighs the totals of the model's rewards, by name. The weights may be negative.
	Rewards map[string]*big.Rat
	// Outcomes adds a value for how the run ends; those not listed are worth 0. If there are Rewards, and
	// [model.Endless] is not listed, then only the strategies of finite expected length count.
	Outcomes map[string]*big.Rat
}

func (g Goal) check(shape model.Shape) error {
	if err := g.Aim.check(); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(g.Rewards)) {
		if !slices.Contains(shape.Rewards, name) {
			return fmt.Errorf("the goal weighs %q, which is not among the model's rewards %q", name, shape.Rewards)
		} else if g.Rewards[name] == nil {
			return fmt.Errorf("the goal's weight for %q is nil", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(g.Outcomes)) {
		if g.Outcomes[name] == nil {
			return fmt.Errorf("the goal's value for %q is nil", name)
		}
	}
	return nil
}

// goalOn is a goal in the fractions of one chain.
type goalOn struct {
	Goal
	chain     *model.Chain
	fractions *model.Fractions
	weighed   []weighedReward
	outcomes  map[string]model.Fraction
	// worstEnding and bestEnding bound the value of any outcome.
	worstEnding, bestEnding model.Fraction
}

type weighedReward struct {
	reward   int
	weight   model.Fraction
	isSigned bool
}

func (g Goal) on(chain *model.Chain) *goalOn {
	on := &goalOn{Goal: g, chain: chain, fractions: chain.Fractions(), outcomes: map[string]model.Fraction{}}
	shape := chain.Shape()
	for reward, name := range shape.Rewards {
		if weight := g.Rewards[name]; weight != nil && weight.Sign() != 0 {
			on.weighed = append(on.weighed, weighedReward{reward, on.fractions.Of(weight), slices.Contains(shape.Signed, name)})
		}
	}
	least, most := new(big.Rat), new(big.Rat)
	for name, value := range g.Outcomes {
		on.outcomes[name], least, most = on.fractions.Of(value), smaller(least, value), larger(most, value)
	}
	on.worstEnding, on.bestEnding = on.fractions.Of(least), on.fractions.Of(most)
	return on
}

// optimization is for the chain as it stands.
func (g *goalOn) optimization(ctx context.Context) (*optimization, error) {
	measure := &Measure{Final: g.final}
	if len(g.weighed) > 0 {
		measure.Each = g.earned
		measure.EachChoice = func(_ int, choice model.Choice) model.Fraction {
			return g.weigh(func(reward int) model.Fraction { return choice.Rewards[reward] })
		}
	}
	parts, err := findComponents(ctx, graph{chain: g.chain}, nil)
	if err != nil {
		return nil, err
	}
	o := &optimization{chain: g.chain, stages: []stage{{measure, parts.graph, parts}}, aim: g.Aim, endless: amount{fraction: g.outcomes[model.Endless]}}
	if len(g.Rewards) > 0 && g.Outcomes[model.Endless] == nil {
		o.endless.kind = mdp.BestFor(g.Aim == Maximize).Opposite()
	}
	o.least = func(state int) amount { return g.beyond(state, -1, g.worstEnding) }
	o.most = func(state int) amount { return g.beyond(state, +1, g.bestEnding) }
	// A model with no Frontier promises nothing of its unexplored states, not even a way to end.
	if never := func(int) amount { return o.endless }; g.chain.Shape().Frontier == nil && o.endless.kind == mdp.MinusInfinite {
		o.least = never
	} else if g.chain.Shape().Frontier == nil && o.endless.kind == mdp.PlusInfinite {
		o.most = never
	}
	return o, nil
}

func (g *goalOn) weigh(earned func(reward int) model.Fraction) (sum model.Fraction) {
	for _, w := range g.weighed {
		sum = g.fractions.Add(sum, g.fractions.Mul(w.weight, earned(w.reward)))
	}
	return sum
}

func (g *goalOn) earned(state int) model.Fraction {
	return g.weigh(func(reward int) model.Fraction { return g.chain.Reward(reward, state) })
}

func (g *goalOn) final(state int) model.Fraction {
	outcome, _ := g.chain.Outcome(state)
	return g.fractions.Add(g.earned(state), g.outcomes[outcome])
}

// beyond bounds the goal from an unexplored state, on the side of the given sign.
func (g *goalOn) beyond(state, sign int, ending model.Fraction) amount {
	for _, w := range g.weighed {
		weightSign := g.fractions.Rat(w.weight).Sign()
		if !w.isSigned && weightSign != sign {
			continue
		}
		left := math.Inf(1)
		if frontier := g.chain.Shape().Frontier; frontier != nil && frontier.RewardLeft != nil {
			left = frontier.RewardLeft(g.chain.State(state), w.reward)
		}
		if !(left >= 0) || math.IsInf(left, 1) {
			return amount{kind: mdp.BestFor(sign > 0)}
		}
		ending = g.fractions.Add(ending, g.fractions.Mul(w.weight, g.roundedUp(left, sign*weightSign)))
	}
	return amount{fraction: ending}
}

// roundedUp keeps a few bits of a bound, so that the chain's table gains few fractions, and gives it a sign.
func (g *goalOn) roundedUp(bound float64, sign int) model.Fraction {
	const keptBits, farExponent = 6, 50
	frac, exp := math.Frexp(bound)
	whole := int64(sign) * int64(math.Ceil(frac*(1<<keptBits)))
	switch exp -= keptBits; {
	case max(exp, -exp) > farExponent:
		return g.fractions.Of(exactly(new(big.Float).SetMantExp(new(big.Float).SetInt64(whole), exp)))
	case exp < 0:
		return g.fractions.Ratio(whole, 1<<-exp)
	}
	return g.fractions.Ratio(whole<<exp, 1)
}
