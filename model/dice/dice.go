// Package dice reads dice notation, such as 4d6kh3 or 2d6+1d4, and gives the
// exact distribution of a roll. A roll that explodes has no last row; its
// chances are exact where they can be, and else lie within proven bounds.
package dice

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"fates/model/internal/weights"
)

// Expr is a roll that is sure to stop and never divides by zero. It is safe
// for use by several goroutines.
type Expr struct {
	text     string
	root     node
	notes    []string
	explodes bool
	size     float64 // see checker.check
}

// Parse reads a roll. An error shows the text with a caret under the fault.
func Parse(text string) (*Expr, error) {
	p, err := newParser(text)
	if err != nil {
		return nil, err
	}
	root, err := p.whole()
	if err != nil {
		return nil, err
	}
	e := &Expr{text: string(p.text), root: root}
	if err := check(e, p.scanner); err != nil {
		return nil, err
	}
	e.notes = p.notes
	return e, nil
}

// String is the roll as it was typed.
func (e *Expr) String() string { return e.text }

// Notes say how the roll was read, where its author may have meant otherwise.
func (e *Expr) Notes() []string { return slices.Clone(e.notes) }

// Explodes reports whether some die of the roll may explode any number of times.
func (e *Expr) Explodes() bool { return e.explodes }

// Outcome is a total of a roll, with its exact chance.
type Outcome struct {
	Value  int64
	Chance *big.Rat
}

// Distribution lists the totals that can occur, in ascending order. It fails
// if they have no end; see Clamped and Tables.
func (e *Expr) Distribution() ([]Outcome, error) {
	return e.outcomes(func(_ *weights.Calc, d weights.Dist) weights.Dist { return d })
}

// Clamped is the Distribution of the roll when a total below low counts as low,
// and one above high as high. That gives an exploding roll an end.
func (e *Expr) Clamped(low, high int64) ([]Outcome, error) {
	if low > high {
		return nil, fmt.Errorf("cannot clamp a roll from %d to %d", low, high)
	}
	return e.outcomes(func(c *weights.Calc, d weights.Dist) weights.Dist {
		if low > -maxTotal {
			d = c.Max(d, weights.Point(min(low, maxTotal)))
		}
		if high < maxTotal {
			d = c.Min(d, weights.Point(max(high, -maxTotal)))
		}
		return d
	})
}

func (e *Expr) outcomes(finish func(*weights.Calc, weights.Dist) weights.Dist) ([]Outcome, error) {
	var d, before weights.Dist
	calc := weights.NewCalc(context.Background(), workBudget)
	for depth := firstDepth; ; depth *= 2 {
		if err := calc.Try(func() { d = finish(calc, evaluate(calc, e.root, depth).Dist) }); err != nil {
			return nil, e.refusal(err)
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
	if err := new(listing).add(len(d.Values), total, 1); err != nil {
		return nil, e.refusal(err)
	}
	over, list := weights.NewDenominator(total), make([]Outcome, len(d.Values))
	for i, value := range d.Values {
		list[i] = Outcome{value, over.Fraction(&d.Weights[i])}
	}
	return list, nil
}

// refusal words a limit that the roll is past.
func (e *Expr) refusal(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fmt.Errorf("the roll %s is too large: %w", e.text, err)
}
