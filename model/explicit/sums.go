package explicit

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"

	"fates/model"
	"fates/model/input"
)

// maxBits limits the denominator of a sum, which grows with every term.
const maxBits = 1 << 17

// finishRows checks that each row sums to 1, or rescales it. The hint ends the refusal of one that does not.
func (r *reader) finishRows(file, hint string) error {
	if err := r.rows.gather(file); err != nil {
		return err
	}
	return r.checkRows(file, false, func(at input.Position, from origin, cause error) error {
		return at.Errorf("%v, in %s%s", cause, r.describe(from), hint)
	})
}

// checkRows rescales a row that misses 1 by its rounding or, if they are weights, by anything.
func (r *reader) checkRows(file string, areWeights bool, refusal func(input.Position, origin, error) error) error {
	var key []byte
	var first input.Position
	rescaledRows := 0
	remembered := map[string][]model.Fraction{}
	for _, run := range r.rows.runs {
		row, at := r.rows.edges[run.start:run.end], input.Position{File: file, Line: int(run.line)}
		key = appendPattern(key[:0], row)
		chances, known := remembered[string(key)]
		if !known {
			var err error
			if chances, err = r.numbers.rescaled(row, areWeights); r.room.IsFull() {
				return r.room.Refusal(file)
			} else if err != nil {
				return refusal(at, run.origin, err)
			}
			if isFull(len(remembered), row) {
				clear(remembered)
			}
			remembered[string(key)] = chances
		}
		for i, chance := range chances {
			row[i].Chance = chance
		}
		if chances != nil && !areWeights {
			first, rescaledRows = cmp.Or(first, at), rescaledRows+1
		}
		slices.SortStableFunc(row, func(a, b model.Edge) int { return cmp.Compare(a.To, b.To) })
	}
	switch {
	case rescaledRows == 0:
	case first.Line == 0:
		r.warn(first, "the chances from %d of the states miss 1 by the rounding of their decimals, and were rescaled", rescaledRows)
	case rescaledRows == 1:
		r.warn(first, "this row misses 1 by the rounding of its decimals, and was rescaled")
	default:
		r.warn(first, "this row and %d more miss 1 by the rounding of their decimals, and were rescaled", rescaledRows-1)
	}
	r.listing.Row = r.rows.of
	return nil
}

// sumError is for a row that does not sum to 1.
type sumError struct{ sum *big.Rat }

func (e *sumError) spelt() string { return clipped(spell(e.sum, false)) }
func (e *sumError) Error() string { return "the probabilities sum to " + e.spelt() + ", not 1" }

// rescaled returns new chances for a row, or nil if it sums to 1 already.
func (n *numbers) rescaled(row []model.Edge, areWeights bool) ([]model.Fraction, error) {
	sum, err := n.sum(row)
	if err != nil {
		return nil, err
	}
	miss := new(big.Rat).Sub(sum, n.value(model.One))
	if miss.Sign() == 0 {
		return nil, nil
	}
	if sum.Sign() == 0 || !areWeights && !n.isRounding(row, miss) {
		return nil, &sumError{sum}
	}
	chances, scaled := make([]model.Fraction, len(row)), map[model.Fraction]model.Fraction{}
	for i, edge := range row {
		unit, times := n.factors(edge.Chance)
		if chances[i] = scaled[unit]; chances[i] == model.Zero {
			if chances[i], err = n.of(new(big.Rat).Quo(n.value(unit), sum)); err != nil {
				return nil, err
			}
			scaled[unit] = chances[i]
		}
		if times != 1 { // a multiple is this edge's alone
			n.all[edge.Chance].unit, chances[i] = uint32(chances[i]), edge.Chance
		}
	}
	return chances, nil
}

// sum adds the multiples of each unit as whole numbers.
func (n *numbers) sum(row []model.Edge) (*big.Rat, error) {
	sum, counts := new(big.Rat), map[model.Fraction]*big.Int{}
	var term big.Int
	for _, edge := range row {
		unit, times := n.factors(edge.Chance)
		count := counts[unit]
		if count == nil {
			count = new(big.Int)
			counts[unit] = count
		}
		count.Add(count, term.SetUint64(times))
	}
	for unit, count := range counts {
		total := new(big.Rat).SetInt(count)
		if err := addTo(sum, total.Mul(total, n.value(unit))); err != nil {
			return nil, err
		}
	}
	return sum, nil
}

// isRounding reports whether a row's miss is less than its decimals could have
// lost in printing. Printers drop trailing zeros, so a short decimal is taken to
// be as precise as the longest in its row, and to have two digits at least, unless it reaches the seventh place.
func (n *numbers) isRounding(row []model.Edge, miss *big.Rat) bool {
	const (
		floatError = 1e-15 // of the doubles that were printed
		wholeError = 5e-7  // of a bare 1, which no printer gives for less than six nines
		finePlace  = -7
	)
	digits, last := int16(2), int16(-2)
	for _, edge := range row {
		if printed := n.all[edge.Chance].decimal; printed.digits > 0 {
			digits, last = max(digits, printed.digits), min(last, printed.last)
		}
	}
	allowed := 0.0
	for _, edge := range row {
		switch printed := n.all[edge.Chance].decimal; {
		case printed.digits == 0:
		case printed.last >= 0:
			allowed += wholeError
		case printed.last <= finePlace: // a spreadsheet writes 1.23E-05 beside longer cells
			allowed += floatError + math.Pow10(int(printed.last))/2
		default:
			allowed += floatError + math.Pow10(max(int(printed.last+printed.digits)-int(digits), int(last)))/2
		}
	}
	// A miss of exactly half a unit in every entry, as in 0.5 + 0.499, is a slip.
	size, _ := miss.Float64()
	return math.Abs(size) < allowed*(1-1e-9)-float64(len(row))*floatError || allowed > 0 && math.Abs(size) <= float64(len(row))*floatError
}

// addTo adds to a sum, within the limit on its size.
func addTo(sum, term *big.Rat) error {
	if sum.Add(sum, term).Denom().BitLen() > maxBits {
		return fmt.Errorf("a sum needs more than the limit of %d bits", maxBits)
	}
	return nil
}
