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

// parseCount reads 1200, 1,200, 1.200, 1 200, 1200.0 and 1.2e3.
func parseCount(text string) (int64, error) {
	if text == "" {
		return 0, errors.New("it is missing")
	}
	// A count has no fraction, so only 1.000 could be anything but thousands.
	if head, tail, _ := strings.Cut(text, "."); isSplitNumber(head, tail) && tail != "000" {
		text = head + tail
	}
	count, err := input.Whole(text)
	if err == nil && count < 0 {
		return 0, fmt.Errorf("%d is negative", count)
	}
	return count, err
}
