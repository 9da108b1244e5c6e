package validate

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"fates/internal/kind"
	"fates/model/input"
)

// guesses are the changes to try on any model, which go by how each rule's value looks.
// Every rule's likeliest slip comes before any rule's second, since there may not be time for all.
func guesses(source kind.Source, cells, numbersSeen []string) (changes changeList) {
	for _, key := range cells {
		changes.add(key, "1/100")
	}
	rules := source.(kind.Ruled).Rules()
	values := make([][]string, len(rules))
	for i, rule := range rules {
		values[i] = slices.DeleteFunc(otherValues(source, rule, numbersSeen), func(value string) bool { return value == rule.Value })
	}
	for turn, found := 0, true; found; turn++ {
		found = false
		for i, rule := range rules {
			if turn < len(values[i]) && !slices.Contains(values[i][:turn], values[i][turn]) {
				changes.add(rule.Key, values[i][turn])
			}
			found = found || turn < len(values[i])
		}
	}
	return changes
}

func otherValues(source kind.Source, rule input.Setting, numbersSeen []string) []string {
	if worded, has := source.(kind.Worded); has && worded.Alternatives(rule.Key) != nil {
		return worded.Alternatives(rule.Key)
	}
	if whole, err := strconv.Atoi(rule.Value); err == nil {
		return otherWholes(whole, numbersSeen)
	}
	if number, err := input.Number(rule.Value); err == nil && isChance(number) {
		return []string{"0", "1"} // any other is measured
	}
	if truth, err := strconv.ParseBool(rule.Value); err == nil && len(rule.Value) > 1 {
		return []string{strconv.FormatBool(!truth)}
	}
	return otherRolls(strings.Trim(rule.Value, `"`))
}

func isChance(number *big.Rat) bool { return number.Sign() > 0 && number.Cmp(big.NewRat(1, 1)) < 0 }

func otherWholes(present int, numbersSeen []string) (values []string) {
	add := func(numbers ...int) {
		for _, n := range numbers {
			values = append(values, strconv.Itoa(n))
		}
	}
	add(present-1, present+1)
	values = append(values, numbersSeen...)
	add(present-2, present+2, 2*present, present/2)
	if present == 0 || present == 1 {
		values = append(values, "1/2") // it may be a chance
	}
	for _, off := range []int{3, 4, 5, 10} {
		add(present-off, present+off)
	}
	return values
}

var plainRoll = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d{0,3})d(\d{1,4})([+-]\d{1,6})?$`) })

// otherRolls are those that a program is likely to have by mistake. One die over the same range comes first.
func otherRolls(roll string) (values []string) {
	parts := plainRoll().FindStringSubmatch(strings.ToLower(strings.ReplaceAll(roll, " ", "")))
	if parts == nil {
		return nil
	}
	count, _ := strconv.Atoi(parts[1]) // which is 0 where it is left out
	sides, _ := strconv.Atoi(parts[2])
	plus, _ := strconv.Atoi(parts[3])
	count = max(count, 1)
	add := func(count, sides, plus int) {
		if count > 0 && sides > 1 {
			values = append(values, strings.TrimSuffix(fmt.Sprintf("%dd%d%+d", count, sides, plus), "+0"))
		}
	}
	add(1, count*(sides-1)+1, plus+count-1)
	for _, off := range []int{-1, 1, -2, 2} {
		add(count, sides, plus+off)
		add(count, sides+off, plus)
		add(count+off, sides, plus)
	}
	add(count, sides, 0)
	add(count, sides, plus-count)   // dice that count from 0
	add(count, sides+1, plus-count) // or from 0 to their sides
	add(1, count*sides, plus)
	add(2*count, sides/2, plus)
	for _, common := range []int{4, 6, 8, 10, 12, 20} {
		add(count, common, plus)
	}
	return values
}

// chanceKeys are the rules that may be chances or weights. A game's whole number is one only in a dict.
func chanceKeys(source kind.Source) (keys []string) {
	_, hasTypes := source.(kind.Checked)
	for _, rule := range source.(kind.Ruled).Rules() {
		if number, err := input.Number(rule.Value); err == nil && number.Sign() > 0 && (!number.IsInt() || hasTypes || strings.Contains(rule.Key, ".")) {
			keys = append(keys, rule.Key)
		}
	}
	return keys
}
