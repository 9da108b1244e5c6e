// Package play runs a game file on starlark-go's interpreter, with real dice. It shares no stepping
// code with the compiler, so each is a check on the other.
package play

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/script"
	"fates/model/dice"
)

// Program is a game that is ready to run. It is safe for use by several goroutines.
type Program struct {
	script   *script.Script
	code     *starlark.Program
	decimals starlark.StringDict
	prints   bool
}

// Compile prepares a game, once for all its runs.
func Compile(s *script.Script) (*Program, error) {
	tree, err := s.Tree()
	if err != nil {
		return nil, err
	}
	return compile(s, tree)
}

// compile takes some more names as given.
func compile(s *script.Script, tree *syntax.File, given ...string) (*Program, error) {
	w := rewriter{script: s, decimals: starlark.StringDict{}}
	if w.statements(tree.Stmts); w.err != nil {
		return nil, w.err
	}
	code, err := starlark.FileProgram(tree, func(name string) bool {
		return strings.HasPrefix(name, hidden) || slices.Contains(script.Calls, name) || starlark.Universe.Has(name) || slices.Contains(given, name)
	})
	if err != nil {
		return nil, err
	}
	prints := slices.ContainsFunc(w.prints, func(name *syntax.Ident) bool {
		return name.Binding.(*resolve.Binding).Scope == resolve.Predeclared
	})
	return &Program{s, code, w.decimals, prints}, nil
}

// Runner runs a Program again and again, on one goroutine.
type Runner struct {
	program *Program
	luck    Luck
	// write takes each line of the trace, unless it is nil.
	write  func(line string)
	names  starlark.StringDict
	thread starlark.Thread
	dice   map[string]*dice.Expr
	// collections are those of the comprehensions under way.
	collections []starlark.Value
	// unaudited counts the items that the run has made since its memory was last measured.
	unaudited int
	lookers   map[string]*Program
}

// NewRunner returns a Runner whose events luck decides. If write is not nil, it gets each line of the trace.
func (p *Program) NewRunner(luck Luck, write func(line string)) *Runner {
	r := &Runner{program: p, luck: luck, write: write, names: maps.Clone(starlark.Universe), dice: map[string]*dice.Expr{}, lookers: map[string]*Program{}}
	maps.Copy(r.names, p.decimals)
	r.defineOperators()
	r.defineGuards()
	r.defineLibrary()
	r.defineEvents()
	r.thread.SetMaxExecutionSteps(script.MaxSteps)
	r.thread.Print = func(_ *starlark.Thread, line string) {
		if write != nil {
			write(line)
		}
	}
	return r
}

// Run plays once, and returns the outcome and the top-level variables as the run left them.
// An error is the game's fault, or else is the Luck's own.
func (r *Runner) Run() (outcome string, variables starlark.StringDict, err error) {
	r.thread.Steps, r.unaudited, r.collections = 0, 0, r.collections[:0]
	r.thread.Uncancel()
	variables, err = r.program.code.Init(&r.thread, r.names)
	if err == nil {
		return script.Done, variables, nil
	}
	if end, ok := errors.AsType[ending](err); ok {
		return string(end), variables, nil
	}
	if stop, ok := errors.AsType[interruption](err); ok {
		return "", variables, stop.error
	}
	if fault, ok := errors.AsType[*starlark.EvalError](err); ok {
		err = r.locate(fault)
	}
	return "", variables, err
}

// An ending unwinds the interpreter with an outcome.
type ending string

func (e ending) Error() string { return "the run ended as " + string(e) }

// An interruption unwinds the interpreter with an error that is not the game's fault.
type interruption struct{ error }

func (r *Runner) locate(fault *starlark.EvalError) error {
	message, frames := fault.Msg, fault.CallStack
	if r.thread.Steps >= script.MaxSteps {
		message = errTooManySteps.Error()
	}
	// Arguments that do not fit are the caller's fault.
	if strings.HasPrefix(message, "function "+frames.At(0).Name+" ") {
		frames = frames[:len(frames)-1]
	}
	var at syntax.Position
	for _, frame := range frames {
		if frame.Pos.Line > 0 {
			at = frame.Pos
		}
	}
	return r.program.script.Errorf(at, "%s", message)
}

type function func(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error)

func (r *Runner) define(name string, body function) {
	r.names[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		return body(args, keywords)
	})
}

// defineHidden defines what only the rewritten tree calls, so its arguments need no check.
func (r *Runner) defineHidden(name string, body func(args starlark.Tuple) (starlark.Value, error)) {
	r.names[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return body(args)
	})
}
