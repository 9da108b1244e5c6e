package report

import (
	"sync"

	"fates/model/dice"
)

type jsonRoll struct {
	Name      string        `json:"name"`
	Mean      jsonNumber    `json:"mean"`
	Variance  jsonNumber    `json:"variance"`
	Deviation jsonNumber    `json:"standard_deviation"`
	Rows      []jsonRollRow `json:"rows"`
	Rest      jsonNumber    `json:"rest,omitzero"`
}

type jsonRollRow struct {
	At      int64      `json:"at"`
	Equal   jsonNumber `json:"equal"`
	AtLeast jsonNumber `json:"at_least"`
	AtMost  jsonNumber `json:"at_most"`
}

func (v diceView) payload() any {
	p := v.precision.withFractions()
	rolls := make([]jsonRoll, len(v.rolls))
	for i, roll := range v.rolls {
		t := roll.Table
		rolls[i] = jsonRoll{
			Name: roll.Name, Mean: p.number(bounded(t.Mean)), Variance: p.number(bounded(t.Variance)),
			Deviation: p.number(v.deviation(roll)), Rows: make([]jsonRollRow, len(t.Rows)),
		}
		// Writing long fractions in decimal is most of the work, so each column has a goroutine.
		var columns sync.WaitGroup
		rows := rolls[i].Rows
		for _, fill := range []func(r int, w *fractionWriter){
			func(r int, w *fractionWriter) { rows[r].At, rows[r].Equal = t.Rows[r].At, w.number(t.Rows[r].Equal) },
			func(r int, w *fractionWriter) { rows[r].AtLeast = w.number(t.Rows[r].AtLeast) },
			func(r int, w *fractionWriter) { rows[r].AtMost = w.number(t.Rows[r].AtMost) },
		} {
			columns.Go(func() {
				w := &fractionWriter{Precision{Digits: p.Digits}, map[string]string{}}
				for r := range rows {
					fill(r, w)
				}
			})
		}
		columns.Wait()
		if t.Rest != nil {
			rolls[i].Rest = p.number(bounded(*t.Rest))
		}
	}
	return struct {
		Rolls []jsonRoll `json:"rolls"`
	}{rolls}
}

// fractionWriter remembers denominators, of which a roll has only a few.
type fractionWriter struct {
	decimals     Precision
	denominators map[string]string
}

func (w *fractionWriter) number(b dice.Bounds) jsonNumber {
	out := w.decimals.number(bounded(b))
	if !b.IsExact() {
		return out
	}
	key := b.Lower.Denom().Bytes()
	below, known := w.denominators[string(key)]
	if !known && !b.Lower.IsInt() {
		below = "/" + b.Lower.Denom().String()
		w.denominators[string(key)] = below
	}
	out.Exact = b.Lower.Num().String() + below
	return out
}
