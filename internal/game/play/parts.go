package play

import (
	"iter"

	"go.starlark.net/starlark"

	"fates/internal/game/script"
)

// walk calls each on a value and on all that it holds, as often as it holds them.
func walk(value starlark.Value, depth int, each func(starlark.Value) error) error {
	if depth > script.MaxDepth {
		return errTooDeep
	}
	err := each(value)
	switch value := value.(type) {
	case starlark.Tuple, *starlark.List:
		sequence := value.(starlark.Indexable)
		for i := 0; i < sequence.Len() && err == nil; i++ {
			err = walk(sequence.Index(i), depth+1, each)
		}
	case *starlark.Dict:
		for _, entry := range value.Items() {
			for i := 0; i < len(entry) && err == nil; i++ {
				err = walk(entry[i], depth+1, each)
			}
		}
	}
	return err
}

// reachable gives the roots and all that they hold, through functions too. It opens each container once.
func reachable(roots ...starlark.Value) iter.Seq[starlark.Value] {
	return func(yield func(starlark.Value) bool) {
		type identity struct {
			pointer starlark.Value
			first   *starlark.Value
		}
		seen := map[identity]bool{}
		for pending := append([]starlark.Value(nil), roots...); len(pending) > 0; {
			value := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			var id identity
			switch value := value.(type) {
			case *starlark.List, *starlark.Dict, *starlark.Function:
				id.pointer = value
			case starlark.Tuple:
				if len(value) > 0 {
					id.first = &value[0]
				}
			}
			if seen[id] {
				continue
			}
			if id != (identity{}) {
				seen[id] = true
			}
			if !yield(value) {
				return
			}
			pending = appendParts(pending, value)
		}
	}
}

func appendParts(parts []starlark.Value, value starlark.Value) []starlark.Value {
	switch value := value.(type) {
	case starlark.Tuple:
		parts = append(parts, value...)
	case *starlark.List:
		for item := range value.Elements() {
			parts = append(parts, item)
		}
	case *starlark.Dict:
		for key, item := range value.Entries() {
			parts = append(parts, key, item)
		}
	case *starlark.Function:
		for i := range value.NumParams() {
			parts = append(parts, value.ParamDefault(i))
		}
		for i := range value.NumFreeVars() {
			_, captured := value.FreeVar(i)
			parts = append(parts, captured)
		}
	case *method:
		parts = append(parts, value.Receiver())
	}
	return parts
}
