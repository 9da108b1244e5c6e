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

// Table lists the totals that can occur. Where they have no end, the rows run
// until the rest is below 10^-digits.
func (e *Expr) Table(ctx context.Context, digits int) (*Table, error) {
	return e.tabulate(ctx, digits, (*tabulation).allRows)
}

// TableAt is a Table of one row, whether or not that total can occur.
func (e *Expr) TableAt(ctx context.Context, total int64, digits int) (*Table, error) {
	if total < -maxTotal || total > maxTotal {
		return nil, errors.New("the totals of a roll must stay within 10^15")
	}
	return e.tabulate(ctx, digits, func(t *tabulation) { t.oneRow(total) })
}

// tabulate follows the explosions ever deeper until the digits hold, and then,
// while that is cheap and gets somewhere, until the rows are exact.
func (e *Expr) tabulate(ctx context.Context, digits int, choose func(*tabulation)) (*Table, error) {
	if digits < 1 || digits > maxDigits {
		return nil, fmt.Errorf("the digits must be from 1 to %d, not %d", maxDigits, digits)
	}
	calc := weights.NewCalc(ctx, workBudget)
	var good *tabulation
	for depth := firstDepth + int(math.Log2(10)*float64(digits)); depth <= maxDepth; depth *= 2 {
		var t *tabulation
		err := calc.Try(func() {
			t = newTabulation(evaluate(calc, e.root, depth), digits)
			choose(t)
			t.summarise(e.size)
		})
		if err != nil && (good == nil || ctx.Err() != nil) {
			return nil, e.refusal(err)
		}
		if err != nil || good != nil && !good.isFaint && t.RestSpan == good.RestSpan {
			break
		}
		if !t.isLoose {
			if good = t; !t.isInexact || !t.isFaint && t.RestSpan == weights.Everywhere() {
				break
			}
			calc.Restrict(spareBudget)
		}
	}
	if good == nil {
		return nil, e.refusal(weights.ErrTooSlow)
	}
	if err := checkListing(len(good.rows), good.total); err != nil {
		return nil, e.refusal(err)
	}
	return good.table(), nil
}

// share is a weight, to which the rest may or may not add.
type share struct {
	least   *big.Int
	andRest bool
}

type rowShares struct {
	at                     int64
	equal, atLeast, atMost share
}

// tabulation is a Table in weights, at one depth.
type tabulation struct {
	result
	total, scale, odds *big.Int // scale is 10^digits; a chance below 1/odds needs no digits
	rows               []rowShares
	unlisted           *share
	mean, variance     Bounds
	isInexact, isLoose bool    // some row is not exact; some number lacks its digits
	isFaint            bool    // some chance is given only as below 1/odds
	enough             big.Int // the least weight that has its digits beside the rest
}

func newTabulation(r result, digits int) *tabulation {
	t := &tabulation{result: r, total: r.Total(), scale: raised(big.NewInt(10), digits), odds: raised(big.NewInt(10), 40)}
	if r.Rest != nil {
		t.enough.Mul(r.Rest, t.scale).Mul(&t.enough, big.NewInt(guardFactor))
	}
	return t
}

// guardFactor leaves room for rounding outward, and for a square root.
const guardFactor = 100

// share adds the rest to a known weight if it surely belongs there.
func (t *tabulation) share(known *big.Int, surely, perhaps bool) share {
	switch {
	case t.Rest == nil || !perhaps:
		return share{least: known}
	case surely:
		return share{least: new(big.Int).Add(known, t.Rest)}
	}
	t.isInexact = true
	if !t.isLoose && known.Cmp(&t.enough) < 0 {
		most := new(big.Int).Add(known, t.Rest)
		t.isLoose, t.isFaint = most.Mul(most, t.odds).Cmp(t.total) >= 0, true
	}
	return share{known, true}
}

func (t *tabulation) addRow(at int64, below, equal, known *big.Int) {
	span := t.RestSpan
	t.rows = append(t.rows, rowShares{
		at:      at,
		equal:   t.share(equal, false, span.Has(at)),
		atLeast: t.share(new(big.Int).Sub(known, below), span.Low >= at, span.High >= at),
		atMost:  t.share(new(big.Int).Add(below, equal), span.High <= at, span.Low <= at),
	})
}

func (t *tabulation) oneRow(at int64) {
	below, _ := t.Split(weights.Less, at)
	equal, _ := t.Split(weights.Equal, at)
	t.addRow(at, below.Known(), equal.Known(), t.Known())
}

func (t *tabulation) moreBelow() bool { return t.Rest != nil && t.RestSpan.Low == -weights.Unbounded }
func (t *tabulation) moreAbove() bool { return t.Rest != nil && t.RestSpan.High == weights.Unbounded }

func (t *tabulation) allRows() {
	from, to, below, left := 0, len(t.Values), new(big.Int), new(big.Int)
	if t.Rest != nil {
		room := new(big.Int).Quo(t.total, t.scale)
		if room.Sub(room, t.Rest).Sign() <= 0 {
			t.isLoose = true
			return
		}
		if t.moreBelow() && t.moreAbove() {
			room.Rsh(room, 1)
		}
		fits := func(sum *big.Int, i int) bool { return new(big.Int).Add(sum, &t.Weights[i]).Cmp(room) < 0 }
		for ; t.moreBelow() && fits(below, from); from++ {
			below.Add(below, &t.Weights[from])
		}
		for ; t.moreAbove() && fits(left, to-1); to-- {
			left.Add(left, &t.Weights[to-1])
		}
		t.noteUnlisted(left.Add(left, below), t.Values[from:to])
	}
	if checkListing(to-from, t.total) != nil {
		t.rows = make([]rowShares, to-from) // only to be counted, and refused
		t.isLoose, t.isInexact = false, false
		return
	}
	known := t.Known()
	for i := from; i < to; i++ {
		t.addRow(t.Values[i], below, &t.Weights[i], known)
		below.Add(below, &t.Weights[i])
	}
}

func (t *tabulation) noteUnlisted(known *big.Int, listed []int64) {
	inSpan := int64(0)
	for _, value := range listed {
		inSpan += oneIf(t.RestSpan.Has(value))
	}
	if inSpan <= t.RestSpan.High-t.RestSpan.Low {
		unlisted := t.share(known, inSpan == 0, true)
		t.unlisted = &unlisted
	}
}

func (t *tabulation) table() *Table {
	over := weights.NewDenominator(t.total)
	bounds := func(s share) Bounds {
		least := over.Fraction(s.least)
		if s.andRest {
			return Bounds{least, over.Fraction(new(big.Int).Add(s.least, t.Rest))}
		}
		return Bounds{least, least}
	}
	table := &Table{Mean: t.mean, Variance: t.variance, MoreBelow: t.moreBelow(), MoreAbove: t.moreAbove()}
	table.Rows = make([]Row, len(t.rows))
	for i, row := range t.rows {
		table.Rows[i] = Row{row.at, bounds(row.equal), bounds(row.atLeast), bounds(row.atMost)}
	}
	if t.unlisted != nil {
		rest := bounds(*t.unlisted)
		table.Rest = &rest
	}
	return table
}
