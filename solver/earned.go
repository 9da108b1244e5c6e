package solver

import (
	"context"
	"slices"

	"fates/model"
)

// EarnedBy gives the mean of each reward, with the runs that have no chosen outcome counting as 0. No endless run is chosen.
// If the chain is not complete, the bounds allow for what is unexplored. A chain with rounded numbers gives no fractions.
func EarnedBy(ctx context.Context, chain *model.Chain, chosen func(outcome string) bool, options Options) ([]Number, error) {
	options, err := options.checkedFor(chain)
	if err != nil {
		return nil, err
	}
	job := tallyJob{chosen: chosen}
	if job.whole, err = findComponents(ctx, graph{chain: chain}, nil); err != nil {
		return nil, err
	}
	digits, spent, hasFractions := options.Digits, cost{}.plus(2, job.whole.cost()), chain.Complete() && !isRounded(chain)
	if options.Exact = options.Exact && hasFractions; len(chain.Shape().Signed) > 0 {
		options.Digits += cancelDigits
	}
	means, err := newPasses(ctx, chain, spent, options).earnedBy(job)
	if err == nil && hasFractions && isWorthFractions(means, digits, chain, []stage{{Measure: &Measure{}}}) {
		options.Exact = true
		if exact, err := newPasses(ctx, chain, spent, options).earnedBy(job); err == nil { // else the bounds stand
			for i := range means {
				means[i] = settled(means[i], exact[i])
			}
		}
	}
	return means, err
}

func (e *engine[T]) earnedBy(job tallyJob) ([]Number, error) {
	worth, err := e.chanceOfChosen(job, EndlessZero)
	if err != nil {
		return nil, err
	}
	means, _, err := e.earnedWith(job, worth)
	return means, err
}

// earnedWith weighs what each state earns by its worth: the chance of a chosen outcome within the explored part.
func (e *engine[T]) earnedWith(job tallyJob, worth []T) (means []Number, unexplored Number, err error) {
	chain := job.whole.chain
	least, err := e.newForwardPass(job.whole, worth).run()
	if err != nil {
		return nil, unexplored, err
	}
	most := least
	if !chain.Complete() {
		if worth, err = e.chanceOfChosen(job, EndlessOne); err != nil {
			return nil, unexplored, err
		}
		if most, err = e.newForwardPass(job.whole, worth).run(); err != nil {
			return nil, unexplored, err
		}
	}
	for i, name := range chain.Shape().Rewards {
		gains, losses := least.earned[i], least.lost[i]
		if !chain.Complete() {
			if gains = upTo(gains, most.earned[i].Add(most.left[i])); slices.Contains(chain.Shape().Signed, name) {
				losses = upTo(losses, most.lost[i].Add(most.left[i]))
			}
		}
		means = append(means, net(gains, losses))
	}
	return means, least.unexplored, nil
}

func upTo(least, most Number) Number {
	lower, _ := least.Bounds()
	_, upper := most.Bounds()
	return Between(lower, upper)
}
