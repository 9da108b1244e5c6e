package explicit

import (
	"slices"

	"fates/model"
	"fates/model/prism"
)

// beyond labels the states of a chain that were not explored.
const beyond = "beyond"

// List lists a built chain. Each ending loops, and has its outcome as its label;
// so does each unexplored state, with the label "beyond". If runs start in
// several states, a new last state leads to them. The listing is for one goroutine.
func List(name string, chain *model.Chain) *prism.Listing {
	l := lister{chain, chain.Fractions()}
	listing := &prism.Listing{Name: name, States: chain.States(), Row: l.row, Value: l.fractions.Rat}
	if first := int(chain.Initial()[0].To); len(chain.Initial()) == 1 && len(chain.Row(first)) > 0 {
		listing.Initial = []int{first}
	} else {
		listing.Initial, listing.States = []int{chain.States()}, chain.States()+1
	}
	if !chain.Complete() {
		holds := func(state int) bool { return state < chain.States() && !chain.Explored(state) }
		listing.Labels = append(listing.Labels, prism.ListedLabel{Name: beyond, Holds: holds})
	}
	listing.Labels = append(listing.Labels, l.endings()...)
	for i, name := range chain.Shape().Rewards {
		listing.Rewards = append(listing.Rewards, prism.ListedReward{Name: name, State: func(state int) model.Fraction { return l.reward(i, state) }})
	}
	return listing
}

type lister struct {
	chain     *model.Chain
	fractions *model.Fractions
}

func (l lister) row(state int) []model.Edge {
	if state == l.chain.States() {
		return l.chain.Initial()
	}
	if row := l.chain.Row(state); len(row) > 0 {
		return row
	}
	return []model.Edge{{To: int32(state), Chance: model.One}}
}

// endings has a label for each outcome that occurs, in the model's order.
func (l lister) endings() (labels []prism.ListedLabel) {
	names, states := slices.Clone(l.chain.Shape().Outcomes), map[string]stateSet{}
	for state := range l.chain.States() {
		if name, stops := l.chain.Outcome(state); stops {
			if states[name] == nil && !slices.Contains(names, name) {
				names = append(names, name)
			}
			states[name] = append(states[name], int32(state))
		}
	}
	for _, name := range names {
		if states[name] != nil {
			labels = append(labels, prism.ListedLabel{Name: name, Holds: states[name].has})
		}
	}
	return labels
}

// reward moves what an ending earns to the step that enters it, since PRISM
// counts nothing in a target.
func (l lister) reward(reward, state int) model.Fraction {
	earned := model.Zero
	if state < l.chain.States() {
		if len(l.chain.Row(state)) == 0 {
			return model.Zero
		}
		earned = l.chain.Reward(reward, state)
	}
	for _, edge := range l.row(state) {
		if _, stops := l.chain.Outcome(int(edge.To)); stops {
			earned = l.fractions.Add(earned, l.fractions.Mul(edge.Chance, l.chain.Reward(reward, int(edge.To))))
		}
	}
	return earned
}
