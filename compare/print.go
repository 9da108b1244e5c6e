package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fates/solver"
)

// The types that embed a Number have its String, which gives the number alone. Under %v they print as a [solver.Named] does.

// Format prints "name: chance".
func (o Outcome) Format(f fmt.State, verb rune) {
	solver.Named{Name: o.Name, Number: o.Number}.Format(f, verb)
}

// Format prints "best goal: mean".
func (b Best) Format(f fmt.State, verb rune) {
	solver.Named{Name: "best " + b.Goal, Number: b.Number}.Format(f, verb)
}

// Format prints "value: chance".
func (r Row) Format(f fmt.State, verb rune) {
	solver.Named{Name: strconv.Itoa(r.At), Number: r.Number}.Format(f, verb)
}

// Format prints "name: answer".
func (q Query) Format(f fmt.State, verb rune) {
	value := q.String()
	switch {
	case verb != 'v' || f.Flag('#'):
		solver.Named{Number: q.Number}.Format(f, verb)
		return
	case q.Kind == Truth:
		value = strconv.FormatBool(q.Holds)
	case q.Kind == Range:
		value += " to " + q.Most.String()
	case q.Kind == Unanswered:
		value = "no answer (" + q.Note + ")"
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), q.Name+": "+value)
}

// String gives the mean and the rows.
func (d Distribution) String() string {
	if len(d.Rows) == 0 {
		return d.Name + ": no answer (" + d.Note + ")"
	}
	rows := printed("", d.Rows)
	if d.Rest != nil {
		rows = append(rows, "the rest: "+d.Rest.String())
	}
	if d.Endless != nil {
		rows = append(rows, "endless: "+d.Endless.String())
	}
	return fmt.Sprintf("%s: mean %v (%s)", d.Name, d.Mean, strings.Join(rows, ", "))
}

// String gives the states and their values.
func (p Printout) String() string {
	rows := printed("", p.States)
	if p.Omitted > 0 {
		rows = append(rows, fmt.Sprintf("and %d more", p.Omitted))
	}
	return fmt.Sprintf("%s prints (%s)", p.Name, strings.Join(rows, "; "))
}

// String has the model's name, and then a line for each figure.
func (a Answer) String() string {
	heading := []string{a.Model}
	if a.Best != nil {
		heading = append(heading, fmt.Sprint("  ", *a.Best))
	}
	return strings.Join(slices.Concat(heading, printed("  ", a.Outcomes), printed("  expected ", a.Expected),
		printed("  ", a.Unasked), printed("  ", a.Queries), printed("  ", a.Printouts), printed("  by ", a.Distributions)), "\n")
}

// String is the column's Answer or, until it has one, its name.
func (c Column) String() string {
	if c.Answer == nil {
		return c.Name()
	}
	return c.Answer.String()
}

// String gives each of the Columns.
func (c Comparison) String() string { return strings.Join(printed("", c.Columns), "\n") }

func printed[T any](prefix string, items []T) (lines []string) {
	for _, item := range items {
		lines = append(lines, prefix+fmt.Sprint(item))
	}
	return lines
}
