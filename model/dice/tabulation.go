package dice

import (
	"math/big"

	"fates/model/internal/weights"
)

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
	length             int // of the listing, if all rows are asked for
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
	if t.length = to - from; new(listing).add(t.length, t.total, 1) != nil {
		t.isLoose, t.isInexact = false, false // it will be refused, so go no deeper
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
