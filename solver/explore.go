package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"fates/internal/chainsize"
	"fates/internal/option"
	"fates/internal/retry"
	"fates/internal/timelimit"
	"fates/model"
)

// Negligible is the chance below which a bound may stand for the value.
const Negligible = 1e-40

// Explore builds a model and solves it. If the model has a Frontier, it builds
// only until the watched numbers hold their digits, or are chances below 1e-40
// on a chain that is infinite or huge. With a *model.LimitError it also returns
// the bounds that it reached, if any.
func Explore(ctx context.Context, m model.Model, options Options) (*Result, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	options.Limits.Digits = max(options.Limits.Digits, options.Digits)
	frontier := m.Shape().Frontier
	if frontier == nil || options.Exact && frontier.Infinite == "" {
		return solveWhole(ctx, m, options)
	}
	builder, err := model.NewBuilder(ctx, m, options.Limits)
	if err != nil {
		return nil, err
	}
	e := &explorer{builder: builder, chain: builder.Chain(), options: options, infinite: frontier.Infinite != ""}
	if frontier.Growing != nil && e.infinite {
		result, err := e.exploreUnknown(ctx)
		return result, e.withGrowth(err)
	}
	// A model may call a chain infinite because it cannot tell; a small one shows itself.
	needsAnEnd := e.infinite && (options.Exact || options.Digits > MaxDigitsIfInfinite)
	if !e.infinite || needsAnEnd {
		err = builder.Widen(ctx, chainsize.Small)
	}
	switch remedy := remedyOf(frontier); {
	case e.chain.Complete() || err != nil && !model.IsLimit(err):
	case needsAnEnd && options.Exact:
		return nil, fmt.Errorf("the chain is infinite, so it has no exact fractions; %w", remedy)
	case needsAnEnd:
		return nil, fmt.Errorf("an infinite chain gives at most %d digits, not %d; %w", MaxDigitsIfInfinite, options.Digits, remedy)
	case err == nil:
		return e.follow(ctx)
	}
	return solvePart(ctx, e.chain, options, err)
}

func remedyOf(frontier *model.Frontier) error {
	return cmp.Or(frontier.Remedy, errors.New(frontier.Infinite))
}

// solveWhole falls back on the start of the chain, if what was built leaves no memory to solve it.
func solveWhole(ctx context.Context, m model.Model, options Options) (result *Result, stopped error) {
	attempt := func(most int) (built int, fits bool) {
		options.Limits.MaxStates = most
		chain, err := model.Build(ctx, m, options.Limits)
		if result, stopped = solvePart(ctx, chain, options, cmp.Or(stopped, err)); chain == nil {
			return 0, true
		}
		return chain.States(), result != nil || !model.IsLimit(stopped)
	}
	if built, fits := attempt(options.Limits.MaxStates); !fits {
		options.Exact, options.Digits = false, min(options.Digits, DefaultDigits)
		retry.Smaller(built, attempt)
	}
	return result, stopped
}

// solvePart solves what was built before the given error, if that was only a limit.
func solvePart(ctx context.Context, chain *model.Chain, options Options, stopped error) (*Result, error) {
	if chain == nil || stopped != nil && !model.IsLimit(stopped) {
		return nil, stopped
	}
	result, err := Solve(ctx, chain, options)
	if stopped != nil && (err == nil || model.IsLimit(err)) {
		err = stopped
	}
	return result, err
}

// explorer builds and solves in turns, each time further out.
type explorer struct {
	builder  *model.Builder
	chain    *model.Chain
	options  Options
	infinite bool
	// last is the result of the last round, with its watched numbers and the limit that it met, if any.
	last    *Result
	watched []Number
	stopped error
	// misses counts the rounds in a row that fell well short of their aim.
	misses int
	// mark is the result at the last doubling of the states.
	mark *Result
	// estimate is what the builder last took the unexplored chance to be.
	estimate float64
}

// follow explores until the numbers hold their digits, and then a few more if that may settle the last.
func (e *explorer) follow(ctx context.Context) (*Result, error) {
	digits := e.options.Digits
	return retry.Finer(func(precision retry.Precision) (*Result, bool, error) {
		result, err := e.reach(ctx, precision.Digits)
		return result, err != nil || e.stopped != nil || e.chain.Complete() || roundAlike(e.watched, digits), err
	}, retry.Precision{Digits: digits}, retry.Precision{Digits: digits + guardDigits})
}

// reach goes on from the last round until the watched numbers hold so many digits, or a limit stops it.
func (e *explorer) reach(ctx context.Context, digits int) (*Result, error) {
	const firstAim = 1e-2
	for aim := firstAim; ; {
		if e.last != nil {
			shrink := e.shrinkNeeded(e.watched, digits)
			if shrink >= 1 || e.stopped != nil {
				return e.last, e.shortfall(option.In(ctx))
			}
			aim = e.last.Unexplored.Float64() * shrink
		}
		if e.stopped = e.grow(ctx, aim); e.stopped != nil && !model.IsLimit(e.stopped) {
			return nil, e.stopped
		}
		if e.chain.Complete() {
			return Solve(ctx, e.chain, e.options)
		}
		result, _, err := solveOnce(ctx, e.chain, Options{Digits: digits, Limits: e.options.Limits})
		switch {
		case timelimit.Stopped(ctx, err) && e.last != nil && e.last.States > timelimit.FewStates: // else overtime does better
			return e.last, timelimit.Reached(ctx)
		case model.IsLimit(err):
			return e.last, err
		case err != nil:
			return nil, err
		}
		if e.misses++; result.Unexplored.Float64() <= 2*aim {
			e.misses = 0
		}
		if e.last, e.watched = result, e.options.watched(result); e.stopped == nil && e.stalled(result) {
			e.stopped = &model.LimitError{Cause: fmt.Sprintf("the bounds do not close: after %d states, runs still go on past them", result.States)}
		}
	}
}

// grow explores until about the aim is left unexplored. An infinite chain grows
// at most a few times over, so that bounds which cannot close show themselves early.
func (e *explorer) grow(ctx context.Context, aim float64) (err error) {
	const leastAim, growth = 1e-290, 4
	before, last := e.chain.States(), e.last
	bias := 1.0
	if last != nil {
		// The builder's estimates run low, by about the same factor for each digit.
		const leastBias = 1e-3
		reached := last.Unexplored.Float64()
		bias = min(e.estimate/reached, 1)
		bias *= max(math.Pow(bias, math.Log(aim/reached)/math.Log(min(reached, 0.1))), leastBias)
	}
	states := math.MaxInt
	if e.infinite {
		states = growth * max(before, chainsize.Small)
	}
	if aim*bias >= leastAim {
		e.estimate, err = e.builder.Follow(ctx, aim*bias, states)
	}
	// Where runs circle for long the estimates are no guide, and every state is taken in turn.
	if grown := e.chain.States() - before; err == nil && last != nil && (grown == 0 || e.misses >= 2 && grown < before) {
		return e.builder.Widen(ctx, 2*before)
	}
	return err
}

// shrinkNeeded says by what factor the unexplored chance must fall for the
// numbers to hold their digits with one to spare. It is 1 if they do.
func (e *explorer) shrinkNeeded(numbers []Number, digits int) float64 {
	// A number that is barely found may be far above its lower bound.
	const cautiousStep = 1e-7
	shrink := 1.0
	for _, n := range numbers {
		n = n.besideSizes()
		lower, upper := n.Abs().Bounds()
		if n.Holds(digits+1) || e.isNegligible(n) || upper == nil && e.infinite {
			continue
		}
		if upper == nil || upper.Cmp(new(big.Rat).Add(lower, lower)) > 0 {
			step := cautiousStep
			if e.mayNeglect() && upper != nil {
				step = max(step, Negligible/2/Exactly(upper).Float64())
			}
			shrink = min(shrink, step)
			continue
		}
		width := new(big.Rat).Sub(upper, lower)
		relative, _ := width.Quo(width, lower).Float64()
		shrink = min(shrink, 0.5, 3*math.Pow(10, -float64(digits+2))/max(relative, math.SmallestNonzeroFloat64))
	}
	return shrink
}

func (e *explorer) mayNeglect() bool { return e.infinite || e.chain.States() > chainsize.Huge }

func (e *explorer) isNegligible(n Number) bool {
	_, upper := n.Abs().Bounds()
	return e.mayNeglect() && upper != nil && Exactly(upper).Float64() < Negligible
}

// stalled reports that a large infinite chain has doubled to almost no effect.
func (e *explorer) stalled(result *Result) bool {
	mark := e.mark
	if mark != nil && result.States < 2*mark.States {
		return false
	}
	e.mark = result
	if !e.infinite || mark == nil || mark.States < chainsize.Small/2 || result.States < 2*chainsize.Small {
		return false
	}
	growing := e.chain.Shape().Frontier.Growing // of a chain that may only be long
	slow := 0.95
	if growing != nil && e.options.Limits.MaxStates == 0 { // a fair walk's falls as 1 over its states, and so never far enough
		slow = 0.5 * float64(mark.States) / float64(result.States)
	}
	if result.Unexplored.Float64() <= slow*mark.Unexplored.Float64() {
		return false
	}
	return growing == nil || result.States >= chainsize.Huge/2 && growing(e.chain) != ""
}

// shortfall is the reason why some number lacks its digits, or nil if none does.
func (e *explorer) shortfall(names option.Spellings) error {
	for _, n := range e.watched {
		switch {
		case n.besideSizes().Holds(e.options.Digits) || e.isNegligible(n):
		case e.stopped != nil:
			return e.stopped
		default:
			return &model.LimitError{Cause: "a mean has no upper bound, since nothing limits what runs earn past the explored states; " +
				names.Text(remedyOf(e.chain.Shape().Frontier))}
		}
	}
	return nil
}
