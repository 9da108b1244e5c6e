package document

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"fates/compare/validate"
	"fates/internal/option"
)

// Validate shows the verdict on a simulator, and its grounds.
func Validate(r *validate.Report, names option.Spellings) *Document {
	d := &Document{
		title:   fmt.Sprintf("Validation of %s against %s", r.Source, r.Model),
		records: validationRecords(r),
		payload: func() any { return validation(r) },
	}
	d.add(section{text: []string{verdict(r, names)}})
	if r.Searched {
		d.add(explanationSections(r, names)...)
	}
	if r.Departure != "" && len(r.Explanations) == 0 {
		d.add(section{title: "Where the runs depart most", text: []string{"At " + r.Departure + "."}})
	}
	for _, fault := range r.Faults {
		d.add(faultSection(fault, r.Unit))
	}
	if len(r.Checks) > 0 {
		d.add(checkSection(r, names))
	}
	if len(r.Sensitivity) > 0 {
		d.add(sensitivitySection(r))
	}
	d.Warn(r.Warnings...)
	return d
}

func verdict(r *validate.Report, names option.Spellings) string {
	runs, failed := counted(r.Runs, "run"), 0
	if r.Seed != nil {
		runs += fmt.Sprintf(" (%s %d)", names.Of(option.Seed), *r.Seed)
	}
	for _, check := range r.Checks {
		if !check.Pass {
			failed++
		}
	}
	unfinished := fmt.Sprintf("%s did not finish, and could have had any outcome", grouped(r.UnfinishedRuns))
	switch {
	case r.TooFewRuns && r.UnfinishedRuns > 0:
		return fmt.Sprintf("NO VERDICT: of %s, %s.", runs, unfinished)
	case r.Pass && r.UnfinishedRuns > 0:
		return fmt.Sprintf("PASS, as far as the runs went: nothing is wrong in %s, but %s.", runs, unfinished)
	case r.TooFewRuns:
		return fmt.Sprintf("PASS, but with too few runs for a verdict: nothing is wrong in %s.", runs)
	case r.Pass && r.Replayed:
		return fmt.Sprintf("PASS: %s, all legal, and every check passes.", runs)
	case r.Pass:
		return fmt.Sprintf("PASS: the outcomes of %s fit the exact chances.", runs)
	case !r.Replayed:
		return fmt.Sprintf("FAIL: the outcomes of %s do not fit the exact chances.", runs)
	case r.IllegalRuns > 0:
		return fmt.Sprintf("FAIL: %s, %s of them illegal.", runs, grouped(r.IllegalRuns))
	}
	return fmt.Sprintf("FAIL: %s, all legal, but with %s.", runs, counted(failed, "failed check"))
}

func explanationSections(r *validate.Report, names option.Spellings) []section {
	const title = "Explanation"
	set := names.Of(option.Set)
	if r.HasConstants {
		set = names.Of(option.Constants)
	}
	explanations, pass := r.Explanations, "The runs pass with:"
	if r.UnfinishedRuns > 0 {
		pass = "As far as they went, the runs pass with:"
	}
	if len(explanations) == 0 {
		return []section{{title: title, text: []string{
			"Nothing fits: no change of a rule that was tried, alone or with others, makes these runs pass."}}}
	}
	sections := make([]section, len(explanations))
	for i, e := range explanations {
		s := &sections[i]
		s.verbatim = "  " + set + " " + strings.Join(each(e.Set, shellWord), " "+set+" ")
		if s.text = []string{"Or with:"}; i == 0 {
			s.title, s.text = title, []string{pass}
		}
		for _, estimate := range e.Estimates {
			places := max(2, 1+int(math.Ceil(-math.Log10(estimate.High-estimate.Low))))
			s.notes = append(s.notes, fmt.Sprintf("%s is about %.*f (%.4g%% interval: %s).", estimate.Key,
				places, estimate.Value, 100*validate.EstimateLevel, outward(estimate.Low, estimate.High, places)))
		}
	}
	return sections
}

// shellWord quotes what a shell would read as more than text; where it can, in a way that Windows takes too.
func shellWord(text string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("=./+-_", r)
	}
	switch {
	case !strings.ContainsFunc(text, isSpecial):
		return text
	case !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func faultSection(fault validate.Fault, unit string) section {
	example, which := fault.Shortest, "The shortest is run"
	if fault.Runs == 1 {
		which = "Run"
	}
	place, run := fmt.Sprintf("card %d on line %d", example.Card, example.Line), wrappedRun(example.Text)
	if unit != "" && unit != "card" {
		place, run = fmt.Sprintf("its %s %d, on line %d of the input", unit, example.Card, example.Line), "  "+strings.ReplaceAll(example.Text, "\n", "\n  ")
	}
	return section{
		title:    fmt.Sprintf("Illegal: %s (%s)", fault.Kind, counted(fault.Runs, "run")),
		text:     []string{fmt.Sprintf("%s %d, at %s: %s.", which, example.Run, place, example.Reason)},
		verbatim: run,
	}
}

// wrappedRun breaks lines only between cards.
func wrappedRun(run string) string {
	const width = 78
	lines := []string{" "}
	for card := range strings.SplitAfterSeq(run, ", ") {
		if card = " " + strings.TrimSpace(card); len(lines[len(lines)-1])+len(card) > width {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += card
	}
	return strings.Join(lines, "\n")
}

func checkSection(r *validate.Report, names option.Spellings) section {
	t := newTable("Check", "p", "Result")
	t.addProseColumn("Furthest from its chance")
	for _, check := range r.Checks {
		result := passWord(check.Pass)
		if check.Name == "outcomes" && check.Pass && (r.TooFewRuns && r.UnfinishedRuns > 0 || 2*r.UnfinishedRuns > r.Runs) {
			result = "unknown"
		}
		t.add(textCell(check.Name), textCell(pText(check.P)), textCell(result), textCell(check.Detail))
	}
	notes := []string{fmt.Sprintf("A right simulator fails at most %g of the time (%s).", r.Alpha, names.Of(option.Alpha))}
	if len(r.Checks) > 1 {
		notes[0] += " Each p allows for all the other checks."
	}
	if r.IllegalRuns > 0 && r.IllegalRuns < r.Runs {
		notes = append(notes, "Outcomes and lengths are of the legal runs only, so they may fail for that alone.")
	}
	return section{title: "Checks", table: t, notes: notes}
}

func pText(p float64) string {
	if p < 1e-99 {
		return "<1e-99"
	}
	return strconv.FormatFloat(p, 'g', 2, 64)
}

func passWord(pass bool) string {
	if pass {
		return "pass"
	}
	return "FAIL"
}

func sensitivitySection(r *validate.Report) section {
	t := newTable("The chance of", "Too high by up to")
	for _, s := range r.Sensitivity {
		size := fmt.Sprintf("%s points", twoDigitsUp(100*s.Size))
		if s.Relative {
			size = fmt.Sprintf("%s%% of itself", twoDigitsUp(100*s.Size))
		}
		t.add(textCell(s.What), textCell(size))
	}
	more := "Four times the runs halve these."
	if r.HasHiddenChoices {
		more = "What the hidden choices leave open is part of these figures, and more runs do not lessen it."
	} else if r.UnfinishedRuns > 0 && r.Sensitivity[0].What == "an outcome" {
		more = "The share of unfinished runs is part of the figure for an outcome, and more runs do not lessen it."
	}
	return section{title: "What could have been missed", table: t, notes: []string{"A larger fault is caught about 9 times in 10. " + more}}
}

func twoDigitsUp(value float64) string {
	places := max(0, 1-int(math.Floor(math.Log10(value))))
	return strconv.FormatFloat(math.Ceil(value*math.Pow10(places))/math.Pow10(places), 'f', places, 64)
}
