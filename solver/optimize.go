package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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

func (a Aim) check() error {
	if a != Maximize && a != Minimize {
		return fmt.Errorf("the aim must be Maximize or Minimize, not %d", a)
	}
	return nil
}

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
	if err = cmp.Or(err, aim.check()); err != nil {
		return nil, err
	}
	stages, _, err := prepare(ctx, chain, &measure, from)
	if err != nil {
		return nil, err
	}
	last := stages[len(stages)-1]
	if last.Average != nil {
		return nil, errors.New("the best average in the long run is not supported")
	}
	job := optimization{chain: chain, stages: stages, aim: aim, endless: worthOf(last.Endless)}
	job.least, job.most = func(int) amount { return amount{} }, func(int) amount { return amount{kind: mdp.PlusInfinite} }
	if measure.IsChance {
		job.most = func(int) amount { return amount{fraction: model.One} }
	} else if !chain.Complete() && mayLose(chain, stages) {
		job.least = func(int) amount { return amount{kind: mdp.MinusInfinite} }
	}
	options.Exact = options.Exact && (chain.Complete() || last.Bounded)
	optimum := &Optimum{Values: make([]Number, len(from))}
	found, err := job.solve(ctx, options, func(found reading) []Number {
		values := make([]Number, len(from))
		for i := 0; i < len(from) && ctx.Err() == nil; i++ {
			values[i] = found.value(from[i])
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
		switch {
		case options.Exact && value.IsZero():
		case measure.IsChance:
			optimum.Values[i] = atMostOne(value)
		default:
			optimum.Values[i] = value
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
