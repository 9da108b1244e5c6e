package solver

import (
	"context"
	"math"
	"math/big"
	"sync"
	"unsafe"

	"fates/model"
	"fates/solver/internal/arith"
	"fates/solver/internal/block"
)

// checkEvery is how many states a pass handles between looks at its budget.
const checkEvery = 1 << 10

// mostExponent bounds the binary exponent of a result, which must be printed.
const mostExponent = 4_000_000

var errOutOfRange error = &model.LimitError{Cause: "a number is past the limit of 1e±1,200,000"}

// passes is the solver's algorithms, whatever arithmetic they run on.
type passes interface {
	forward(*components) (*totals, error)
	backward(stages []stage, beyond EndlessValue, from []int) ([]Number, error)
	tally(tallyJob) (*Tally, error)
	earnedBy(tallyJob) ([]Number, error)
	longRun(c *Classes, start []model.Edge) (stationary, shares Vector, err error)
	reach(c *Classes, closed []int) ([]Vector, error)
	duration(durationJob) (mean, variance Vector, cancels bool, err error)
	after(c *Classes, start []model.Edge, steps int) (Vector, error)
	// refined reports whether more digits could be had only by more work.
	refined() bool
}

// cost is what a computation adds to the relative error of its results.
type cost struct {
	roundings float64
	// refinements counts the blocks that may be solved only to a tolerance.
	refinements int
	// factors is how many times over the error of a rounded number of the chain can count in a result.
	factors float64
}

func (c cost) plus(times int, other cost) cost {
	n := float64(times)
	return cost{c.roundings + n*other.roundings, c.refinements + times*other.refinements, c.factors + n*other.factors}
}

// newPasses picks the cheapest arithmetic that gives the digits at this cost. Its
// fractions are those of the chain as it is stored, even if that is rounded.
func newPasses(ctx context.Context, chain *model.Chain, spent cost, options Options) passes {
	budget := block.Budget{Context: ctx, Limits: options.Limits}
	if options.Exact {
		e := newEngine(new(arith.Ratios), chain, budget)
		e.blocks = block.NewExact(e.weights.Fractions, e.budget)
		e.number = func(x *arith.Ratio) Number { return Exactly(x.Rat()) }
		e.isRefined, e.heldBits = func() bool { return false }, func() int { return 0 }
		return e
	}
	// Roundings and refinements each get a quarter of the error allowed, which
	// leaves half for compounding.
	goalBits := int(math.Ceil(float64(options.Digits+guardDigits) * math.Log2(10)))
	lostBits := 2 + int(math.Ceil(math.Log2(spent.roundings+1)))
	toleranceBits := goalBits + 2 + int(math.Ceil(math.Log2(float64(max(spent.refinements, 1)))))
	if goalBits+lostBits <= arith.WideBits {
		return newRoundedEngine(new(arith.Wides), chain, budget, spent, goalBits, lostBits, toleranceBits)
	}
	const spareBits = 32 // so that a residual can be told from its own rounding
	return newRoundedEngine(arith.NewLongs(goalBits+lostBits+spareBits), chain, budget, spent, goalBits, lostBits, toleranceBits)
}

// engine runs the passes on numbers of type T.
type engine[T any] struct {
	arith.Real[T]
	weights *arith.Weights[T]
	blocks  block.Solver[T]
	budget  block.Budget
	// number encloses the true value of a computed one.
	number               func(*T) Number
	isRefined            func() bool
	outOfRange, tooRough bool
	// bits is the accuracy of one operation, and heldBits that of the results so far for the stored chain. Both are 0 for fractions.
	bits     int
	heldBits func() int

	block   block.Block
	scratch []T
	// unchecked counts the states since the last look at the budget.
	unchecked int
}

func newEngine[T any](a arith.Real[T], chain *model.Chain, budget block.Budget) *engine[T] {
	const orderBytes = 12
	var entry T
	budget.Held = chain.Bytes() + int64(chain.States())*int64(orderBytes+unsafe.Sizeof(entry))
	return &engine[T]{Real: a, weights: &arith.Weights[T]{Arithmetic: a, Fractions: chain.Fractions()}, budget: budget}
}

func newRoundedEngine[T any](a arith.Rounded[T], chain *model.Chain, budget block.Budget, spent cost, goalBits, lostBits, toleranceBits int) *engine[T] {
	e := newEngine(a, chain, budget)
	blocks := block.NewRounded(a, e.weights, e.budget, toleranceBits)
	e.blocks, e.bits = blocks, a.Bits()
	e.isRefined = func() bool { return blocks.Refined }
	e.heldBits = func() int {
		if blocks.Refined {
			return goalBits
		}
		return a.Bits() - lostBits
	}
	// A measure may make fractions while it is solved.
	kept := sync.OnceValue(func() int { return bitsKept(e.weights.Fractions.Slack(), spent.factors) })
	e.number = func(x *T) Number {
		exponent := a.Rough(x).Exp
		e.outOfRange = e.outOfRange || a.OutOfRange() || max(exponent, -exponent) > mostExponent
		e.tooRough = kept() < 1
		if a.IsZero(x) || e.outOfRange || e.tooRough {
			return Between(new(big.Rat), new(big.Rat))
		}
		return enclose(a.Float(x), widened(e.heldBits(), kept()))
	}
	return e
}

// enclose returns the positive numbers within a relative 2^-bits of x.
func enclose(x *big.Float, bits int) Number {
	margin, precision := new(big.Float).SetMantExp(x, -bits), uint(bits+8)
	return Between(
		exactly(new(big.Float).SetPrec(precision).SetMode(big.ToNegativeInf).Sub(x, margin)),
		exactly(new(big.Float).SetPrec(precision).SetMode(big.ToPositiveInf).Add(x, margin)))
}

func exactly(x *big.Float) *big.Rat {
	value, _ := x.Rat(nil)
	return value
}

func (e *engine[T]) refined() bool { return e.isRefined() }

// rangeError must be nil before the results of number are trusted.
func (e *engine[T]) rangeError() error {
	if e.outOfRange {
		return errOutOfRange
	}
	if e.tooRough {
		return errTooRough
	}
	return nil
}

// solveBlock replaces the entries of x for the block in hand with its solution.
func (e *engine[T]) solveBlock(members []int32, direction block.Direction, x []T) error {
	e.scratch = e.scratch[:0]
	empty := true
	for _, state := range members {
		e.scratch = append(e.scratch, x[state])
		empty = empty && e.IsZero(&x[state])
	}
	if empty {
		return nil
	}
	err := e.blocks.Solve(&e.block, direction, e.scratch)
	for i, state := range members {
		x[state] = e.scratch[i]
	}
	return err
}

// checkpoint looks at the context now and then, and at the memory that a
// sample of x suggests.
func (e *engine[T]) checkpoint(x []T, states int) error {
	if e.unchecked += states; e.unchecked < checkEvery {
		return nil
	}
	e.unchecked = 0
	const samples = 32
	bytes := 0
	for i := range samples {
		bytes += e.Bytes(&x[i*len(x)/samples])
	}
	// Long numbers leave about as much garbage again.
	return e.budget.Check(2 * int64(bytes) * int64(len(x)) / samples)
}

// fill makes a component the block in hand, if it fits.
func (e *engine[T]) fill(c *components, component span) error { return e.fillCut(c, component, uncut) }

func (e *engine[T]) fillCut(c *components, component span, cut int32) error {
	const stateBytes, edgeBytes = 80, 16
	transitions := c.transitions(component)
	if block.MayRefine(component.size()) {
		if err := e.budget.Check(stateBytes*int64(component.size()) + edgeBytes*int64(transitions)); err != nil {
			return err
		}
	}
	e.block.Reset(component.size(), transitions)
	c.copyInto(&e.block, component, cut)
	return nil
}
