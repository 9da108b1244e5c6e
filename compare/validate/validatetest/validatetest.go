// Package validatetest judges a simulator from inside its own Go test.
package validatetest

import (
	"bytes"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fates/compare"
	"fates/compare/report"
	"fates/compare/validate"
)

const defaultRuns = 50_000

// Runs calls play for one run after another: a deck's as in "Sun, Star (12), Talons", a
// game's as its lines, and any other as a table with its headings. If they fail, or are too few for a verdict, it fails
// the test with what "fates validate" would print. It asks for 50,000 runs if
// the options do not say.
func Runs(t testing.TB, variant *compare.Variant, options validate.Options, play func() string) *validate.Report {
	t.Helper()
	if options.Runs == 0 {
		options.Runs = defaultRuns
	}
	verdict, err := validate.Traces(t.Context(), variant, t.Name(), &runReader{play: play, left: options.Runs, isDeck: variant.Deck() != nil}, options)
	return judge(t, verdict, err)
}

// Counts is Runs for a simulator of any model, given how often each outcome occurred.
func Counts(t testing.TB, variant *compare.Variant, options validate.Options, counts map[string]int64) *validate.Report {
	t.Helper()
	var rows [][]string
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		rows = append(rows, []string{outcome, strconv.FormatInt(counts[outcome], 10)})
	}
	var table bytes.Buffer
	_ = csv.NewWriter(&table).WriteAll(rows) // a Buffer takes all that it is given
	verdict, err := validate.Counts(t.Context(), variant, t.Name(), &table, options)
	return judge(t, verdict, err)
}

func judge(t testing.TB, verdict *validate.Report, err error) *validate.Report {
	t.Helper()
	if err != nil {
		t.Fatal(err)
		return nil
	}
	for _, warning := range verdict.Warnings {
		t.Log("warning:", report.Printable(warning))
	}
	if !verdict.Pass || verdict.TooFewRuns {
		var text strings.Builder
		_ = report.Validate(verdict).Write(&text, report.Table) // as does a Builder
		t.Error("\n" + text.String())
	}
	return verdict
}

// A runReader plays only when it is read, so play runs on the test's own goroutine.
type runReader struct {
	play    func() string
	left    int64
	isDeck  bool
	pending bytes.Buffer
}

func (r *runReader) Read(buffer []byte) (int, error) {
	for ; r.left > 0 && r.pending.Len() < len(buffer); r.left-- {
		run := strings.TrimSpace(r.play())
		if run != "" || r.isDeck {
			r.pending.WriteString(run + "\n")
		}
		if !r.isDeck || strings.Contains(run, "\n") { // which is one card a line
			r.pending.WriteByte('\n')
		}
	}
	if r.pending.Len() == 0 {
		return 0, io.EOF
	}
	return r.pending.Read(buffer)
}
