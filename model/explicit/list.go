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
// several states, a new last state leads to them. A chain with choices is listed as an MDP.
// The listing is for one goroutine.
func List(name string, chain *model.Chain) *prism.Listing {
	l := lister{chain, chain.Fractions()}
	listing := &prism.Listing{Name: name, States: chain.States(), Row: l.row, Value: l.fractions.Rat}
	listing.StateName = func(state int) string {
		if state == chain.States() {
			return "start"
		}
		return chain.Name(state)
	}
	if first := int(chain.Initial()[0].To); len(chain.Initial()) == 1 && len(chain.Row(first)) > 0 {
		listing.Initial = []int{first}
	} else {
		listing.Initial, listing.States = []int{chain.States()}, chain.States()+1
	}
	if chain.HasChoices() {
		listing.Choices, listing.HasRival = l.choices, chain.HasRival()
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

// choices gives a state that goes on by chance alone one, with no name.
func (l lister) choices(state int) []model.Choice {
	if !l.hasChoices(state) {
		return []model.Choice{{Row: l.row(state)}}
	}
	choices := slices.Collect(l.chain.Choices(state))
	for i, choice := range choices {
		choices[i].Rewards = slices.Clone(choice.Rewards)
		for reward, amount := range choice.Rewards {
			choices[i].Rewards[reward] = l.withEndings(amount, reward, choice.Row)
		}
	}
	return choices
}

func (l lister) hasChoices(state int) bool {
	return state < l.chain.States() && l.chain.ChoiceCount(state) > 0
}

func (l lister) reward(reward, state int) model.Fraction {
	switch {
	case state == l.chain.States():
		return l.withEndings(model.Zero, reward, l.row(state))
	case len(l.chain.Row(state)) == 0:
		return model.Zero
	case l.hasChoices(state):
		return l.chain.Reward(reward, state)
	}
	return l.withEndings(l.chain.Reward(reward, state), reward, l.row(state))
}

// withEndings moves what an ending earns to the step that enters it, since PRISM
// counts nothing in a target.
func (l lister) withEndings(earned model.Fraction, reward int, row []model.Edge) model.Fraction {
	for _, edge := range row {
		if _, stops := l.chain.Outcome(int(edge.To)); stops {
			earned = l.fractions.Add(earned, l.fractions.Mul(edge.Chance, l.chain.Reward(reward, int(edge.To))))
		}
	}
	return earned
}
