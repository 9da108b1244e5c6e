package explicit

import (
	"slices"
	"strconv"
	"strings"

	"fates/model/input"
	"fates/model/prism"
)

// tuple splits "(a,b,c)".
func tuple(text string) (items []string, ok bool) {
	text = strings.TrimSpace(text)
	if len(text) < 2 || text[0] != '(' || text[len(text)-1] != ')' {
		return nil, false
	}
	items = strings.Split(text[1:len(text)-1], ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items, true
}

func (r *reader) readVariables(l *lines) error {
	if !l.next() {
		return input.Position{File: l.at.File}.Errorf("the file is empty; it must start with its variables, as in (x,y)")
	}
	names, ok := tuple(l.text)
	if !ok || len(names) > maxNames || len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return l.unexpected("the different names of the variables, as in (x,y)")
	}
	variables, state := make([]prism.ListedVariable, len(names)), 0
	var values []int64
	for ; l.next(); state++ {
		before, after, _ := strings.Cut(l.text, ":")
		items, ok := tuple(after)
		if number, err := strconv.Atoi(strings.TrimSpace(before)); err != nil || number != state || !ok || len(items) != len(names) {
			return l.unexpected("state " + strconv.Itoa(state) + " with a value for each variable")
		}
		if len(values) > maxEntries {
			return l.errorf("the file has more than the limit of %d values", maxEntries)
		}
		r.room.Take(variableBytes * len(items))
		for i, item := range items {
			value, isBool, ok := variableValue(item)
			if !ok || state > 0 && isBool != variables[i].IsBool {
				return l.errorf("%q is not a value that %s can have", clipped(item), clipped(names[i]))
			}
			values, variables[i].IsBool = append(values, value), isBool
		}
	}
	if state != r.listing.States {
		return l.errorf("the file has %d states, but the chain has %d", state, r.listing.States)
	}
	for i, name := range names {
		variables[i].Name, variables[i].Value = name, func(state int) int64 { return values[state*len(names)+i] }
	}
	r.listing.Variables = variables
	return nil
}

func variableValue(text string) (value int64, isBool, ok bool) {
	switch {
	case strings.EqualFold(text, "true"):
		return 1, true, true
	case strings.EqualFold(text, "false"):
		return 0, true, true
	}
	value, err := strconv.ParseInt(text, 10, 64)
	return value, false, err == nil
}
