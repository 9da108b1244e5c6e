package prism

import (
	"maps"
	"slices"

	"fates/model/input"
	"fates/model/internal/lexicon"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// maxTermSize limits the operators of a property that are not plain, with the
// properties that it names written out.
const maxTermSize = 10_000

// asker turns parsed properties into Terms.
type asker struct {
	*scope
	view           *view
	labelsToDefine []syntax.Definition
	named          map[string]syntax.Property
	terms          map[string]*Term // nil while in progress
	doubts         []string         // warnings about the reward structures picked
	extreme        *syntax.Expr     // the first operator with min or max
	undirected     bool             // some operator of an MDP needs one, and has neither
	// lacking is the last refusal of an operator, and refused has those that stopped named properties.
	lacking error
	refused map[string]error
}

// supported gives a property's Term, or else the refusal of an operator that we lack.
func (a *asker) supported(property syntax.Property) (term *Term, refusal error) {
	a.lacking = nil
	func() {
		defer syntax.Catch(&refusal)
		term = a.property(property)
	}()
	if refusal != nil && a.lacking == nil {
		syntax.Fail(refusal)
	}
	return term, refusal
}

func (a *asker) refuse(refusal error) {
	a.lacking = refusal
	syntax.Fail(refusal)
}

func (a *asker) property(property syntax.Property) *Term {
	if property.Name == "" {
		return a.term(property.Value)
	}
	term, seen := a.terms[property.Name]
	switch {
	case term != nil:
		return term
	case a.refused[property.Name] != nil:
		a.refuse(a.refused[property.Name])
	case seen:
		property.At.Failf("the property %q is defined in terms of itself", property.Name)
	}
	defer func() { a.refused[property.Name] = a.lacking }()
	a.terms[property.Name] = nil
	a.terms[property.Name] = a.term(property.Value)
	return a.terms[property.Name]
}

func (a *asker) term(e *syntax.Expr) *Term {
	a.descend(e.At)
	defer func() { a.depth-- }()
	switch e.Op {
	case syntax.Refused:
		a.refuse(e.At.Errorf("%s", e.Text))
	case syntax.Measured:
		return a.measured(e)
	case syntax.Filter:
		return a.filter(e)
	case syntax.Quoted:
		if property, found := a.named[e.Text]; found && a.label(e.Text) == nil {
			return a.property(property)
		}
		return a.plainTerm(e.At, a.lookUpLabel(e, slices.Collect(maps.Keys(a.named))))
	case syntax.Number, syntax.Truth, syntax.Name:
		return a.plainTerm(e.At, a.resolve(e, nil))
	}
	args := make([]*Term, len(e.Args))
	for i, arg := range e.Args {
		args[i] = a.term(arg)
	}
	return a.operation(e.Op, e.At, args...)
}

func (a *asker) condition(e *syntax.Expr, what string) *Term {
	term := a.term(e)
	checkType(e.At, term.result, expr.Bool, what)
	return term
}

func (a *asker) plainTerm(at syntax.Pos, node *expr.Node) *Term {
	return &Term{Kind: Plain, model: a.view.Model, at: at, result: node.Type, node: node}
}

// compound completes a term that is not plain.
func (a *asker) compound(term Term, at syntax.Pos, result expr.Type) *Term {
	term.model, term.at, term.result, term.size = a.view.Model, at, result, 1
	for _, arg := range term.Args {
		if arg.Kind == Filter && arg.Operator == "range" {
			arg.at.Failf("a range is two numbers, so it can only be a whole property")
		}
		if arg.Kind == Plain {
			a.spend(at, arg.node.Size())
		}
		if term.size += arg.size; term.size > maxTermSize {
			at.Failf("this property has more than the limit of %d operators", maxTermSize)
		}
	}
	return &term
}

func (a *asker) operation(op syntax.Op, at syntax.Pos, args ...*Term) *Term {
	types, nodes := make([]expr.Type, len(args)), make([]*expr.Node, len(args))
	for i, arg := range args {
		types[i], nodes[i] = arg.result, arg.node
	}
	if !slices.Contains(nodes, nil) {
		return a.plainTerm(at, expr.Apply(op, at, nodes...))
	}
	return a.compound(Term{Kind: Operation, Operator: op.String(), Args: args, op: op}, at, expr.ResultType(op, at, types))
}

func (a *asker) filter(e *syntax.Expr) *Term {
	value, states := a.term(e.Args[0]), a.condition(e.Args[1], "a filter's states")
	result, what := value.result, "what filter "+e.Text+" takes"
	switch e.Text {
	case "min", "max", "sum", "range":
		checkType(e.Args[0].At, value.result, expr.Real, what)
	case "avg":
		checkType(e.Args[0].At, value.result, expr.Real, what)
		result = expr.Real
	case "count":
		checkType(e.Args[0].At, value.result, expr.Bool, what)
		result = expr.Int
	case "forall", "exists":
		checkType(e.Args[0].At, value.result, expr.Bool, what)
	case "argmin", "argmax":
		checkType(e.Args[0].At, value.result, expr.Real, what)
		result = expr.Bool
	case "first", "state", "print", "printall":
	case "store": // keeps a vector for PRISM's own interface
		return value
	default:
		valid := []string{"min", "max", "sum", "avg", "count", "first", "range", "forall", "exists", "state", "argmin", "argmax", "print", "printall"}
		e.At.Failf("unknown filter %q%s", e.Text, input.Hint(e.Text, valid))
	}
	return a.compound(Term{Kind: Filter, Operator: e.Text, Args: []*Term{value, states}, OfInitial: a.isInitialOnly(states)}, e.At, result)
}

// isInitialOnly recognises "init", alone or as a conjunct.
func (a *asker) isInitialOnly(states *Term) bool {
	if states.Kind != Plain {
		return false
	}
	var implies func(*expr.Node) bool
	implies = func(node *expr.Node) bool {
		return node == a.view.scope.labels[lexicon.InitLabel] || node.Op == syntax.And && slices.ContainsFunc(node.Args, implies)
	}
	return implies(states.node)
}
