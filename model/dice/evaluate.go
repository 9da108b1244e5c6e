package dice

import "fates/model/internal/weights"

// evaluator follows explosions until what is left has a chance of about 2^-depth.
type evaluator struct {
	*weights.Calc
	depth int
}

// result is a distribution. If it has a rest, its moments may be known all the same.
type result struct {
	weights.Dist
	known *moments
}

func evaluate(calc *weights.Calc, n node, depth int) result {
	return n.evaluate(evaluator{calc, depth})
}

func (c constant) evaluate(evaluator) result { return result{Dist: weights.Point(int64(c))} }

func (n negation) evaluate(e evaluator) result { return n.operand.evaluate(e).negate() }

func (r result) negate() result { return result{r.Negate(), r.known.negate()} }

func (b *binary) evaluate(e evaluator) result {
	x, y := b.left.evaluate(e), b.right.evaluate(e)
	switch b.operator {
	case plus:
		return joined(e.Add(x.Dist, y.Dist), x, y, (*moments).plus)
	case times:
		return joined(e.Multiply(x.Dist, y.Dist), x, y, (*moments).times)
	case divide:
		return result{Dist: e.Divide(x.Dist, y.Dist)}
	case lower:
		return e.higher(x.negate(), y.negate()).negate()
	case higher:
		return e.higher(x, y)
	default:
		return result{Dist: e.Compare(x.Dist, y.Dist, b.relation)}
	}
}

func joined(d weights.Dist, x, y result, join func(a, b *moments) *moments) result {
	if d.Rest != nil {
		if a, b := x.moments(), y.moments(); a != nil && b != nil {
			return result{d, join(a, b)}
		}
	}
	return result{Dist: d}
}

// higher keeps the moments exact if one roll's rest always wins, as in max(d6!-2, 1).
func (e evaluator) higher(x, y result) result {
	if x.Rest == nil {
		x, y = y, x
	}
	d := e.Max(x.Dist, y.Dist)
	if x.Rest != nil && x.known != nil && y.Rest == nil && y.Span().High <= x.RestSpan.Low {
		return result{d, x.known.minus(listedMoments(x.Dist)).with(listedMoments(d))}
	}
	return result{Dist: d}
}
