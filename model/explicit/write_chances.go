package explicit

import (
	"math/big"

	"fates/model"
)

// chances spells a row so that it sums to exactly 1, and no reader has to rescale it.
func (w *writer) chances(row []model.Edge) []string {
	w.pattern = appendPattern(w.pattern[:0], row)
	if texts, known := w.rowSpellings[string(w.pattern)]; known {
		return texts
	}
	texts := make([]string, len(row))
	for i, edge := range row {
		texts[i] = w.number(edge.Chance)
	}
	if !w.exact {
		balance(texts)
	}
	if isFull(len(w.rowSpellings), row) {
		clear(w.rowSpellings)
	}
	w.rowSpellings[string(w.pattern)] = texts
	return texts
}

// balance gives the rounding of a row's decimals to the largest, which it changes least.
func balance(decimals []string) {
	missing, largest, at := big.NewRat(1, 1), new(big.Rat), 0
	for i, text := range decimals {
		value, ok := new(big.Rat).SetString(text)
		if !ok { // an exponent in the millions
			return
		}
		if missing.Sub(missing, value); value.Cmp(largest) > 0 {
			largest, at = value, i
		}
	}
	if missing.Sign() != 0 {
		places, _ := largest.Add(largest, missing).FloatPrec()
		decimals[at] = largest.FloatString(places)
	}
}
