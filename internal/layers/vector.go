package layers

import "math/bits"

// vector has a mass for each state, and marks those that may not be 0. Most need only their low halves, which so stay in the cache.
type vector struct {
	low, high []half
	marks     []uint64
	// hasHigh says that some high half may not be 0.
	hasHigh bool
}

func (v *vector) extend(states int) {
	v.low, v.high, v.marks = extended(v.low, states), extended(v.high, states), extended(v.marks, states/64+1)
}

// extended has at least the length. It doubles, since append would leave several times the garbage.
func extended[T any](list []T, length int) []T {
	if length > cap(list) {
		list = append(make([]T, 0, 2*length), list...)
	}
	return list[:max(length, len(list))]
}

func (v *vector) add(state int32, amount mass) {
	v.marks[state>>6] |= 1 << (state & 63)
	if carry := v.low[state].add(amount.low, 0); carry != 0 || amount.high != (half{}) {
		v.high[state].add(amount.high, carry)
		v.hasHigh = true
	}
}

func (v *vector) take(state int) (amount mass) {
	if amount.low, v.low[state] = v.low[state], (half{}); v.hasHigh {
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
	if amount.high == (half{}) {
		v.spreadLow(amount.low, r)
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

// spreadLow is the inner loop.
func (v *vector) spreadLow(amount half, r row) {
	share, _ := amount.over(0, r.total)
	low, marks := v.low, v.marks
	for _, e := range r.edges {
		above, a := bits.Mul64(share.a, uint64(e.weight))
		marks[e.to>>6] |= 1 << (e.to & 63)
		if low[e.to].add(half{a, share.b*uint64(e.weight) + above}, 0) != 0 {
			v.high[e.to].add(half{}, 1)
			v.hasHigh = true
		}
	}
}
