package check

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"sync"

	"fates/internal/chainsize"
	"fates/model"
	"fates/model/deck"
	"fates/solver"
)

// leastMoments is how many games take about as long one by one as they do together.
const leastMoments = 12

// joiner and tilter are a deck's own model.
type (
	joiner interface {
		Join([]*deck.Game) (joined model.Model, starts [][]model.State)
	}
	tilter interface {
		Tilted() (tilted model.Model, outcome string, factor func(model.State) *big.Rat)
	}
)

// moments is games that differ only in where they start. One chain holds them all, and a backward pass gives one number for each.
type moments struct {
	model.Model
	games  []*deck.Game
	starts [][]model.State
	// outcomes are those to be found. The factor scales their chances from a start.
	outcomes []string
	factor   func(model.State) *big.Rat
	options  solver.Options
}

// SolveMoments gives results for games with the same cards, as at the moments of one run.
// It leaves nil those that are better solved alone. Each is for [Solve] to take as known.
func SolveMoments(ctx context.Context, games []*deck.Game, options solver.Options) []*solver.Result {
	if games[0].Rules().Draws != deck.None {
		return SolveTogether(ctx, games, options)
	}
	results, digits := make([]*solver.Result, len(games)), digitsOf(options)
	if len(games) < leastMoments || !allowShortCuts(options) {
		return results
	}
	joined, starts := games[0].Model().(joiner).Join(games)
	shape := joined.Shape()
	if slices.Contains(shape.Outcomes, model.Endless) {
		return results
	}
	options.Digits, options.Limits.MaxMemory = digits+1, options.Limits.MaxMemory/2
	common := moments{joined, games, starts, shape.Outcomes, func(model.State) *big.Rat { return big.NewRat(1, 1) }, options}
	rare := make([][]solver.Named, len(games))
	var beside sync.WaitGroup
	if tilted, outcome, factor := joined.(tilter).Tilted(); tilted != nil && slices.Contains(shape.Outcomes, outcome) {
		common.outcomes = slices.DeleteFunc(slices.Clone(shape.Outcomes), func(name string) bool { return name == outcome })
		options.Limits.Progress = nil
		beside.Go(func() { _, rare = moments{tilted, games, starts, []string{outcome}, factor, options}.solve(ctx) })
	}
	chain, numbers := common.solve(ctx)
	beside.Wait()
	for i, game := range games {
		results[i] = resultOf(game, chain, slices.Concat(numbers[i], rare[i]), digits)
	}
	return results
}

// resultOf puts a game's numbers in order. It is nil unless they are as good as those of its own chain.
func resultOf(game *deck.Game, chain *model.Chain, found []solver.Named, digits int) *solver.Result {
	if chain == nil {
		return nil
	}
	result := &solver.Result{States: chain.States(), Transitions: chain.Transitions()}
	for i, name := range slices.Concat(game.Outcomes(), chain.Shape().Rewards) {
		switch at := slices.IndexFunc(found, func(n solver.Named) bool { return n.Name == name }); {
		case at < 0:
			return nil
		case found[at].IsZero():
		case !isSettled(found[at].Number, digits) && !mayNeglect(found[at].Number, chain):
			return nil
		case i < len(game.Outcomes()):
			result.Outcomes = append(result.Outcomes, found[at])
		default:
			result.Expected = append(result.Expected, found[at])
		}
	}
	return result
}

func mayNeglect(n solver.Number, chain *model.Chain) bool {
	return chain.Shape().Frontier.Infinite != "" && isNegligible(n)
}

// NewStepper starts runs in each game. The weights only steer the exploring.
func (m moments) NewStepper(fractions *model.Fractions) model.Stepper {
	return momentStepper{m.Model.NewStepper(fractions), m, fractions}
}

type momentStepper struct {
	model.Stepper
	moments
	fractions *model.Fractions
}

func (s momentStepper) Start(add func(model.State, model.Fraction) error) error {
	slight := s.fractions.Of(tenToTheMinus(60))
	for i, game := range s.games {
		for j, start := range game.Starts() {
			weight := s.fractions.Ratio(1, 1<<min(start.Chance.Denom().BitLen()-start.Chance.Num().BitLen(), 62))
			if factor, _ := s.factor(s.starts[i][j]).Float64(); factor < solver.Negligible/2 { // so it may stay unexplored
				weight = slight
			}
			if err := add(s.starts[i][j], weight); err != nil {
				return err
			}
		}
	}
	return nil
}

// solve gives each game its chances, and the means of the rewards. It gives none if it meets an error, which solving each alone will too, if it matters.
func (m moments) solve(ctx context.Context) (chain *model.Chain, numbers [][]solver.Named) {
	const mostRounds = 4
	numbers = make([][]solver.Named, len(m.games))
	builder, err := model.NewBuilder(ctx, m, m.options.Limits)
	aim, shrink := math.Pow10(-m.options.Digits-5), 0.0
	for round := 0; err == nil && round < mostRounds && shrink < 1; round, aim = round+1, aim*shrink {
		var found [][]solver.Named
		if _, err = builder.Follow(ctx, aim, chainsize.Huge); err == nil {
			found, err = m.read(ctx, builder.Chain())
		}
		if err == nil {
			chain, numbers, shrink = builder.Chain(), found, m.shrinkNeeded(slices.Concat(found...), builder.Chain())
		}
	}
	return chain, numbers
}

// shrinkNeeded is for the numbers that were met. Any other may be 0.
func (m moments) shrinkNeeded(numbers []solver.Named, chain *model.Chain) float64 {
	shrink := 1.0
	for _, n := range numbers {
		if lower, upper := n.Bounds(); lower.Sign() > 0 && upper != nil && !n.Holds(m.options.Digits) && !mayNeglect(n.Number, chain) && chain.States() < chainsize.Huge {
			least, width := extent(n.Number)
			shrink = min(shrink, math.Pow10(-m.options.Digits-2)*max(least, solver.Negligible)/width, 0.1)
		}
	}
	return shrink
}

func (m moments) read(ctx context.Context, chain *model.Chain) ([][]solver.Named, error) {
	isUnexplored := func(state int) bool { return !chain.Explored(state) }
	beyond, err := m.expect(ctx, chain, solver.Measure{Final: indicator(isUnexplored)}, 1)
	numbers := make([][]solver.Named, len(m.games))
	for i, name := range slices.Concat(m.outcomes, chain.Shape().Rewards) {
		measure, left := solver.Measure{Final: indicator(func(state int) bool { outcome, _ := chain.Outcome(state); return outcome == name })}, certain().OrLess()
		if reward := i - len(m.outcomes); reward >= 0 {
			measure = solver.Measure{Each: func(state int) model.Fraction { return chain.Reward(reward, state) }}
			left = greatest(frontierOf(chain), func(state model.State) float64 { return chain.Shape().Frontier.RewardLeft(state, reward) })
		}
		values, failed := m.expect(ctx, chain, measure, m.options.Digits)
		if err != nil || failed != nil {
			return nil, errors.Join(err, failed)
		}
		for start := range values {
			values[start] = values[start].Add(beyond[start].Mul(left)).Mul(solver.Exactly(m.factor(chain.State(start))))
		}
		for game := range m.games {
			numbers[game] = append(numbers[game], solver.Named{Name: name, Number: m.mix(chain, game, values)})
		}
	}
	return numbers, nil
}

func indicator(holds func(state int) bool) func(int) model.Fraction {
	return func(state int) model.Fraction {
		if holds(state) {
			return model.One
		}
		return model.Zero
	}
}

// expect is for the runs from each initial state, up to the frontier.
func (m moments) expect(ctx context.Context, chain *model.Chain, measure solver.Measure, digits int) ([]solver.Number, error) {
	from := make([]int, len(chain.Initial()))
	for i := range from {
		from[i] = i
	}
	measure.Stop = func(state int) bool { return !chain.Explored(state) }
	return solver.Expect(ctx, chain, measure, from, solver.Options{Digits: digits, Limits: m.options.Limits})
}

// mix is the mean of some values over the starts of a game. It works in floats, rounded outward, since the chances may be long fractions.
func (m moments) mix(chain *model.Chain, game int, values []solver.Number) solver.Number {
	var bounds [2]*big.Rat
	for end, mode := range []big.RoundingMode{big.ToNegativeInf, big.ToPositiveInf} {
		float := func() *big.Float { return new(big.Float).SetPrec(192).SetMode(mode) }
		sum := float()
		for i, start := range m.games[game].Starts() {
			state, _ := chain.Number(m.starts[game][i])
			lower, upper := values[state].Bounds()
			if upper == nil {
				return atLeast(solver.Number{})
			}
			term := float().SetRat([]*big.Rat{lower, upper}[end])
			sum.Add(sum, term.Mul(term, float().SetRat(start.Chance)))
		}
		bounds[end], _ = sum.Rat(nil)
	}
	return solver.Between(bounds[0], bounds[1])
}
