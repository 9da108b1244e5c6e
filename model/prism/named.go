package prism

import (
	"fates/model"
	"fates/model/prism/internal/expr"
)

// namedStates is a Listing whose states' names are labels. There may be a million, so a label is made only when a property has it.
type namedStates struct{ *Listing }

// label is nil if no state has the name.
func (n *namedStates) label(name string) *expr.Node {
	if n == nil {
		return nil
	}
	named, found := n.FindState(name)
	if !found {
		return nil
	}
	return expr.External(expr.Bool, func(state model.State) int64 { return expr.Bit(int(state[0]) == named) })
}

// someNames are for a hint.
func (n *namedStates) someNames() (names []string) {
	const mostSearched = 10_000
	for state := 0; n != nil && state < min(n.States, mostSearched); state++ {
		names = append(names, n.StateName(state))
	}
	return names
}

func (n *namedStates) name(state model.State) string { return n.StateName(int(state[0])) }

// outcome keeps an absorbing state apart from the runs that never end.
func (n *namedStates) outcome(state int) string {
	if name := n.StateName(state); name != model.Endless {
		return name
	}
	return "the state " + model.Endless
}

// outcomes are in the order of the states.
func (n *namedStates) outcomes() (names []string) {
	for state := range n.States {
		if n.IsAbsorbing(state) {
			names = append(names, n.outcome(state))
		}
	}
	return names
}
