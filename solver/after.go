package solver

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"

	"fates/model"
)

const (
	mostStepsAhead = 1_000_000_000
	// mostWork counts products of short numbers. It is some tens of seconds.
	mostWork = 2e9
	// mostSquared is the most states whose matrix is held dense.
	mostSquared = 1000
	// slackBits says by how many times its own rounding a step may change a distribution that has settled.
	slackBits = 4
)

// After returns the distribution of the chain's state so many steps from the start, such as its Initial. An ending stays as it is.
func (c *Classes) After(ctx context.Context, start []model.Edge, steps int, options Options) (Vector, error) {
	chain := c.parts.chain
	options, err := options.checkedForVectors(chain)
	switch err = cmp.Or(err, checkStart(chain, start)); {
	case err != nil:
		return Vector{}, err
	case steps < 0 || steps > mostStepsAhead:
		return Vector{}, fmt.Errorf("the steps must be from 0 to %d, not %d", mostStepsAhead, steps)
	}
	// Squaring doubles the error so far, which comes to no more than twice that of the steps that it stands for.
	spent := cost{roundings: float64(steps+1) * (2 + 1<<slackBits) * math.Exp2(float64(stepBits(chain))), factors: float64(steps + 1)}
	return newPasses(ctx, chain, spent, options).after(c, start, steps)
}

// stepBits is the logarithm of a bound on the roundings of one step: two for each way into a state.
func stepBits(chain *model.Chain) int { return bits.Len(uint(2*chain.States() + 4)) }

// propagation moves a distribution on, and gives up at the limits of work and of the size of fractions.
type propagation[T any] struct {
	*engine[T]
	chain   *model.Chain
	classes *Classes
	work    float64
}

func (e *engine[T]) after(c *Classes, start []model.Edge, steps int) (Vector, error) {
	chain := c.parts.chain
	s, x := &propagation[T]{engine: e, chain: chain, classes: c}, make([]T, chain.States())
	for _, edge := range start {
		e.Add(&x[edge.To], e.weights.Of(edge.Chance))
	}
	method, states := s.oneByOne, float64(len(x))
	if squaring := states * states * states * math.Log2(float64(steps+2)); states <= mostSquared && squaring < min(mostWork, float64(steps)*(states+float64(chain.Transitions()))) {
		method = s.bySquaring
	}
	x, err := method(x, steps)
	if err != nil {
		return Vector{}, err
	}
	return e.distribution(x)
}

// spend counts so many products of numbers like those of x.
func (s *propagation[T]) spend(products float64, x []T, taken int) error {
	longest := s.longest(x)
	words := float64(longest / 8)
	if s.work += products * (1 + words + words*words/256); s.work > mostWork {
		return &model.LimitError{Cause: fmt.Sprintf("the distribution still changes after %d steps, and more are past the limit of work", taken)}
	}
	if err := checkFractions(taken, longest); err != nil {
		return err
	}
	return s.budget.Check(2 * int64(len(x)) * int64(longest))
}

func (s *propagation[T]) longest(x []T) (bytes int) {
	for i := range x {
		bytes = max(bytes, s.Bytes(&x[i]))
	}
	return bytes
}

// step adds to next what follows a chance in one state.
func (s *propagation[T]) step(next []T, state int, chance *T) {
	row := s.chain.Row(state)
	if len(row) == 0 {
		s.Add(&next[state], chance)
	}
	for _, edge := range row {
		s.AddMul(&next[edge.To], chance, s.weights.Of(edge.Chance))
	}
}

func (s *propagation[T]) oneByOne(x []T, steps int) ([]T, error) {
	next, earlier, cycle := make([]T, len(x)), make([]T, len(x)), s.classes.Cycle(steps)
	var slack T
	s.SetRat(&slack, onePlusHalfToThe(max(s.bits-stepBits(s.chain)-slackBits-(bits.Len(uint(cycle))-1), 0)))
	for taken := 0; taken < steps; taken++ {
		if taken%cycle == 0 {
			if s.hasSettled(earlier, x, &slack) {
				if steps = taken + (steps-taken)%cycle; taken == steps {
					break
				}
			}
			for state := range x {
				s.Set(&earlier[state], &x[state])
			}
		}
		products := 0
		for state := range x {
			if !s.IsZero(&x[state]) {
				s.step(next, state, &x[state])
				products += len(s.chain.Row(state))
			}
		}
		x, next = next, x
		clear(next)
		if err := s.spend(float64(len(x)+products), x, taken+1); err != nil {
			return nil, err
		}
	}
	return x, nil
}

// hasSettled reports whether a cycle of steps changed no chance by more than a factor. No
// later one can then do so, since each is a positive combination of the one before.
func (s *propagation[T]) hasSettled(before, after []T, factor *T) bool {
	var raised T
	exceeds := func(x, y *T) bool {
		s.Set(&raised, y)
		s.Mul(&raised, factor)
		return s.Less(&raised, x)
	}
	for i := range before {
		if !s.Equal(&before[i], &after[i]) && (s.bits == 0 || exceeds(&before[i], &after[i]) || exceeds(&after[i], &before[i])) {
			return false
		}
	}
	return true
}

func (s *propagation[T]) bySquaring(x []T, steps int) ([]T, error) {
	size := len(x)
	power := make([]T, size*size)
	for state := range size {
		s.step(power[state*size:][:size], state, s.weights.Of(model.One))
	}
	for stride := 1; ; stride *= 2 {
		if steps&stride != 0 {
			x = s.product(x, power, size)
		}
		if 2*stride > steps {
			return x, nil
		}
		if err := s.spend(float64(size*size*size), power, stride); err != nil {
			return nil, err
		}
		before := s.longest(power)
		power = s.product(power, power, size)
		// Fractions that still double, once every path has had time to end, go on so.
		if after := s.longest(power); stride > size && after > max(3*before/2, mostFractionBytes/32) {
			if err := checkFractions(steps, after*(steps/(4*stride))); err != nil {
				return nil, err
			}
		}
	}
}

// product multiplies some rows by a square matrix of that size.
func (s *propagation[T]) product(rows, matrix []T, size int) []T {
	result := make([]T, len(rows))
	for at := range rows {
		if s.IsZero(&rows[at]) {
			continue
		}
		sums, row := result[at-at%size:][:size], matrix[at%size*size:][:size]
		for to := range sums {
			s.AddMul(&sums[to], &rows[at], &row[to])
		}
	}
	return result
}
