package model

// Edge is a transition: the state it leads to, and its chance.
type Edge struct {
	To     int32
	Chance Fraction
}

// Chain is a built Markov chain. Its states are numbered from 0. Each has a row
// of transitions, or an outcome, or is unexplored. A Chain that is no longer
// being built may be read by several goroutines.
type Chain struct {
	model       Model
	shape       Shape
	fractions   *fractionTable
	states      stateList
	index       *lateIndex
	rows        []rowSpan
	edges       edgeList
	initial     []Edge
	outcomes    nameList
	groups      rowGroups
	rewards     [][]Fraction
	unexplored  int
	transitions int
}

// rowSpan locates a row among the edges. A state with no edges has its outcome's
// number in start, or unexploredRow.
type rowSpan struct{ start, length uint32 }

const unexploredRow = ^uint32(0)

// Shape is that of the model.
func (c *Chain) Shape() Shape { return c.shape }

// Fractions gives the values of the chain's Fractions. Each call returns a new
// view of the same table.
func (c *Chain) Fractions() *Fractions { return c.fractions.view() }

// States counts the states, unexplored ones included.
func (c *Chain) States() int { return len(c.rows) }

// Transitions counts the edges of all rows.
func (c *Chain) Transitions() int { return c.transitions }

// Complete reports whether every state is explored.
func (c *Chain) Complete() bool { return c.unexplored == 0 }

// Initial is the distribution that runs start from.
func (c *Chain) Initial() []Edge { return c.initial }

// State returns the model's packing of a state, which the caller must not change.
func (c *Chain) State(state int) State { return c.states.at(state) }

// Name is what the model calls a state; see [Shape.StateName].
func (c *Chain) Name(state int) string { return c.shape.StateName(c.State(state)) }

// Row returns the transitions from a state, each to a different state and with
// a positive chance. It is empty for an absorbing or unexplored state. For a
// state with [Chain.Choices] it is all their rows, end to end.
func (c *Chain) Row(state int) []Edge {
	span := c.rows[state]
	if span.length == 0 {
		return nil
	}
	return c.edges.at(span)
}

// Explored reports whether the row or outcome of a state is known.
func (c *Chain) Explored(state int) bool { return c.rows[state] != rowSpan{start: unexploredRow} }

// Outcome returns the outcome of a state that called [Row.Stop].
func (c *Chain) Outcome(state int) (name string, stops bool) {
	span := c.rows[state]
	if span.length > 0 || span.start == unexploredRow {
		return "", false
	}
	return c.outcomes.list[span.start], true
}

// Reward returns what one visit to a state earns.
func (c *Chain) Reward(reward, state int) Fraction { return c.rewards[reward][state] }

// Bytes estimates the memory that the chain holds.
func (c *Chain) Bytes() int64 {
	// These allow for the slack in growing arrays.
	const rowBytes, rewardBytes, edgeBytes = 12, 6, 9
	_, tableBytes := c.fractions.snapshot()
	if c.shape.Bytes != nil {
		tableBytes += c.shape.Bytes()
	}
	perState := int64(rowBytes + 8*c.shape.Words + rewardBytes*len(c.rewards))
	return perState*int64(c.States()) + edgeBytes*int64(c.transitions) + tableBytes + c.groups.bytes()
}
