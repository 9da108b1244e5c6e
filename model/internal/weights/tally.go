package weights

import (
	"maps"
	"math/big"
	"math/bits"
	"slices"
)

// sparseCost is what a look-up adds when a tally is a map.
const sparseCost = 500

// tally gathers weights for a new Dist: in an array if they lie close
// together, and else in a map.
type tally struct {
	low      int64
	dense    []big.Int
	sparse   map[int64]*big.Int
	room     int // how many values the map may hold
	rest     *big.Int
	restSpan Span
	product  big.Int
}

func sparseTally() *tally { return &tally{sparse: map[int64]*big.Int{}, room: MaxValues} }

func fitsArray(span Span, entries float64) bool {
	return span.width() <= min(4*entries+16, MaxValues)
}

// newTally is for so many entries within the span, which add up to weights of this size.
func (c *Calc) newTally(span Span, entries float64, size int) *tally {
	c.checkRange(span)
	if !fitsArray(span, entries) {
		c.Spend(entries * sparseCost)
		t := sparseTally()
		t.room = min(MaxValues, maxBits/(size+1))
		return t
	}
	c.reserve(span.width(), size)
	return &tally{low: span.Low, dense: slab(int(span.width()), size)}
}

// slab makes n zeros with room to grow to this size, in two allocations.
func slab(n, size int) []big.Int {
	each := size/bits.UintSize + 2
	numbers, store := make([]big.Int, n), make([]big.Word, n*each)
	for i := range numbers {
		numbers[i].SetBits(store[i*each : i*each : (i+1)*each])
	}
	return numbers
}

func (t *tally) at(value int64) *big.Int {
	if t.sparse == nil {
		return &t.dense[value-t.low]
	}
	weight := t.sparse[value]
	if weight == nil {
		if len(t.sparse) == MaxValues {
			panic(refusal{ErrTooManyValues})
		} else if len(t.sparse) == t.room {
			panic(refusal{ErrTooLarge})
		}
		weight = new(big.Int)
		t.sparse[value] = weight
	}
	return weight
}

func (t *tally) addAt(value int64, weight *big.Int) {
	sum := t.at(value)
	sum.Add(sum, weight)
}

// addKnown adds d without its rest, scaled by factor and moved by shift.
func (t *tally) addKnown(d Dist, factor *big.Int, shift int64) {
	isUnit, isNegative := factor.BitLen() == 1, factor.Sign() < 0
	for i, value := range d.Values {
		switch sum := t.at(value + shift); {
		case !isUnit:
			sum.Add(sum, t.product.Mul(&d.Weights[i], factor))
		case isNegative:
			sum.Sub(sum, &d.Weights[i])
		default:
			sum.Add(sum, &d.Weights[i])
		}
	}
}

// addRest adds the weight a·b somewhere in the span.
func (t *tally) addRest(a, b *big.Int, span Span) {
	switch {
	case a.Sign() == 0 || b.Sign() == 0:
	case t.rest == nil:
		t.rest, t.restSpan = new(big.Int).Mul(a, b), span
	default:
		t.rest.Add(t.rest, t.product.Mul(a, b))
		t.restSpan = t.restSpan.Hull(span)
	}
}

func (t *tally) dist() Dist {
	d := Dist{Rest: t.rest, RestSpan: t.restSpan}
	keep := func(value int64, weight *big.Int) {
		if weight.Sign() != 0 {
			d.Values, d.Weights = append(d.Values, value), append(d.Weights, *weight)
		}
	}
	d.Values, d.Weights = make([]int64, 0, len(t.dense)+len(t.sparse)), t.dense[:0]
	for i := range t.dense {
		keep(t.low+int64(i), &t.dense[i])
	}
	for _, value := range slices.Sorted(maps.Keys(t.sparse)) {
		keep(value, t.sparse[value])
	}
	return d
}
