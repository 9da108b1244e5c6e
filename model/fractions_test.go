package model

import (
	"math/big"
	"testing"
)

func TestEqualFractionsAreOneFraction(t *testing.T) {
	f := NewFractions()
	sixth := f.Mul(f.Ratio(2, 4), f.Of(big.NewRat(1, 3)))
	if sixth != f.Ratio(1, 6) || f.Add(sixth, f.Ratio(5, 6)) != One || f.Ratio(0, 3) != Zero {
		t.Errorf("1/2 × 1/3 = %v", f.Rat(sixth))
	}
}

func TestARowWithoutResiduesIsSummedExactly(t *testing.T) {
	f := NewFractions()
	for other, sumsToOne := range map[Fraction]bool{One: false, f.Ratio(1, checkPrime): true} {
		row := NewRow(Shape{Words: 1}, f)
		row.To(State{0}, f.Ratio(checkPrime-1, checkPrime))
		row.To(State{1}, other)
		if err := row.check(); (err == nil) != sumsToOne {
			t.Errorf("beside %v: %v", f.Rat(other), err)
		}
	}
}
