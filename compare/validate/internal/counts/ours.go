package counts

import (
	"slices"
	"strings"
)

// isOurHeading tells the CSV that fates itself writes, with one number a row.
func isOurHeading(fields []string) bool {
	return len(fields) >= 3 && slices.Equal(fields[:3], []string{"variant", "name", "value"})
}

// addOurs takes the counts of a simulation, and leaves its frequencies and chances.
func (t *table) addOurs(fields []string) error {
	if len(fields) < 3 {
		return nil
	}
	name, isCounted := strings.CutSuffix(fields[1], " (count)")
	if !isCounted {
		return nil
	}
	outcome, known := t.outcome(name)
	if !known {
		return t.unknown(t.at, name)
	}
	return t.record(outcome, fields[2])
}
