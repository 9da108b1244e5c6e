package prism

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"fates/model"
	"fates/model/internal/lexicon"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// Listing is a chain or an MDP given state by state, as PRISM's and Storm's explicit files
// give it. States count from 0.
type Listing struct {
	// Name is for errors.
	Name    string
	States  int
	Initial []int
	// Row gives the transitions of a state, which sum to 1. A deadlock has none.
	Row func(state int) []model.Edge
	// Choices, if set, makes it an MDP, in which only a deadlock has none. Row is then all their rows, end to end.
	// A Name is an action, which may be empty or repeated. Rewards, unless nil, take the place of each structure's Step.
	Choices func(state int) []model.Choice
	// HasRival says that an opponent makes some choices. Neither a Model nor a file can say which, so both are refused.
	HasRival bool
	// Value gives the number that a chance or a reward stands for.
	Value func(model.Fraction) *big.Rat
	// Factors, if set, gives a number as a multiple of another; see [model.Fractions.Multiple].
	Factors func(model.Fraction) (unit model.Fraction, times uint64)
	// StateName, if set, says what a state is called. With FindState, which finds one, the names
	// differ, and each is a label, and the outcome of its state if that is absorbing.
	StateName func(state int) string
	FindState func(name string) (state int, found bool)
	// Deadlock says which states have the label "deadlock"; if nil, those without a row.
	Deadlock func(state int) bool
	// Labels leaves out the two that every model has.
	Labels []ListedLabel
	// FullNames gives the outcomes that labels stand for, where PRISM would refuse their names.
	FullNames map[string]string
	Variables []ListedVariable
	Rewards   []ListedReward
	// UnorderedRewards says that the order of Rewards need not be their author's,
	// so a property that picks one by its place gets a warning.
	UnorderedRewards bool
	Warnings         []string
	// Rounded says that some values only stand in for irrational ones, as a warning then tells.
	Rounded bool
}

// ListedLabel is a set of states.
type ListedLabel struct {
	Name  string
	Holds func(state int) bool
}

// ListedVariable gives each state an int, or a bool as 0 or 1.
type ListedVariable struct {
	Name   string
	IsBool bool
	Value  func(state int) int64
}

// ListedReward is a reward structure, whose Name may be empty. Step is the
// expected transition reward of leaving a state. A nil function earns nothing.
type ListedReward struct {
	Name        string
	State, Step func(state int) model.Fraction
	// IsUneven, if set, tells the states whose transitions earn different amounts.
	IsUneven func(state int) bool
}

// Transitions counts the entries of all rows, and the loop of each deadlock.
func (l *Listing) Transitions() (total int) {
	for state := range l.States {
		total += max(len(l.Row(state)), 1)
	}
	return total
}

// IsAbsorbing reports whether a state leads to no other.
func (l *Listing) IsAbsorbing(state int) bool {
	return !slices.ContainsFunc(l.Row(state), func(edge model.Edge) bool { return int(edge.To) != state })
}

// Model returns the listed chain as a Model, whose properties may use its
// labels, variables and rewards, and constants with the given values. The
// listing's functions must be safe for several goroutines.
func (l *Listing) Model(given []Constant) *Model {
	m := &Model{name: l.Name, words: 1, engine: listed{l}, scope: newScope(nil, given), warnings: l.Warnings, fullNames: l.FullNames}
	if m.declared = syntax.DTMC; l.Choices != nil {
		m.declared = syntax.MDP
	}
	m.startingIn = func(state model.State) (*Model, error) {
		moved := *l
		moved.Initial = []int{int(state[0])}
		return moved.Model(given), nil
	}
	condition := func(holds func(state int) bool) *expr.Node {
		return expr.External(expr.Bool, func(state model.State) int64 { return expr.Bit(holds(int(state[0]))) })
	}
	initial := slices.Sorted(slices.Values(l.Initial))
	m.scope.labels[lexicon.InitLabel] = condition(func(state int) bool { _, found := slices.BinarySearch(initial, state); return found })
	m.scope.labels[lexicon.DeadlockLabel] = condition(func(state int) bool { return len(l.Row(state)) == 0 })
	if l.Deadlock != nil {
		m.scope.labels[lexicon.DeadlockLabel] = condition(l.Deadlock)
	}
	for _, label := range l.Labels {
		m.scope.labels[label.Name] = condition(label.Holds)
		m.labels = append(m.labels, namedNode{label.Name, m.scope.labels[label.Name]})
	}
	m.admitFullNames()
	if l.FindState != nil {
		m.scope.named = &namedStates{l}
	}
	variables := l.Variables
	if len(variables) == 0 { // as PRISM names it
		variables = []ListedVariable{{Name: "x", Value: func(state int) int64 { return int64(state) }}}
	}
	for _, variable := range variables {
		kind := expr.Int
		if variable.IsBool {
			kind = expr.Bool
		}
		node := expr.External(kind, func(state model.State) int64 { return variable.Value(int(state[0])) })
		m.scope.names[variable.Name] = &declaration{node: node}
		m.variables = append(m.variables, variableOf(variable.Name, node))
	}
	for _, reward := range l.Rewards {
		m.rewards = append(m.rewards, reward.Name)
	}
	m.signed, m.onSteps = l.surveyRewards()
	return m
}

// surveyRewards says of each structure whether it can be negative, and whether it has transition rewards.
func (l *Listing) surveyRewards() (signed, onSteps []bool) {
	if len(l.Rewards) == 0 {
		return nil, nil
	}
	signed, onSteps = make([]bool, len(l.Rewards)), make([]bool, len(l.Rewards))
	loses := func(reward func(int) model.Fraction, state int) bool {
		return reward != nil && l.Value(reward(state)).Sign() < 0
	}
	for _, state := range l.reachable() {
		for i, reward := range l.Rewards {
			signed[i] = signed[i] || loses(reward.State, int(state)) || loses(reward.Step, int(state))
			onSteps[i] = onSteps[i] || reward.Step != nil
		}
		if l.Choices == nil {
			continue
		}
		for _, choice := range l.Choices(int(state)) {
			for i, amount := range choice.Rewards {
				sign := l.Value(amount).Sign()
				signed[i], onSteps[i] = signed[i] || sign < 0, onSteps[i] || sign != 0
			}
		}
	}
	return signed, onSteps
}

// reachable spends nothing on states that a file only counts.
func (l *Listing) reachable() (states []int32) {
	seen := map[int32]uint64{}
	visit := func(state int32) {
		if word, bit := seen[state/64], uint64(1)<<(state%64); word&bit == 0 {
			seen[state/64], states = word|bit, append(states, state)
		}
	}
	for _, state := range l.Initial {
		visit(int32(state))
	}
	for i := 0; i < len(states); i++ {
		for _, edge := range l.Row(int(states[i])) {
			visit(edge.To)
		}
	}
	return states
}

// ownRewards leaves out a lone structure with no name and nothing in it, which is how
// a model without rewards is exported. Properties may still ask for it.
func (m *Model) ownRewards() []string {
	if l, isListed := m.engine.(listed); isListed && len(l.Rewards) == 1 {
		if only := l.Rewards[0]; only.Name == "" && only.State == nil && !m.onSteps[0] {
			return nil
		}
	}
	return m.rewards
}

// doubtStructure warns if the structure that an R has picked may not be the one meant.
func (a *asker) doubtStructure(chosen *syntax.Expr, structure int) {
	l, isListed := a.view.engine.(listed)
	var warning string
	switch {
	case len(a.view.ownRewards()) == 0:
		warning = l.Name + ": the chain's only reward structure is empty; T=? [ F ... ] gives the expected number of steps"
	case isListed && l.UnorderedRewards && len(l.Rewards) > 1 && (chosen == nil || chosen.Op != syntax.Quoted):
		asked, taken := "a bare R", "the unnamed rewards"
		if chosen != nil {
			asked = fmt.Sprintf("R{%d}", structure+1)
		}
		if name := l.Rewards[structure].Name; name != "" {
			taken = strconv.Quote(name)
		}
		warning = fmt.Sprintf(`%s: %s takes %s, number %d of the file's %d reward structures, but tools write them in different orders `+
			`(PRISM reverses the model's); R{"name"} picks one by its name`, l.Name, asked, taken, structure+1, len(l.Rewards))
	}
	if warning != "" && !slices.Contains(a.doubts, warning) {
		a.doubts = append(a.doubts, warning)
	}
}
