package policy

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// randomTable has some of the positions of a small grid, whose choices follow a few thresholds and perhaps some noise.
func randomTable(random *rand.Rand) *Table {
	t := &Table{Options: []string{"A", "B", "C"}, Features: []Feature{{Name: "x", IsNumber: true}, {Name: "y", IsNumber: true}, {Name: "foe"}}}
	for i := range 12 {
		t.Features[0].Values, t.Features[1].Values = append(t.Features[0].Values, fmt.Sprint(2*i-6)), append(t.Features[1].Values, fmt.Sprint(i))
	}
	t.Features[2].Values = []string{"bat", "elf", "imp", "orc", "rat"}
	cut, slope, odd, noise, share := random.Int32N(12), random.Int32N(3), random.Int32N(7), random.IntN(3), random.Float64()
	for cell := range int32(12 * 12 * 5) {
		values := []int32{cell % 12, cell / 12 % 12, cell / 144}
		if cell > 0 && random.Float64() > share {
			continue
		}
		choice := int32(0)
		if values[0] > cut-slope*values[1]/4 {
			choice = 1
		}
		if values[2] == odd || random.IntN(200) < noise {
			choice = 2
		}
		for f, value := range values {
			t.Features[f].Of = append(t.Features[f].Of, value)
		}
		t.Choices, t.Reached, t.Unproven = append(t.Choices, choice), append(t.Reached, random.IntN(3) == 0), append(t.Unproven, false)
	}
	return t
}

var (
	conditions = regexp.MustCompile(`(x|y|foe) is (not )?((?:at most | or more|-?\d+|bat|elf|imp|orc|rat| to | or |, | )+)`)
	ranges     = regexp.MustCompile(`at most (-?\d+)|(-?\d+) or more|(-?\d+) to (-?\d+)|(-?\d+|bat|elf|imp|orc|rat)`)
	clauses    = regexp.MustCompile(`([ABC]) if ([^ABC]+)|([ABC])$`)
)

// holds reads conditions as a person would.
func holds(text string, values map[string]string) bool {
	number := func(text string) int { n, _ := strconv.Atoi(text); return n }
	for _, condition := range conditions.FindAllStringSubmatch(text, -1) {
		value := values[condition[1]]
		isNamed := slices.ContainsFunc(ranges.FindAllStringSubmatch(condition[3], -1), func(r []string) bool {
			n := number(value)
			return r[1] != "" && n <= number(r[1]) || r[2] != "" && n >= number(r[2]) || r[3] != "" && number(r[3]) <= n && n <= number(r[4]) || r[5] == value
		})
		if isNamed == (condition[2] != "") {
			return false
		}
	}
	return true
}

func advised(rules []rule, values map[string]string) (choices []string) {
	for _, r := range rules {
		for _, clause := range clauses.FindAllStringSubmatch(r.Choose, -1) {
			if holds(r.Where, values) && holds(clause[2], values) {
				choices = append(choices, clause[1]+clause[3])
				break
			}
		}
	}
	return choices
}

func TestRulesAndMapsAreExact(t *testing.T) {
	described := 0
	for seed := range uint64(60) {
		table := randomTable(rand.New(rand.NewPCG(seed, 1)))
		s := table.Summarize()
		if s.Rules != nil {
			described++
		}
		for position, choice := range table.Choices {
			values := map[string]string{}
			for _, f := range table.Features {
				values[f.Name] = f.Values[f.Of[position]]
			}
			if got := advised(s.Rules, values); s.Rules != nil && (table.Reached[position] || !s.OnlyReached) && strings.Join(got, "") != table.Options[choice] {
				t.Fatalf("seed %d: at %v, %v give %v, not %s", seed, values, s.Rules, got, table.Options[choice])
			}
			if s.Map == nil || !holds(s.Slice, values) {
				continue
			}
			if cell := s.Map[slices.Index(s.DownValues, values[s.Down])][slices.Index(s.AcrossValues, values[s.Across])]; cell != int(choice) {
				t.Fatalf("seed %d: at %v, the map has %d, not %d", seed, values, cell, choice)
			}
		}
	}
	if described < 40 {
		t.Errorf("only %d tables had rules", described)
	}
}
