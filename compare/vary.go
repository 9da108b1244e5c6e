package compare

import (
	"fmt"
	"math/big"
	"strings"

	"fates/model/deck"
	"fates/model/input"
)

// maxVariants is the most variants in one comparison.
const maxVariants = 2000

// Axis is a rule or constant, and the values that a sweep gives it.
type Axis struct {
	Key    string
	Values []string
}

// ParseAxis reads KEY=V1,V2. A value may be a range A..B, rising or falling, or
// A..B:STEP. Commas within brackets do not split, nor any beside semicolons, so
// that 0,25;0,5 is two values.
func ParseAxis(text string) (Axis, error) {
	key, list, found := deck.CutSetting(text)
	if key = strings.TrimSpace(key); !found || key == "" {
		return Axis{}, fmt.Errorf("--vary %s: expected KEY=V1,V2 or KEY=A..B, as in draws=1..5", text)
	}
	axis := Axis{Key: key}
	for _, item := range splitValues(list) {
		values, err := expand(strings.TrimSpace(item), maxVariants-len(axis.Values))
		if err != nil {
			return Axis{}, fmt.Errorf("--vary %s: %w", axis.Key, err)
		}
		axis.Values = append(axis.Values, values...)
	}
	return axis, nil
}

func splitValues(text string) []string {
	separator := byte(',')
	if strings.Contains(text, ";") {
		separator = ';'
	}
	var items []string
	start, depth := 0, 0
	for at := range len(text) {
		switch text[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case separator:
			if depth <= 0 {
				items, start = append(items, text[start:at]), at+1
			}
		}
	}
	return append(items, text[start:])
}

var errTooManyVariants = fmt.Errorf("a comparison holds at most %d variants", maxVariants)

// expand gives the values of one item, of which there is room for so many.
// Brackets keep a uniform roll, (2..8), from being a range.
func expand(item string, room int) ([]string, error) {
	from, rest, isRange := strings.Cut(strings.NewReplacer("…", "..", "...", "..").Replace(item), "..")
	switch {
	case item == "":
		return nil, fmt.Errorf("a value is missing; write them as 1,2,3 or 1..3")
	case room < 1:
		return nil, errTooManyVariants
	case !isRange || strings.ContainsAny(from, "([{"):
		return []string{item}, nil
	}
	to, by, hasStep := strings.Cut(rest, ":")
	if !hasStep {
		by = "1"
	}
	var numbers [3]*big.Rat
	for i, text := range []string{from, to, by} {
		var err error
		if numbers[i], err = rangeNumber(text); err != nil {
			return nil, fmt.Errorf("in the range %s, %w", item, err)
		}
	}
	first, last, step := numbers[0], numbers[1], numbers[2]
	switch {
	case step.Sign() == 0:
		return nil, fmt.Errorf("the range %s has a step of 0", item)
	case !hasStep && (!first.IsInt() || !last.IsInt()):
		return nil, fmt.Errorf("the range %s needs a step, as in 0..1:0.25", item)
	}
	return steps(first, last, step.Abs(step), room)
}

func rangeNumber(text string) (*big.Rat, error) {
	const mostBits = 256
	number, err := input.Number(text)
	if err == nil && max(number.Num().BitLen(), number.Denom().BitLen()) > mostBits {
		return nil, fmt.Errorf("%q has too many digits", text)
	}
	return number, err
}

func steps(first, last, step *big.Rat, room int) ([]string, error) {
	direction := 1
	if last.Cmp(first) < 0 {
		direction = -1
		step.Neg(step)
	}
	var values []string
	for at := first; at.Cmp(last) != direction; at.Add(at, step) {
		if len(values) == room {
			return nil, errTooManyVariants
		}
		if places, finite := at.FloatPrec(); finite {
			values = append(values, at.FloatString(places))
		} else {
			values = append(values, at.RatString())
		}
	}
	return values, nil
}
