package play

import (
	"fmt"

	"go.starlark.net/starlark"

	"fates/internal/game/exact"
	"fates/internal/game/script"
)

// maxHeld limits the items of all the values that a run holds at once.
const maxHeld = 100 * script.MaxItems

var (
	errTooManyItems = fmt.Errorf("a value is past the limit of %d items or characters", script.MaxItems)
	errTooDeep      = fmt.Errorf("a value holds itself, or is nested past the limit of %d levels", script.MaxDepth)
	errTooManySteps = fmt.Errorf("the game took more than the limit of %d steps without a roll", script.MaxSteps)
	errTooMuchHeld  = fmt.Errorf("the game's values are together past the limit of %d items", maxHeld)
)

// spend counts work that the interpreter does not see.
func (r *Runner) spend(steps int) error {
	if r.thread.Steps += uint64(steps); r.thread.Steps >= script.MaxSteps {
		return errTooManySteps
	}
	return nil
}

// cost is the steps that it takes to copy a value, but not what it holds.
func cost(value starlark.Value) int {
	const bytesInStep = 8
	switch value := value.(type) {
	case starlark.String:
		return len(value) / bytesInStep
	case *starlark.List, starlark.Tuple, *starlark.Dict:
		return starlark.Len(value)
	}
	return bits(value) / bytesInStep
}

// made holds a new value to the limits. That is soon enough if it is at most a few times the size of what it was made from.
func (r *Runner) made(value starlark.Value) (starlark.Value, error) {
	switch value.(type) {
	case starlark.Int, exact.Fraction:
		if size := bits(value); size == 0 {
			return value, nil
		} else if size > exact.MaxBits {
			return nil, exact.ErrTooLarge
		}
	case starlark.String, *starlark.List, starlark.Tuple, *starlark.Dict:
		if starlark.Len(value) > script.MaxItems {
			return nil, errTooManyItems
		}
	}
	return value, r.allocate(cost(value))
}

func (r *Runner) checked(value starlark.Value, err error) (starlark.Value, error) {
	if err != nil {
		return nil, err
	}
	return r.made(value)
}

// grown holds a list or dict to the limits, after it had the given length.
func (r *Runner) grown(value starlark.Value, before int) error {
	if starlark.Len(value) > script.MaxItems {
		return errTooManyItems
	}
	return r.allocate(max(0, starlark.Len(value)-before))
}

// allocate spends steps on new items. Each roll renews the steps, so now and then it measures what the run still holds.
func (r *Runner) allocate(items int) error {
	if r.unaudited += items; r.unaudited > maxHeld/2 {
		if r.unaudited = 0; r.held() > maxHeld {
			return errTooMuchHeld
		}
	}
	return r.spend(items)
}

func (r *Runner) held() (items int) {
	roots := append([]starlark.Value(nil), r.collections...)
	for depth := range r.thread.CallStackDepth() {
		frame := r.thread.DebugFrame(depth)
		for i := range frame.NumLocals() {
			_, value := frame.Local(i)
			roots = append(roots, value)
		}
	}
	for _, value := range r.globals() {
		roots = append(roots, value)
	}
	for value := range reachable(roots...) {
		items += cost(value)
	}
	return items
}

func (r *Runner) globals() starlark.StringDict {
	return r.thread.DebugFrame(r.thread.CallStackDepth() - 1).Callable().(*starlark.Function).Globals()
}

// visit spends the steps that it takes to compare or hash a value, whose parts count as often as they are shared.
func (r *Runner) visit(value starlark.Value) error {
	return walk(value, 0, func(part starlark.Value) error { return r.spend(cost(part)) })
}

// fitText refuses values that are sure to be too long as text, and spends the steps of writing them up to so many times.
func (r *Runner) fitText(times int, values ...starlark.Value) error {
	length := 0
	measure := func(part starlark.Value) error {
		if length += cost(part); length > script.MaxItems {
			return errTooManyItems
		}
		return r.spend(max(times, 0) * cost(part))
	}
	for _, value := range values {
		if err := walk(value, 0, measure); err != nil {
			return err
		}
	}
	return nil
}

// items returns a new slice of what an iterable gives.
func (r *Runner) items(iterable starlark.Iterable) ([]starlark.Value, error) {
	if isTooLong(iterable) {
		return nil, errTooManyItems
	}
	items := make([]starlark.Value, 0, max(0, starlark.Len(iterable)))
	for item := range starlark.Elements(iterable) {
		items = append(items, item)
	}
	return items, r.spend(len(items))
}

// isTooLong finds a range that cannot be listed. The length of the very longest overflows.
func isTooLong(value starlark.Value) bool {
	sequence, ok := value.(starlark.Sequence)
	return ok && uint(sequence.Len()) > script.MaxItems
}
