package prism

import (
	"math"
	"slices"

	"fates/internal/pack"
	"fates/model"
	"fates/model/internal/lexicon"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

const (
	maxVariables = 10_000
	maxModules   = 10_000
	// global is the owner of a variable that belongs to no module.
	global = -1
)

// compiler turns a parsed model into a machine.
type compiler struct {
	*scope
	file      *syntax.File
	machine   *machine
	modules   []instance
	variables []declaredVariable
	byName    map[string]int // of variables
	actions   map[string]int
	alphabet  alphabet
	warnings  []string
}

type declaredVariable struct {
	*expr.Variable
	syntax  syntax.Variable
	owner   int
	renamed *renaming
}

// Compile resolves and checks the model. The given values fill its open
// constants or replace those of the file. Any that the model does not declare
// are kept for its properties, and [Model.Ask] refuses those left over.
func (p *Program) Compile(given []Constant) (compiled *Model, err error) {
	return p.compile(given, nil)
}

// compile puts start, unless that is nil, in place of the initial states.
func (p *Program) compile(given []Constant, start model.State) (compiled *Model, err error) {
	defer syntax.Catch(&err)
	c := &compiler{
		scope: newScope(nil, given), file: p.file, machine: &machine{isMDP: p.file.Type != syntax.DTMC},
		byName: map[string]int{}, actions: map[string]int{"": unlabelled},
	}
	m := &Model{name: p.name, declared: p.file.Type, engine: c.machine, scope: c.scope, fullNames: p.notes.Labels}
	m.startingIn = func(state model.State) (*Model, error) { return p.compile(given, state) }
	c.declareDefinitions(p.file)
	c.listModules()
	variables := c.declareVariables()
	m.rangeless = slices.ContainsFunc(c.variables, declaredVariable.isRangeless)
	c.warnings = c.settleConstants()
	m.words = c.pack()
	for _, variable := range variables {
		m.variables = append(m.variables, variableOf(variable.name, variable.node))
	}
	c.labels[lexicon.InitLabel] = c.compileInitial(start)
	c.compileCommands()
	c.machine.actionNames = c.actionNames(p.notes.Actions)
	c.warnings = append(c.warnings, c.checkRenamings()...)
	c.labels[lexicon.DeadlockLabel] = expr.External(expr.Bool, c.machine.deadlockTest())
	for _, label := range p.file.Labels {
		m.labels = append(m.labels, namedNode{label.Name, c.defineLabel(label)})
	}
	m.admitFullNames()
	m.rewards, m.signed = c.compileRewards()
	for _, structure := range c.machine.rewards {
		m.onSteps = append(m.onSteps, len(structure.step.items) > 0)
	}
	for _, formula := range p.file.Formulas {
		c.lookUp(formula.Ident, nil) // an unused formula is checked too
	}
	m.warnings = c.warnings
	return m, nil
}

func (c *compiler) declareVariables() (nodes []namedNode) {
	add := func(declared syntax.Variable, name syntax.Ident, owner int, renamed *renaming) {
		if len(nodes) == maxVariables {
			name.At.Failf("the model has more than the limit of %d variables", maxVariables)
		}
		variable := &expr.Variable{Name: name.Name, Type: expr.Int, Index: len(nodes)}
		if declared.IsBool {
			variable.Type = expr.Bool
		}
		node := expr.Read(name.At, variable)
		c.declare(name, declaration{node: node})
		c.byName[name.Name] = variable.Index
		c.variables = append(c.variables, declaredVariable{variable, declared, owner, renamed})
		c.machine.variables = append(c.machine.variables, variable)
		nodes = append(nodes, namedNode{name.Name, node})
	}
	for _, variable := range c.file.Globals {
		add(variable, variable.Ident, global, nil)
	}
	for i, module := range c.modules {
		for _, variable := range module.body.Variables {
			name := variable.Ident
			if module.renamed.names != nil {
				name = syntax.Ident{Name: module.renamed.of(name.Name), At: module.At}
			}
			add(variable, name, i, module.renamed)
		}
	}
	return nodes
}

// pack gives each variable as many bits as its range needs.
func (c *compiler) pack() (words int) {
	var layout pack.Layout
	for _, v := range c.variables {
		v.Low, v.High = c.rangeOf(v)
		v.Field = layout.Field(int(v.High - v.Low))
	}
	c.machine.words, c.machine.read.Bits = layout.Words(), make(model.State, layout.Words())
	return layout.Words()
}

func (v declaredVariable) isRangeless() bool { return !v.syntax.IsBool && v.syntax.Low == nil }

func (c *compiler) rangeOf(v declaredVariable) (low, high int64) {
	const widest = 1 << 61
	switch {
	case v.syntax.IsBool:
		return 0, 1
	case v.isRangeless():
		return math.MinInt32, math.MaxInt32
	}
	what := "the range of " + v.Name
	low, high = c.whole(v.syntax.Low, v.renamed, expr.Int, what), c.whole(v.syntax.High, v.renamed, expr.Int, what)
	if low > high {
		v.syntax.At.Failf("%s, [%d..%d], is empty", what, low, high)
	}
	if low < -widest || high > widest {
		v.syntax.At.Failf("%s is past the limit of ±2^61", what)
	}
	return low, high
}

// compileInitial returns the condition that holds in the initial states.
func (c *compiler) compileInitial(start model.State) *expr.Node {
	if start != nil {
		return c.startIn(start)
	}
	if c.file.Init != nil {
		for _, v := range c.variables {
			if v.syntax.Init != nil {
				v.syntax.Init.At.Failf("%s cannot have its own init, since the model has init...endinit", v.Name)
			}
			if v.isRangeless() {
				v.syntax.At.Failf("%s needs a range, since the model has init...endinit", v.Name)
			}
		}
		condition := c.typed(c.file.Init, nil, expr.Bool, "init...endinit")
		c.machine.initialSet = &initialSet{c.file.InitAt, condition, c.machine.variables, c.machine.words}
		return condition
	}
	initial := make(model.State, c.machine.words)
	for _, v := range c.variables {
		v.Set(initial, c.initialValue(v))
	}
	return c.startIn(initial)
}

func (c *compiler) startIn(initial model.State) *expr.Node {
	c.machine.initial = initial
	return expr.External(expr.Bool, func(state model.State) int64 { return expr.Bit(slices.Equal(state, initial)) })
}

func (c *compiler) initialValue(v declaredVariable) int64 {
	switch {
	case v.syntax.Init == nil && v.syntax.Low == nil:
		return 0
	case v.syntax.Init == nil:
		return v.Low
	}
	what := "the initial value of " + v.Name
	value := c.whole(v.syntax.Init, v.renamed, v.Type, what)
	if value < v.Low || value > v.High {
		v.syntax.Init.At.Failf("%s, %d, is outside its range [%d..%d]", what, value, v.Low, v.High)
	}
	return value
}
