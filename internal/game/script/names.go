package script

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/model/input"
)

// bind takes every unknown name as predeclared, and leaves it to checkNames.
// The resolver would seek a spelling for each, in time that grows with the square of the file.
func (s *Script) bind(tree *syntax.File) error {
	err := resolve.File(tree, func(string) bool { return true }, isUniversal)
	var faults resolve.ErrorList
	if !errors.As(err, &faults) {
		return err
	}
	fault := faults[0].Msg
	switch {
	case strings.HasPrefix(fault, "return statement"):
		fault = `return is for functions; write end("outcome") to end the run`
	case strings.HasPrefix(fault, "load"):
		fault = loadAdvice
	case strings.HasPrefix(fault, "can't assign"):
		fault = "only a name or an item such as pile[card] can be assigned; write == to compare, and _ for a hyphen in a name"
	case strings.HasSuffix(fault, "not in a loop"):
		fault = strings.Replace(fault, "not in", "is not in", 1) + `; write end("outcome") to end the run`
	}
	return s.Errorf(faults[0].Pos, "%s", fault)
}

// bindingOf is nil for a method's name and an argument's keyword.
func bindingOf(name *syntax.Ident) *resolve.Binding {
	binding, _ := name.Binding.(*resolve.Binding)
	return binding
}

func hasScope(name *syntax.Ident, scope resolve.Scope) bool {
	binding := bindingOf(name)
	return binding != nil && binding.Scope == scope
}

func isUndefined(name *syntax.Ident) bool {
	return hasScope(name, resolve.Predeclared) && !isBuiltIn(name.Name)
}

func (s *Script) checkNames(tree *syntax.File) error {
	return inspect(tree, func(node syntax.Node) error {
		switch node := node.(type) {
		case *syntax.DotExpr:
			if module, ok := node.X.(*syntax.Ident); ok && isUndefined(module) {
				if name := module.Name + "." + node.Name.Name; foreignNames[name] != "" {
					return s.Errorf(module.NamePos, "there is no %s; %s", name, foreignNames[name])
				}
			}
		case *syntax.AssignStmt:
			if name, ok := node.LHS.(*syntax.Ident); ok && node.Op != syntax.EQ && hasScope(name, resolve.Global) && bindingOf(name).First == name {
				return s.Errorf(name.NamePos, "%s has no value yet%s", name.Name,
					cmp.Or(nearName(tree, name.Name), "; give it one above, as in "+name.Name+" = 0"))
			}
		case *syntax.CallExpr:
			if calledName(node) == "end" && len(node.Args) == 1 {
				if name, ok := node.Args[0].(*syntax.Ident); ok && isUndefined(name) && !definedNames(tree)[name.Name] &&
					nearHint(name.Name, slices.Sorted(maps.Keys(definedNames(tree)))) == "" {
					return s.Errorf(name.NamePos, `%s is not defined; an outcome goes in quotes: end("%[1]s")`, name.Name)
				}
			}
		case *syntax.Ident:
			if isUndefined(node) {
				return s.undefined(tree, node)
			}
		}
		return nil
	})
}

var diceName = pattern(`^[dD]\d+(?:[kd][hl]?\d+)?$`)

func (s *Script) undefined(tree *syntax.File, name *syntax.Ident) error {
	for _, global := range tree.Module.(*resolve.Module).Globals {
		if global.First.Name == name.Name {
			return s.Errorf(name.NamePos, "%s has no value yet; it gets one on line %d, and needs one before it is read", name.Name, global.First.NamePos.Line)
		}
	}
	if advice := cmp.Or(foreignNames[name.Name], foreignNames["random."+name.Name], foreignNames["math."+name.Name]); advice != "" {
		return s.Errorf(name.NamePos, "there is no %s; %s", name.Name, advice)
	}
	if diceName().MatchString(name.Name) {
		return s.Errorf(name.NamePos, `dice go in quotes: roll("%s")`, name.Name)
	}
	if definedNames(tree)[name.Name] {
		return s.Errorf(name.NamePos, "%s is not defined here, since it belongs to a function or a comprehension; return it, or pass it in", name.Name)
	}
	return s.Errorf(name.NamePos, "%s is not defined%s", name.Name,
		cmp.Or(nearName(tree, name.Name), "; give it a value above, or put it in quotes if it is text"))
}

func definedNames(tree *syntax.File) map[string]bool {
	names := map[string]bool{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Ident); ok && bindingOf(name) != nil && !isUndefined(name) {
			names[name.Name] = true
		}
		return true
	})
	return names
}

// nearName is a hint, or empty if no other name is near. The game's own names win a tie.
func nearName(tree *syntax.File, name string) string {
	names := slices.Concat(slices.Sorted(maps.Keys(definedNames(tree))), Calls, slices.DeleteFunc(starlark.Universe.Keys(),
		func(universal string) bool { return !isUniversal(universal) }))
	return nearHint(name, slices.DeleteFunc(names, func(other string) bool { return other == name }))
}

// nearHint is stricter than input.Hint, since among many short names one is always a few edits away.
func nearHint(word string, valid []string) string {
	if name, edits := input.Nearest(word, valid); name != "" && edits <= len(word)/2 {
		return "; did you mean " + name + "?"
	}
	return ""
}
