package expr

import (
	"math"

	"fates/model"
	"fates/model/prism/internal/syntax"
)

// Reading sums up what some expressions make of a state.
type Reading struct {
	// Bits has those of a state that they may read.
	Bits model.State
	// Horizon guesses at a size past which a variable's value changes none of their comparisons. No bound rests on it.
	Horizon float64
}

// Note adds an expression.
func (r *Reading) Note(n *Node) {
	n.MarkRead(r.Bits)
	r.Horizon = max(r.Horizon, n.Horizon())
}

// MarkRead sets the bits of a state that the node may read.
func (n *Node) MarkRead(bits model.State) {
	switch {
	case n.variable != nil:
		n.variable.Mark(bits)
	case n.external != nil:
		for i := range bits {
			bits[i] = math.MaxUint64
		}
	case n.readsState:
		for _, arg := range n.Args {
			arg.MarkRead(bits)
		}
	}
}

// Horizon is as in [Reading]. Within a comparison it multiplies all constants, as that is the most that they can scale a variable by.
func (n *Node) Horizon() float64 {
	isLogical, reading := n.Op <= syntax.Choose, 0
	for _, arg := range n.Args {
		if arg.readsState {
			reading++
		}
	}
	switch {
	case !n.readsState:
		return 1
	case n.Op == syntax.Pow || n.Op == syntax.Log || !isLogical && reading > 1: // a difference may grow however slowly
		return math.Inf(1)
	}
	most, product := 1.0, 1.0
	for _, arg := range n.Args {
		size := arg.Horizon()
		if arg.IsConstant() && !arg.value.is(0) {
			num, den, small := arg.value.Terms()
			if size = math.Abs(float64(num) / float64(den)); !small {
				return math.Inf(1)
			}
			size = max(size, 1/size)
		}
		most, product = max(most, size), product*size
	}
	if isLogical {
		return most
	}
	return product
}
