package solver

import (
	"math"
	"sync"

	"fates/model"
	"fates/solver/internal/mdp"
)

// reading gives the numbers of a solved optimization. Several goroutines may use it.
type reading interface {
	value(state int) Number
	// start is the mean over the initial states.
	start() Number
	// worths has, for each choice of a state, the value of making it once and then playing best.
	worths(state int) []Number
	// roughWorths appends the same in float64.
	roughWorths(to []float64, state int) []float64
}

// passReading reads the values that a pass has left.
type passReading[T any] struct {
	*bestPass[T]
	finite func(*mdp.Value[T]) Number
	// mutex guards the pass's scratch space.
	mutex sync.Mutex
}

func (r *passReading[T]) number(value *mdp.Value[T]) Number {
	switch value.Kind {
	case mdp.Finite:
		return r.finite(value)
	case mdp.PlusInfinite:
		return Infinity()
	case mdp.MinusInfinite:
		return Infinity().negated()
	}
	return spanning(nil, nil)
}

func (r *passReading[T]) value(state int) Number { return r.number(&r.values[state]) }

func (r *passReading[T]) start() Number {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.number(r.plusRow(new(mdp.Value[T]), r.chain.Initial()))
}

func (r *passReading[T]) plusRow(z *mdp.Value[T], row []model.Edge) *mdp.Value[T] {
	for _, edge := range row {
		r.AddShare(z, &r.values[edge.To], edge.Chance)
	}
	r.Round(z)
	return z
}

func (r *passReading[T]) eachWorth(state int, visit func(*mdp.Value[T])) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.chain.ChoiceCount(state) > 0 && r.listMoves(int32(state)) {
		for i, move := range r.moves {
			visit(r.plusRow(&r.options[i], move.row))
		}
	}
}

func (r *passReading[T]) worths(state int) (worths []Number) {
	r.eachWorth(state, func(worth *mdp.Value[T]) { worths = append(worths, r.number(worth)) })
	return worths
}

func (r *passReading[T]) roughWorths(to []float64, state int) []float64 {
	r.eachWorth(state, func(worth *mdp.Value[T]) {
		gain, loss := r.numbers.Rough(&worth.Gain), r.numbers.Rough(&worth.Loss)
		if worth.Kind == mdp.Finite {
			to = append(to, math.Ldexp(gain.Frac, gain.Exp)-math.Ldexp(loss.Frac, loss.Exp))
		} else {
			to = append(to, r.number(worth).Float64())
		}
	})
	return to
}

// bracket reads a part of a chain, from its values with the unexplored states at their least and at their most.
type bracket struct{ low, high reading }

func (b bracket) value(state int) Number { return hull(b.low.value(state), b.high.value(state)) }

func (b bracket) start() Number { return hull(b.low.start(), b.high.start()) }

func (b bracket) worths(state int) []Number { return hulls(b.low.worths(state), b.high.worths(state)) }

func (b bracket) roughWorths(to []float64, state int) []float64 { return b.low.roughWorths(to, state) }

func hulls(lows, highs []Number) []Number {
	for i := range lows {
		lows[i] = hull(lows[i], highs[i])
	}
	return lows
}

// hull is the Number from the least that low can be to the most that high can be.
func hull(low, high Number) Number {
	lower, _ := low.Bounds()
	_, upper := high.Bounds()
	switch {
	case low.infinite && !low.bottomless:
		return low
	case high.infinite && high.bottomless, low.Exact() != nil && high.Exact() != nil && lower.Cmp(upper) == 0:
		return high
	}
	whole := spanning(lower, upper)
	if whole.size = low.size; low.size != nil && high.size != nil {
		whole.size = smaller(low.size, high.size)
	}
	return whole
}
