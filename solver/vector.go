package solver

import (
	"math"
	"math/big"
	"slices"

	"fates/solver/internal/block"
)

// Vector gives each state of a chain a number. It makes a [Number] only when asked,
// since a million of them would take longer than the solve. It is for one goroutine at a time.
type Vector struct {
	states []int32
	// These take a place in states.
	number func(int) Number
	rough  func(int) float64
}

// States lists, in rising order, those whose number is not 0. The caller must not change them.
func (v Vector) States() []int32 { return v.states }

// At returns the number of a state. A chance too small to be worth its
// digits is given as a bound: 1e-300 among over 1,000 numbers, and else 1e-100,000.
func (v Vector) At(state int) Number {
	if place, found := slices.BinarySearch(v.states, int32(state)); found {
		return v.number(place)
	}
	return Number{}
}

// Float64 is At without the proof, for ranking and drawing.
func (v Vector) Float64(state int) float64 {
	if place, found := slices.BinarySearch(v.states, int32(state)); found {
		return v.rough(place)
	}
	return 0
}

// vector keeps the values of some states, or of all if that is nil, and takes over x.
func (e *engine[T]) vector(x []T, states []int32) (Vector, error) {
	var v Vector
	for i := range x {
		if e.IsZero(&x[i]) {
			continue
		}
		state := int32(i)
		if states != nil {
			state = states[i]
		}
		x[len(v.states)], v.states = x[i], append(v.states, state)
		e.outOfRange = e.outOfRange || e.Rough(&x[i]).Exp > mostExponent
	}
	e.number(new(T)) // which looks for what would spoil them all
	v.number = func(place int) Number { return e.number(&x[place]) }
	v.rough = func(place int) float64 { scaled := e.Rough(&x[place]); return math.Ldexp(scaled.Frac, scaled.Exp) }
	return v, e.rangeError()
}

// chances is vector for probabilities. The graph has shown some to be certain.
func (e *engine[T]) chances(x []T, states []int32, isCertain func(state int) bool) (Vector, error) {
	const manyNumbers = 1000
	v, err := e.vector(x, states)
	number, power := v.number, 100_000
	if len(v.states) > manyNumbers {
		power = 300
	}
	var negligible *big.Rat
	v.number = func(place int) Number {
		switch exponent := e.Rough(&x[place]).Exp; {
		case isCertain(int(v.states[place])):
			return e.whole(1)
		case e.bits > 0 && float64(exponent+2) < -float64(power)*math.Log2(10):
			if negligible == nil {
				negligible = new(big.Rat).SetFrac(big.NewInt(1), powerOfTen(power))
			}
			return Between(new(big.Rat), negligible)
		case exponent >= 0:
			return atMostOne(number(place))
		}
		return number(place)
	}
	return v, err
}

// distribution is chances that sum to 1.
func (e *engine[T]) distribution(x []T) (v Vector, err error) {
	v, err = e.chances(x, nil, func(int) bool { return len(v.states) == 1 })
	return v, err
}

// release drops the engine's working memory, which its vectors would keep alive.
func (e *engine[T]) release() {
	e.block, e.scratch = block.Block{}, nil
	if rounded, is := e.blocks.(*block.Rounded[T]); is {
		rounded.Release()
	}
}

// whole is a number that the graph has shown, as a fraction only if those were asked for.
func (e *engine[T]) whole(value int32) Number {
	exact := big.NewRat(int64(value), 1)
	if e.bits > 0 {
		return Between(exact, exact)
	}
	return Exactly(exact)
}
