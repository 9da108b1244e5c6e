package expr

import (
	"cmp"
	"math"

	"fates/model"
	"fates/model/prism/internal/syntax"
)

// Span is the integers from Low to High. A bool spans 0 and 1 at most.
type Span struct{ Low, High int64 }

// Box is a set of states: a Span for each variable, by its Index.
type Box struct {
	Spans []Span
	// Corner is the state with every variable at the low end of its span.
	Corner   model.State
	compiled map[*Node]IntFunc
}

// Narrow sets the span of one variable.
func (b *Box) Narrow(variable *Variable, span Span) {
	b.Spans[variable.Index] = span
	variable.Set(b.Corner, span.Low)
}

// Enclose returns a span that holds the value of a bool or an int in every state
// of the box. Unless that is one value, it names a variable to split next.
func (b *Box) Enclose(n *Node) (span Span, split *Variable) {
	switch {
	case n.IsConstant():
		value, _ := n.value.floor()
		return Span{value, value}, nil
	case n.variable != nil:
		span, split = b.Spans[n.variable.Index], n.variable
	case n.Op == syntax.And || n.Op == syntax.Or:
		return b.encloseJunction(n.Args, Bit(n.Op == syntax.Or))
	case n.Op == syntax.Not:
		span, split = b.Enclose(n.Args[0])
		return Span{1 - span.High, 1 - span.Low}, split
	case n.Op == syntax.Choose || n.Op == syntax.Implies:
		span, split = b.encloseChoice(n)
	case len(n.Args) == 2 && n.Args[0].Type != Real && n.Args[1].Type != Real:
		span, split = b.enclosePair(n)
	default:
		span, split = b.encloseBlindly(n)
	}
	if span.Low == span.High {
		return span, nil
	}
	return span, split
}

func (b *Box) encloseJunction(args []*Node, decisive int64) (Span, *Variable) {
	var split *Variable
	for _, arg := range args {
		span, open := b.encloseAfter(arg, split)
		if open == nil && span.Low == decisive {
			return span, nil
		}
		split = cmp.Or(split, open)
	}
	if split == nil {
		return Span{1 - decisive, 1 - decisive}, nil
	}
	return Span{0, 1}, split
}

// encloseAfter is for a part that is read only if an earlier one allows. While
// that is undecided, an error here may never happen.
func (b *Box) encloseAfter(n *Node, undecided *Variable) (span Span, split *Variable) {
	if undecided == nil {
		return b.Enclose(n)
	}
	if !syntax.Attempt(func() { span, split = b.Enclose(n) }) {
		return anything(n), undecided
	}
	return span, split
}

func (b *Box) encloseChoice(n *Node) (Span, *Variable) {
	yes, no := n.Args[1], Truth(n.At, true)
	if n.Op == syntax.Choose {
		no = n.Args[2]
	}
	test, split := b.Enclose(n.Args[0])
	switch {
	case test.Low == 1:
		return b.Enclose(yes)
	case test.High == 0:
		return b.Enclose(no)
	}
	x, _ := b.encloseAfter(yes, split)
	y, _ := b.encloseAfter(no, split)
	return Span{min(x.Low, y.Low), max(x.High, y.High)}, split
}

func (b *Box) enclosePair(n *Node) (Span, *Variable) {
	x, splitX := b.Enclose(n.Args[0])
	y, splitY := b.Enclose(n.Args[1])
	split := cmp.Or(splitX, splitY)
	if n.Type == Bool {
		return encloseComparison(n.Op, x, y), split
	}
	if min(x.Low, y.Low) < math.MinInt32 || max(x.High, y.High) > math.MaxInt32 { // might overflow
		return b.encloseBlindly(n)
	}
	switch n.Op {
	case syntax.Add:
		return Span{x.Low + y.Low, x.High + y.High}, split
	case syntax.Subtract:
		return Span{x.Low - y.High, x.High - y.Low}, split
	case syntax.Multiply:
		p, q, r, s := x.Low*y.Low, x.Low*y.High, x.High*y.Low, x.High*y.High
		return Span{min(p, q, r, s), max(p, q, r, s)}, split
	case syntax.Min:
		return Span{min(x.Low, y.Low), min(x.High, y.High)}, split
	case syntax.Max:
		return Span{max(x.Low, y.Low), max(x.High, y.High)}, split
	}
	return b.encloseBlindly(n)
}

func encloseComparison(op syntax.Op, x, y Span) Span {
	if op == syntax.Iff {
		op = syntax.Equal
	}
	span := Span{1, 0}
	for order := cmp.Compare(x.Low, y.High); order <= cmp.Compare(x.High, y.Low); order++ {
		holds := Bit(Satisfies(op, order))
		span = Span{min(span.Low, holds), max(span.High, holds)}
	}
	return span
}

// encloseBlindly knows a value only once all that it reads is fixed.
func (b *Box) encloseBlindly(n *Node) (Span, *Variable) {
	for variable := range n.Variables {
		if span := b.Spans[variable.Index]; span.Low < span.High {
			return anything(n), variable
		}
	}
	if b.compiled == nil {
		b.compiled = map[*Node]IntFunc{}
	}
	if b.compiled[n] == nil {
		b.compiled[n] = n.Int()
	}
	value := b.compiled[n](b.Corner)
	return Span{value, value}, nil
}

func anything(n *Node) Span {
	if n.Type == Bool {
		return Span{0, 1}
	}
	return Span{math.MinInt64, math.MaxInt64}
}
