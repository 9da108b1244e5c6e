package check

import (
	"context"

	"fates/model"
	"fates/model/prism"
	"fates/solver"
)

// runawayStates is as far as a PRISM model is built if its bounds do not close.
const runawayStates = 400_000

// runaway names the variables that grow without end, if eight times the states take in hardly more of the runs.
// A limit on states that was asked for stands. Any fault is met again when the model is solved.
func runaway(ctx context.Context, plan *prism.Plan, limits model.Limits) (names string) {
	if limits.MaxStates != 0 || len(plan.Parts) < 2 { // only a chain that may be infinite has several
		return ""
	}
	unexplored := solver.Negligible
	for _, limits.MaxStates = range []int{runawayStates / 8, runawayStates} {
		part, stopped := plan.Build(ctx, limits)
		if part == nil || stopped == nil || IsMemoryLimit(stopped) {
			return ""
		}
		if names = plan.Growing(part); names == "" {
			return ""
		}
		result, err := solver.Solve(ctx, part, solver.Options{Digits: 3, Limits: limits})
		if err != nil || result.Unexplored.Float64() <= 0.95*unexplored {
			return ""
		}
		unexplored = result.Unexplored.Float64()
	}
	return names
}
