package play

import (
	"maps"
	"math/big"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
)

const foundName = "found_"

// look gives the value of a word such as hp or scores[0] after a run. One that has none there is an empty text.
func (r *Runner) look(word string, variables starlark.StringDict) (number *big.Rat, text string) {
	value, isVariable := variables[word]
	if !isVariable {
		value = r.workOut(word, variables)
	}
	switch value := value.(type) {
	case nil:
		return nil, ""
	case starlark.Bool:
		if value {
			return big.NewRat(1, 1), value.String()
		}
		return new(big.Rat), value.String()
	case starlark.String:
		return nil, string(value)
	}
	if number = exact.Rat(value); number != nil {
		return number, ""
	}
	return nil, value.String()
}

// workOut is nil for a word that is at fault.
func (r *Runner) workOut(word string, variables starlark.StringDict) starlark.Value {
	if r.lookers[word] == nil {
		tree, err := new(syntax.FileOptions).Parse(word, foundName+" = "+word, 0)
		if err != nil {
			return nil
		}
		if r.lookers[word], err = compile(r.program.script, tree, slices.Collect(maps.Keys(variables))...); err != nil {
			return nil
		}
	}
	names := maps.Clone(r.names)
	maps.Copy(names, r.lookers[word].decimals)
	maps.Copy(names, variables)
	r.thread.Steps = 0
	found, _ := r.lookers[word].code.Init(&r.thread, names) // a fault leaves it unassigned
	return found[foundName]
}
