package play

import (
	"fmt"
	"sort"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func (r *Runner) keyOf(key starlark.Callable, item starlark.Value) (starlark.Value, error) {
	if key == nil {
		return item, nil
	}
	return starlark.Call(&r.thread, key, starlark.Tuple{item}, nil)
}

// extreme makes min or max, which give the first item that no other beats.
func (r *Runner) extreme(name string, beats syntax.Token) function {
	return func(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		key, err := keyArgument(name, keywords)
		if err != nil {
			return nil, err
		}
		if len(args) == 1 {
			iterable, ok := args[0].(starlark.Iterable)
			if !ok {
				return nil, fmt.Errorf("%s: %s value is not iterable", name, args[0].Type())
			}
			defer iterable.Iterate().Done() // The key must not change it.
			if args, err = r.items(iterable); err != nil {
				return nil, err
			}
		}
		if len(args) == 0 {
			return nil, fmt.Errorf("%s: argument is an empty sequence", name)
		}
		var best, bestKey starlark.Value
		for i, item := range args {
			itemKey, err := r.keyOf(key, item)
			isBest := i == 0
			if err == nil && !isBest {
				isBest, err = r.compare(beats, itemKey, bestKey)
			}
			if err != nil {
				return nil, err
			}
			if isBest {
				best, bestKey = item, itemKey
			}
		}
		return best, nil
	}
}

func keyArgument(name string, keywords []starlark.Tuple) (starlark.Callable, error) {
	if len(keywords) == 0 {
		return nil, nil
	}
	var key starlark.Callable
	err := starlark.UnpackArgs(name, nil, keywords, "key?", &key)
	return key, err
}

func (r *Runner) sorted(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var iterable starlark.Iterable
	var key starlark.Callable
	var reverse bool
	if err := starlark.UnpackArgs("sorted", args, keywords, "iterable", &iterable, "key?", &key, "reverse?", &reverse); err != nil {
		return nil, err
	}
	defer iterable.Iterate().Done() // The key must not change it.
	items, err := r.items(iterable)
	if err != nil {
		return nil, err
	}
	keyed := make([]struct{ item, key starlark.Value }, len(items))
	for i, item := range items {
		keyed[i].item = item
		if keyed[i].key, err = r.keyOf(key, item); err != nil {
			return nil, err
		}
	}
	sort.SliceStable(keyed, func(i, j int) (less bool) {
		if reverse {
			i, j = j, i
		}
		if err == nil {
			r.thread.Steps++
			less, err = r.compare(syntax.LT, keyed[i].key, keyed[j].key)
		}
		return less
	})
	for i := range keyed {
		items[i] = keyed[i].item
	}
	return r.checked(starlark.NewList(items), err)
}
