package solver

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"unsafe"

	"fates/model"
	"fates/solver/internal/arith"
	"fates/solver/internal/block"
	"fates/solver/internal/mdp"
)

// solveWith tries more and more bits, until the watched numbers hold their digits. Fractions come last, or second if the chain is small.
func (o *optimization) solveWith(ctx context.Context, beyond func(int) amount, options Options, watch watch) (found *optimal, err error) {
	budget := block.Budget{Context: ctx, Limits: options.Limits}
	if options.Exact && !isRounded(o.chain) {
		return o.solveExactly(budget, beyond, watch, Exactly)
	}
	goalBits := int(math.Ceil(float64(options.Digits+guardDigits) * math.Log2(10)))
	for _, extraBits := range []int{0, 24, 200, 1000} {
		finer, err := o.solveRounded(budget, beyond, goalBits+extraBits)
		if err == nil {
			found, finer.watched = finer, watch(finer)
			if isSettled(found.watched, options.Digits, extraBits > 0) {
				return found, ctx.Err()
			}
		} else if !errors.Is(err, mdp.ErrUnproven) {
			return nil, err
		}
		if isCheapInFractions(o.chain, o.stages) && !isRounded(o.chain) {
			break
		}
	}
	if !isRounded(o.chain) {
		exact, err := o.solveExactly(budget, beyond, watch, func(value *big.Rat) Number { return Between(value, value) })
		if found == nil || !model.IsLimit(err) { // else the bounds stand
			return exact, err
		}
	}
	if found == nil {
		return nil, &model.LimitError{Cause: "best play cannot be proven, since the chain's rounded numbers leave open whether a loop gains or loses"}
	}
	return found, ctx.Err()
}

// isSettled reports whether the numbers hold their digits, and the last is the true one's. Once finer
// numbers have been tried, it is enough that gains and losses cancel.
func isSettled(numbers []Number, digits int, isRetry bool) bool {
	return !slices.ContainsFunc(numbers, func(n Number) bool {
		if lower, upper := n.Bounds(); lower == nil || upper == nil {
			return false
		}
		if isRetry {
			return !n.besideSizes().Holds(digits + guardDigits - 1)
		}
		return !n.Holds(digits+guardDigits-1) || len(numbers) == 1 && !n.Holds(digits+tieBreakDigits-1) && !roundAlike(numbers, digits)
	})
}

func (o *optimization) solveExactly(budget block.Budget, beyond func(int) amount, watch watch, number func(*big.Rat) Number) (*optimal, error) {
	p := newBestPass(o, new(arith.Ratios), budget, beyond)
	p.Solver = mdp.NewSolver(p.numbers, p.weights, block.NewExact(p.weights.Fractions, p.budget), p.budget, mdp.Precision{})
	found, err := p.run(func(value *mdp.Value[arith.Ratio]) Number {
		net := value.Gain.Rat()
		return number(net.Sub(net, value.Loss.Rat()))
	})
	if err == nil {
		found.watched, err = watch(found), budget.Context.Err()
	}
	return found, err
}

// solveRounded aims at a relative error of 2^-goalBits, after runs of about a thousand steps with ties or a million without.
func (o *optimization) solveRounded(budget block.Budget, beyond func(int) amount, goalBits int) (*optimal, error) {
	const tieBits, solvedBits, spareBits = 10, 20, 6
	precision := mdp.Precision{TieBits: goalBits + tieBits, SolvedBits: goalBits + solvedBits}
	steps := 0
	for _, s := range o.stages {
		steps = max(steps, s.Steps)
	}
	rowBits := rowBits(o.chain)
	wanted := max(precision.SolvedBits, goalBits+bits.Len(uint(steps))) + spareBits + rowBits
	if wanted <= arith.WideBits {
		return solveBestIn(o, new(arith.Wides), budget, beyond, precision, rowBits)
	}
	return solveBestIn(o, arith.NewLongs(wanted), budget, beyond, precision, rowBits)
}

// rowBits is how many bits the sum of any row can lose. It rounds twice for each
// transition and a few times more, and that counts on both sides of a comparison.
func rowBits(chain *model.Chain) int {
	longest := len(chain.Initial())
	for state := range chain.States() {
		longest = max(longest, len(chain.Row(state)))
	}
	return bits.Len(uint(8 * (longest + 16)))
}

func solveBestIn[T any](o *optimization, numbers arith.Rounded[T], budget block.Budget, beyond func(int) amount, precision mdp.Precision, rowBits int) (*optimal, error) {
	p := newBestPass(o, numbers, budget, beyond)
	roundingBits := func() int { return min(numbers.Bits(), bitsKept(p.weights.Fractions.Slack(), 1)) - rowBits }
	const leastBits = 8
	if precision.RoundingBits = roundingBits(); precision.RoundingBits < leastBits {
		return nil, errTooRough
	}
	p.Solver = mdp.NewSolver(numbers, p.weights, block.NewRounded(numbers, p.weights, p.budget, precision.SolvedBits), p.budget, precision)
	found, err := p.runRounded(numbers)
	switch {
	case err != nil:
		return nil, err
	case roundingBits() < precision.RoundingBits: // the measure made rounded fractions of its own
		return solveBestIn(o, numbers, budget, beyond, precision, rowBits)
	case numbers.OutOfRange() || p.isOutOfRange():
		return nil, errOutOfRange
	}
	return found, nil
}

func (p *bestPass[T]) runRounded(numbers arith.Rounded[T]) (*optimal, error) {
	return p.run(func(value *mdp.Value[T]) Number {
		return around(numbers.Float(&value.Gain), numbers.Float(&value.Loss), numbers.Float(&value.Radius), p.HasLoss, numbers.Bits())
	})
}

func newBestPass[T any](o *optimization, numbers arith.Real[T], budget block.Budget, beyond func(int) amount) *bestPass[T] {
	const orderBytes = 16
	budget.Held = o.chain.Bytes() + int64(o.chain.States())*int64(orderBytes+unsafe.Sizeof(mdp.Value[T]{}))
	weights := &arith.Weights[T]{Arithmetic: numbers, Fractions: o.chain.Fractions()}
	return &bestPass[T]{optimization: o, numbers: numbers, weights: weights, budget: budget, beyond: beyond, signs: newSignParts(o.chain)}
}

// around returns the numbers within a radius of gain - loss.
func around(gain, loss, radius *big.Float, isSigned bool, bits int) Number {
	end := func(mode big.RoundingMode, by *big.Float) *big.Rat {
		sum := new(big.Float).SetPrec(uint(bits+8)).SetMode(mode).Sub(gain, loss)
		return exactly(sum.Add(sum, by))
	}
	n := Between(end(big.ToNegativeInf, new(big.Float).Neg(radius)), end(big.ToPositiveInf, radius))
	if isSigned {
		n.size = exactly(new(big.Float).Add(gain, loss))
	} else {
		n.lower = larger(n.lower, new(big.Rat))
	}
	return n
}
