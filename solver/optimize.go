package solver

import (
	"context"
	"errors"

	"fates/model"
	"fates/solver/internal/mdp"
)

// Aim is what the player wants of a mean. A rival wants the opposite.
type Aim int

// The aims that a player can have.
const (
	Maximize Aim = iota
	Minimize
)

// ErrEndlessPlay is returned for a game with a rival in which a play need not end, if such a play has no finite value.
var ErrEndlessPlay = errors.New("with a rival, a goal with numbers needs every play to end, and some can go on for ever")

// Optimum is the best mean of a measure, and how to get it.
type Optimum struct {
	// Values has one for each state that was asked about.
	Values []Number
	// Strategy gives the choice, counted from 0, in any state that those can reach; see [model.Chain.Induced]. Its own mean lies within
	// the bounds of the Values. It is nil for a Bounded measure, whose best choices depend on the steps left.
	Strategy func(state int) int
}

// Optimize is [Expect] for a chain with choices: it returns the greatest or least mean over all strategies.
// Where a rival chooses, that is the value of the zero-sum game.
//
// With EndlessInfinite, the least mean is over the strategies of finite expected length. It is infinite if there is none,
// and minus infinity, which no one strategy earns, if they can lose without limit. With another Endless, it is an [ErrUndefined]
// if one choice, or one set of states that reach each other, can lead both to endless gains and to endless losses.
// A chain with rounded numbers gives no fractions but 0.
func Optimize(ctx context.Context, chain *model.Chain, measure Measure, aim Aim, from []int, options Options) (*Optimum, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	stages, _, err := prepare(ctx, chain, &measure, from)
	if err != nil {
		return nil, err
	}
	last := stages[len(stages)-1]
	job := optimization{chain: chain, stages: stages, aim: aim, endless: worthOf(last.Endless)}
	job.least, job.most = func(int) amount { return amount{} }, func(int) amount { return amount{kind: mdp.PlusInfinite} }
	if measure.IsChance {
		job.most = func(int) amount { return amount{fraction: model.One} }
	} else if !chain.Complete() && mayLose(chain, stages) {
		job.least = func(int) amount { return amount{kind: mdp.MinusInfinite} }
	}
	options.Exact = options.Exact && (chain.Complete() || last.Bounded)
	optimum := &Optimum{Values: make([]Number, len(from))}
	found, err := job.solve(ctx, options, func(value func(state int) Number) []Number {
		values := make([]Number, len(from))
		for i := 0; i < len(from) && ctx.Err() == nil; i++ {
			values[i] = value(from[i])
		}
		return values
	})
	if err != nil {
		return nil, err
	}
	for i, value := range found.watched {
		if lower, upper := value.Bounds(); lower == nil && upper == nil && chain.Complete() {
			return nil, ErrUndefined
		}
		if optimum.Values[i] = value; measure.IsChance {
			optimum.Values[i] = atMostOne(value)
		}
	}
	if !measure.Bounded {
		optimum.Strategy = found.choice
	}
	return optimum, nil
}

// amount is a fraction of the chain, or an infinity.
type amount struct {
	kind     mdp.Kind
	fraction model.Fraction
}

func worthOf(endless EndlessValue) amount {
	switch endless {
	case EndlessOne:
		return amount{fraction: model.One}
	case EndlessInfinite:
		return amount{kind: mdp.PlusInfinite}
	}
	return amount{}
}

// mayLose reports whether a measure may have a negative amount, in the chain or past its frontier.
func mayLose(chain *model.Chain, stages []stage) bool {
	if _, losses := splitStages(chain, stages); losses != nil || stages[0].NeverLoses {
		return losses != nil
	}
	fractions := chain.Fractions()
	for _, s := range stages {
		for state := 0; s.EachChoice != nil && state < chain.States(); state++ {
			for choice := range chain.Choices(state) {
				if fractions.Rat(s.EachChoice(state, choice)).Sign() < 0 {
					return true
				}
			}
		}
	}
	return false
}

// optimization is a measure, ready to be optimised.
type optimization struct {
	chain   *model.Chain
	stages  []stage
	aim     Aim
	endless amount
	// least and most bound what an unexplored state is worth.
	least, most func(state int) amount
}

// watch picks the numbers that must hold their digits, given the value of each state.
type watch func(value func(state int) Number) []Number

// optimal is a solved optimization.
type optimal struct {
	value   func(state int) Number
	watched []Number
	// picks is nil for a bounded measure.
	picks []int32
}

func (o *optimal) choice(state int) int {
	if state < 0 || state >= len(o.picks) {
		return 0
	}
	return int(o.picks[state])
}

func (o *optimization) maximises(state int) bool {
	return (o.aim == Maximize) != o.chain.IsRival(state)
}

// solve takes the unexplored states at their worst and at their best. Each player's picks are from the case that is worse for them.
func (o *optimization) solve(ctx context.Context, options Options, watch watch) (*optimal, error) {
	low, err := o.solveWith(ctx, o.least, options, watch)
	if err != nil || o.chain.Complete() {
		return low, err
	}
	high, err := o.solveWith(ctx, o.most, options, watch)
	if err != nil {
		return nil, err
	}
	both := &optimal{picks: low.picks, value: func(state int) Number { return hull(low.value(state), high.value(state)) }}
	for i := range low.watched {
		both.watched = append(both.watched, hull(low.watched[i], high.watched[i]))
	}
	for state := range both.picks {
		if !o.maximises(state) {
			both.picks[state] = high.picks[state]
		}
	}
	return both, nil
}

// hull is the Number from the least that low can be to the most that high can be.
func hull(low, high Number) Number {
	lower, _ := low.Bounds()
	_, upper := high.Bounds()
	switch {
	case low.infinite && !low.bottomless:
		return low
	case high.infinite && high.bottomless, low.Exact() != nil && high.Exact() != nil && lower.Cmp(upper) == 0:
		return high
	}
	whole := spanning(lower, upper)
	if low.size != nil && high.size != nil {
		whole.size = smaller(low.size, high.size)
	}
	return whole
}
