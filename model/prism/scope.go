package prism

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fates/model/input"
	"fates/model/internal/room"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// maxParts limits the time and memory that a model takes to compile. It counts
// operators and operands, with formulas and renamed modules written out.
const maxParts = 15_000_000

// A part takes about partBytes, beside the parsed text.
const partBytes, memoryPercent = 32, 50

// scope resolves names and checks types. The scope of properties lies inside
// that of their model, and never changes it.
type scope struct {
	outer     *scope
	names     map[string]*declaration
	labels    map[string]*expr.Node
	named     *namedStates // or nil
	constants []syntax.Constant
	given     []Constant
	values    []Constant

	plain    renaming // renames nothing
	literals map[string]*expr.Node
	parts    int
	room     *room.Room
	depth    int
}

// declaration is a variable, a formula or a constant.
type declaration struct {
	at       syntax.Pos
	node     *expr.Node // of a variable, or of a constant once resolved
	formula  *syntax.Expr
	constant *syntax.Constant
}

func newScope(outer *scope, given []Constant) *scope {
	return &scope{
		outer: outer, given: given, names: map[string]*declaration{}, labels: map[string]*expr.Node{},
		literals: map[string]*expr.Node{}, plain: renaming{resolved: map[string]*expr.Node{}},
		room: room.Share(memoryPercent),
	}
}

func (s *scope) find(name string) *declaration {
	if declared := s.names[name]; declared != nil || s.outer == nil {
		return declared
	}
	return s.outer.find(name)
}

func (s *scope) declares(name string) bool { return s.find(name) != nil }

func (s *scope) label(name string) *expr.Node {
	if label := cmp.Or(s.named.label(name), s.labels[name]); label != nil || s.outer == nil {
		return label
	}
	return s.outer.label(name)
}

func (s *scope) declare(name syntax.Ident, declared declaration) {
	if earlier := s.find(name.Name); earlier != nil {
		if earlier.at == (syntax.Pos{}) {
			name.At.Failf("%s is already a variable of the chain", name.Name)
		}
		name.At.Failf("%s is already declared, at %s", name.Name, earlier.at.Position())
	}
	declared.at = name.At
	s.names[name.Name] = &declared
}

func (s *scope) declareDefinitions(file *syntax.File) {
	s.constants = append(s.constants, file.Constants...)
	for _, constant := range file.Constants {
		s.declare(constant.Ident, declaration{constant: &constant})
	}
	for _, formula := range file.Formulas {
		s.declare(formula.Ident, declaration{formula: formula.Value})
	}
}

func (s *scope) defineLabel(label syntax.Definition) *expr.Node {
	if s.label(label.Name) != nil {
		label.At.Failf("the label %q is already defined", label.Name)
	}
	if label.Name == "" {
		label.At.Failf("a label needs a name")
	}
	s.labels[label.Name] = s.typed(label.Value, nil, expr.Bool, "a label")
	return s.labels[label.Name]
}

func (s *scope) spend(at syntax.Pos, parts int) {
	if s.parts += parts; s.parts > maxParts {
		at.Failf("with its formulas and renamed modules written out, the text is past the limit of %d parts", maxParts)
	}
	if s.room.Take(parts * partBytes); s.room.IsFull() {
		syntax.Fail(s.room.Refusal(at.Position().File))
	}
}

// typed resolves an expression that must be of one type; an int serves as a double.
func (s *scope) typed(e *syntax.Expr, renamed *renaming, want expr.Type, what string) *expr.Node {
	node := s.resolve(e, renamed)
	s.spend(e.At, node.Size())
	checkType(e.At, node.Type, want, what)
	return node
}

func checkType(at syntax.Pos, got, want expr.Type, what string) {
	switch {
	case got == want, got == expr.Int && want == expr.Real:
	case got == expr.Real && want == expr.Int:
		at.Failf("%s must be an int, but this is a double; floor, ceil or round would make it one", what)
	case want == expr.Real:
		at.Failf("%s must be a number, but this is %s", what, got)
	default:
		at.Failf("%s must be %s, but this is %s", what, want, got)
	}
}

// fixed computes an expression that may not depend on the state.
func (s *scope) fixed(e *syntax.Expr, renamed *renaming, want expr.Type, what string) *expr.Node {
	node := s.typed(e, renamed, want, what)
	if node.ReadsState() {
		e.At.Failf("%s must be constant", what)
	}
	return expr.Constant(e.At, node.Type, node.Value())
}

func (s *scope) whole(e *syntax.Expr, renamed *renaming, want expr.Type, what string) int64 {
	return s.fixed(e, renamed, want, what).Int()(nil)
}

func (s *scope) resolve(e *syntax.Expr, renamed *renaming) *expr.Node {
	s.spend(e.At, 1)
	switch e.Op {
	case syntax.Number:
		return s.literal(e)
	case syntax.Truth:
		return expr.Truth(e.At, e.Text == "true")
	case syntax.Name:
		return s.lookUp(syntax.Ident{Name: e.Text, At: e.At}, renamed)
	case syntax.Quoted:
		if s.outer == nil {
			e.At.Failf("labels belong in properties; a model can use a formula")
		}
		return s.lookUpLabel(e, nil)
	case syntax.Measured, syntax.Filter, syntax.Refused:
		e.At.Failf("a property's operator cannot be used here")
	}
	s.descend(e.At)
	expr.CheckSize(e.At, len(e.Args))
	args := make([]*expr.Node, len(e.Args))
	for i, arg := range e.Args {
		args[i] = s.resolve(arg, renamed)
	}
	s.depth--
	node := expr.Apply(renamed.operator(e), e.At, args...)
	s.spend(e.At, node.Cost())
	return node
}

func (s *scope) descend(at syntax.Pos) {
	if s.depth++; s.depth > 2*syntax.MaxDepth {
		at.Failf("definitions are nested deeper than the limit of %d", syntax.MaxDepth)
	}
}

// literal shares the nodes of numbers, which generated models repeat by the million.
func (s *scope) literal(e *syntax.Expr) *expr.Node {
	const mostShared = 1 << 18
	node := s.literals[e.Text]
	if node != nil {
		return node
	}
	if whole, err := strconv.ParseInt(e.Text, 10, 64); err == nil {
		node = expr.Constant(e.At, expr.Int, expr.Whole(whole))
	} else if value, err := input.Number(e.Text); err == nil {
		node = expr.Constant(e.At, expr.Real, expr.FromRat(value))
		s.spend(e.At, node.Cost())
	} else {
		e.At.Failf("%v", err)
	}
	if len(s.literals) < mostShared {
		s.literals[e.Text] = node
	}
	return node
}

// lookUp expands a formula before it renames, so that a renamed module sees its
// own variables inside.
func (s *scope) lookUp(name syntax.Ident, renamed *renaming) *expr.Node {
	if renamed == nil {
		renamed = &s.plain
	}
	declared := s.find(name.Name)
	if declared == nil || declared.formula == nil {
		name.Name, renamed = renamed.of(name.Name), &s.plain
		declared = s.find(name.Name)
	}
	switch {
	case declared == nil:
		s.failUnknown(name)
	case declared.node != nil:
		return declared.node
	}
	node, seen := renamed.resolved[name.Name]
	if seen && node == nil {
		name.At.Failf("%s is defined in terms of itself", name.Name)
	}
	if !seen {
		renamed.resolved[name.Name] = nil
		s.descend(name.At)
		node = s.define(name.Name, declared, renamed)
		s.depth--
		renamed.resolved[name.Name] = node
		if other, isRenamed := renamed.names[name.Name]; isRenamed && !node.SameAs(s.lookUp(other, nil)) {
			other.At.Failf("the formula %s cannot be renamed, since formulas are written out before a module is copied; "+
				"this could mean %s, or %[1]s with its names replaced. A constant can be renamed", name.Name, other.Name)
		}
	}
	return node
}

func (s *scope) define(name string, declared *declaration, renamed *renaming) *expr.Node {
	if declared.formula != nil {
		return s.resolve(declared.formula, renamed)
	}
	node := s.constantValue(*declared.constant)
	if s.names[name] == declared {
		declared.node = node
	}
	return node
}

func (s *scope) failUnknown(name syntax.Ident) {
	if s.outer != nil && s.label(name.Name) != nil {
		name.At.Failf("unknown name %s; the label is written in double quotes: %q", name.Name, name.Name)
	}
	valid := []string{"true", "false"}
	for outer := s; outer != nil; outer = outer.outer {
		valid = append(valid, slices.Sorted(maps.Keys(outer.names))...)
	}
	hint := input.Hint(name.Name, valid)
	if strings.HasPrefix(hint, "; choose") {
		hint = input.Hint(name.Name, valid[2:])
	}
	name.At.Failf("unknown name %s%s", name.Name, hint)
}

func (s *scope) lookUpLabel(e *syntax.Expr, alsoValid []string) *expr.Node {
	label := s.label(e.Text)
	if label == nil {
		for outer := s; outer != nil; outer = outer.outer {
			alsoValid = slices.AppendSeq(append(alsoValid, outer.named.someNames()...), maps.Keys(outer.labels))
		}
		slices.Sort(alsoValid)
		e.At.Failf("unknown label %q%s", e.Text, input.Hint(e.Text, alsoValid))
	}
	return label
}
