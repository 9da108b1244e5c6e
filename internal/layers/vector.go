package layers

import "math/bits"

// shortPoint is the most bits after the point at which no chance has a high half.
const shortPoint = 127

// vector has a mass for each state, and marks those that may not be 0. The halves lie apart, so that more of the low ones stay in the cache.
type vector struct {
	low, high []half
	marks     []bool
	// isLong says that there are high halves.
	isLong bool
}

func (v *vector) extend(states int) {
	if v.low, v.marks = extended(v.low, states), extended(v.marks, states); v.isLong {
		v.high = extended(v.high, states)
	}
}

// extended has at least the length. It doubles, since append would leave several times the garbage.
func extended[T any](list []T, length int) []T {
	if length > cap(list) {
		list = append(make([]T, 0, 2*length), list...)
	}
	return list[:max(length, len(list))]
}

func (v *vector) add(state int32, amount mass) {
	v.marks[state] = true
	if carry := v.low[state].add(amount.low, 0); carry != 0 || amount.high != (half{}) {
		v.high[state].add(amount.high, carry)
	}
}

func (v *vector) take(state int) (amount mass) {
	if amount.low, v.low[state], v.marks[state] = v.low[state], (half{}), false; v.isLong {
		amount.high, v.high[state] = v.high[state], half{}
	}
	return amount
}

// row has chances that are the edges' weights over the total.
type row struct {
	edges []edge
	total uint64
}

// spread shares an amount out, rounding down.
func (v *vector) spread(amount mass, r row) {
	if !v.isLong {
		v.spreadShort(amount.low, r)
		return
	}
	high, rest := amount.high.over(0, r.total)
	low, _ := amount.low.over(rest, r.total)
	for _, e := range r.edges {
		lower, above := low.times(uint64(e.weight))
		upper, _ := high.times(uint64(e.weight))
		upper.add(half{a: above}, 0)
		v.add(e.to, mass{lower, upper})
	}
}

// spreadShort is the inner loop.
func (v *vector) spreadShort(amount half, r row) {
	share, _ := amount.over(0, r.total)
	low, marks := v.low, v.marks[:len(v.low)]
	for _, e := range r.edges {
		above, a := bits.Mul64(share.a, uint64(e.weight))
		low[e.to].add(half{a, share.b*uint64(e.weight) + above}, 0)
		marks[e.to] = true
	}
}
