package prism

import (
	"cmp"
	"math/big"
	"slices"

	"fates/internal/reals"
	"fates/model"
	"fates/model/input"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// Kind says what a [Term] is.
type Kind uint8

// The kinds of Term. All paths are written as an until, or its negation.
const (
	// Plain needs nothing but the state: see [Term.Values] and [Term.HoldsIn].
	Plain Kind = iota
	// Operation applies Operator, spelt as in PRISM, to Args: see [Term.Apply].
	Operation
	// Until is the chance that Args[0] holds until Args[1] does, at a step from
	// From to To; or if Negated, that this does not happen.
	Until
	// RewardUntil is the expected Reward before Args[0] first holds. It is
	// infinite if that may never happen.
	RewardUntil
	// RewardWithin is the expected Reward of the first To steps.
	RewardWithin
	// RewardAt is the expected Reward of the state after To steps.
	RewardAt
	// Filter combines the values of Args[0] in the states where Args[1] holds.
	// Its Operator is min, max, sum, avg, count, first, range, forall, exists or state.
	// Four more have a value in each state: argmin and argmax say whether it is one
	// of the best of those states, and print and printall leave Args[0] as it is.
	Filter
	// LongRun is the share of time, in the long run, in which Args[0] holds; or if Negated, in which it does not.
	LongRun
	// RewardLongRun is the Reward for each step, on average over the long run.
	RewardLongRun
)

// Unbounded is the To of a Term that has no last step.
const Unbounded = -1

// Term is a checked property or a part of one. It has a value in every state.
type Term struct {
	Kind     Kind
	Operator string
	Args     []*Term
	From, To int
	Negated  bool
	// Maximize says that in an MDP the value is the most of any strategy, and not the least.
	// It is of the value itself, Negated or not.
	Maximize bool
	// Reward is a place in the Shape.Rewards of the chain that [Plan.Build] gives.
	Reward int
	// OfInitial marks a Filter that only initial states can pass.
	OfInitial bool

	model      *Model
	at         syntax.Pos
	result     expr.Type
	op         syntax.Op
	node       *expr.Node // of a Plain
	size       int
	undirected *syntax.Query
}

// IsBool reports whether the value is true or false, and not a number.
func (t *Term) IsBool() bool { return t.result == expr.Bool }

// looksFar reports whether the value may depend on states at any distance.
func (t *Term) looksFar() bool {
	return t.Kind == RewardUntil || t.Kind == LongRun || t.Kind == RewardLongRun || t.Kind == Until && t.To == Unbounded || t.Kind == Filter && !t.OfInitial ||
		slices.ContainsFunc(t.Args, (*Term).looksFar)
}

// Position is where the term was written.
func (t *Term) Position() input.Position { return t.at.Position() }

// HoldsIn evaluates a Plain condition in every state of a chain.
func (t *Term) HoldsIn(chain *model.Chain) ([]bool, error) {
	return t.model.tabulate(t.node.Bool(), chain)
}

// Values evaluates a Plain term in some states of a chain. True is 1 and false 0. An irrational value is an error.
func (t *Term) Values(chain *model.Chain, states []int) ([]*big.Rat, error) {
	lower, upper, err := t.Bounds(chain, states, 1)
	if err == nil && !slices.Equal(lower, upper) {
		return nil, t.at.Errorf("this value is %w", reals.ErrIrrational)
	}
	return lower, err
}

// Bounds is Values for a term that may be irrational, and then has bounds that agree to
// so many bits. Where the value is a fraction, the lower and the upper are one pointer.
func (t *Term) Bounds(chain *model.Chain, states []int, bits int) (lower, upper []*big.Rat, err error) {
	compiled, shared := t.node.Real(), map[expr.Number][2]*big.Rat{}
	evaluate := func(state model.State) (bounds [2]*big.Rat, err error) {
		defer syntax.Catch(&err)
		value := compiled(state)
		if bounds = shared[value]; bounds[0] == nil {
			bounds[0], bounds[1] = value.Bounds(bits, t.at, "this value")
			shared[value] = bounds
		}
		return bounds, nil
	}
	lower, upper = make([]*big.Rat, len(states)), make([]*big.Rat, len(states))
	for i, state := range states {
		bounds, err := evaluate(chain.State(state))
		if err != nil {
			t.model.explain(&err, chain.State(state))
			return nil, nil, err
		}
		lower[i], upper[i] = bounds[0], bounds[1]
	}
	return lower, upper, nil
}

// Apply computes an Operation on exact values of its Args. True is 1 and false 0. An irrational result is an error.
func (t *Term) Apply(args []*big.Rat) (value *big.Rat, err error) {
	defer syntax.Catch(&err)
	nodes := make([]*expr.Node, len(args))
	for i, arg := range args {
		if t.Args[i].result == expr.Int && !arg.Num().IsInt64() {
			t.at.Failf("this int overflows 64 bits")
		}
		nodes[i] = expr.Constant(t.at, t.Args[i].result, expr.FromRat(arg))
	}
	if value = expr.Apply(t.op, t.at, nodes...).Value().Rat(); value == nil {
		return nil, t.at.Errorf("this value is %w", reals.ErrIrrational)
	}
	return value, nil
}

// First returns the first of some states, in the order of their variables' values.
func (t *Term) First(chain *model.Chain, states []int) int {
	return slices.MinFunc(states, t.Order(chain))
}

// Order compares the states of a chain by their variables' values.
func (t *Term) Order(chain *model.Chain) func(a, b int) int {
	return func(a, b int) int {
		for _, variable := range t.model.variables {
			if order := cmp.Compare(variable.Value(chain.State(a)), variable.Value(chain.State(b))); order != 0 {
				return order
			}
		}
		return 0
	}
}
