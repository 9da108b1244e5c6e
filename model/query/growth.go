package query

import (
	"math"
	"slices"

	"fates/model"
)

// growth bounds what a number comes to, on average, in the runs from an unexplored state.
type growth struct {
	*Question
	tracker  Tracker
	frontier *model.Frontier
	from     model.State
}

// moments is the part of a final.Tracker that any Tracker may have.
type moments interface {
	MomentAtMost(state model.State, need, power int) float64
}

const (
	// margin is far above the rounding of the operations in any bound.
	margin = 1 + 1e-9
	// maxPower is the highest moment that a game is asked for.
	maxPower = 64
)

func (g growth) rewardLeft(reward int) float64 {
	if g.frontier.RewardLeft == nil {
		return math.Inf(1)
	}
	return g.frontier.RewardLeft(g.from, reward)
}

func (g growth) valueLeft() float64 {
	left := g.norm(g.value, 1)
	for reward, a := range g.earned {
		left += timesOrZero(spanOf(a.weight).size(), g.rewardLeft(reward))
	}
	return left * margin
}

// SquareLeft implements final.Squared.
func (m *relabelled) SquareLeft(from model.State) float64 {
	q := m.batch[0]
	if q.value == nil || m.shape.Frontier == nil {
		return math.Inf(1)
	}
	g := growth{Question: q, tracker: m.tracker, from: from}
	root := g.norm(q.value, 2)
	for reward, a := range q.earned {
		root += timesOrZero(spanOf(a.weight).size(), g.quantityNorm(len(q.needs)+reward, 2))
	}
	return root * root * margin
}

func timesOrZero(a, b float64) float64 { return span{0, a}.times(span{0, b}).most }

// norm is at least the root of the mean of |e|^power. Sums follow Minkowski's inequality, and products Hölder's.
func (g growth) norm(e *expression, power int) float64 {
	size := g.size(e)
	switch {
	case e.operator == quantity:
		return min(size, g.quantityNorm(e.need, power))
	case !math.IsInf(size, 1) || power > maxPower || e.operator == constant:
		return size
	}
	switch e.operator {
	case product:
		return g.productNorm(e.parts[0], e.parts[1], power)
	case quotient:
		if divisor := e.parts[1].span(anyOutcome, g.widest); !divisor.hasZero() {
			return timesOrZero(divisor.inverse().size(), g.norm(e.parts[0], power))
		} else if e.parts[1].isWhole() { // where it is 0 there is no mean to bound
			return g.norm(e.parts[0], power)
		}
		return math.Inf(1)
	case floor:
		return 1 + g.norm(e.parts[0], power)
	}
	return g.norm(e.parts[0], power) + g.norm(e.parts[1], power)
}

func (g growth) size(e *expression) float64 { return e.span(anyOutcome, g.widest).size() }

func (g growth) productNorm(a, b *expression, power int) float64 {
	if size := g.size(a); !math.IsInf(size, 1) {
		return timesOrZero(size, g.norm(b, power))
	}
	if size := g.size(b); !math.IsInf(size, 1) {
		return timesOrZero(size, g.norm(a, power))
	}
	// Shares of the power in proportion to the degrees keep x*x*x at the third moment.
	m, n := a.degree(), b.degree()
	return timesOrZero(g.norm(a, (power*(m+n)+m-1)/m), g.norm(b, (power*(m+n)+n-1)/n))
}

func (g growth) quantityNorm(need, power int) float64 {
	bound := math.Inf(1)
	if tracker, has := g.tracker.(moments); has && power <= maxPower {
		bound = math.Pow(tracker.MomentAtMost(g.from, need, power), 1/float64(power))
	} else if power == 1 {
		bound = g.tracker.MeanAtMost(g.from, need)
	}
	return bound
}

// degree is about how fast e grows with its quantities, and at least 1.
func (e *expression) degree() int {
	degree := 1
	for _, part := range e.parts {
		degree = max(degree, part.degree())
	}
	if e.operator == product && !slices.ContainsFunc(e.parts, (*expression).isNumber) {
		degree++
	}
	return degree
}

// isWhole reports whether e is sure to be a whole number.
func (e *expression) isWhole() bool {
	switch e.operator {
	case constant:
		return e.isNumber() && e.value.Number.IsInt()
	case quantity:
		return e.word.isWhole
	case sum, product, smallest, largest:
		return e.parts[0].isWhole() && e.parts[1].isWhole()
	}
	return e.operator != quotient
}
