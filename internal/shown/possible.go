package shown

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"fates/internal/prose"
	"fates/model/input"
)

// Possible ends a message about a line that cannot come, with those that can. Of many, it lists the most like that line.
func Possible(lines []string, instead string) string {
	const mostListed, mostCompared = 8, 5000
	if len(lines) == 0 {
		return ""
	}
	listed := slices.Clone(lines[:min(len(lines), mostCompared)])
	if slices.Sort(listed); len(listed) > mostListed {
		edits := map[string]int{}
		for _, line := range listed {
			_, edits[line] = input.Nearest(instead, []string{line})
		}
		slices.SortStableFunc(listed, func(a, b string) int { return cmp.Compare(edits[a], edits[b]) })
		listed = listed[:mostListed]
	}
	slices.SortFunc(listed, ByValue)
	for i, line := range listed {
		listed[i] = Quote(line)
	}
	if others := len(lines) - len(listed); others > 0 {
		listed = append(listed, prose.Counted(others, "other", "others"))
	}
	return "; possible there: " + prose.List(listed, "or")
}

// Quote cuts a long line short.
func Quote(line string) string {
	const longest = 100
	if short := fmt.Sprintf("%.*s", longest, line); short != line {
		line = short + "..."
	}
	return strconv.Quote(line)
}

var digits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })

// ByValue sorts numbers by size and before any other text, and the numbers within texts by size too.
func ByValue(a, b string) int {
	x, notX := input.Number(a)
	y, notY := input.Number(b)
	switch {
	case notX == nil && notY == nil:
		return cmp.Or(x.Cmp(y), strings.Compare(a, b))
	case notX == nil:
		return -1
	case notY == nil:
		return 1
	}
	padded := func(text string) string {
		return digits().ReplaceAllStringFunc(text, func(number string) string { return fmt.Sprintf("%020s", number) })
	}
	return cmp.Or(strings.Compare(padded(a), padded(b)), strings.Compare(a, b))
}

// Values words those that a variable may have: "3", "3 or 4", or "3 to 9".
func Values(values []string) string {
	const most = 3
	values = slices.Compact(slices.SortedFunc(slices.Values(values), ByValue))
	if len(values) > most {
		return values[0] + " to " + values[len(values)-1]
	}
	return strings.Join(values, " or ")
}
