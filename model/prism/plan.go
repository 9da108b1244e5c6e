package prism

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"fates/internal/files"
	"fates/internal/option"
	"fates/model"
	"fates/model/input"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

const (
	maxPropertyBytes = 4 << 20
	maxProperties    = 10_000
	// smallStates take only some milliseconds to build.
	smallStates = 50_000
)

// Request names the properties to check.
type Request struct {
	// File is the path of a property file, if there is one.
	File string
	// FS is where File is looked for; on the disk, if it is nil.
	FS fs.FS
	// Only picks one property of the file, by its name or its number from 1.
	Only string
	// Queries are further properties, which may use the file's definitions.
	Queries []string
	// Lenient lists a property that has an unsupported operator, with its Refusal. Otherwise that is an error.
	Lenient bool
}

// Property is a Term and its name, or its text if it has none.
type Property struct {
	Name string
	Term *Term
	// Refusal says why there is no Term; see Request.Lenient.
	Refusal error
}

// Plan is some properties, ready to be checked.
type Plan struct {
	Properties []Property
	Warnings   []string
	// Parts are numbers of states, rising. So much of the chain may well settle the
	// properties: they look only some steps ahead, the chain may be infinite, or one choice refuses them.
	Parts []int

	whole   *view
	cut     expr.BoolFunc
	read    expr.Reading // by the paths
	extreme *syntax.Expr // the first operator with min or max
}

// BuildWarnings lists what building has shown of the properties, beside their Warnings.
func (p *Plan) BuildWarnings(ctx context.Context) []string {
	if p.extreme == nil || !p.whole.engine.hasAveraged() {
		return nil
	}
	return []string{option.In(ctx).Text(p.extreme.At.Errorf("min and max choose nothing in a dtmc: where several commands are enabled, " +
		"they were averaged; the best or worst choice among them needs an mdp"))}
}

// Build builds the chain that the properties need, as [model.Build] does. It keeps
// the loops of absorbing states, and has only the rewards that they use. A large
// chain ends at their targets, if nothing beyond can matter, and then has one state for several
// that differ only in what will be overwritten. A small one is built whole, so that a fault in any reachable state is found.
func (p *Plan) Build(ctx context.Context, limits model.Limits) (*model.Chain, error) {
	const smallBytes = 16 << 20
	if p.cut == nil {
		return model.Build(ctx, p.whole, limits)
	}
	small := model.Limits{
		MaxStates: min(smallStates, limits.States()), MaxMemory: min(smallBytes, cmp.Or(limits.MaxMemory, smallBytes)), Digits: limits.Digits,
	}
	if chain, err := model.Build(ctx, p.whole, small); !model.IsLimit(err) {
		return chain, err
	}
	shortened := *p.whole
	shortened.cut = p.cut
	if m, hasCommands := p.whole.engine.(*machine); hasCommands {
		shortened.lumping = m.lumpingFor(p.read.Bits)
	}
	if chain, err := model.Build(ctx, &shortened, limits); chain != nil || shortened.lumping == nil {
		return chain, err
	}
	shortened.lumping = nil // so that the fault names a state which runs do reach
	return model.Build(ctx, &shortened, limits)
}

// Ask reads, resolves and checks properties of the model.
func (m *Model) Ask(request Request) (plan *Plan, err error) {
	defer syntax.Catch(&err)
	a := &asker{
		scope: newScope(m.scope, m.scope.given), view: &view{Model: m},
		named: map[string]syntax.Property{}, terms: map[string]*Term{}, refused: map[string]error{},
	}
	asked, warnings := a.read(request)
	if err := a.checkGiven(m.name); err != nil {
		return nil, err
	}
	plan = &Plan{whole: a.view, Warnings: append(warnings, a.settleConstants()...)}
	for _, label := range a.labelsToDefine {
		a.defineLabel(label)
	}
	var terms []*Term
	for _, property := range asked {
		name := cmp.Or(property.Name, property.Text)
		term, refusal := a.supported(property)
		if plan.Properties = append(plan.Properties, Property{name, term, refusal}); refusal != nil {
			if !request.Lenient {
				return nil, refusal
			}
			continue
		}
		if terms = append(terms, term); term.Kind == Plain && term.IsBool() && term.node.ReadsState() {
			plan.Warnings = append(plan.Warnings, fmt.Sprintf(
				"%s speaks of the initial state only; the chance of reaching it is P=? [ F %s ]", name, property.Text))
		}
	}
	plan.Warnings = append(plan.Warnings, a.doubts...)
	plan.read.Bits = make(model.State, m.words)
	plan.cut, plan.extreme = a.cutFor(terms, &plan.read), a.extreme
	if m.rangeless {
		plan.Parts = []int{smallStates, 16 * smallStates}
	} else if a.undirected || !slices.ContainsFunc(terms, (*Term).looksFar) {
		plan.Parts = []int{smallStates}
	}
	return plan, nil
}

// read parses the request and returns the properties that it asks for.
func (a *asker) read(request Request) (asked []syntax.Property, warnings []string) {
	if request.File != "" {
		text, err := files.Folder{FS: request.FS}.Read(request.File, maxPropertyBytes)
		if err != nil {
			syntax.Fail(err)
		}
		warnings = text.Warnings
		if asked = a.parse(input.Position{File: request.File}, text.Body); len(asked) == 0 && len(request.Queries) == 0 {
			syntax.Fail(input.Position{File: request.File}.Errorf("the file has no property"))
		}
	}
	if request.Only != "" {
		asked = []syntax.Property{pick(asked, request)}
	}
	for _, query := range request.Queries {
		properties := a.parse(input.Position{Option: string(option.Queries)}, query)
		switch {
		case len(properties) == 0:
			syntax.Fail(option.Errorf("%v %q has no property; one is written as in P=? [ F x=1 ]", option.Queries, query))
		case len(properties) == 1:
			properties[0].Text = query
		}
		asked = append(asked, properties...)
	}
	return asked, warnings
}

func (a *asker) parse(origin input.Position, text string) []syntax.Property {
	file, err := syntax.ParseProperties(origin, text, a.declares)
	if err != nil {
		syntax.Fail(err)
	}
	if len(file.Properties) > maxProperties {
		file.Properties[maxProperties].At.Failf("there are more than the limit of %d properties", maxProperties)
	}
	a.declareDefinitions(file)
	a.labelsToDefine = append(a.labelsToDefine, file.Labels...)
	for _, property := range file.Properties {
		if _, twice := a.named[property.Name]; twice {
			property.At.Failf("there is already a property %q", property.Name)
		}
		if property.Name != "" {
			a.named[property.Name] = property
		}
	}
	return file.Properties
}

func pick(properties []syntax.Property, request Request) syntax.Property {
	if request.File == "" {
		syntax.Fail(option.Errorf("%v %s needs a property file, given with %v", option.Prop, request.Only, option.PropsFile))
	}
	var names []string
	for _, property := range properties {
		if property.Name == strings.Trim(request.Only, `"`) {
			return property
		}
		if property.Name != "" {
			names = append(names, property.Name)
		}
	}
	number, err := strconv.Atoi(request.Only)
	if err != nil || number < 1 || number > len(properties) {
		hint := input.Hint(request.Only, names)
		if hint == "" || err == nil {
			hint = fmt.Sprintf("; they are numbered from 1 to %d", len(properties))
		}
		syntax.Fail(input.Position{File: request.File}.Errorf("there is no property %q%s", request.Only, hint))
	}
	return properties[number-1]
}

// cutFor returns the states in which every path of the properties is decided, if
// they are asked of the initial states only. Otherwise it returns nil. It notes what those paths read.
func (a *asker) cutFor(properties []*Term, read *expr.Reading) expr.BoolFunc {
	var decided []*expr.Node
	var allows func(*Term) bool
	allowAll := func(terms []*Term) bool { return !slices.ContainsFunc(terms, func(t *Term) bool { return !allows(t) }) }
	allows = func(t *Term) bool {
		switch {
		case t.Kind == Plain || t.Kind == Operation || t.Kind == Filter && t.OfInitial:
			return allowAll(t.Args)
		case t.Kind == Until && t.From == 0 && t.Args[0].Kind == Plain && t.Args[1].Kind == Plain:
			decided = append(decided, expr.Apply(syntax.Or, t.at, t.Args[1].node, expr.Apply(syntax.Not, t.at, t.Args[0].node)))
		case t.Kind == RewardUntil && t.Args[0].Kind == Plain:
			decided = append(decided, t.Args[0].node)
		default:
			return false
		}
		for _, condition := range t.Args {
			read.Note(condition.node)
		}
		if t.Kind == Until && t.To != Unbounded { // which enough of any chain settles
			read.Horizon = math.Inf(1)
		}
		return true
	}
	if !allowAll(properties) {
		read.Horizon = math.Inf(1)
		return nil
	}
	if len(properties) == 0 {
		return nil
	}
	return expr.All(decided)
}
