package play

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
	"fates/internal/game/script"
	"fates/model/dice"
)

// Luck decides a run's events, whose arguments are already checked. An error stops the run.
type Luck interface {
	Roll(roll *dice.Expr) (int64, error)
	// Rolls returns n totals, in any order.
	Rolls(roll *dice.Expr, n int) ([]int64, error)
	Chance(p *big.Rat) (bool, error)
	// Pick returns the index of an option. The weights are numbers, or nil if all are equal.
	Pick(options, weights []starlark.Value) (int, error)
	// Choose returns the index of one of two or more different options.
	Choose(options []starlark.Value, rival bool) (int, error)
}

func (r *Runner) defineEvents() {
	r.define("roll", r.roll)
	r.define("rolls", r.rolls)
	r.define("chance", r.chance)
	r.define("pick", r.pick)
	r.define("draw", r.draw)
	r.define("choose", r.choose)
	r.define("end", end)
}

// happened renews the steps after an event, and writes its line if the game writes none itself.
func (r *Runner) happened(result starlark.Value) (starlark.Value, error) {
	r.thread.Steps = 0
	if r.write == nil || r.program.prints {
		return result, nil
	}
	if err := r.fitText(1, result); err != nil {
		return nil, err
	}
	line, isText := starlark.AsString(result)
	if !isText {
		line = result.String()
	}
	r.write(line)
	return result, nil
}

func (r *Runner) parseRoll(text string) (*dice.Expr, error) {
	if roll, ok := r.dice[text]; ok {
		return roll, nil
	}
	roll, err := dice.Parse(text)
	if err != nil {
		return nil, err
	}
	const mostKept = 1024
	if len(r.dice) == mostKept {
		clear(r.dice)
	}
	r.dice[text] = roll
	return roll, nil
}

func (r *Runner) roll(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var text string
	if err := starlark.UnpackArgs("roll", args, keywords, "text", &text); err != nil {
		return nil, err
	}
	roll, err := r.parseRoll(text)
	if err != nil {
		return nil, err
	}
	total, err := r.luck.Roll(roll)
	if err != nil {
		return nil, interruption{err}
	}
	return r.happened(starlark.MakeInt64(total))
}

func (r *Runner) rolls(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var text string
	var n int
	if err := starlark.UnpackArgs("rolls", args, keywords, "text", &text, "n", &n); err != nil {
		return nil, err
	}
	if n < 0 || n > script.MaxItems {
		return nil, fmt.Errorf("rolls: the number of rolls must be from 0 to %d, not %d", script.MaxItems, n)
	}
	roll, err := r.parseRoll(text)
	if err != nil {
		return nil, err
	}
	totals, err := r.luck.Rolls(roll, n)
	if err != nil {
		return nil, interruption{err}
	}
	slices.Sort(totals)
	items := make([]starlark.Value, n)
	for i, total := range totals {
		items[n-1-i] = starlark.MakeInt64(total)
	}
	list := starlark.NewList(items)
	if r.thread.Steps = 0; r.write != nil && !r.program.prints {
		r.write(strings.ReplaceAll(strings.Trim(list.String(), "[]"), ",", ""))
	}
	return r.made(list)
}

func (r *Runner) chance(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var value starlark.Value
	if err := starlark.UnpackArgs("chance", args, keywords, "p", &value); err != nil {
		return nil, err
	}
	p := exact.Rat(value)
	if p == nil {
		return nil, fmt.Errorf("chance: got %s, want a number from 0 to 1", value.Type())
	}
	if p.Sign() < 0 || p.Num().Cmp(p.Denom()) > 0 {
		return nil, fmt.Errorf("chance: %s is not from 0 to 1", value)
	}
	happens, err := r.luck.Chance(p)
	if err != nil {
		return nil, interruption{err}
	}
	return r.happened(starlark.Bool(happens))
}

// options lists the items of a list, a tuple or a range, or the keys of a dict.
func (r *Runner) options(name string, things starlark.Value) ([]starlark.Value, error) {
	switch things.Type() {
	case "list", "tuple", "range", "dict":
	default:
		return nil, fmt.Errorf("%s: got %s, want a list, a tuple, a range or a dict", name, things.Type())
	}
	options, err := r.items(things.(starlark.Iterable))
	if err == nil && len(options) == 0 {
		err = fmt.Errorf("%s: the %s is empty", name, things.Type())
	}
	return options, err
}

// pickFrom returns an item, or a key and its weight.
func (r *Runner) pickFrom(name string, things starlark.Value) (option, weight starlark.Value, err error) {
	options, err := r.options(name, things)
	if err != nil {
		return nil, nil, err
	}
	var weights []starlark.Value
	if dict, ok := things.(*starlark.Dict); ok {
		if weights, err = weightsOf(name, dict); err != nil {
			return nil, nil, err
		}
	}
	i, err := r.luck.Pick(options, weights)
	if err != nil {
		return nil, nil, interruption{err}
	}
	if weights != nil {
		weight = weights[i]
	}
	return options[i], weight, nil
}

func weightsOf(name string, dict *starlark.Dict) ([]starlark.Value, error) {
	weights := make([]starlark.Value, 0, dict.Len())
	for key, weight := range dict.Entries() {
		count, isWhole := weight.(starlark.Int)
		switch {
		case !isNumber(weight):
			return nil, fmt.Errorf("%s: the weight of %s is a %s, not a number", name, key, weight.Type())
		case isWhole && count.Sign() < 0 || !isWhole && exact.Rat(weight).Sign() < 0:
			return nil, fmt.Errorf("%s: the weight of %s is negative: %s", name, key, weight)
		case !isWhole && name == "draw":
			return nil, fmt.Errorf("draw: the count of %s is not whole: %s", key, weight)
		}
		weights = append(weights, weight)
	}
	if !slices.ContainsFunc(weights, func(weight starlark.Value) bool { return bool(weight.Truth()) }) {
		return nil, fmt.Errorf("%s: the pile is empty, since every weight is 0", name)
	}
	return weights, nil
}

func (r *Runner) pick(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var things starlark.Value
	if err := starlark.UnpackArgs("pick", args, keywords, "things", &things); err != nil {
		return nil, err
	}
	option, _, err := r.pickFrom("pick", things)
	if err != nil {
		return nil, err
	}
	return r.happened(option)
}

func (r *Runner) draw(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var pile starlark.Value
	if err := starlark.UnpackArgs("draw", args, keywords, "pile", &pile); err != nil {
		return nil, err
	}
	if pile.Type() != "dict" && pile.Type() != "list" {
		return nil, fmt.Errorf("draw: got %s, want a dict of counts or a list", pile.Type())
	}
	card, count, err := r.pickFrom("draw", pile)
	if err != nil {
		return nil, err
	}
	if dict, ok := pile.(*starlark.Dict); ok {
		err = dict.SetKey(card, count.(starlark.Int).Sub(starlark.MakeInt(1)))
	} else {
		card, err = r.removeFirst(pile.(*starlark.List), card)
	}
	if err != nil {
		return nil, err
	}
	return r.happened(card)
}

// removeFirst returns the item that it took out, which is equal to the card but may be another list or dict.
func (r *Runner) removeFirst(pile *starlark.List, card starlark.Value) (starlark.Value, error) {
	for i := 0; ; i++ {
		item := pile.Index(i)
		if same, err := r.compare(syntax.EQL, item, card); err != nil {
			return nil, err
		} else if same {
			return item, r.callMethod(pile, "pop", starlark.MakeInt(i))
		}
	}
}

func (r *Runner) choose(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var rival starlark.Value = starlark.False
	err := starlark.UnpackArgs("choose", nil, keywords, "rival?", &rival)
	if err == nil && len(args) == 1 {
		args, err = r.options("choose", args[0])
	}
	if err == nil {
		args, err = r.distinct(args)
	}
	switch {
	case err != nil:
		return nil, err
	case len(args) == 0:
		return nil, errors.New("choose: there are no options")
	case len(args) == 1:
		return args[0], nil
	}
	i, err := r.luck.Choose(args, bool(rival.Truth()))
	if err != nil {
		return nil, interruption{err}
	}
	return r.happened(args[i])
}

func (r *Runner) distinct(options starlark.Tuple) (kept starlark.Tuple, err error) {
	if err := r.visit(options); err != nil {
		return nil, err
	}
	byHash := map[uint32]starlark.Tuple{}
	for _, option := range options {
		hash, _ := option.Hash() // Lists and dicts have none, and share 0.
		isRepeat := slices.ContainsFunc(byHash[hash], func(earlier starlark.Value) (same bool) {
			same, err = r.compare(syntax.EQL, option, earlier)
			return same || err != nil
		})
		if err != nil {
			return nil, err
		}
		if !isRepeat {
			byHash[hash], kept = append(byHash[hash], option), append(kept, option)
		}
	}
	return kept, nil
}

func end(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	name := script.Done
	if err := starlark.UnpackArgs("end", args, keywords, "name?", &name); err != nil {
		return nil, err
	}
	if name == "" || name == "endless" || name == "unfinished" {
		return nil, fmt.Errorf("end: an outcome cannot be named %q", name)
	}
	return nil, ending(name)
}
