package play

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/exact"
)

var (
	errDivisionByZero = errors.New("division by zero")
	decimal           = regexp.MustCompile(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE]([-+]?\d+))?$`)
)

func parseDecimal(text string) (starlark.Value, error) {
	parts := decimal.FindStringSubmatch(text)
	if parts == nil {
		return nil, fmt.Errorf("%q is not a decimal number", text)
	}
	// Atoi gives 0 for no exponent, and the nearest int for a huge one.
	if exponent, _ := strconv.Atoi(parts[1]); exponent < -exact.MaxBits || exponent > exact.MaxBits || len(text) > 2*exact.MaxBits {
		return nil, exact.ErrTooLarge
	}
	number, _ := new(big.Rat).SetString(text)
	return limited(number)
}

func limited(number *big.Rat) (starlark.Value, error) {
	if !exact.Fits(number) {
		return nil, exact.ErrTooLarge
	}
	return exact.Of(number), nil
}

func isNumber(value starlark.Value) bool {
	switch value.(type) {
	case starlark.Int, exact.Fraction:
		return true
	}
	return false
}

// small returns a whole number that fits a machine word.
func small(value starlark.Value) (int64, bool) {
	if whole, ok := value.(starlark.Int); ok {
		return whole.Int64()
	}
	return 0, false
}

// bits is the size of a number, or 0 for a small one or any other value.
func bits(value starlark.Value) int {
	if _, ok := small(value); ok || !isNumber(value) {
		return 0
	}
	number := exact.Rat(value)
	return max(number.Num().BitLen(), number.Denom().BitLen())
}

// arithmetic applies an operator to two numbers.
func arithmetic(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if (op == syntax.SLASH || op == syntax.SLASHSLASH || op == syntax.PERCENT) && !y.Truth() {
		return nil, errDivisionByZero
	}
	_, xIsWhole := x.(starlark.Int)
	_, yIsWhole := y.(starlark.Int)
	if xIsWhole && yIsWhole && op != syntax.SLASH {
		return starlark.Binary(op, x, y)
	}
	a, b, result := exact.Rat(x), exact.Rat(y), new(big.Rat)
	switch op {
	case syntax.PLUS:
		result.Add(a, b)
	case syntax.MINUS:
		result.Sub(a, b)
	case syntax.STAR:
		result.Mul(a, b)
	case syntax.SLASH:
		result.Quo(a, b)
	case syntax.SLASHSLASH:
		result = floor(result.Quo(a, b))
	case syntax.PERCENT:
		result.Sub(a, result.Mul(b, floor(result.Quo(a, b))))
	default:
		return starlark.Binary(op, x, y)
	}
	return exact.Of(result), nil
}

func floor(number *big.Rat) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(number.Num(), number.Denom()))
}

func unary(op syntax.Token, x starlark.Value) (starlark.Value, error) {
	if _, ok := x.(exact.Fraction); !ok || op == syntax.TILDE {
		return starlark.Unary(op, x)
	}
	if op == syntax.MINUS {
		return exact.Of(new(big.Rat).Neg(exact.Rat(x))), nil
	}
	return x, nil
}

func (r *Runner) abs(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	if len(args) == 1 && len(keywords) == 0 {
		if fraction, ok := args[0].(exact.Fraction); ok {
			return r.made(exact.Of(new(big.Rat).Abs(exact.Rat(fraction))))
		}
	}
	return r.callUniversal("abs", args, keywords)
}

func (r *Runner) truncate(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var value, base starlark.Value
	if starlark.UnpackArgs("int", args, keywords, "x", &value, "base?", &base) == nil && base == nil {
		if fraction, ok := value.(exact.Fraction); ok {
			number := exact.Rat(fraction)
			return starlark.MakeBigInt(new(big.Int).Quo(number.Num(), number.Denom())), r.spend(cost(value))
		}
	}
	return r.callUniversal("int", args, keywords)
}

func (r *Runner) float(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var value starlark.Value = starlark.MakeInt(0)
	if err := starlark.UnpackPositionalArgs("float", args, keywords, 0, &value); err != nil {
		return nil, err
	}
	switch value := value.(type) {
	case starlark.Int, exact.Fraction:
		return value, nil
	case starlark.Bool:
		return counted(value), nil
	case starlark.String:
		number, err := parseDecimal(string(value))
		if err != nil {
			return nil, fmt.Errorf("float: %w", err)
		}
		return number, r.spend(len(value) + cost(number))
	}
	return nil, fmt.Errorf("float got %s, want number or string", value.Type())
}

// counted turns a truth into 1 or 0.
func counted(value starlark.Value) starlark.Value {
	switch value {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return value
}

func (r *Runner) sum(args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var iterable starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	err := starlark.UnpackArgs("sum", args, keywords, "items", &iterable, "start?", &total)
	if err != nil {
		return nil, err
	}
	items, err := r.items(iterable)
	total = counted(total)
	for i := 0; i < len(items) && err == nil; i++ {
		total, err = r.binary(syntax.PLUS, total, counted(items[i]))
	}
	return total, err
}
