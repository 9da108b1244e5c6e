package sim

import (
	"context"
	"math"
)

// affordableRuns says how many runs take some seconds. It goes by a pilot whose
// outcomes are thrown away, so that the size of a sample does not depend on the sample.
func affordableRuns(ctx context.Context, newPlayer game, options Options) (int64, error) {
	const affordableSteps, pilotRuns, pilotSteps = 100_000_000, 1000, 1_000_000
	// A walk that does not end keeps meeting new states.
	const costOfStrayStep = 10
	stepCost, wastedCost := int64(1), int64(1)
	if options.Trace != nil {
		stepCost, wastedCost, options.Trace = costOfTracedStep, costOfTracedStep, nil
	} else if options.walks {
		wastedCost = costOfStrayStep
	}
	player := newPlayer(nil)
	var runs, cost int64
	for number := uint64(math.MaxUint64); runs < pilotRuns && cost < pilotSteps; number-- {
		pilot := newBatch(number, batchSize(0))
		if err := pilot.play(ctx, player, nil, options); err != nil {
			return 0, err
		}
		runs, cost = runs+pilot.runs, cost+stepCost*pilot.steps+wastedCost*pilot.wastedSteps
	}
	return max(affordableSteps*runs/max(cost, 1), batchSize(0)), nil
}
