package game

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/script"
	"fates/internal/option"
	"fates/model/input"
)

// condition is a value that a variable, or an item of one, must have. With no name, it is the line.
type condition struct {
	name     string
	register code.Register
	keys     []string
	// value is as it was typed, and text the whole condition.
	value, text string
	// number is nil unless the value is one.
	number *big.Rat
}

// conditions reads texts such as "hp=3, hand=[2, 5]", "pile.Fool=0" or "has_key".
func (c *compiled) conditions(texts []string) (conditions []condition, err error) {
	for _, text := range texts {
		for _, part := range splitOutsideBrackets(text) {
			next, err := c.condition(strings.TrimSpace(part))
			if err != nil {
				return nil, err
			}
			conditions = append(conditions, next)
		}
	}
	return conditions, nil
}

func splitOutsideBrackets(text string) (parts []string) {
	first := 0
	for at := 0; at < len(text); at++ {
		if strings.IndexByte("([{", text[at]) >= 0 {
			at += max(closing(text[at:]), 0)
		} else if text[at] == ',' && strings.Contains(text[at:], "=") {
			parts, first = append(parts, text[first:at]), at+1
		}
	}
	return append(parts, text[first:])
}

func (c *compiled) condition(text string) (condition, error) {
	target, value, hasValue := strings.Cut(text, "=")
	if value = strings.TrimSpace(strings.TrimPrefix(value, "=")); !hasValue {
		value = "True"
	}
	path := strings.FieldsFunc(strings.TrimSpace(target), func(letter rune) bool { return strings.ContainsRune(".[]", letter) })
	if len(path) == 0 || value == "" || strings.ContainsAny(target, "<>!") {
		return condition{}, fmt.Errorf("%q is not VARIABLE=VALUE", text)
	}
	name, err := c.variable(path[0])
	switch {
	case err != nil:
		return condition{}, err
	case name == "" && path[0] == lineWord:
		return condition{value: value}, nil
	case name == "":
		return condition{}, fmt.Errorf("unknown variable %q%s", path[0], input.Hint(path[0], slices.DeleteFunc(c.Names(), script.IsRuleName)))
	case c.tally(name) != nil && (len(path) > 1 || typedNumber(value) == nil):
		return condition{}, fmt.Errorf("%s is a tally, so it starts from a number, as in %[1]s=0", name)
	case script.IsRuleName(name) && c.plain.Registers[c.plain.Variable(name)] != heap.Unbound:
		return condition{}, option.Errorf("%s is a rule; change it with %v", name, option.Set)
	}
	return condition{name, c.plain.Variable(name), path[1:], value, text, typedNumber(value)}, nil
}

// found is the value that the condition is about, or Unbound.
func (c *condition) found(h *heap.Heap, v heap.Value) heap.Value {
	for _, key := range c.keys {
		if v == heap.Unbound {
			break
		}
		items, kind := h.Contents(v), h.Kind(v)
		v = heap.Unbound
		if at, err := strconv.Atoi(strings.TrimSpace(key)); kind != heap.Dict && err == nil && -len(items) <= at && at < len(items) {
			v = items[(at+len(items))%len(items)]
		}
		for ; kind == heap.Dict && len(items) > 0 && v == heap.Unbound; items = items[2:] {
			if isTyped(h, items[0], key) {
				v = items[1]
			}
		}
	}
	return v
}

func (c *condition) holds(h *heap.Heap, v heap.Value) bool {
	v = c.found(h, v)
	return v != heap.Unbound && isTyped(h, v, c.value)
}

// isTyped reports whether a value is the one that a user typed, with or without its quotes, spaces and capitals.
func isTyped(h *heap.Heap, v heap.Value, typed string) bool {
	switch h.Work = 0; {
	case h.Kind(v).IsNumber():
		number := typedNumber(typed)
		return number != nil && number.Cmp(h.Rat(v)) == 0
	case h.Kind(v) == heap.String:
		return input.Fold(h.Text(v)) == input.Fold(strings.Trim(typed, `"' `))
	case h.Kind(v) == heap.Truth:
		return slices.Contains(map[bool][]string{true: {"true", "yes", "1"}, false: {"false", "no", "0"}}[v == heap.True], bare(typed))
	}
	return bare(h.Brief(v, script.MaxItems)) == bare(typed)
}

// typedNumber is nil for any other text.
func typedNumber(text string) *big.Rat {
	if whole, err := input.Whole(text); err == nil {
		return big.NewRat(whole, 1)
	} else if number, err := input.Number(text); err == nil {
		return number
	}
	return nil
}

var unmarked = strings.NewReplacer(" ", "", `"`, "", "'", "", "(", "[", ",)", "]", ")", "]")

func bare(text string) string { return unmarked.Replace(strings.ToLower(text)) }
