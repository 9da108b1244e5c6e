// Package prism reads discrete-time Markov chains and Markov decision processes
// written in the PRISM language, and PRISM properties of them.
//
// [Parse] a file and [Program.Compile] it with values for its open constants.
// The result is a [model.Model] whose outcomes are the label sets of its
// absorbing states. [Model.Ask] prepares properties for checking. Every number
// is exact: 0.1 is one tenth. An irrational chance or reward becomes a
// [model.Fractions.Near], which the solver allows for.
//
// A state of an MDP has choices if it has several ways to move. Each is named by
// its action or, where that does not tell it apart, by module and line.
package prism

import (
	"cmp"
	"slices"
	"strings"

	"fates/model"
	"fates/model/input"
	"fates/model/internal/lexicon"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// Unlabelled is the outcome of an absorbing state that has no label.
const Unlabelled = "unlabelled"

// Program is a parsed model, whose constants may still be open.
type Program struct {
	name  string
	file  *syntax.File
	notes lexicon.Notes
}

// ParseFile reads and parses a model.
func ParseFile(path string) (*Program, error) {
	text, err := input.ReadFile(path, syntax.MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse parses a model. The name is for errors.
func Parse(name, text string) (*Program, error) {
	file, err := syntax.ParseModel(name, text)
	if err != nil {
		return nil, err
	}
	return &Program{name, file, notesIn(text)}, nil
}

// notesIn reads the notes that an export leaves among its first comments.
func notesIn(text string) lexicon.Notes {
	notes := lexicon.NewNotes()
	for line := range strings.Lines(text) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "//")
		if !isComment && comment != "" {
			break
		}
		notes.Read(comment)
	}
	return notes
}

// Model is a compiled model. Several goroutines may use it.
type Model struct {
	name      string
	words     int
	declared  syntax.ModelType
	engine    engine
	scope     *scope
	variables []model.Variable
	labels    []namedNode // without the two that every model has
	fullNames lexicon.FullNames
	rewards   []string // "" where a structure has no name
	signed    []bool   // for each structure, whether it may be negative
	onSteps   []bool   // and whether it has transition rewards
	warnings  []string
	strict    bool
	// rangeless says that some int has no range.
	rangeless bool
	// startingIn makes the model afresh, so that nothing remains of its initial states or of what building it has found.
	startingIn func(model.State) (*Model, error)
}

// isMDP is true too of one that never comes to a choice.
func (m *Model) isMDP() bool { return m.declared != syntax.DTMC }

type namedNode struct {
	name string
	node *expr.Node
}

// fullName is what a label is called in an outcome.
func (m *Model) fullName(label string) string { return cmp.Or(m.fullNames[label], label) }

// admitFullNames lets properties use a label's full name, unless another label has it.
func (m *Model) admitFullNames() {
	for _, label := range m.labels {
		if name := m.fullName(label.name); m.scope.labels[name] == nil {
			m.scope.labels[name] = label.node
		}
	}
}

// engine is what moves a model: guarded commands, or a listing of rows.
type engine interface {
	start(add func(model.State) error) error
	// newMover is told whether to forgive a command's sum a miss of 1e-12.
	newMover(fractions *model.Fractions, tolerant bool) mover
	warnings() []string
	// hasAveraged reports whether some state that was left had several choices.
	hasAveraged() bool
}

// mover steps states for one goroutine. It reports errors with syntax.Fail.
type mover interface {
	// move lists the transitions of a state; a deadlock has none. If it is a state of an
	// MDP with at least the fewest choices, move only counts them.
	move(from model.State, fewest int, to *sink) (choices int)
	// take lists the transitions of one choice of the state last moved.
	take(choice int, from model.State, to *sink)
	// action is the label of a choice, if it has one, and name tells it from the state's others.
	action(choice int) string
	name(choice int) string
	// reward is what the state last moved earns, with the choice last taken. In a chain,
	// transition rewards count by their mean.
	reward(use rewardUse, from model.State) model.Fraction
	// isUneven reports whether those transitions earn different amounts.
	isUneven(structure int, from model.State) bool
}

// Shape names the rewards: the steps until a run is absorbed, then the model's own.
func (m *Model) Shape() model.Shape { return m.toEndings().Shape() }

// NewStepper returns a Stepper whose runs stop in absorbing states.
func (m *Model) NewStepper(fractions *model.Fractions) model.Stepper {
	return m.toEndings().NewStepper(fractions)
}

// Strict returns the model with no tolerance: a command whose probabilities miss
// 1 by at most 1e-12 is an error, where it is otherwise rescaled with a warning.
func (m *Model) Strict() *Model {
	strict := *m
	strict.strict = true
	return &strict
}

// Warnings lists what a user should know of the model. Building it may add some.
func (m *Model) Warnings() []string { return slices.Concat(m.warnings, m.engine.warnings()) }

// explain adds the state to an error in the user's input.
func (m *Model) explain(err *error, state model.State) {
	fault, ok := (*err).(*input.Error) //nolint:errorlint // made by syntax.Catch, so never wrapped
	if !ok {
		return
	}
	*err = fault.Position.Errorf("%w, in state (%s)", fault.Unwrap(), model.Shape{Variables: m.variables}.StateName(state))
}

func variableOf(name string, node *expr.Node) model.Variable {
	return model.Variable{Name: name, IsBool: node.Type == expr.Bool, Value: node.Int()}
}
