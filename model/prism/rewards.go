package prism

import (
	"fates/model"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

type rewardStructure struct {
	at          syntax.Pos
	state, step rewardItems
}

type rewardItems struct {
	guards *guardIndex
	items  []rewardItem
	signed bool // some item may be negative
}

type rewardItem struct {
	at     syntax.Pos
	action int
	amount expr.RealFunc
}

func (m *commandMover) reward(use rewardUse, from model.State) model.Fraction {
	sum, rewards := expr.Whole(0), &m.rewards[use.structure]
	if use.state && len(rewards.state.items) > 0 {
		sum = m.addItems(sum, &rewards.state, from, false)
	}
	if use.step && len(rewards.step.items) > 0 && m.ways > 0 { // the loop of a deadlock earns nothing
		sum = m.addItems(sum, &rewards.step, from, true)
	}
	if sum.IsFormula() {
		return m.roundedReward(sum, rewards.at)
	}
	return m.fraction(sum)
}

// roundedReward rounds a whole sum at once, since its items may cancel.
func (m *commandMover) roundedReward(sum expr.Number, at syntax.Pos) model.Fraction {
	const mostKept = 1 << 12
	amount, known := m.rounded[sum]
	if known {
		return amount
	}
	if low, high := sum.Bounds(m.fractions.Bits(), at, "this reward"); low == high {
		amount = m.fractions.Of(low)
	} else {
		amount = m.fractions.Near(low)
	}
	if len(m.rounded) == mostKept {
		clear(m.rounded)
	}
	m.rounded[sum] = amount
	return amount
}

// addItems adds the matching items. One on an action counts by its share of the choices.
func (m *commandMover) addItems(sum expr.Number, rewards *rewardItems, state model.State, onAction bool) expr.Number {
	m.items = rewards.guards.holding(state, m.items[:0])
	for _, number := range m.items {
		item, ways := &rewards.items[number], int64(1)
		if onAction {
			if ways = m.waysOf(item.action); ways == 0 {
				continue
			}
		}
		amount := item.amount(state)
		if onAction && ways != m.ways {
			amount = amount.Quo(expr.Whole(m.ways).Quo(expr.Whole(ways)))
		}
		if sum = sum.Add(amount); sum.IsTooLong() {
			item.at.Failf("the sum of these rewards needs more than the limit of %d bits", expr.MaxBits)
		}
	}
	return sum
}

func (m *commandMover) isUneven(structure int, from model.State) bool {
	rewards := &m.rewards[structure].step
	if len(rewards.items) == 0 || len(m.open) < 2 {
		return false
	}
	m.items = rewards.guards.holding(from, m.items[:0])
	earnedBy := func(action int) expr.Number {
		sum := expr.Whole(0)
		for _, number := range m.items {
			if item := &rewards.items[number]; item.action == action {
				sum = sum.Add(item.amount(from))
			}
		}
		return sum
	}
	first := earnedBy(m.groups[m.open[0].group].action)
	for _, offer := range m.open[1:] {
		if other := earnedBy(m.groups[offer.group].action); other != first && (other.IsFormula() || first.IsFormula() || m.fraction(other) != m.fraction(first)) {
			return true
		}
	}
	return false
}

func (m *commandMover) waysOf(action int) (ways int64) {
	for _, offer := range m.open {
		if m.groups[offer.group].action == action {
			ways += offer.ways
		}
	}
	return ways
}
