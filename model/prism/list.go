package prism

import (
	"context"
	"maps"
	"slices"

	"fates/model"
	"fates/model/internal/lexicon"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// List builds the model's reachable states and lists them, with all its labels,
// variables and rewards.
func (m *Model) List(ctx context.Context, limits model.Limits) (*Listing, error) {
	whole := &view{Model: m, asWritten: true}
	for structure := range m.ownRewards() {
		whole.earning = append(whole.earning, rewardUse{structure: structure, state: true}, rewardUse{structure: structure, step: true})
	}
	chain, err := model.Build(ctx, whole, limits)
	if err != nil {
		return nil, err
	}
	l := &Listing{Name: m.name, States: chain.States(), Row: chain.Row, Value: chain.Fractions().Rat, Warnings: m.Warnings()}
	l.StateName, l.Factors = chain.Name, chain.Fractions().Factors
	l.FullNames = maps.Clone(m.fullNames)
	if note := roundingNote(chain); note != "" {
		l.Warnings, l.Rounded = append(l.Warnings, note), true
	}
	for _, start := range chain.Initial() {
		l.Initial = append(l.Initial, int(start.To))
	}
	for _, label := range append([]namedNode{{lexicon.DeadlockLabel, m.scope.labels[lexicon.DeadlockLabel]}}, m.labels...) {
		holds, err := m.tabulate(label.node.Bool(), chain)
		if err != nil {
			return nil, err
		}
		l.Labels = append(l.Labels, ListedLabel{label.name, func(state int) bool { return holds[state] }})
	}
	l.Deadlock, l.Labels = l.Labels[0].Holds, l.Labels[1:]
	for _, variable := range m.variables {
		l.Variables = append(l.Variables, ListedVariable{
			variable.Name, variable.IsBool, func(state int) int64 { return variable.Value(chain.State(state)) },
		})
	}
	for i, name := range m.ownRewards() {
		reward := ListedReward{Name: name, State: func(state int) model.Fraction { return chain.Reward(2*i, state) }}
		if !m.isMDP() {
			reward.Step = func(state int) model.Fraction { return chain.Reward(2*i+1, state) }
		}
		l.Rewards = append(l.Rewards, reward)
	}
	if m.isMDP() {
		l.Choices = func(state int) []model.Choice { return listedChoices(chain, state) }
	}
	return l, nil
}

// listedChoices keeps the transition rewards, which are every second one of the chain's.
func listedChoices(chain *model.Chain, state int) []model.Choice {
	choices := slices.Collect(chain.Choices(state))
	for i, choice := range choices {
		choices[i].Rewards = make([]model.Fraction, len(choice.Rewards)/2)
		for structure := range choices[i].Rewards {
			choices[i].Rewards[structure] = choice.Rewards[2*structure+1]
		}
	}
	if choices == nil {
		return []model.Choice{{Row: chain.Row(state)}} // the loop of a deadlock
	}
	return choices
}

// tabulate evaluates a condition in every state of a chain.
func (m *Model) tabulate(condition expr.BoolFunc, chain *model.Chain) (holds []bool, err error) {
	state := 0
	defer func() {
		if err != nil {
			m.explain(&err, chain.State(state))
		}
	}()
	defer syntax.Catch(&err)
	holds = make([]bool, chain.States())
	for ; state < len(holds); state++ {
		holds[state] = condition(chain.State(state))
	}
	return holds, nil
}
