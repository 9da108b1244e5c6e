package dice

import (
	"context"
	"errors"
	"fmt"

	"fates/model/internal/weights"
)

// Budget holds several rolls together to the limits on the work of one, so that
// a file of many costly rolls is refused as quickly. The zero Budget is unspent.
// It is for one goroutine.
type Budget struct {
	checked, worked float64
	listed          listing
	rolls           int
}

// Parse is [Parse] within the budget.
func (b *Budget) Parse(text string) (*Expr, error) {
	p, err := newParser(text)
	if err != nil {
		return nil, err
	}
	root, err := p.whole()
	if err != nil {
		return nil, err
	}
	e := &Expr{text: string(p.text), root: root}
	c := &checker{scanner: p.scanner, calc: weights.NewCalc(context.Background(), checkBudget-b.checked)}
	limit := c.calc.Try(func() { e.size, err = c.check(e.root) })
	if b.checked = checkBudget - c.calc.Left(); limit != nil {
		return nil, b.refusal(e, limit)
	}
	if err != nil {
		return nil, err
	}
	e.explodes, e.notes = c.explodes, p.notes
	b.rolls++
	return e, nil
}

// Distribution is [Expr.Distribution] within the budget.
func (b *Budget) Distribution(e *Expr) ([]Outcome, error) {
	return b.outcomes(e, func(_ *weights.Calc, d weights.Dist) weights.Dist { return d })
}

// Clamped is the Distribution of a roll when a total below low counts as low,
// and one above high as high. That gives an exploding roll an end.
func (b *Budget) Clamped(e *Expr, low, high int64) ([]Outcome, error) {
	if low > high {
		return nil, fmt.Errorf("cannot clamp a roll from %d to %d", low, high)
	}
	return b.outcomes(e, func(c *weights.Calc, d weights.Dist) weights.Dist {
		if low > -maxTotal {
			d = c.Max(d, weights.Point(min(low, maxTotal)))
		}
		if high < maxTotal {
			d = c.Min(d, weights.Point(max(high, -maxTotal)))
		}
		return d
	})
}

func (b *Budget) outcomes(e *Expr, finish func(*weights.Calc, weights.Dist) weights.Dist) ([]Outcome, error) {
	var d, before weights.Dist
	calc := weights.NewCalc(context.Background(), workBudget-b.worked)
	defer func() { b.worked = workBudget - calc.Left() }()
	for depth := firstDepth; ; depth *= 2 {
		if err := calc.Try(func() { d = finish(calc, evaluate(calc, e.root, depth).Dist) }); err != nil {
			return nil, b.refusal(e, err)
		}
		if d.Rest == nil {
			break
		}
		isStuck := before.Rest != nil && d.RestSpan == before.RestSpan && depth >= patientDepth
		if isStuck || depth >= maxDepth {
			return nil, fmt.Errorf("the roll %s explodes without end, so its totals cannot all be listed with exact chances", e.text)
		}
		before = d
	}
	total := d.Total()
	if err := b.listed.add(len(d.Values), total, 1); err != nil {
		return nil, b.refusal(e, err)
	}
	over, list := weights.NewDenominator(total), make([]Outcome, len(d.Values))
	for i, value := range d.Values {
		list[i] = Outcome{value, over.Fraction(&d.Weights[i])}
	}
	b.rolls++
	return list, nil
}

func (b *Budget) refusal(e *Expr, err error) error {
	if b.rolls > 0 && (errors.Is(err, weights.ErrTooSlow) || errors.Is(err, ErrTooLong)) {
		err = fmt.Errorf("counting the other rolls too, %w", err)
	}
	return e.refusal(err)
}
