package query

// truth is three-valued, so that a condition can be judged on ranges of values.
// In this order, "and" is the least of its parts and "or" the greatest.
type truth int

const (
	never truth = iota
	perhaps
	always
)

type conditionKind int

const (
	allOf conditionKind = iota
	anyOf
	negation
	endsAs
	less // left < right; every other relation is built from this one
)

type condition struct {
	kind        conditionKind
	parts       []*condition
	outcome     string
	left, right operand
}

// operand is one of the question's quantities, by its place, or a constant.
type operand struct {
	quantity, value int
}

const constant = -1

// span is the values from least to most.
type span struct{ least, most int }

func (o operand) span(values []span) span {
	if o.quantity == constant {
		return span{o.value, o.value}
	}
	return values[o.quantity]
}

func compare(left operand, relation string, right operand) *condition {
	below := &condition{kind: less, left: left, right: right}
	above := &condition{kind: less, left: right, right: left}
	unequal := &condition{kind: anyOf, parts: []*condition{below, above}}
	switch relation {
	case "<":
		return below
	case ">":
		return above
	case "!=":
		return unequal
	case ">=":
		return &condition{kind: negation, parts: []*condition{below}}
	case "<=":
		return &condition{kind: negation, parts: []*condition{above}}
	}
	return &condition{kind: negation, parts: []*condition{unequal}}
}

// holds judges the runs with this outcome whose quantities lie in these spans.
// A nil condition always holds.
func (c *condition) holds(outcome string, values []span) truth {
	if c == nil {
		return always
	}
	switch c.kind {
	case allOf:
		result := always
		for _, part := range c.parts {
			result = min(result, part.holds(outcome, values))
		}
		return result
	case anyOf:
		result := never
		for _, part := range c.parts {
			result = max(result, part.holds(outcome, values))
		}
		return result
	case negation:
		return always - c.parts[0].holds(outcome, values)
	case endsAs:
		if outcome == c.outcome {
			return always
		}
		return never
	}
	left, right := c.left.span(values), c.right.span(values)
	switch {
	case left.most < right.least:
		return always
	case left.least >= right.most, c.left == c.right:
		return never
	}
	return perhaps
}

// comparisons calls visit with the two sides of each left < right.
func (c *condition) comparisons(visit func(left, right operand)) {
	if c == nil {
		return
	}
	if c.kind == less {
		visit(c.left, c.right)
	}
	for _, part := range c.parts {
		part.comparisons(visit)
	}
}
