package compare

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fates/model"
	"fates/model/explicit"
	"fates/model/prism"
	"fates/solver"
)

// chainKind is a PRISM model or an explicit chain. It is compiled only when it is
// used, since a sweep fills its open constants one at a time.
type chainKind struct {
	name     string
	compile  func([]prism.Constant) (*prism.Model, error)
	given    []prism.Constant
	compiled func() (*prism.Model, error)
}

func loadPrism(path string, settings Settings) (*Variant, error) {
	program, err := prism.ParseFile(path)
	if err != nil {
		return nil, err
	}
	return loadChain(path, settings, program.Compile)
}

func loadExplicit(path string, settings Settings) (*Variant, error) {
	listing, err := explicit.Read(path)
	if err != nil {
		return nil, err
	}
	return loadChain(path, settings, func(given []prism.Constant) (*prism.Model, error) { return listing.Model(given), nil })
}

func loadChain(path string, settings Settings, compile func([]prism.Constant) (*prism.Model, error)) (*Variant, error) {
	switch {
	case len(settings.Set) > 0:
		return nil, fmt.Errorf("%w; give a constant with --const", onlyFor("--set or --draws", "decks and duels", path))
	case settings.After != "":
		return nil, onlyFor("--after", "decks", path)
	}
	given, err := prism.ParseConstants(settings.Constants)
	if err != nil {
		return nil, err
	}
	return &Variant{name: filepath.Base(path), kind: chainKind{name: path, compile: compile}.giving(given)}, nil
}

func (k chainKind) giving(given []prism.Constant) chainKind {
	k.given = given
	k.compiled = sync.OnceValues(func() (*prism.Model, error) { return k.compile(given) })
	return k
}

func (k chainKind) with(key, value string) (kind, error) {
	if rangeHint(value) != "" { // refused early, so that a sweep can give the hint
		return nil, fmt.Errorf("%q is not a number", value)
	}
	changed := prism.Constant{Name: strings.TrimSpace(key), Value: strings.TrimSpace(value)}
	others := slices.DeleteFunc(slices.Clone(k.given), func(c prism.Constant) bool { return c.Name == changed.Name })
	return k.giving(append(others, changed)), nil
}

// warnings has the fault of a model that does not compile, for those who only look at its rules.
func (k chainKind) warnings() []string {
	compiled, err := k.compiled()
	if err != nil {
		return []string{err.Error()}
	}
	return compiled.Warnings()
}

// rules are the model's constants, and then those given for its properties.
func (k chainKind) rules() (rules []Rule) {
	constants := k.given
	if compiled, err := k.compiled(); err == nil {
		constants = append(compiled.Constants(), k.given...)
	}
	for _, constant := range constants {
		if !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Key == constant.Name }) {
			rules = append(rules, Rule{constant.Name, constant.Value})
		}
	}
	return rules
}

func (k chainKind) meaning(outcome string) string {
	switch outcome {
	case model.Endless:
		return "never reaches an absorbing state"
	case prism.Unlabelled:
		return "ends in a state with no label"
	}
	return ""
}

func (k chainKind) model() (model.Model, error) {
	compiled, _, err := k.ask(Questions{}, false)
	if err != nil {
		return nil, err
	}
	return compiled, nil
}

func (k chainKind) ask(questions Questions, exact bool) (*prism.Model, *prism.Plan, error) {
	if len(questions.By) > 0 {
		return nil, nil, onlyFor("--by", "decks and duels", k.name)
	}
	compiled, err := k.compiled()
	if err != nil {
		return nil, nil, err
	}
	if exact {
		compiled = compiled.Strict()
	}
	plan, err := compiled.Ask(prism.Request{File: questions.PropsFile, Only: questions.Prop, Queries: questions.Queries})
	return compiled, plan, err
}

func (k chainKind) solve(ctx context.Context, questions Questions, options solver.Options) (*Answer, error) {
	compiled, plan, err := k.ask(questions, options.Exact)
	if err != nil {
		return nil, err
	}
	if len(plan.Properties) > 0 {
		return checkProperties(ctx, plan, options)
	}
	options.Watch = nil
	result, err := solver.Explore(ctx, compiled, options)
	if result == nil {
		return nil, err
	}
	answer := newAnswer(result)
	if starts := len(result.Chain.Initial()); starts > 1 {
		answer.Warnings = append(answer.Warnings, fmt.Sprintf(
			"these are averages over the %d initial states, each given equal weight; a property gives the range", starts))
	}
	return answer, err
}
