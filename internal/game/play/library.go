package play

import (
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/script"
)

// defineLibrary replaces those of Starlark's functions that round numbers or know no limits.
func (r *Runner) defineLibrary() {
	r.define("abs", r.abs)
	r.define("int", r.truncate)
	r.define("float", r.float)
	r.define("sum", r.sum)
	r.define("sorted", r.sorted)
	r.define("min", r.extreme("min", syntax.LT))
	r.define("max", r.extreme("max", syntax.GT))
	for _, name := range []string{"all", "any", "dict", "enumerate", "fail", "hash", "list", "print", "repr", "reversed", "str", "tuple", "zip"} {
		r.define(name, func(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
			return r.callUniversal(name, args, keywords)
		})
	}
}

func (r *Runner) callUniversal(name string, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var err error
	switch name {
	case "print", "fail":
		if err = r.fitText(1, args...); err == nil {
			err = r.fitText(len(args)-1, values(nil, keywords)...)
		}
	case "str", "repr":
		err = r.fitText(1, args...)
	case "dict":
		err = r.admitEntries(values(args, keywords))
	case "zip":
		err = r.admitZip(args)
	default:
		err = r.admit(values(args, keywords))
	}
	if err != nil {
		return nil, err
	}
	return r.checked(starlark.Universe[name].(*starlark.Builtin).CallInternal(&r.thread, args, keywords))
}

func values(args starlark.Tuple, keywords []starlark.Tuple) starlark.Tuple {
	args = slices.Clip(args)
	for _, keyword := range keywords {
		args = append(args, keyword[1])
	}
	return args
}

// length is the number of items or bytes in a value, if it has any.
func length(value starlark.Value) int {
	n := starlark.Len(value)
	if iterable, ok := value.(starlark.Iterable); ok && n < 0 {
		for range starlark.Elements(iterable) { // such as "abc".elems()
			n++
		}
		n++
	}
	return max(n, 0)
}

// admit spends the steps of one pass over each argument.
func (r *Runner) admit(args starlark.Tuple) error {
	steps := 0
	for _, arg := range args {
		if isTooLong(arg) {
			return errTooManyItems
		}
		steps += length(arg)
	}
	return r.spend(steps)
}

// admitEntries also spends the steps of hashing their keys.
func (r *Runner) admitEntries(args starlark.Tuple) error {
	err := r.admit(args)
	for i := 0; i < len(args) && err == nil; i++ {
		if dict, ok := args[i].(*starlark.Dict); ok {
			err = r.visit(starlark.Tuple(dict.Keys()))
		} else {
			err = r.visit(args[i])
		}
	}
	return err
}

func (r *Runner) admitZip(args starlark.Tuple) error {
	rows := script.MaxItems + 1
	for _, arg := range args {
		if !isTooLong(arg) {
			rows = min(rows, length(arg))
		}
	}
	if rows > script.MaxItems && len(args) > 0 {
		return errTooManyItems
	}
	return r.allocate(rows * len(args))
}

// A method is the library's, within the limits.
type method struct {
	*starlark.Builtin
	runner *Runner
}

func (r *Runner) callMethod(receiver starlark.HasAttrs, name string, args ...starlark.Value) error {
	bound, err := receiver.Attr(name)
	if err == nil {
		_, err = (&method{bound.(*starlark.Builtin), r}).CallInternal(&r.thread, args, nil)
	}
	return err
}

func (m *method) CallInternal(thread *starlark.Thread, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	r, before := m.runner, starlark.Len(m.Receiver())
	var err error
	text, isText := m.Receiver().(starlark.String)
	if isText {
		err = r.admitStringMethod(string(text), m.Name(), values(args, keywords))
	} else {
		err = r.admitContainerMethod(m.Receiver(), m.Name(), values(args, keywords))
	}
	if err != nil {
		return nil, err
	}
	result, err := m.Builtin.CallInternal(thread, args, keywords)
	if err != nil || isText {
		return r.checked(result, err)
	}
	return result, r.grown(m.Receiver(), before)
}

func (r *Runner) admitContainerMethod(receiver starlark.Value, name string, args starlark.Tuple) error {
	_, isList := receiver.(*starlark.List)
	switch {
	case name == "extend":
		return r.admit(args)
	case name == "update":
		return r.admitEntries(args)
	case name == "index" || name == "remove":
		return r.visit(receiver)
	case name == "append":
		return nil
	case isList:
		const movedInStep = 64
		return r.spend(cost(receiver) / movedInStep)
	case len(args) > 0:
		return r.visit(args[0])
	case name == "popitem":
		return nil
	}
	return r.allocate(cost(receiver))
}

// namedField finds the fields of a format that may repeat an argument.
var namedField = regexp.MustCompile(`\{[^{}!:]`)

func (r *Runner) admitStringMethod(text, name string, args starlark.Tuple) error {
	if err := r.admit(args); err != nil {
		return err
	}
	least := 0
	switch {
	case name == "format":
		if err := r.fitText(1+len(namedField.FindAllStringIndex(text, -1)), args...); err != nil {
			return err
		}
	case name == "join" && len(args) == 1:
		if iterable, ok := args[0].(starlark.Iterable); ok {
			least -= len(text)
			for item := range starlark.Elements(iterable) {
				least += len(text) + max(0, starlark.Len(item))
			}
		}
	case name == "replace" && len(args) >= 2:
		old, _ := starlark.AsString(args[0])
		times := strings.Count(text, old)
		if most, ok := small(args[len(args)-1]); ok && most >= 0 {
			times = int(min(int64(times), most))
		}
		least = times * starlark.Len(args[1])
	}
	if least > script.MaxItems {
		return errTooManyItems
	}
	return r.spend(len(text))
}
