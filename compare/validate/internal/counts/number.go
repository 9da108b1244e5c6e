package counts

import (
	"errors"
	"fmt"
	"strings"

	"fates/model/input"
)

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// isCount also holds for what is meant as a count but is not a valid one, such as -3 or 0.25.
func isCount(field string) bool {
	const signs = "+-.,'’_% \u00a0\u202feE\""
	return strings.ContainsAny(field, "0123456789") && strings.Trim(field, "0123456789"+signs) == ""
}

// isSplitNumber reports whether two fields look like 12,345 written without quotes.
func isSplitNumber(first, second string) bool {
	return isDigits(first) && len(first) <= 3 && first[0] != '0' && isDigits(second) && len(second) == 3
}

// parseCount reads 1200, 1,200, 1 200, 1200.0 and 1.2e3.
func parseCount(text string) (int64, error) {
	if text == "" {
		return 0, errors.New("it is missing")
	}
	groups := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".,'’_ \u00a0\u202f", r) })
	if isGrouped(groups) && !strings.HasPrefix(text, ".") {
		if len(groups) == 2 && groups[1] == "000" && strings.Contains(text, ".") {
			return 0, fmt.Errorf("%q is ambiguous; write %s or %[2]s000", text, groups[0])
		}
		text = strings.Join(groups, "")
	}
	count, err := input.Whole(text)
	if err == nil && count < 0 {
		return 0, fmt.Errorf("%d is negative", count)
	}
	return count, err
}

func isGrouped(groups []string) bool {
	if len(groups) < 2 || !isSplitNumber(groups[0], groups[1]) {
		return false
	}
	for _, group := range groups[2:] {
		if !isDigits(group) || len(group) != 3 {
			return false
		}
	}
	return true
}
