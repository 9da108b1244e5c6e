package prism

import (
	"fmt"
	"slices"
	"strings"

	"fates/internal/option"
	"fates/model/input"
	"fates/model/internal/lexicon"
	"fates/model/prism/internal/expr"
	"fates/model/prism/internal/syntax"
)

// Constant is a constant's name and its value as text: 3, 0.25, 1/3 or true.
type Constant struct{ Name, Value string }

// ParseConstants reads a list such as "N=16,p=0.7".
func ParseConstants(list string) ([]Constant, error) {
	var constants []Constant
	at := input.Position{Option: string(option.Constants)}
	for item := range strings.SplitSeq(list, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		name, value, _ := strings.Cut(item, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		switch {
		case !lexicon.IsWord(name) || value == "" || strings.ContainsAny(value, "=;"):
			return nil, at.Errorf("cannot read %q; write NAME=VALUE with commas between, as in N=16,p=0.7", item)
		case strings.Contains(value, ":") || strings.Contains(value, ".."):
			return nil, at.Errorf("%q is a range; sweep it in a comparison, with %v %s=%s", item, option.Axis, name, value)
		case slices.ContainsFunc(constants, func(c Constant) bool { return c.Name == name }):
			return nil, at.Errorf("%s is given twice", name)
		}
		constants = append(constants, Constant{name, value})
	}
	return constants, nil
}

// OpenConstants names the constants that the file gives no value, in the order declared.
func (p *Program) OpenConstants() (names []string) {
	for _, constant := range p.file.Constants {
		if constant.Value == nil {
			names = append(names, constant.Name)
		}
	}
	return names
}

// Constants lists the model's constants that have a value, in the order declared.
func (m *Model) Constants() []Constant { return slices.Clone(m.scope.values) }

func typeOf(constant syntax.Constant) expr.Type {
	switch constant.Type {
	case "bool":
		return expr.Bool
	case "double":
		return expr.Real
	}
	return expr.Int
}

func (s *scope) givenValue(name string) (text string, isGiven bool) {
	i := slices.IndexFunc(s.given, func(c Constant) bool { return c.Name == name })
	if i < 0 {
		return "", false
	}
	return s.given[i].Value, true
}

func (s *scope) constantValue(constant syntax.Constant) *expr.Node {
	kind := typeOf(constant)
	if text, isGiven := s.givenValue(constant.Name); isGiven {
		value, err := readConstant(kind, text)
		if err != nil {
			constant.At.Failf("the constant %s is %s: %v", constant.Name, kind, err)
		}
		return expr.Constant(constant.At, kind, value)
	}
	if constant.Value == nil {
		s.failOpen(constant)
	}
	what := "the constant " + constant.Name
	node := s.typed(constant.Value, nil, kind, what)
	if node.ReadsState() {
		constant.At.Failf("%s cannot depend on a variable", what)
	}
	if kind == expr.Real {
		return expr.AsReal(node)
	}
	return node
}

func readConstant(kind expr.Type, text string) (expr.Number, error) {
	switch kind {
	case expr.Bool:
		isTrue := strings.EqualFold(text, "true")
		if !isTrue && !strings.EqualFold(text, "false") {
			return expr.Number{}, fmt.Errorf("%q is neither true nor false", text)
		}
		return expr.Whole(expr.Bit(isTrue)), nil
	case expr.Int:
		value, err := input.Whole(text)
		return expr.Whole(value), err
	}
	value, err := input.Number(text)
	if err != nil {
		return expr.Number{}, err
	}
	return expr.FromRat(value), nil
}

// failOpen names all the open constants of the file, to save a user several tries.
func (s *scope) failOpen(needed syntax.Constant) {
	var open []string
	for _, constant := range s.constants {
		if _, isGiven := s.givenValue(constant.Name); constant.Value == nil && !isGiven {
			open = append(open, constant.Name+"=...")
		}
	}
	hint := ""
	for _, given := range s.given {
		if _, edits := input.Nearest(given.Name, []string{needed.Name}); !s.declares(given.Name) && edits <= len(needed.Name)/2 {
			hint = fmt.Sprintf(" (%s is given, but not declared)", given.Name)
		}
	}
	needed.At.Failf("the constant %s has no value; give it with %v %s%s", needed.Name, option.Constants, strings.Join(open, ","), hint)
}

// settleConstants checks every constant, used or not, and returns a warning for
// each value of the file that a given one replaces. One of a property file may
// stay open, since the properties that need it may not be asked for.
func (s *scope) settleConstants() (warnings []string) {
	for _, constant := range s.constants {
		_, isGiven := s.givenValue(constant.Name)
		if isGiven && constant.Value != nil {
			warnings = append(warnings, constant.At.Errorf("the value given for %s replaces the one here", constant.Name).Error())
		}
		if s.outer != nil && s.isOpen(&syntax.Expr{Op: syntax.Name, Text: constant.Name}, map[string]bool{}) {
			continue
		}
		if node := s.lookUp(constant.Ident, nil); node.IsConstant() {
			s.values = append(s.values, Constant{constant.Name, spell(node)})
		}
	}
	return warnings
}

func spell(constant *expr.Node) string {
	if constant.Type == expr.Bool {
		return fmt.Sprint(constant.Is(true))
	}
	return constant.Value().String()
}

// isOpen reports whether an expression needs a constant that has no value.
func (s *scope) isOpen(e *syntax.Expr, seen map[string]bool) bool {
	s.spend(e.At, 1)
	if e.Op != syntax.Name {
		return slices.ContainsFunc(e.Args, func(arg *syntax.Expr) bool { return s.isOpen(arg, seen) })
	}
	declared := s.find(e.Text)
	if declared == nil || declared.node != nil || seen[e.Text] {
		return false
	}
	if seen[e.Text] = true; len(seen) > syntax.MaxDepth {
		return false // resolving it will name the limit
	}
	if declared.formula != nil {
		return s.isOpen(declared.formula, seen)
	}
	if _, isGiven := s.givenValue(e.Text); isGiven {
		return false
	}
	return declared.constant.Value == nil || s.isOpen(declared.constant.Value, seen)
}

// checkGiven refuses a given value that no constant takes.
func (s *scope) checkGiven(file string) error {
	var names []string
	for outer := s; outer != nil; outer = outer.outer {
		for _, constant := range outer.constants {
			names = append(names, constant.Name)
		}
	}
	for _, given := range s.given {
		if !slices.Contains(names, given.Name) {
			return input.Position{File: file}.Errorf("there is no constant %q%s", given.Name, input.Hint(given.Name, names))
		}
	}
	return nil
}
