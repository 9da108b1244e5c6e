package query

import (
	"slices"

	"fates/model"
)

// valued stands, among the classes of a distribution, for any of its values.
const valued = "valued"

// plan works out how much must be known of each quantity.
func (q *Question) plan(quantities []Quantity) {
	q.needs = make([]Need, len(quantities))
	q.cuts = make([][]int, len(quantities))
	q.decided = make([]string, len(quantities))
	greatest := make([]span, len(quantities))
	q.ranges = map[string][]span{}
	for i, quantity := range quantities {
		q.needs[i].Quantity = quantity
		for _, outcome := range q.endings() {
			least, most := q.game.Range(quantity, outcome)
			q.ranges[outcome] = append(q.ranges[outcome], span{least, most})
			greatest[i].most = max(greatest[i].most, most)
		}
	}
	// Once the left side has reached the most that the right can be, it is not
	// less; once the right side has passed the most of the left, it is greater.
	note := func(left, right operand) {
		q.noteCut(left, right, right.span(greatest).most)
		q.noteCut(right, left, above(left.span(greatest).most))
	}
	q.event.comparisons(note)
	q.given.comparisons(note)
	if q.event == nil {
		q.needs[0].Ceiling = Unbounded
	}
	for i := range q.needs {
		slices.Sort(q.cuts[i])
		q.cuts[i] = slices.Compact(q.cuts[i])
	}
	for i := range q.needs {
		q.findDecided(i)
	}
	q.findRivals()
}

// findRivals pairs open-ended quantities that are compared only with each other.
func (q *Question) findRivals() {
	others := make([][]int, len(q.needs))
	if q.event == nil {
		others[0] = []int{constant}
	}
	note := func(side, other operand) {
		if side.quantity != constant && !slices.Contains(others[side.quantity], other.quantity) {
			others[side.quantity] = append(others[side.quantity], other.quantity)
		}
	}
	for _, c := range []*condition{q.event, q.given} {
		c.comparisons(func(left, right operand) { note(left, right); note(right, left) })
	}
	alone := func(i int) bool { return i != constant && len(others[i]) == 1 && q.needs[i].Ceiling == Unbounded }
	for i := range q.needs {
		if alone(i) && others[i][0] != i && alone(others[i][0]) {
			q.needs[i].Rival = q.needs[others[i][0]].Quantity
		}
	}
}

func above(value int) int {
	return min(value, Unbounded-1) + 1
}

func (q *Question) noteCut(side, other operand, cut int) {
	if side.quantity == constant {
		return
	}
	need := &q.needs[side.quantity]
	need.Ceiling = max(need.Ceiling, cut)
	if other.quantity == constant {
		q.cuts[side.quantity] = append(q.cuts[side.quantity], cut)
	} else {
		// Two quantities that both stopped at their ceilings could not be compared.
		need.Ceiling = max(need.Ceiling, above(cut))
	}
}

// findDecided marks a need as Decisive if its ceiling leaves only one class.
func (q *Question) findDecided(index int) {
	need := &q.needs[index]
	if need.Ceiling == Unbounded {
		return
	}
	classes := q.classes(func(values []span) { values[index].least = max(values[index].least, need.Ceiling) })
	if len(classes) == 1 && classes[0] != valued && classes[0] != model.Endless {
		need.Decisive, q.decided[index] = true, classes[0]
	}
}

func (q *Question) endings() []string {
	return slices.DeleteFunc(slices.Clone(q.game.Outcomes()), func(outcome string) bool { return outcome == model.Endless })
}

// classes lists every class that a run may have, as far as ranges can tell.
func (q *Question) classes(narrow func(values []span)) []string {
	classes := q.endingClasses(narrow)
	if endless := q.EndlessClass(); slices.Contains(q.game.Outcomes(), model.Endless) && !slices.Contains(classes, endless) {
		classes = append(classes, endless)
	}
	return classes
}

// endingClasses is classes for the runs that end.
func (q *Question) endingClasses(narrow func(values []span)) []string {
	found := map[string]bool{}
	q.cases(narrow, func(outcome string, values []span) {
		given, event := q.given.holds(outcome, values), q.event.holds(outcome, values)
		found[Excluded] = found[Excluded] || given != always
		switch {
		case given == never:
		case q.event == nil:
			found[valued] = true
		default:
			found[Yes] = found[Yes] || event != never
			found[No] = found[No] || event != always
		}
	})
	return slices.DeleteFunc([]string{Yes, No, valued, Excluded}, func(class string) bool { return !found[class] })
}

// cases covers every possible ending with boxes of values. It cuts them where a
// comparison changes, so that "x > 3 and x < 2" is seen to be false, as far as
// a budget allows: an uncut box is only less sharp.
func (q *Question) cases(narrow func(values []span), visit func(outcome string, values []span)) {
	budget := 2000
	values := make([]span, len(q.needs))
	var split func(outcome string, index int)
	split = func(outcome string, index int) {
		if index == len(values) || budget <= 0 {
			budget--
			visit(outcome, values)
			return
		}
		whole := values[index]
		from := whole.least
		for _, cut := range q.cuts[index] {
			if from < cut && cut <= whole.most && budget > 0 {
				values[index] = span{from, cut - 1}
				split(outcome, index+1)
				from = cut
			}
		}
		values[index] = span{from, whole.most}
		split(outcome, index+1)
		values[index] = whole
	}
	for _, outcome := range q.endings() {
		copy(values, q.ranges[outcome])
		if narrow != nil {
			narrow(values)
		}
		if !slices.ContainsFunc(values, func(s span) bool { return s.least > s.most }) {
			split(outcome, 0)
		}
	}
}
