package play

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/internal/game/script"
)

func (r *Runner) defineOperators() {
	for op := syntax.PLUS; op <= syntax.GTGT; op++ {
		r.defineHidden(hidden+op.String(), func(args starlark.Tuple) (starlark.Value, error) {
			return r.binary(op, args[0], args[1])
		})
		r.defineHidden(hidden+op.String()+"=", func(args starlark.Tuple) (starlark.Value, error) {
			return &update{args[0], op, r}, nil
		})
	}
	for _, op := range []syntax.Token{syntax.PLUS, syntax.MINUS, syntax.TILDE} {
		r.defineHidden(hiddenUnary+op.String(), func(args starlark.Tuple) (starlark.Value, error) {
			return r.checked(unary(op, args[0]))
		})
	}
	for _, op := range []syntax.Token{syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.EQL, syntax.NEQ} {
		r.defineHidden(hidden+op.String(), func(args starlark.Tuple) (starlark.Value, error) {
			holds, err := r.compare(op, args[0], args[1])
			return starlark.Bool(holds), err
		})
	}
	for _, op := range []syntax.Token{syntax.IN, syntax.NOT_IN} {
		r.defineHidden(hidden+op.String(), func(args starlark.Tuple) (starlark.Value, error) {
			searched := args[1]
			if _, ok := searched.(*starlark.Dict); ok {
				searched = args[0]
			}
			if err := r.visit(searched); err != nil {
				return nil, err
			}
			return starlark.Binary(op, args[0], args[1])
		})
	}
}

func (r *Runner) binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if isNumber(x) && isNumber(y) {
		if err := r.spend(cost(x) + cost(y)); err != nil {
			return nil, err
		}
		return r.checked(arithmetic(op, x, y))
	}
	if op == syntax.STAR && (repeatsTooOften(x, y) || repeatsTooOften(y, x)) {
		return nil, errTooManyItems
	}
	if format, ok := x.(starlark.String); ok && op == syntax.PERCENT {
		if err := r.fitText(1+strings.Count(string(format), "%("), y); err != nil {
			return nil, err
		}
	}
	if dict, ok := y.(*starlark.Dict); ok && op == syntax.PIPE {
		if err := errors.Join(r.visit(x), r.visit(dict)); err != nil {
			return nil, err
		}
	}
	return r.checked(starlark.Binary(op, x, y))
}

func repeatsTooOften(sequence, times starlark.Value) bool {
	count, ok := times.(starlark.Int)
	if !ok || count.Sign() <= 0 || starlark.Len(sequence) <= 0 {
		return false
	}
	n, ok := count.Int64()
	return !ok || n > int64(script.MaxItems/starlark.Len(sequence))
}

// An update is the right side of an assignment such as x *= 2.
type update struct {
	starlark.Value
	op     syntax.Token
	runner *Runner
}

func (u *update) Binary(_ syntax.Token, target starlark.Value, _ starlark.Side) (starlark.Value, error) {
	var name string
	switch target.(type) {
	case *starlark.List:
		if _, ok := u.Value.(starlark.Iterable); ok && u.op == syntax.PLUS {
			name = "extend"
		}
	case *starlark.Dict:
		if _, ok := u.Value.(*starlark.Dict); ok && u.op == syntax.PIPE {
			name = "update"
		}
	}
	if name == "" {
		return u.runner.binary(u.op, target, u.Value)
	}
	return target, u.runner.callMethod(target.(starlark.HasAttrs), name, u.Value)
}

func (r *Runner) compare(op syntax.Token, x, y starlark.Value) (bool, error) {
	if _, ok := small(x); !ok {
		if err := r.visit(x); err != nil {
			return false, err
		}
	}
	return compare(op, x, y)
}

// compare is the library's, but for the order of a whole number and a fraction, wherever they are nested.
func compare(op syntax.Token, x, y starlark.Value) (bool, error) {
	if op == syntax.EQL || op == syntax.NEQ {
		return starlark.CompareDepth(op, x, y, script.MaxDepth+1)
	}
	switch x.(type) {
	case starlark.Int:
		if _, ok := y.(exact.Fraction); ok {
			return holds(op, exact.Rat(x).Cmp(exact.Rat(y)))
		}
	case exact.Fraction:
		if isNumber(y) {
			return holds(op, exact.Rat(x).Cmp(exact.Rat(y)))
		}
	case starlark.Tuple, *starlark.List:
		if x.Type() == y.Type() {
			return compareSequences(op, x.(starlark.Indexable), y.(starlark.Indexable))
		}
	}
	return starlark.Compare(op, x, y)
}

func compareSequences(op syntax.Token, x, y starlark.Indexable) (bool, error) {
	for i := range min(x.Len(), y.Len()) {
		if same, err := compare(syntax.EQL, x.Index(i), y.Index(i)); err != nil {
			return false, err
		} else if !same {
			return compare(op, x.Index(i), y.Index(i))
		}
	}
	return holds(op, x.Len()-y.Len())
}

func holds(op syntax.Token, difference int) (bool, error) {
	return starlark.Compare(op, starlark.MakeInt(difference), starlark.MakeInt(0))
}
