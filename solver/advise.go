package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"fates/internal/chainsize"
	"fates/internal/option"
	"fates/internal/retry"
	"fates/model"
	"fates/solver/internal/mdp"
)

// ErrNoStrategy is returned for a goal with numbers, if every strategy may go on for ever.
var ErrNoStrategy = errors.New("no strategy is sure to end the run, and a run that never ends has no numbers")

const (
	// A chain that may be infinite is built whole if it proves to be within chainsize.Small, or within wholeChain if its bounds do not narrow.
	wholeChain, leastGrowth = 3_000_000, 50_000
	// A thin chain is slow to solve, so its bounds are given up on sooner.
	longThinChain = 16_000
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
	advice, built, stopped := adviseWithin(ctx, m, goal, options)
	if advice == nil && model.IsLimit(stopped) { // what was built left no room to solve it, so a part must do
		options.Exact, options.Digits = false, min(options.Digits, DefaultDigits)
		retry.Smaller(built, func(most int) (built int, fits bool) {
			options.Limits.MaxStates = most
			advice, built, err = adviseWithin(ctx, m, goal, options)
			return built, advice != nil || !model.IsLimit(err)
		})
	}
	return advice, stopped
}

func adviseWithin(ctx context.Context, m model.Model, goal Goal, options Options) (advice *Advice, built int, err error) {
	a := &adviser{source: m, goal: goal, options: options, frontier: m.Shape().Frontier}
	if a.frontier == nil || a.frontier.Infinite == "" && options.Exact {
		a.chain, a.stopped = model.Build(ctx, m, options.Limits)
	} else if a.builder, err = model.NewBuilder(ctx, m, options.Limits); err == nil {
		a.chain = a.builder.Chain()
		a.begin(ctx)
	}
	if err != nil || a.chain == nil {
		return nil, 0, cmp.Or(err, a.stopped)
	}
	advice, err = a.advise(ctx)
	return advice, a.chain.States(), err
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
		a.stopped = a.builder.Widen(ctx, chainsize.Small)
	case needsAnEnd:
		if a.stopped = a.seekEnd(ctx); a.stopped == nil && !a.chain.Complete() {
			a.stopped = a.lacksAnEnd()
		}
	case a.frontier.Growing != nil:
		a.stopped = a.beginUnknown(ctx, firstAim)
	default:
		a.estimate, a.stopped = a.builder.Follow(ctx, firstAim, chainsize.Small)
	}
}

// beginUnknown is for a model that cannot tell whether it is finite.
func (a *adviser) beginUnknown(ctx context.Context, aim float64) error {
	err := a.builder.Widen(ctx, chainsize.Tiny)
	if err == nil && !a.isThin() {
		err = a.builder.Widen(ctx, leastGrowth)
	}
	if err != nil || a.chain.Complete() {
		return err
	}
	switch a.estimate, err = a.builder.Follow(ctx, aim, leastGrowth+leastGrowth/2); {
	case err != nil:
		return err
	case a.estimate > aim: // solving this much would be in vain
		return a.seekEnd(ctx)
	case len(a.goal.Rewards) > 0 && !a.isThin(): // an end spares the model a proof of what is left to earn
		return a.builder.Widen(ctx, chainsize.Small)
	}
	return nil
}

// isThin reports whether the chain grows along a line, as that of one counter does. Few states then take it a long way.
func (a *adviser) isThin() bool {
	const statesForEachUnexplored = 200
	unexplored := 0
	for state := range a.chain.States() {
		if !a.chain.Explored(state) {
			unexplored++
		}
	}
	return unexplored*statesForEachUnexplored < a.chain.States()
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
		return a.builder.Widen(ctx, chainsize.Small)
	}
	if err := a.builder.Widen(ctx, chainsize.Tiny); err != nil || a.isThin() && !a.hasNearEnd(ctx) {
		return err
	}
	err := a.builder.Widen(ctx, wholeChain)
	for err == nil && !a.chain.Complete() && a.frontier.Growing(a.chain) == "" {
		err = a.builder.Widen(ctx, 2*a.chain.States())
	}
	return err
}

// hasNearEnd looks ahead on a chain of its own, since a long thin one is slow to solve.
func (a *adviser) hasNearEnd(ctx context.Context) bool {
	limits := a.options.Limits
	limits.MaxStates, limits.Progress = min(limits.States(), chainsize.Small), nil
	_, err := model.Build(ctx, a.source, limits)
	return err == nil
}

func (a *adviser) advise(ctx context.Context) (*Advice, error) {
	for {
		if a.stopped != nil && !model.IsLimit(a.stopped) {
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
			if a.stopped = a.seekEnd(ctx); a.stopped == nil && a.chain.States() == before && !a.chain.Complete() && math.IsInf(width, 1) {
				a.stopped = a.whyStuck(ctx, width) // only an end could give a bound
			}
			return
		case isStuck && a.isInfinite() && (before >= 2*chainsize.Small || before >= longThinChain && a.frontier.Growing != nil && a.isThin()):
			a.stopped = a.whyStuck(ctx, width)
			return
		}
	}
	least := leastGrowth
	if width > vague {
		growth, least = 2, 0
	}
	aim := a.estimate * min(math.Pow(10, -float64(a.options.Digits+guardDigits))/min(width, 1), 0.1)
	if aim >= leastAim {
		a.estimate, a.stopped = a.builder.Follow(ctx, aim, max(growth*before, least))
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
