package analysis

import (
	"math"
	"slices"
)

// MostInCourse is how many states a chart has room for.
const MostInCourse = 8

// Course is the chances of some states, step by step from the start. It is for a chart, so it has floats.
type Course struct {
	States []int32
	// Chances has a list for each state, from step 0.
	Chances [][]float64
}

// Course follows the states that are ever the likeliest, to the Steps asked for or, if that is far, until they have settled.
func (r *Result) Course() Course {
	const fewSteps, mostSteps, mostWork = 60, 2000, 1e8
	last := max(1, min(mostSteps, int(mostWork)/(r.States()+r.Transitions())))
	if r.Steps != nil {
		last = min(last, max(*r.Steps, 1))
	}
	peaks, shares, states := make([]float64, r.States()), make([]float64, r.States()), make([]int32, r.States())
	for _, state := range r.LongRun.States() {
		shares[state] = r.LongRun.Float64(int(state))
	}
	// A periodic chain settles only on average, over a number of steps that every period divides.
	cycle, sums := r.Classes.Cycle(mostSteps/10), make([]float64, r.States())
	r.march(func(step int, x []float64) bool {
		const leastSteps, invisible = 12, 0.005
		for state, chance := range x {
			states[state], peaks[state], sums[state] = int32(state), max(peaks[state], chance), sums[state]+chance
		}
		if step%cycle == 0 {
			gap := 0.0
			for state, sum := range sums {
				gap += math.Abs(sum/float64(cycle) - shares[state])
			}
			if clear(sums); step >= max(leastSteps, 3*cycle) && gap < invisible && (r.Steps == nil || *r.Steps > fewSteps) {
				last = step
			}
		}
		return step < last
	})
	course := Course{States: heaviest(states, MostInCourse, func(state int32) float64 { return peaks[state] + shares[state] })}
	course.States = slices.DeleteFunc(course.States, func(state int32) bool { return peaks[state] == 0 })
	course.Chances = make([][]float64, len(course.States))
	r.march(func(step int, x []float64) bool {
		for i, state := range course.States {
			course.Chances[i] = append(course.Chances[i], x[state])
		}
		return step < last
	})
	return course
}

// march shows the distribution at each step, for as long as more are wanted.
func (c *Chain) march(wantsMore func(step int, x []float64) bool) {
	fractions, x, next := c.Fractions(), make([]float64, c.States()), make([]float64, c.States())
	for _, edge := range c.Start {
		x[edge.To] = fractions.Float64(edge.Chance)
	}
	for step := 0; wantsMore(step, x); step++ {
		clear(next)
		for state, chance := range x {
			if len(c.Row(state)) == 0 {
				next[state] += chance
			}
			for _, edge := range c.Row(state) {
				next[edge.To] += chance * fractions.Float64(edge.Chance)
			}
		}
		x, next = next, x
	}
}
