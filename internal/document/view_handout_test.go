package document

import (
	"math/big"
	"testing"

	"fates/solver"
)

func TestAHandoutsMeansHaveFewDigits(t *testing.T) {
	for fraction, want := range map[string]string{
		"179/1000": "0.18", "1/300": "0.0033", "538/100": "5.38", "5384/100": "53.8", "45193/10": "4,520", "-123456/1": "-123,000",
	} {
		number, _ := new(big.Rat).SetString(fraction)
		if got := fewDigits(solver.Exactly(number)); got != want {
			t.Errorf("%s is written %q, want %q", fraction, got, want)
		}
	}
	if got := fewDigits(wholeNumber(50).OrLess()); got != "0 to 50" {
		t.Errorf("wide bounds are written %q", got)
	}
}
