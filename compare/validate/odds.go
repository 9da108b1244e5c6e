package validate

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"strconv"

	"fates/compare"
	"fates/internal/timelimit"
	"fates/model"
	"fates/model/deck"
	"fates/solver"
)

// digitsFor makes the bounds of a chance far narrower than so many runs can see. With the solver's
// three guard digits, it also keeps an expected count, and a log-likelihood, right to within one.
func digitsFor(runs int64) int {
	digits := len(strconv.FormatInt(runs, 10))
	return max(2+(digits-1)/2, digits-2)
}

func rough(chance *big.Rat) float64 {
	value, _ := chance.Float64()
	return value
}

// A span holds a chance. A test takes the end that is kindest to the simulator.
type span struct{ low, high float64 }

func spanOf(number solver.Number) span {
	lower, upper := number.Bounds()
	s := span{high: 1}
	s.low = toward(0, lower)
	if upper != nil {
		s.high = toward(1, upper)
	}
	return span{max(s.low, 0), min(s.high, 1)}
}

// toward rounds outward, so that what is nearly certain, or nearly impossible, does not become so.
func toward(end float64, bound *big.Rat) float64 {
	value, isExact := bound.Float64()
	if isExact {
		return value
	}
	return math.Nextafter(value, end)
}

func (s span) middle() float64 { return (s.low + s.high) / 2 }

// odds is what the exact chain says.
type odds struct {
	names    []string // of the outcomes that can happen
	chances  map[string]span
	unlisted span // the chance of any other
	states   int
	limit    error // that the solver stopped at, if any

	// These are for decks.
	chain      *model.Chain
	meanLength float64 // roughly; 0 if it is not finite
}

func newOdds(states int, err error) (*odds, error) {
	if err != nil && !model.IsLimit(err) {
		return nil, err
	}
	o := &odds{chances: map[string]span{}, states: states, limit: err}
	if err != nil {
		o.unlisted.high = 1
	}
	return o, nil
}

func (o *odds) add(outcome string, chance solver.Number) {
	o.names, o.chances[outcome] = append(o.names, outcome), spanOf(chance)
}

func (o *odds) of(outcome string) span {
	if chance, listed := o.chances[outcome]; listed {
		return chance
	}
	return o.unlisted
}

// mostStatesSolved is for runs, whose other checks need no chain, so that a large one is not worth the wait.
const mostStatesSolved = 2_000_000

// solveVariant fails at a limit, since outcomes are all that there is to test.
func solveVariant(ctx context.Context, variant *compare.Variant, runs int64, limits model.Limits) (*odds, error) {
	o, err := boundVariant(ctx, variant, runs, limits)
	if err != nil {
		return nil, err
	}
	return o, o.limit
}

// boundVariant makes do with the bounds reached at a limit.
func boundVariant(ctx context.Context, variant *compare.Variant, runs int64, limits model.Limits) (*odds, error) {
	answer, err := variant.Solve(ctx, compare.Questions{OutcomesOnly: true}, solver.Options{Digits: digitsFor(runs), Limits: limits})
	answer = cmp.Or(answer, &compare.Answer{})
	o, err := newOdds(answer.States, err)
	if err != nil {
		return nil, err
	}
	for _, outcome := range answer.Outcomes {
		o.add(outcome.Name, outcome.Number)
	}
	return o, nil
}

// solveDeck is boundVariant, but keeps the chain.
func solveDeck(ctx context.Context, rules *deck.Rules, runs int64, limits model.Limits) (*odds, error) {
	limits.MaxStates = cmp.Or(limits.MaxStates, mostStatesSolved)
	result, err := solver.Explore(ctx, deck.NewGame(rules).Model(), solver.Options{Digits: digitsFor(runs), Limits: limits, Watch: outcomesOf})
	if result = cmp.Or(result, &solver.Result{}); timelimit.Stopped(ctx, err) {
		err = timelimit.Reached(ctx)
	}
	o, err := newOdds(result.States, err)
	if err != nil {
		return nil, err
	}
	for _, outcome := range result.Outcomes {
		o.add(outcome.Name, outcome.Number)
	}
	if o.chain = result.Chain; len(result.Expected) > 0 && !result.Expected[0].IsInf() {
		lower, _ := result.Expected[0].Bounds()
		o.meanLength = rough(lower)
	}
	return o, nil
}

func outcomesOf(result *solver.Result) []solver.Number {
	numbers := make([]solver.Number, len(result.Outcomes))
	for i, outcome := range result.Outcomes {
		numbers[i] = outcome.Number
	}
	return numbers
}
