package prism

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"fates/model"
	"fates/model/internal/lexicon"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// Listing is a chain given state by state, as PRISM's and Storm's explicit files
// give it. States count from 0.
type Listing struct {
	// Name is for errors.
	Name    string
	States  int
	Initial []int
	// Row gives the transitions of a state, which sum to 1. A deadlock has none.
	Row func(state int) []model.Edge
	// Value gives the number that a chance or a reward stands for.
	Value func(model.Fraction) *big.Rat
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
}

// Transitions counts the entries of all rows, and the loop of each deadlock.
func (l *Listing) Transitions() (total int) {
	for state := range l.States {
		total += max(len(l.Row(state)), 1)
	}
	return total
}

// Model returns the listed chain as a Model, whose properties may use its
// labels, variables and rewards, and constants with the given values. The
// listing's functions must be safe for several goroutines.
func (l *Listing) Model(given []Constant) *Model {
	m := &Model{name: l.Name, words: 1, engine: listed{l}, scope: newScope(nil, given), warnings: l.Warnings, fullNames: l.FullNames}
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
		m.rewards, m.signed = append(m.rewards, reward.Name), append(m.signed, l.loses(reward.State) || l.loses(reward.Step))
	}
	return m
}

func (l *Listing) loses(reward func(state int) model.Fraction) bool {
	for state := 0; reward != nil && state < l.States; state++ {
		if l.Value(reward(state)).Sign() < 0 {
			return true
		}
	}
	return false
}

// ownRewards leaves out a lone structure with no name and nothing in it, which is how
// a model without rewards is exported. Properties may still ask for it.
func (m *Model) ownRewards() []string {
	if l, isListed := m.engine.(listed); isListed && len(l.Rewards) == 1 {
		if only := l.Rewards[0]; only.Name == "" && only.State == nil && only.Step == nil {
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

// List builds the model's reachable states and lists them, with all its labels,
// variables and rewards.
func (m *Model) List(ctx context.Context, limits model.Limits) (*Listing, error) {
	whole := &view{Model: m}
	for structure := range m.ownRewards() {
		whole.earning = append(whole.earning, rewardUse{structure: structure, state: true}, rewardUse{structure: structure, step: true})
	}
	chain, err := model.Build(ctx, whole, limits)
	if err != nil {
		return nil, err
	}
	l := &Listing{Name: m.name, States: chain.States(), Row: chain.Row, Value: chain.Fractions().Rat, Warnings: m.Warnings()}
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
		l.Rewards = append(l.Rewards, ListedReward{
			Name:  name,
			State: func(state int) model.Fraction { return chain.Reward(2*i, state) },
			Step:  func(state int) model.Fraction { return chain.Reward(2*i+1, state) },
		})
	}
	return l, nil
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

// listed is the engine of a Listing.
type listed struct{ *Listing }

func (l listed) warnings() []string { return nil }

func (l listed) hasAveraged() bool { return false }

func (l listed) start(add func(model.State) error) error {
	for _, state := range l.Initial {
		if err := add(model.State{uint64(state)}); err != nil {
			return err
		}
	}
	return nil
}

func (l listed) newMover(fractions *model.Fractions, _ bool) mover {
	return &listedMover{Listing: l.Listing, fractions: fractions, next: model.State{0}}
}

type listedMover struct {
	*Listing
	fractions *model.Fractions
	known     []model.Fraction // the builder's fraction plus 1, for each of the listing's
	next      model.State
}

func (m *listedMover) fraction(listed model.Fraction) model.Fraction {
	for int(listed) >= len(m.known) {
		m.known = append(m.known, 0)
	}
	if m.known[listed] == 0 {
		m.known[listed] = m.fractions.Of(m.Value(listed)) + 1
	}
	return m.known[listed] - 1
}

func (m *listedMover) move(from model.State, to *sink) {
	for _, edge := range m.Row(int(from[0])) {
		if chance := m.fraction(edge.Chance); chance != model.Zero {
			m.next[0] = uint64(edge.To)
			to.add(m.next, chance)
		}
	}
}

func (m *listedMover) reward(use rewardUse, from model.State) (sum model.Fraction) {
	if use.state {
		sum = m.earned(m.Rewards[use.structure].State, from)
	}
	if use.step {
		sum = m.fractions.Add(sum, m.earned(m.Rewards[use.structure].Step, from))
	}
	return sum
}

func (m *listedMover) earned(reward func(state int) model.Fraction, state model.State) model.Fraction {
	if reward == nil {
		return model.Zero
	}
	return m.fraction(reward(int(state[0])))
}
