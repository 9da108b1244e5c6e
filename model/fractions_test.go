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

func TestMultiplesHaveTheirValuesAndSums(t *testing.T) {
	f := NewFractions()
	tenth := f.Ratio(1, 10)
	if three := f.Multiple(tenth, 3); f.Rat(three).RatString() != "3/10" || f.Multiple(tenth, 10) != One || f.Multiple(tenth, 0) != Zero || f.Add(three, f.Multiple(tenth, 7)) != One {
		t.Errorf("3 × 1/10 = %v", f.Rat(three))
	}
	for times, sumsToOne := range map[uint64]bool{7: true, 8: false} {
		row := NewRow(Shape{Words: 1}, f)
		row.To(State{0}, f.Multiple(tenth, 3))
		row.To(State{1}, f.Multiple(tenth, times))
		if err := row.check(); (err == nil) != sumsToOne {
			t.Errorf("3 and %d tenths: %v", times, err)
		}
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
