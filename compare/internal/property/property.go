// Package property checks PRISM properties on a built chain or MDP. Numbers keep their
// proven bounds, and a truth is given only when those bounds decide it.
package property

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"fates/internal/reals"
	"fates/internal/retry"
	"fates/model"
	"fates/model/prism"
	"fates/solver"
)

// ErrUndecided says that the explored part of a chain does not settle a property.
var ErrUndecided = errors.New("the part of the chain that was built does not decide it")

// Result is the value of a property in the initial states. A truth is 1 or 0, and
// is true if it holds in them all.
type Result struct {
	// Least and Most are the same unless IsRange.
	Least, Most solver.Number
	IsRange     bool
	// Printouts are those of its print and printall filters, inner ones first.
	Printouts []Printout
}

// Check computes a property on a chain that the plan has built. Where bounds leave a comparison open, or arithmetic
// has lost digits, it tries again with more digits, and then with fractions. If an irrational number is in the way
// of those, it goes on to many more digits. An [input.Error] says why this one property has no answer.
func Check(ctx context.Context, plan *prism.Plan, chain *model.Chain, term *prism.Term, options solver.Options) (Result, error) {
	options.Digits = cmp.Or(options.Digits, solver.DefaultDigits)
	c := &checker{ctx: ctx, chain: chain, options: options, metIrrational: chain.Fractions().Slack().Sign() > 0}
	result, err := retry.Finer(func(precision retry.Precision) (Result, bool, error) {
		result, err := c.attempt(plan, term, precision, options.Digits)
		isLast := precision.Exact && !c.metIrrational
		if err != nil {
			return result, isLast || !errors.Is(err, ErrUndecided), err
		}
		holds := result.All(func(n solver.Number) bool { return n.Holds(options.Digits) || n.Cancels(options.Digits) })
		// More of a chain could give fractions only to a measure that has not yet seen all that it needs.
		if options.Exact && c.metIrrational && (chain.Complete() || holds && !c.looksFar) && !result.All(IsExact) {
			return result, true, term.Position().Errorf("%w", reals.NoFraction("this"))
		}
		return result, isLast || holds, nil
	}, precisions(options, chain)...)
	if errors.Is(err, ErrUndecided) && chain.Complete() {
		err = term.Position().Errorf("this cannot be decided, even with %d digits: it may be a tie, which bounds on irrational numbers cannot prove", solver.MaxDigits)
	}
	return result, err
}

// IsExact reports whether a number is a fraction, or infinite.
func IsExact(n solver.Number) bool { return n.IsInf() || n.Exact() != nil }

func precisions(options solver.Options, chain *model.Chain) []retry.Precision {
	const moreDigits, manyMoreDigits = 30, 200
	all := []retry.Precision{{Digits: options.Digits, Exact: options.Exact}}
	if !chain.Complete() {
		return all
	}
	more := min(options.Digits+moreDigits, solver.MaxDigits)
	return slices.Compact(append(all,
		retry.Precision{Digits: more, Exact: options.Exact}, retry.Precision{Digits: more, Exact: true},
		retry.Precision{Digits: min(options.Digits+manyMoreDigits, solver.MaxDigits), Exact: true}, retry.Precision{Digits: solver.MaxDigits, Exact: true}))
}

// attempt builds a chain with rounded numbers again, if it needs more digits of them.
func (c *checker) attempt(plan *prism.Plan, term *prism.Term, precision retry.Precision, digits int) (result Result, err error) {
	if precision.Digits > c.options.Digits && c.chain.Fractions().Slack().Sign() > 0 {
		c.options.Limits.Digits = precision.Digits
		if c.chain, err = plan.Build(c.ctx, c.options.Limits); err != nil {
			return result, err
		}
	}
	c.options.Digits, c.options.Exact = precision.Digits, precision.Exact
	if result, err = c.atInitial(term, digits); err == nil {
		result.Printouts, err = c.printouts(term, map[*prism.Term]bool{})
	}
	return result, err
}

// All reports whether every number of the result passes a test.
func (r Result) All(passes func(solver.Number) bool) bool {
	fails := func(n solver.Number) bool { return !passes(n) }
	return passes(r.Least) && passes(r.Most) &&
		!slices.ContainsFunc(r.Printouts, func(p Printout) bool { return slices.ContainsFunc(p.Values, fails) })
}

// checker evaluates terms at the precision of its options.
type checker struct {
	ctx     context.Context
	chain   *model.Chain
	options solver.Options
	// These say that it has met an irrational number, and a measure with no step bound.
	metIrrational, looksFar bool
}

// bits is how closely an irrational value is enclosed.
func (c *checker) bits() int {
	const spareBits = 40
	return int(float64(c.options.Digits)*math.Log2(10)) + spareBits
}

func (c *checker) initialStates() []int {
	states := make([]int, len(c.chain.Initial()))
	for i, start := range c.chain.Initial() {
		states[i] = int(start.To)
	}
	return states
}

func (c *checker) allStates() []int {
	states := make([]int, c.chain.States())
	for i := range states {
		states[i] = i
	}
	return states
}

func (c *checker) atInitial(term *prism.Term, digits int) (Result, error) {
	var values []solver.Number
	var err error
	isRange := term.Kind == prism.Filter && term.Operator == "range"
	if isRange {
		_, values, err = c.filtered(term)
	} else {
		values, err = c.values(term, c.initialStates())
	}
	if err != nil {
		return Result{}, err
	}
	least, most := fold(values, solver.Number.Min), fold(values, solver.Number.Max)
	if term.IsBool() || len(values) == 1 && !isRange {
		return Result{Least: least, Most: least}, nil
	}
	if shared, agree := cover(least, most, digits); agree && !isRange {
		return Result{Least: shared, Most: shared}, nil
	}
	return Result{Least: least, Most: most, IsRange: true}, nil
}

// cover returns one number for a range, if that holds the digits or says as much.
func cover(least, most solver.Number, digits int) (solver.Number, bool) {
	if least.IsInf() || most.IsInf() {
		return least, lowerEnd(least).compare(upperEnd(most)) == 0
	}
	if least.Exact() != nil && most.Exact() != nil {
		return least, least.Exact().Cmp(most.Exact()) == 0
	}
	if lowerEnd(most).compare(lowerEnd(least)) == 0 && upperEnd(least).compare(upperEnd(most)) == 0 {
		return least, true
	}
	lower, _ := least.Bounds()
	if lower == nil {
		return least, false
	}
	_, upper := most.Bounds()
	hull := solver.Between(lower, upper)
	return hull, hull.Holds(digits)
}

func fold(values []solver.Number, pick func(a, b solver.Number) solver.Number) solver.Number {
	result := values[0]
	for _, value := range values[1:] {
		result = pick(result, value)
	}
	return result
}

// values gives a term's value in each of some states.
func (c *checker) values(term *prism.Term, states []int) ([]solver.Number, error) {
	if err := c.ctx.Err(); err != nil || len(states) == 0 {
		return nil, err
	}
	switch term.Kind {
	case prism.Plain:
		lower, upper, err := term.Bounds(c.chain, states, c.bits())
		values := make([]solver.Number, len(lower))
		for i := range values {
			if values[i] = solver.Exactly(lower[i]); lower[i] != upper[i] {
				values[i], c.metIrrational = solver.Between(lower[i], upper[i]), true
			}
		}
		return values, err
	case prism.Operation:
		return c.operation(term, states)
	case prism.Filter:
		return c.filter(term, states)
	}
	if err := term.Undirected(); err != nil && c.chain.HasChoices() {
		return nil, err
	}
	const numberBytes = 400 // two fractions, and those of a second pass
	if err := c.options.Limits.CheckMemory("a property's value in so many states", numberBytes*int64(len(states))); err != nil {
		return nil, err
	}
	measure, err := c.measure(term)
	if err != nil {
		return nil, err
	}
	c.looksFar = c.looksFar || !measure.Bounded || measure.Then != nil && !measure.Then.Bounded
	values, err := c.mean(term, measure, states)
	if errors.Is(err, solver.ErrUndefined) {
		err = term.Position().Errorf("this reward has no mean: %w", err)
	}
	return values, err
}

// holds evaluates a condition in every state.
func (c *checker) holds(term *prism.Term) ([]bool, error) {
	if term.Kind == prism.Plain {
		return term.HoldsIn(c.chain)
	}
	values, err := c.values(term, c.allStates())
	holds := make([]bool, len(values))
	for i, value := range values {
		holds[i] = !value.IsZero()
	}
	return holds, err
}

func whole(value int) solver.Number { return solver.Exactly(big.NewRat(int64(value), 1)) }

func truth(holds bool) solver.Number {
	if holds {
		return whole(1)
	}
	return solver.Number{}
}
