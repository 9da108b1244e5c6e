package solver

import (
	"context"
	"errors"
	"fmt"

	"fates/model"
)

// MaxTally is the highest total that Count works out.
const MaxTally = 20_000

// Tally is the distribution of a count, over the runs with a chosen outcome.
// It is not scaled by the chance of those runs.
type Tally struct {
	// Chances[k] is the chance of a chosen outcome with a count of k, and Rest
	// that with any higher count.
	Chances []Number
	Rest    Number
	// Sum is the mean of the count, with the other runs counting as 0.
	Sum Number
	// Excess is like Sum for how far the count goes past len(Chances), and ExcessSquared for the
	// square of that. Both leave out the runs that reach an unexplored state.
	Excess, ExcessSquared Number
	// Unexplored is the chance of those runs, and UnexploredSquared is like Sum for the square of their count so far.
	Unexplored, UnexploredSquared Number
}

// Count gives the distribution of the total of the chain's first reward, which
// each state must earn as 0 or 1. It needs no counter in the state, which would
// multiply the states. It adds rows until the rest is 0, or enough says so. If
// the chain is not complete, the upper bounds allow for what is unexplored, but
// enough is told the rest within the explored part. A chain with rounded numbers gives no fractions.
func Count(ctx context.Context, chain *model.Chain, chosen func(outcome string) bool, enough func(rows int, rest Number) bool, options Options) (*Tally, error) {
	options, err := options.checkedFor(chain)
	if err != nil {
		return nil, err
	}
	options.Exact = options.Exact && chain.Complete() && !isRounded(chain)
	counts := make([]bool, chain.States())
	for state := range counts {
		if len(chain.Shape().Rewards) == 0 || chain.Reward(0, state) > model.One {
			return nil, errors.New("only a reward of 0 or 1 can be counted")
		}
		counts[state] = chain.Reward(0, state) == model.One
	}
	job := tallyJob{chosen: chosen, enough: enough}
	if job.whole, err = findComponents(ctx, graph{chain: chain}, nil); err != nil {
		return nil, err
	}
	if job.layer, err = findComponents(ctx, graph{chain, counts}, nil); err != nil {
		return nil, err
	}
	layer := job.layer.cost()
	layer.roundings *= 2
	// A second moment rests on three passes in turn, and on a sum that rounds less than a fourth.
	spent := cost{}.plus(4, job.whole.cost()).plus(MaxTally+1, layer)
	return newPasses(ctx, chain, spent, options).tally(job)
}

type tallyJob struct {
	// In layer, the states that count stop a run. A forward pass over it takes
	// runs from one count to the next.
	whole, layer *components
	chosen       func(outcome string) bool
	enough       func(rows int, rest Number) bool
}

func (e *engine[T]) tally(job tallyJob) (*Tally, error) {
	chain := job.whole.chain
	// A count is worth the chance that the run goes on to a chosen outcome.
	worth, err := e.chanceOfChosen(job, EndlessZero)
	if err != nil {
		return nil, err
	}
	sums, unexplored, err := e.earnedWith(job, worth)
	if err != nil {
		return nil, err
	}
	tally := &Tally{Sum: sums[0], Unexplored: unexplored}
	runs := e.newForwardPass(job.layer, nil)
	if tally.Chances, tally.Rest, err = e.layers(job, runs, worth); err != nil {
		return nil, err
	}
	if !tally.Rest.IsZero() {
		if tally.Excess, tally.ExcessSquared, err = e.moments(job, worth, runs.x); err != nil {
			return nil, err
		}
	}
	if chain.Complete() {
		return tally, nil
	}
	if tally.UnexploredSquared, err = e.squareAtFrontier(job); err != nil {
		return nil, err
	}
	beyond := unexplored.OrLess()
	for i := range tally.Chances {
		tally.Chances[i] = atMostOne(tally.Chances[i].Add(beyond))
	}
	tally.Rest = atMostOne(tally.Rest.Add(beyond))
	return tally, nil
}

func (e *engine[T]) chanceOfChosen(job tallyJob, beyond EndlessValue) ([]T, error) {
	measure := &Measure{Final: func(state int) model.Fraction {
		if outcome, _ := job.whole.chain.Outcome(state); job.chosen(outcome) {
			return model.One
		}
		return model.Zero
	}}
	v, err := (&backwardPass[T]{engine: e, stage: stage{measure, job.whole.graph, job.whole}, beyond: beyond}).untilStopped()
	return v.of, err
}

// layers takes the runs from each count to the next. It leaves in p those that go on from a count of len(chances).
func (e *engine[T]) layers(job tallyJob, p *forwardPass[T], worth []T) (chances []Number, rest Number, err error) {
	p.rewards = nil
	waiting := make([]T, len(p.x))
	for {
		if err := p.sweep(); err != nil {
			return nil, rest, err
		}
		var ended, later T
		for outcome, chance := range p.outcomes.all {
			if outcome != model.Endless && job.chosen(outcome) {
				e.Add(&ended, chance)
			}
			e.Clear(chance)
		}
		// Only the states that count still hold anything.
		p.x, waiting = waiting, p.x
		for state := range waiting {
			if !e.IsZero(&waiting[state]) && !e.IsZero(&worth[state]) {
				e.AddMul(&later, &waiting[state], &worth[state])
				p.release(int32(state), &waiting[state])
			}
			e.Clear(&waiting[state])
		}
		chances, rest = append(chances, e.number(&ended)), e.number(&later)
		switch {
		case e.outOfRange:
			return nil, rest, e.rangeError()
		case rest.IsZero() || job.enough(len(chances), rest):
			return chances, rest, nil
		case len(chances) > MaxTally:
			return chances, rest, &model.LimitError{Cause: fmt.Sprintf("the distribution has more than the limit of %d rows", MaxTally)}
		}
	}
}

// release lets the runs that wait in a state that counts go on.
func (p *forwardPass[T]) release(state int32, chance *T) {
	if outcome, stops := p.chain.Outcome(int(state)); stops {
		p.Add(p.outcomes.of(outcome), chance)
	}
	for _, edge := range p.chain.Row(int(state)) {
		p.AddMul(&p.x[edge.To], chance, p.weights.Of(edge.Chance))
	}
}
