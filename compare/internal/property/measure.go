package property

import (
	"slices"

	"fates/model"
	"fates/model/prism"
	"fates/solver"
)

// mean is that of a measure from each of some states, under the strategy that the term asks for.
func (c *checker) mean(term *prism.Term, measure solver.Measure, states []int) ([]solver.Number, error) {
	if !c.chain.HasChoices() {
		return solver.Expect(c.ctx, c.chain, measure, states, c.options)
	}
	aim := solver.Minimize
	if term.Maximize {
		aim = solver.Maximize
	}
	optimum, err := solver.Optimize(c.ctx, c.chain, measure, aim, states, c.options)
	if err != nil {
		return nil, err
	}
	return optimum.Values, nil
}

// measure gives each run its value under a P, R, S or T operator.
func (c *checker) measure(term *prism.Term) (solver.Measure, error) {
	switch term.Kind {
	case prism.Until:
		return c.until(term)
	case prism.LongRun:
		holds, err := c.holds(term.Args[0])
		return solver.Measure{Average: func(state int) model.Fraction { return worth(term, holds[state]) }, IsChance: true}, err
	}
	reward, shape := func(state int) model.Fraction { return c.chain.Reward(term.Reward, state) }, c.chain.Shape()
	measure := solver.Measure{Each: reward, NeverLoses: !slices.Contains(shape.Signed, shape.Rewards[term.Reward])}
	measure.EachChoice = func(_ int, choice model.Choice) model.Fraction { return choice.Rewards[term.Reward] }
	switch term.Kind {
	case prism.RewardUntil:
		target, err := c.holds(term.Args[0])
		measure.Stop, measure.Endless = func(state int) bool { return target[state] }, solver.EndlessInfinite
		return measure, err
	case prism.RewardLongRun:
		return solver.Measure{Average: reward, NeverLoses: measure.NeverLoses}, nil
	case prism.RewardAt:
		measure.Each, measure.EachChoice, measure.Final = nil, nil, reward
	}
	if term.To != prism.Unbounded {
		measure.Bounded, measure.Steps = true, term.To
	}
	return measure, nil
}

// worth measures a negation directly. As 1 - x, a tiny chance would lose its digits.
func worth(term *prism.Term, happens bool) model.Fraction {
	if happens != term.Negated {
		return model.One
	}
	return model.Zero
}

func (c *checker) until(term *prism.Term) (solver.Measure, error) {
	left, err := c.holds(term.Args[0])
	if err != nil {
		return solver.Measure{}, err
	}
	right, err := c.holds(term.Args[1])
	if err != nil {
		return solver.Measure{}, err
	}
	within := solver.Measure{
		Stop:     func(state int) bool { return right[state] || !left[state] },
		Final:    func(state int) model.Fraction { return worth(term, right[state]) },
		IsChance: true,
	}
	if term.To != prism.Unbounded {
		within.Bounded, within.Steps = true, term.To-term.From
	} else if term.Negated {
		within.Endless = solver.EndlessOne
	}
	if term.From == 0 {
		return within, nil
	}
	return solver.Measure{
		Stop:    func(state int) bool { return !left[state] },
		Final:   func(int) model.Fraction { return worth(term, false) },
		Bounded: true, Steps: term.From, Then: &within, IsChance: true,
	}, nil
}
