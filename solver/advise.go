package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"fates/internal/option"
	"fates/model"
	"fates/solver/internal/mdp"
)

// ErrNoStrategy is returned for a goal with numbers, if every strategy may go on for ever.
var ErrNoStrategy = errors.New("no strategy is sure to end the run, and a run that never ends has no numbers")

const (
	// A chain that may be infinite is built whole if it proves to be within smallChain, or within wholeChain if its bounds do not narrow.
	wholeChain, leastGrowth = 3_000_000, 50_000
	// The options of so many first choices must hold their digits.
	watchedChoices = 16
)

// Advise builds a model with choices, and finds best play for a goal. If the model has a Frontier, it builds only
// until the value holds its digits. Beyond that, the goal is taken at its worst and at its best, by Frontier.RewardLeft,
// which must hold for every strategy; and runs are taken to be able to end. With a *model.LimitError it also returns
// the advice that it reached, if any. A chain with rounded numbers gives no fractions. Options.Watch is not used.
func Advise(ctx context.Context, m model.Model, goal Goal, options Options) (*Advice, error) {
	options, err := options.checked()
	if err = cmp.Or(err, goal.check(m.Shape())); err != nil {
		return nil, err
	}
	options.Limits.Digits = max(options.Limits.Digits, options.Digits)
	a := &adviser{source: m, goal: goal, options: options, frontier: m.Shape().Frontier}
	if a.frontier == nil || a.frontier.Infinite == "" && options.Exact {
		a.chain, a.stopped = model.Build(ctx, m, options.Limits)
	} else if a.builder, err = model.NewBuilder(ctx, m, options.Limits); err == nil {
		a.chain = a.builder.Chain()
		a.begin(ctx)
	}
	if err != nil {
		return nil, err
	}
	return a.advise(ctx)
}

// adviser builds and solves in turns, each time further out.
type adviser struct {
	source   model.Model
	goal     Goal
	options  Options
	frontier *model.Frontier
	// builder is nil if the chain is built in one go.
	builder *model.Builder
	chain   *model.Chain
	// stopped is why the chain can grow no further.
	stopped error
	// estimate is what the builder last took the unexplored chance to be. The mark is the width of the bounds when the states last doubled.
	estimate, markWidth float64
	markStates          int
	soughtEnd           bool
}

func (a *adviser) isInfinite() bool { return a.frontier != nil && a.frontier.Infinite != "" }

func (a *adviser) begin(ctx context.Context) {
	const firstAim = 1e-2
	needsAnEnd := a.options.Exact || a.options.Digits > MaxDigitsIfInfinite
	switch a.estimate = 1; {
	case !a.isInfinite():
		a.stopped = a.builder.Widen(ctx, smallChain)
	case needsAnEnd:
		if a.stopped = a.seekEnd(ctx); a.stopped == nil && !a.chain.Complete() {
			a.stopped = a.lacksAnEnd()
		}
	case a.frontier.Growing != nil:
		if a.stopped = a.builder.Widen(ctx, leastGrowth); a.stopped == nil && !a.chain.Complete() {
			a.estimate, a.stopped = a.builder.Follow(ctx, firstAim, leastGrowth+leastGrowth/2)
		}
		if a.stopped == nil && a.estimate > firstAim { // solving this much would be in vain
			a.stopped = a.seekEnd(ctx)
		} else if a.stopped == nil && len(a.goal.Rewards) > 0 { // which may spare the model a proof of what is left to earn
			a.stopped = a.builder.Widen(ctx, smallChain)
		}
	default:
		a.estimate, a.stopped = a.builder.Follow(ctx, firstAim, smallChain)
	}
}

func (a *adviser) lacksAnEnd() error {
	lack := "has no exact fractions"
	if !a.options.Exact {
		lack = fmt.Sprintf("gives at most %d digits", MaxDigitsIfInfinite)
	}
	return fmt.Errorf("the chain has no end within %d states, so it %s; %w", a.chain.States(), lack, remedyOf(a.frontier))
}

// seekEnd builds as much as a chain that is finite after all may well have.
func (a *adviser) seekEnd(ctx context.Context) error {
	a.soughtEnd = true
	if a.frontier.Growing == nil {
		return a.builder.Widen(ctx, smallChain)
	}
	err := a.builder.Widen(ctx, wholeChain)
	for err == nil && !a.chain.Complete() && a.frontier.Growing(a.chain) == "" {
		err = a.builder.Widen(ctx, 2*a.chain.States())
	}
	return err
}

func (a *adviser) advise(ctx context.Context) (*Advice, error) {
	for {
		if a.chain == nil || a.stopped != nil && !model.IsLimit(a.stopped) {
			return nil, a.stopped
		}
		advice, err := a.solve(ctx)
		if err != nil {
			return nil, err
		}
		if a.chain.Complete() {
			return advice, nil
		}
		if advice.Value.IsInf() {
			return advice, a.settlePicks(ctx, advice)
		}
		lacks := func(digits int) bool { return widthOf(advice.found.watched) > math.Pow(10, -float64(digits))/2 }
		if a.stopped == nil && (lacks(a.options.Digits+1) || lacks(a.options.Digits+guardDigits) && !roundAlike(advice.found.watched, a.options.Digits)) {
			before := a.chain.Transitions()
			if a.grow(ctx, widthOf(advice.found.watched)); a.stopped == nil || a.chain.Transitions() > before {
				continue
			} else if !model.IsLimit(a.stopped) {
				return nil, a.stopped
			}
		}
		if err := a.settlePicks(ctx, advice); err != nil {
			return nil, err
		}
		if lacks(a.options.Digits) {
			return advice, a.stopped
		}
		return advice, nil
	}
}

// solve gives advice on the chain as it stands.
func (a *adviser) solve(ctx context.Context) (*Advice, error) {
	job, err := a.goal.on(a.chain).optimization(ctx)
	if err != nil {
		return nil, err
	}
	options, first := a.options, firstChoices(a.chain, watchedChoices)
	options.Exact = options.Exact && a.chain.Complete()
	found, err := job.solve(ctx, options, func(found reading) []Number {
		watched := []Number{found.start()}
		for _, state := range first {
			watched = append(watched, found.worths(state)...)
		}
		return watched
	})
	if err != nil {
		return nil, err
	}
	value := found.watched[0]
	switch lower, upper := value.Bounds(); {
	case value.IsInf() && job.endless.kind != mdp.Finite && value.bottomless == (a.goal.Aim == Maximize):
		return nil, ErrNoStrategy
	case lower == nil && upper == nil && !value.IsInf() && a.chain.Complete():
		return nil, fmt.Errorf("the goal has no mean: %w", ErrUndefined)
	}
	return &Advice{Value: value, Chain: a.chain, source: a.source, job: job, found: found, digits: options.Digits}, nil
}

// widthOf is the widest of some bounds, each relative to its number. A number proven to be negligible has none.
func widthOf(numbers []Number) (widest float64) {
	for _, n := range numbers {
		n = n.besideSizes()
		lower, upper := n.Bounds()
		_, size := n.Abs().Bounds()
		switch {
		case n.IsInf():
		case size == nil:
			return math.Inf(1)
		case Exactly(size).Float64() >= Negligible:
			widest = max(widest, Exactly(upper).Sub(Exactly(lower)).Quo(Exactly(size)).Float64())
		}
	}
	return widest
}

// grow explores further, given the relative width of the bounds, or says in stopped why it cannot.
func (a *adviser) grow(ctx context.Context, width float64) {
	const leastAim, vague, stalled = 1e-290, 0.5, 0.95
	before, growth := a.chain.States(), 4
	if before >= 2*a.markStates {
		isStuck := a.markStates > 0 && !(width < stalled*a.markWidth)
		a.markStates, a.markWidth = before, width
		switch {
		case (isStuck || width > vague) && !a.soughtEnd && a.frontier.Growing != nil:
			a.stopped = a.seekEnd(ctx)
			return
		case isStuck && before >= 2*smallChain && a.isInfinite():
			a.stopped = a.whyStuck(ctx, width)
			return
		}
	}
	if width > vague {
		growth = 2
	}
	aim := a.estimate * min(math.Pow(10, -float64(a.options.Digits+guardDigits))/min(width, 1), 0.1)
	if aim >= leastAim {
		a.estimate, a.stopped = a.builder.Follow(ctx, aim, max(growth*before, leastGrowth))
	}
	// The builder takes all choices as equally likely, which is no guide where best play keeps to a few.
	if a.stopped == nil && a.chain.States() < before+before/16+1 {
		a.stopped = a.builder.Widen(ctx, 2*before)
	}
}

func (a *adviser) whyStuck(ctx context.Context, width float64) error {
	cause := "the bounds do not close: after %d states, runs still go on past them"
	if math.IsInf(width, 1) {
		cause = "the goal has no bound, since nothing limits what runs earn past the %d explored states"
	}
	cause = fmt.Sprintf(cause, a.chain.States())
	if a.frontier.Growing != nil {
		if names := a.frontier.Growing(a.chain); names != "" {
			cause = "there is no end in sight to " + names + ": " + cause
		}
	}
	return &model.LimitError{Cause: cause + "; " + option.In(ctx).Text(remedyOf(a.frontier))}
}

// settlePicks is for the last advice on a part of a chain, whose picks so far fear the worst of the frontier.
func (a *adviser) settlePicks(ctx context.Context, advice *Advice) error {
	options, found := Options{Digits: a.options.Digits, Limits: a.options.Limits}, advice.found
	lower, upper := advice.Value.Bounds()
	if isMaximum := a.goal.Aim == Maximize; isMaximum && lower == nil || !isMaximum && upper == nil {
		// Nothing is sure whatever the player does, so the picks may as well ignore what is unexplored.
		neutral, err := advice.job.solveWith(ctx, func(int) amount { return amount{} }, options, func(reading) []Number { return nil })
		if err == nil {
			found.picks = neutral.picks
		}
		return err
	}
	if a.chain.HasRival() || advice.Value.IsInf() {
		return nil
	}
	picks, sure, err := advice.job.preferEarlier(ctx, found, options)
	if err != nil || picks == nil {
		return err
	}
	widened := hull(sure.Min(advice.Value), sure.Max(advice.Value))
	if !sure.IsInf() && widened.Holds(options.Digits) && roundAlike([]Number{widened}, options.Digits) {
		advice.Value, found.picks = widened, picks
	}
	return nil
}
