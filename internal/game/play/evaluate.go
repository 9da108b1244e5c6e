package play

import (
	"errors"
	"math/big"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/script"
	"fates/model/dice"
)

const (
	hiddenCertain  = hidden + "certain"
	hiddenAssigned = hidden + "assigned"
)

var (
	errEvent    = errors.New("the run met an event")
	errAllFound = errors.New("every name has its value")
)

// Evaluate returns the values of those top-level names that are assigned without any chance, each as it was
// right after its assignment. Past the first event, it also leaves out a name that only seems to depend on chance.
func Evaluate(s *script.Script, names []string) (map[string]starlark.Value, error) {
	e := evaluation{found: map[string]starlark.Value{}}
	if len(names) == 0 {
		return e.found, nil
	}
	tree, err := s.Tree()
	if err != nil {
		return nil, err
	}
	resolved, err := s.Resolved()
	if err != nil {
		return nil, err
	}
	for i, statement := range tree.Stmts {
		at := syntax.Start(statement)
		tree.Stmts[i] = &syntax.IfStmt{
			If:   at,
			Cond: call(hiddenCertain, at, &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(i)}),
			True: watch([]syntax.Stmt{statement}, names),
		}
	}
	program, err := compile(s, tree)
	if err != nil {
		return nil, err
	}
	e.runner, e.wanted, e.firstEvent = program.NewRunner(noLuck{}, nil), len(names), len(tree.Stmts)
	e.runner.defineHidden(hiddenCertain, e.certain)
	e.runner.defineHidden(hiddenAssigned, e.assigned)
	switch _, _, err = e.runner.Run(); {
	case errors.Is(err, errEvent):
		e.firstEvent, e.doubt = e.current, newDoubt(resolved)
		// A fault from here on may lie where no run comes, so it only leaves the later names out.
		_, _, _ = e.runner.Run()
	case err != nil && !errors.Is(err, errAllFound):
		return nil, err
	}
	return e.found, nil
}

// An evaluation runs up to the first event. Then it runs again, without the statements that chance may touch.
type evaluation struct {
	runner *Runner
	wanted int
	found  map[string]starlark.Value
	// current and firstEvent are indexes of top-level statements.
	current, firstEvent int
	doubt               *doubt
}

func (e *evaluation) certain(args starlark.Tuple) (starlark.Value, error) {
	index, _ := small(args[0])
	e.current = int(index)
	if e.current < e.firstEvent {
		return starlark.True, nil
	}
	touched, err := e.doubt.touches(e.current, e.runner)
	return starlark.Bool(!touched), err
}

func (e *evaluation) assigned(args starlark.Tuple) (starlark.Value, error) {
	if err := e.runner.visit(args[1]); err != nil {
		return nil, err
	}
	e.found[string(args[0].(starlark.String))] = snapshot(args[1])
	if len(e.found) == e.wanted {
		return nil, interruption{errAllFound}
	}
	return starlark.None, nil
}

// watch reports each top-level assignment of one of the names.
func watch(statements []syntax.Stmt, names []string) (watched []syntax.Stmt) {
	for _, statement := range statements {
		watched = append(watched, statement)
		switch s := statement.(type) {
		case *syntax.IfStmt:
			s.True, s.False = watch(s.True, names), watch(s.False, names)
		case *syntax.ForStmt:
			s.Body = watch(s.Body, names)
		case *syntax.WhileStmt:
			s.Body = watch(s.Body, names)
		case *syntax.AssignStmt:
			for _, target := range script.Targets(s.LHS) {
				if slices.Contains(names, target.Name) {
					name := &syntax.Literal{Token: syntax.STRING, TokenPos: s.OpPos, Value: target.Name}
					watched = append(watched, &syntax.ExprStmt{X: call(hiddenAssigned, s.OpPos, name, &syntax.Ident{NamePos: s.OpPos, Name: target.Name})})
				}
			}
		}
	}
	return watched
}

// snapshot copies a value that was visited, and so is finite.
func snapshot(value starlark.Value) starlark.Value {
	switch value := value.(type) {
	case starlark.Tuple:
		items := make(starlark.Tuple, len(value))
		for i, item := range value {
			items[i] = snapshot(item)
		}
		return items
	case *starlark.List:
		return starlark.NewList(snapshot(starlark.Tuple(slices.Collect(value.Elements()))).(starlark.Tuple))
	case *starlark.Dict:
		dict := starlark.NewDict(value.Len())
		for key, item := range value.Entries() {
			_ = dict.SetKey(key, snapshot(item)) // It is a key already.
		}
		return dict
	}
	return value
}

// noLuck stops a run at its first event.
type noLuck struct{}

func (noLuck) Roll(*dice.Expr) (int64, error)             { return 0, errEvent }
func (noLuck) Rolls(*dice.Expr, int) ([]int64, error)     { return nil, errEvent }
func (noLuck) Chance(*big.Rat) (bool, error)              { return false, errEvent }
func (noLuck) Pick(_, _ []starlark.Value) (int, error)    { return 0, errEvent }
func (noLuck) Choose([]starlark.Value, bool) (int, error) { return 0, errEvent }
