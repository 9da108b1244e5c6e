package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fates/internal/analysis"
	"fates/model/prism"
	"fates/solver"
)

// analysisView lays out a result, and notes what it shows and what it has no room for.
type analysisView struct {
	*analysis.Result
	shown []record
	isCut bool
}

// Analysis shows a chain's classes, its long run, and what lies ahead of its transient states. The course may be nil.
func Analysis(r *analysis.Result, course *analysis.Course, p Precision) *Document {
	v := &analysisView{Result: r}
	d := &Document{title: "Analysis of " + r.Title, precision: p, moreRecords: v.records, stream: analysisJSON{r, p}.write}
	d.Warn(r.Warnings...)
	d.add(v.classSection(), v.longRunSection())
	if r.After != nil {
		d.add(section{title: "After " + counted(*r.Steps, "step") + v.from(), table: v.shareTable("Chance", *r.After, nil)})
	}
	if course != nil {
		d.add(section{chart: v.courseChart(course)})
	}
	if r.TransientCount > 0 {
		d.add(v.transientSections()...)
	}
	notes := []string{p.trustNote(v.shown), fmt.Sprintf("The chain has %s and %s.", counted(r.States(), "state"), counted(r.Transitions(), "transition"))}
	if r.IsCompiled {
		notes = append(notes, "A step is one move of that chain, which need not be one card, round or roll. "+
			"States that are named alike have their numbers after a #.")
	}
	if !r.IsCompiled && len(r.Start) > 1 {
		notes = append(notes, "Each initial state has the same weight.")
	}
	if v.isCut {
		notes = append(notes, "This is a summary; the formats CSV and JSON have every state.")
	}
	d.add(section{role: proofRole, notes: notes})
	return d
}

func (v *analysisView) number(n solver.Number) cell {
	v.shown = append(v.shown, record{number: n})
	return numberCell(n)
}

// addRest ends a table that has only some of its rows.
func (v *analysisView) addRest(t *table, all int) {
	if rest := all - len(t.rows); rest > 0 {
		v.isCut = true
		t.add(textCell("and " + grouped(rest) + " more"))
	}
}

func (v *analysisView) from() string {
	if v.IsCompiled {
		return ""
	} else if len(v.Start) > 1 {
		return ", from " + counted(len(v.Start), "initial state")
	}
	return ", from " + v.Name(int(v.Start[0].To))
}

func (v *analysisView) classSection() section {
	transient := v.ClassesThat(false)
	classes := slices.Concat(v.Closed, analysis.Greatest(transient, func(class int) float64 { return float64(len(v.Classes.States(class))) }))
	if len(classes) == v.Classes.Len() {
		slices.Sort(classes)
	} else {
		const mostTransient = 3 // which say less than the closed ones
		classes = classes[:min(len(classes), len(v.Closed)+mostTransient)]
	}
	t := &table{}
	t.addProseColumn("States of the class")
	t.addColumns("Kind", "Period", "Ending")
	for _, class := range classes {
		row := []cell{textCell(v.members(class)), textCell(v.kindOf(class)), {}, textCell(v.ending(class))}
		if v.Classes.Closed(class) {
			row[2] = wholeCell(v.Classes.Period(class))
		}
		t.add(row...)
	}
	v.addRest(t, v.Classes.Len())
	return section{text: []string{v.verdict(len(transient))}, table: t}
}

// verdict says in the textbook's words what sort of chain it is.
func (v *analysisView) verdict(transient int) string {
	switch period := v.Classes.Period(0); {
	case v.Classes.Len() > 1:
		return fmt.Sprintf("The chain is reducible, with %s classes: %s closed, which no run leaves, and %s transient.",
			grouped(v.Classes.Len()), grouped(v.Classes.Len()-transient), grouped(transient))
	case period > 1:
		return fmt.Sprintf("The chain is irreducible, with period %d: every state leads to every other, but a run comes back only after a multiple of %[1]d steps.", period)
	}
	return "The chain is irreducible and aperiodic: every state leads to every other, and the chances settle to the same long run from any start."
}

func (v *analysisView) kindOf(class int) string {
	switch {
	case !v.Classes.Closed(class):
		return "transient"
	case len(v.Classes.States(class)) == 1:
		return "closed, absorbing"
	}
	return "closed"
}

// ending is the outcome of an absorbing state, if its name does not say it.
func (v *analysisView) ending(class int) string {
	if outcome, _ := v.Outcome(int(v.Classes.States(class)[0])); outcome != prism.Unlabelled && !strings.HasPrefix(v.ClassName(class), outcome) {
		return outcome
	}
	return ""
}

func (v *analysisView) members(class int) string {
	const longest = 100
	states, text := v.Classes.States(class), v.ClassName(class)
	for i, state := range states[1:] {
		if len(text) > longest {
			v.isCut = true
			return text + " and " + grouped(len(states)-1-i) + " more"
		}
		name, separator := v.Name(int(state)), ", "
		if strings.Contains(text+name, "=") || strings.Contains(name, ",") {
			separator = "; "
		}
		text += separator + name
	}
	return text
}

func (v *analysisView) longRunSection() section {
	s := section{title: "In the long run" + v.from(), chart: v.longRunChart()}
	switch len(v.ClassesThat(true)) {
	case 1:
		s.table, s.notes = v.shareTable("Share of time", v.LongRun, nil), []string{"This is the stationary distribution, whatever the start."}
	case len(v.Stationary.States()): // they are all absorbing
		s.table = v.shareTable("Chance to end there", v.LongRun, nil)
	default:
		s.table, s.notes = v.shareTable("Share of time", v.LongRun, &v.Stationary), []string{"The stationary share is that of the runs in the state's own class."}
	}
	if slices.ContainsFunc(v.Closed, func(class int) bool { return v.Classes.Period(class) > 1 }) {
		s.notes = append(s.notes, "A periodic class never settles, so its shares are averages over time.")
	}
	return s
}

// likeliest keeps a short list in its order, and ranks the top of a long one.
func likeliest(shares solver.Vector, states []int32) []int32 {
	share := func(state int32) float64 { return shares.Float64(int(state)) }
	kept := analysis.Greatest(states, share)
	if len(kept) < len(states) {
		slices.SortStableFunc(kept, func(a, b int32) int { return cmp.Compare(share(b), share(a)) })
	}
	return kept
}

// shareTable has the states of a distribution or, if given, of the stationary ones beside it.
func (v *analysisView) shareTable(heading string, shares solver.Vector, stationary *solver.Vector) *table {
	t, all := &table{}, shares.States()
	t.addProseColumn("State")
	if stationary != nil {
		all = stationary.States()
		t.addColumns("Stationary")
	}
	t.addColumns(heading, "Percent", "")
	states, highest := likeliest(shares, all), 0.0
	for _, state := range states {
		highest = max(highest, shares.Float64(int(state)))
	}
	for _, state := range states {
		row, share := []cell{textCell(v.Name(int(state)))}, shares.At(int(state))
		if stationary != nil {
			row = append(row, v.number(stationary.At(int(state))))
		}
		t.add(append(row, v.number(share), percentCell(share), barCell(plotted(share)/highest))...)
	}
	v.addRest(t, len(all))
	return t
}

func (v *analysisView) transientSections() []section {
	const mostColumns = 12
	steps, reaches := &table{}, &table{}
	steps.addProseColumn("From")
	steps.addColumns("Mean steps", "Variance")
	reaches.addProseColumn("From")
	reaches.addColumns(each(v.Closed, v.ClassName)...)
	for _, state := range v.Transient {
		name := textCell(v.Name(int(state)))
		steps.add(name, v.number(v.Mean.At(int(state))), v.number(v.Variance.At(int(state))))
		reaches.add(append([]cell{name}, each(v.Reach, func(chances solver.Vector) cell { return v.number(chances.At(int(state))) })...)...)
	}
	v.addRest(steps, v.TransientCount)
	v.addRest(reaches, v.TransientCount)
	sections := []section{{title: "Steps until a closed class", table: steps}}
	switch {
	case len(v.Closed) == 1:
		sections[0].notes = []string{"Every run comes to the class of " + v.ClassName(v.Closed[0]) + "."}
	case len(v.Closed) > mostColumns:
		v.isCut = true
	default:
		sections = append(sections, section{title: "Chance of each closed class, named by its first state", table: reaches})
	}
	return sections
}

// longRunChart has a bar for each state. Many states of one variable lie along it instead.
func (v *analysisView) longRunChart() *Chart {
	c := &Chart{Kind: BarChart, Title: "In the long run: " + v.Title, XLabel: "State", YLabel: "Share of time", Chances: true, Series: make([]Series, 1)}
	all, variables := v.LongRun.States(), v.Shape().Variables
	states := likeliest(v.LongRun, all)
	if len(states) < len(all) && len(variables) == 1 && strings.HasSuffix(v.Name(int(all[0])), fmt.Sprint(variables[0].Value(v.State(int(all[0]))))) {
		c.Kind, c.XLabel = Histogram, variables[0].Name
		value := func(state int32) float64 { return float64(variables[0].Value(v.State(int(state)))) }
		states = slices.SortedFunc(slices.Values(all), func(a, b int32) int { return int(value(a) - value(b)) })
		c.Series[0] = Series{X: each(states, value), Y: each(states, func(state int32) float64 { return v.LongRun.Float64(int(state)) })}
		return c
	} else if len(states) < len(all) {
		c.XLabel = "The likeliest states"
	}
	for _, state := range states {
		c.addBar(v.Name(int(state)), v.LongRun.At(int(state)))
	}
	return c
}

func (v *analysisView) courseChart(course *analysis.Course) *Chart {
	c := &Chart{Kind: LineChart, Title: "Step by step" + v.from(), XLabel: "Steps", YLabel: "Chance", Chances: true}
	if len(course.States) == analysis.MostInCourse && v.States() > analysis.MostInCourse {
		c.Title += ", in the likeliest states"
	}
	for i, state := range course.States {
		s := Series{Name: v.Name(int(state)), Y: course.Chances[i]}
		for step := range s.Y {
			s.X = append(s.X, float64(step))
		}
		c.Series = append(c.Series, s)
	}
	return c
}
