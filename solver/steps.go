package solver

import (
	"fmt"

	"fates/model"
)

// A step-bounded measure is refused if its values are still changing after so
// many steps, or once a fraction is so many bytes long.
const (
	mostSteps         = 10_000_000
	mostFractionBytes = 64 << 10
)

// steps works back through a bounded stage, from the values after it.
func (p *backwardPass[T]) steps(after values[T]) (values[T], error) {
	states := p.graph.chain.States()
	if after.of == nil {
		after = newValues[T](states)
		for state := range int32(states) {
			if p.knowsFinal(state) {
				p.earn(&after.of[state], p.Final, state)
			} else {
				p.assume(after, state, p.beyond)
			}
		}
	}
	v := newValues[T](states)
	for taken := range p.Steps {
		changed, longest := false, 0
		for state := range int32(states) {
			if row := p.graph.row(state); len(row) == 0 {
				p.stop(v, state)
			} else {
				p.step(v, after, state, row, func(model.Edge) bool { return true })
			}
			changed = changed || v.infinite[state] != after.infinite[state] || !p.Equal(&v.of[state], &after.of[state])
			longest = max(longest, p.Bytes(&v.of[state]))
			if err := p.checkpoint(v.of, 1); err != nil {
				return v, err
			}
		}
		v, after = after, v
		if !changed { // every further step would compute the same again
			break
		}
		if err := checkSteps(taken, longest); err != nil {
			return v, err
		}
	}
	return after, nil
}

// checkSteps is for values that still change after some steps, of which the longest has so many bytes.
func checkSteps(taken, longest int) error {
	if taken == mostSteps {
		return &model.LimitError{Cause: fmt.Sprintf("the answer still changes after the limit of %d steps", mostSteps)}
	}
	return checkFractions(taken, longest)
}

func checkFractions(taken, longest int) error {
	if longest > mostFractionBytes {
		return &model.LimitError{Cause: fmt.Sprintf("after %d steps the fractions pass the limit of %d KiB", taken, mostFractionBytes>>10)}
	}
	return nil
}

// knowsFinal reports whether Final holds for a state at the last step.
// An unexplored one has a condition's value, but no rewards yet.
func (s stage) knowsFinal(state int32) bool {
	return s.Final == nil || s.IsChance || s.graph.chain.Explored(int(state)) || s.graph.stops != nil && s.graph.stops[state]
}
