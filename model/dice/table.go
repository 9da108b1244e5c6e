package dice

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"fates/model/internal/weights"
)

// Bounds are proven to enclose a number. They may be the same *big.Rat.
type Bounds struct{ Lower, Upper *big.Rat }

// IsExact reports whether the number is known as a fraction.
func (b Bounds) IsExact() bool { return b.Lower == b.Upper || b.Lower.Cmp(b.Upper) == 0 }

// Row gives the chances of rolling exactly a total, that or more, and that or less.
type Row struct {
	At                     int64
	Equal, AtLeast, AtMost Bounds
}

// Table describes a roll. Each number is exact, or has the digits asked for,
// or lies within 1e-40 of zero.
type Table struct {
	Mean, Variance Bounds
	// Rows are in ascending order.
	Rows []Row
	// Rest is the chance of a total that has no row, or nil if there is none or
	// only one row was asked for. It is below 10^-digits.
	Rest *Bounds
	// MoreBelow and MoreAbove say on which sides the totals may go on without end.
	MoreBelow, MoreAbove bool
}

// Tables lists, for each roll, the totals that can occur. Where they have no
// end, the rows run until the rest is below 10^-digits. The rolls share the
// limits on work and length.
func Tables(ctx context.Context, digits int, rolls ...*Expr) ([]*Table, error) {
	return tabulateAll(ctx, digits, rolls, (*tabulation).allRows)
}

// TablesAt is Tables with one row each, whether or not that total can occur.
func TablesAt(ctx context.Context, total int64, digits int, rolls ...*Expr) ([]*Table, error) {
	if total < -maxTotal || total > maxTotal {
		return nil, errors.New("the totals of a roll must stay within 10^15")
	}
	return tabulateAll(ctx, digits, rolls, func(t *tabulation) { t.oneRow(total) })
}

func tabulateAll(ctx context.Context, digits int, rolls []*Expr, choose func(*tabulation)) (tables []*Table, err error) {
	if digits < 1 || digits > maxDigits {
		return nil, fmt.Errorf("the digits must be from 1 to %d, not %d", maxDigits, digits)
	}
	calc, printed := weights.NewCalc(ctx, workBudget), listing{}
	for i, e := range rolls {
		t, err := e.tabulate(ctx, calc, digits, choose)
		if err == nil {
			err = printed.add(t.length, t.total, digits)
		}
		if err != nil && i > 0 {
			return nil, fmt.Errorf("with the rolls before it, %w", e.refusal(err))
		} else if err != nil {
			return nil, e.refusal(err)
		}
		tables = append(tables, t.table())
	}
	return tables, nil
}

// tabulate follows the explosions ever deeper until the digits hold, and then,
// while that is cheap and gets somewhere, until the rows are exact.
func (e *Expr) tabulate(ctx context.Context, calc *weights.Calc, digits int, choose func(*tabulation)) (good *tabulation, err error) {
	for depth := firstDepth + int(math.Log2(10)*float64(digits)); depth <= maxDepth; depth *= 2 {
		var t *tabulation
		err := calc.Try(func() {
			t = newTabulation(evaluate(calc, e.root, depth), digits)
			choose(t)
			t.summarise(e.size)
		})
		switch {
		case err != nil && (good == nil || ctx.Err() != nil):
			return nil, err
		case err != nil, good != nil && !good.isFaint && t.RestSpan == good.RestSpan:
			return good, nil //nolint:nilerr // only the spare budget ran out
		case t.isLoose:
			continue
		case !t.isInexact, !t.isFaint && t.RestSpan == weights.Everywhere():
			return t, nil
		case good == nil:
			calc = weights.NewCalc(ctx, spareBudget)
		}
		good = t
	}
	if good == nil {
		return nil, weights.ErrTooSlow
	}
	return good, nil
}
