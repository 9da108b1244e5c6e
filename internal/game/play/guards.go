package play

import (
	"go.starlark.net/starlark"
)

// defineGuards holds indexes, slices, methods, spread arguments and comprehensions to the limits.
func (r *Runner) defineGuards() {
	r.defineHidden(hiddenMade, func(args starlark.Tuple) (starlark.Value, error) { return r.made(args[0]) })
	r.defineHidden(hiddenKey, func(args starlark.Tuple) (starlark.Value, error) { return args[0], r.visit(args[0]) })
	r.defineHidden(hiddenIndexed, func(args starlark.Tuple) (starlark.Value, error) {
		if dict, ok := args[0].(*starlark.Dict); ok {
			return guardedDict{dict, r}, nil
		}
		return args[0], nil
	})
	r.defineHidden(hiddenMethod, func(args starlark.Tuple) (starlark.Value, error) {
		return &method{args[0].(*starlark.Builtin), r}, nil
	})
	r.defineHidden(hiddenSpread, func(args starlark.Tuple) (starlark.Value, error) {
		if isTooLong(args[0]) {
			return nil, errTooManyItems
		}
		return args[0], r.allocate(length(args[0]))
	})
	r.defineHidden(hiddenOpen, func(args starlark.Tuple) (starlark.Value, error) {
		r.collections = append(r.collections, args[0])
		return args[0], nil
	})
	r.defineHidden(hiddenCollect, func(args starlark.Tuple) (starlark.Value, error) {
		return starlark.False, r.collect(args)
	})
	r.defineHidden(hiddenCollected, func(args starlark.Tuple) (starlark.Value, error) {
		r.collections = r.collections[:len(r.collections)-1]
		return args[0], nil
	})
}

// collect adds an item, or a key and its value, to the innermost comprehension.
func (r *Runner) collect(item starlark.Tuple) error {
	collection := r.collections[len(r.collections)-1]
	if dict, ok := collection.(*starlark.Dict); ok {
		return guardedDict{dict, r}.SetKey(item[0], item[1])
	}
	list := collection.(*starlark.List)
	if err := list.Append(item[0]); err != nil {
		return err
	}
	return r.grown(list, list.Len()-1)
}

// A guardedDict stands for a dict while it is indexed.
type guardedDict struct {
	*starlark.Dict
	runner *Runner
}

func (d guardedDict) Get(key starlark.Value) (starlark.Value, bool, error) {
	if err := d.runner.visit(key); err != nil {
		return nil, false, err
	}
	return d.Dict.Get(key)
}

func (d guardedDict) SetKey(key, value starlark.Value) error {
	before := d.Len()
	if err := d.runner.visit(key); err != nil {
		return err
	}
	if err := d.Dict.SetKey(key, value); err != nil {
		return err
	}
	return d.runner.grown(d.Dict, before)
}
