package query

import (
	"math"
	"math/big"
	"slices"
	"sort"

	"fates/model"
)

// valued stands, among the classes of a number, for any of its values.
const valued = "valued"

// planned works out how much must be known of each quantity of a question that has only its expressions.
func planned(q Question) *Question {
	q.event, q.value, q.given = q.bind(q.event), q.bind(q.value), q.bind(q.given)
	q.cuts, q.decided = make([][]float64, len(q.needs)), make([]string, len(q.needs))
	q.findRanges()
	for i := range q.needs {
		for _, root := range q.roots() {
			q.needs[i].Ceiling = max(q.needs[i].Ceiling, q.ceiling(root, i))
		}
		if !q.words[i].hasCeiling {
			q.needs[i].Ceiling = Unbounded
		}
		slices.Sort(q.cuts[i])
		q.cuts[i] = slices.Compact(q.cuts[i])
	}
	for i := range q.needs {
		q.findDecided(i)
	}
	q.findRivals()
	return &q
}

func (q *Question) roots() []*expression {
	return slices.DeleteFunc([]*expression{q.event, q.value, q.given}, func(e *expression) bool { return e == nil })
}

// bind copies an expression, and gives each of its quantities a need.
func (q *Question) bind(e *expression) *expression {
	if e == nil {
		return nil
	}
	bound := *e
	bound.parts = nil
	for _, part := range e.parts {
		bound.parts = append(bound.parts, q.bind(part))
	}
	switch e.operator {
	case quantity:
		if !slices.Contains(q.words, e.word) {
			q.words, q.needs = append(q.words, e.word), append(q.needs, Need{Quantity: e.word.Quantity})
		}
		bound.need = slices.Index(q.words, e.word)
	case quotient:
		q.mayFail = q.mayFail || !e.parts[1].isNumber() || isFalse(e.parts[1].value)
	}
	return &bound
}

func (q *Question) findRanges() {
	q.ranges, q.widest = map[string][]span{}, make([]span, len(q.words))
	for _, outcome := range q.endings() {
		for i, word := range q.words {
			values := anything
			if word.isRanged {
				values = between(q.game.Range(word.Quantity, outcome))
			} else if word.isWhole {
				values.least = 0
			}
			q.ranges[outcome], q.widest[i] = append(q.ranges[outcome], values), q.widest[i].hull(values)
		}
	}
}

// ceiling is the least value of a need from which it makes no difference to e. That still holds when the
// others stop at their own ceilings, since they then stay within their widest spans.
func (q *Question) ceiling(e *expression, need int) (ceiling int) {
	if e.operator == quantity && e.need == need {
		return Unbounded
	}
	for _, part := range e.parts {
		ceiling = max(ceiling, q.ceiling(part, need))
	}
	if ceiling < Unbounded || !slices.Contains([]operator{less, equal, smallest, largest}, e.operator) {
		return ceiling
	}
	values := slices.Clone(q.widest)
	settles := func(from int) bool {
		values[need] = span{float64(from), math.Inf(1)}
		return e.span(anyOutcome, values).isPoint()
	}
	if !settles(mostExact - 1) {
		return Unbounded
	}
	ceiling = sort.Search(mostExact, settles)
	if q.words[need].isWhole {
		if q.cuts[need] = append(q.cuts[need], float64(ceiling)); e.operator == equal {
			q.cuts[need] = append(q.cuts[need], float64(ceiling-1))
		}
	}
	return ceiling
}

// findRivals pairs open-ended quantities of which only the difference matters.
func (q *Question) findRivals() {
	var sums [][]big.Rat // the weight of each need in each linear part
	var note func(addends []addend)
	note = func(addends []addend) {
		weights := make([]big.Rat, len(q.needs))
		sums = append(sums, weights)
		for _, a := range addends {
			switch a.operator {
			case quantity:
				weights[a.need].Add(&weights[a.need], a.weight)
			case less, equal:
				note(append(a.parts[0].addends(one), a.parts[1].addends(minusOne)...))
			default:
				for _, part := range a.parts {
					note(part.addends(one))
				}
			}
		}
	}
	for _, root := range q.roots() {
		note(root.addends(one))
	}
	isFree := func(i int) bool {
		return q.words[i].isWhole && q.needs[i].Ceiling == Unbounded && q.needs[i].Rival.Name == ""
	}
	for i := range q.needs {
		for j := range i {
			remains := func(weights []big.Rat) bool { return new(big.Rat).Add(&weights[i], &weights[j]).Sign() != 0 }
			if isFree(i) && isFree(j) && !slices.ContainsFunc(sums, remains) {
				q.needs[i].Rival, q.needs[j].Rival = q.needs[j].Quantity, q.needs[i].Quantity
			}
		}
	}
}

// findDecided marks a need as Decisive if its ceiling leaves only one class.
func (q *Question) findDecided(index int) {
	need := &q.needs[index]
	if need.Ceiling == Unbounded {
		return
	}
	classes := q.classes(func(values []span) { values[index].least = max(values[index].least, float64(need.Ceiling)) })
	if len(classes) == 1 && slices.Contains([]string{Yes, No, Excluded}, classes[0]) {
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
		given, event := q.given.span(outcome, values), q.event.span(outcome, values)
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
