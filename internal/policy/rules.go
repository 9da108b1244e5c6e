package policy

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"fates/internal/prose"
)

const (
	mostRules = 24
	// A rule has so many conditions before its own test, and that test names so many values or ranges.
	mostConditions, mostTested = 3, 6
)

type rule = struct{ Where, Choose string }

// search looks for the fewest rules, as far as its work allows. Each is exact for the positions that it is given.
type search struct {
	*Table
	work int
	// choiceAt is by a feature's value, and is one more than the choice, or 0.
	choiceAt []int32
	order    []int
}

func (t *Table) rulesFor(positions []int32, most int) []rule {
	s := &search{Table: t, work: 3_000_000 + 12*len(positions)}
	for f, feature := range t.Features {
		s.order = append(s.order, f)
		s.choiceAt = make([]int32, max(len(s.choiceAt), len(feature.Values)))
	}
	slices.SortStableFunc(s.order, func(a, b int) int { return len(t.Features[a].Values) - len(t.Features[b].Values) })
	var best []rule
	for depth := range mostConditions + 1 { // so that the work is not all spent deep in one feature
		if rules := s.describe(positions, depth, most); rules != nil {
			best, most = rules, len(rules)-1
		}
	}
	return best
}

// describe gives nil if it takes more than so many rules.
func (s *search) describe(positions []int32, depth, most int) (best []rule) {
	if most < 1 || s.work < 0 {
		return nil
	}
	if test := s.oneTest(positions); test != "" {
		return []rule{{Choose: test}}
	}
	for _, f := range s.order {
		if depth == 0 || most < 2 || s.work < 0 {
			break
		}
		if rules := s.along(&s.Features[f], positions, depth-1, most); rules != nil {
			best, most = rules, len(rules)-1
		}
	}
	return best
}

// branch is the rules for some values of a feature.
type branch struct {
	values []int32
	rules  []rule
}

// along splits by one feature. Values share their rules where they can: any names, but only numbers that are neighbours.
func (s *search) along(f *Feature, positions []int32, depth, most int) (rules []rule) {
	s.work -= len(positions) + len(f.Values)
	sorted, values, starts := f.group(positions)
	if len(values) < 2 {
		return nil
	}
	var branches []branch
	for first := 0; first < len(values); {
		end := first + 1
		own := s.describe(sorted[starts[first]:starts[end]], depth, max(most, longest(branches)))
		if len(own) == 1 && f.IsNumber {
			end = s.reach(sorted, starts, first)
			own = []rule{{Choose: s.oneTest(sorted[starts[first]:starts[end]])}}
		}
		at := slices.IndexFunc(branches, func(b branch) bool { return slices.Equal(b.rules, own) })
		if at < 0 {
			at, most, branches = len(branches), most-len(own), append(branches, branch{rules: own})
		}
		if own == nil || most < 0 {
			return nil
		}
		branches[at].values, first = append(branches[at].values, values[first:end]...), end
	}
	for _, b := range branches {
		where, tested := f.condition(b.values, values)
		if tested > 2*mostTested {
			return nil
		}
		for _, r := range b.rules {
			rules = append(rules, rule{strings.TrimSuffix(where+", "+r.Where, ", "), r.Choose})
		}
	}
	return rules
}

func longest(branches []branch) (rules int) {
	for _, b := range branches {
		rules = max(rules, len(b.rules))
	}
	return rules
}

// reach is the end of the longest run of groups, from a first, that one test serves.
func (s *search) reach(sorted []int32, starts []int, first int) int {
	fails := func(end int) bool { return s.oneTest(sorted[starts[first]:starts[end]]) == "" }
	good, step := first+1, 1
	for ; good+step < len(starts) && !fails(good+step); step *= 2 {
		good += step
	}
	return good + sort.Search(min(step, len(starts)-good)-1, func(i int) bool { return fails(good + 1 + i) })
}

// group sorts positions by a feature. Those with values[i] are sorted[starts[i]:starts[i+1]].
func (f *Feature) group(positions []int32) (sorted, values []int32, starts []int) {
	next := make([]int, len(f.Values))
	for _, position := range positions {
		next[f.Of[position]]++
	}
	starts = []int{0}
	for value, count := range next {
		if next[value] = starts[len(starts)-1]; count > 0 {
			values, starts = append(values, int32(value)), append(starts, next[value]+count)
		}
	}
	sorted = make([]int32, len(positions))
	for _, position := range positions {
		sorted[next[f.Of[position]]] = position
		next[f.Of[position]]++
	}
	return sorted, values, starts
}

// oneTest is as in "hold if points is 20 or more, else roll", or is empty if no one feature decides.
func (s *search) oneTest(positions []int32) (best string) {
	first := s.Choices[positions[0]]
	other := slices.IndexFunc(positions, func(position int32) bool { return s.Choices[position] != first })
	if s.work -= 1 + cmp.Or(other+1, len(positions)); other < 0 {
		return s.Options[first]
	}
	least := mostTested + 1
	for _, f := range s.order {
		if feature := &s.Features[f]; feature.Of[positions[0]] != feature.Of[positions[other]] {
			if test, tested := s.testOf(feature, positions); test != "" && tested < least {
				best, least = test, tested
			}
		}
	}
	return best
}

func (s *search) testOf(f *Feature, positions []int32) (test string, tested int) {
	var values []int32
	defer func() {
		for _, value := range values {
			s.choiceAt[value] = 0
		}
	}()
	for _, position := range positions {
		s.work--
		if value := f.Of[position]; s.choiceAt[value] == 0 {
			s.choiceAt[value], values = s.Choices[position]+1, append(values, value)
		} else if s.choiceAt[value] != s.Choices[position]+1 {
			return "", 0
		}
	}
	slices.Sort(values)
	var choices []int32
	byChoice := map[int32][]int32{}
	for _, value := range values {
		choice := s.choiceAt[value] - 1
		if byChoice[choice] = append(byChoice[choice], value); len(byChoice[choice]) == 1 {
			choices = append(choices, choice)
		}
	}
	if !f.IsNumber { // the rest need not be named
		slices.SortStableFunc(choices, func(a, b int32) int { return len(byChoice[b]) - len(byChoice[a]) })
	}
	for _, choice := range choices[1:] {
		where, count := f.condition(byChoice[choice], values)
		test, tested = test+s.Options[choice]+" if "+where+", ", tested+count
	}
	return test + "else " + s.Options[choices[0]], tested
}

// condition holds for some values of a feature, and for no other of all. It counts the values or ranges that it names.
func (f *Feature) condition(some, all []int32) (text string, tested int) {
	if rest := len(all) - len(some); !f.IsNumber && 0 < rest && rest < len(some)-1 {
		text, tested = f.condition(slices.DeleteFunc(slices.Clone(all), func(value int32) bool { return slices.Contains(some, value) }), nil)
		return f.Name + " is not" + strings.TrimPrefix(text, f.Name+" is"), tested
	}
	var parts []string
	for len(some) > 0 {
		at, _ := slices.BinarySearch(all, some[0])
		run := 1
		for f.IsNumber && run < len(some) && some[run] == all[at+run] {
			run++
		}
		switch low, high := f.Values[some[0]], f.Values[some[run-1]]; {
		case run == 1:
			parts = append(parts, low)
		case at+run == len(all):
			parts = append(parts, low+" or more")
		case at == 0:
			parts = append(parts, "at most "+high)
		default:
			parts = append(parts, low+" to "+high)
		}
		some = some[run:]
	}
	return f.Name + " is " + prose.List(parts, "or"), len(parts)
}
