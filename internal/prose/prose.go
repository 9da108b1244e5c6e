// Package prose words the parts that messages share.
package prose

import (
	"strconv"
	"strings"
)

// Counted writes "1 wish was" or "2 wishes were".
func Counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// List writes "a, b and c", with the conjunction given.
func List(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}
