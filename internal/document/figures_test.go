package document

import (
	"math/big"
	"strings"
	"testing"

	"fates/solver"
)

// known reads "1/3" as an exact number, and "0.1..0.2" or "3.." as bounds.
func known(text string) solver.Number {
	low, high, isRange := strings.Cut(text, "..")
	lower, _ := new(big.Rat).SetString(low)
	upper, _ := new(big.Rat).SetString(high)
	if isRange {
		return solver.Between(lower, upper)
	}
	return solver.Exactly(lower)
}

func TestCellsShowOnlySupportedDigits(t *testing.T) {
	for _, c := range []struct {
		style        func(solver.Number) cell
		number, want string
	}{
		{numberCell, "1/3", "0.3333333333"},
		{numberCell, "1/4", "0.25"},
		{numberCell, "0.24911..0.24919", "0.24911 to 0.24919"},
		{numberCell, "0.21239..0.39871", "0.212 to 0.399"},
		{numberCell, "0..1e-40", "at most 1e-40"},
		{numberCell, "5.3891..", "at least 5.38"},
		{percentCell, "0.2491435314", "24.91%"},
		{percentCell, "0.059", "5.90%"},
		{percentCell, "0.0012345", "0.12%"},
		{percentCell, "0.0000012345", "1.2e-4%"},
		{percentCell, "0.00076", "0.076%"},
		{percentCell, "0..1e-13", "<0.01%"},
		{percentCell, "1e-30", "1e-28%"},
		{percentCell, "0.9999999", ">99.99%"},
		{percentCell, "1", "100.00%"},
		{percentCell, "0", "0%"},
		{percentCell, "0.2490..0.2493", "24.9%"},
		{percentCell, "0.2..0.3", "20% to 30%"},
		{oneInCell, "0.2491435314", "1 in 4.01"},
		{oneInCell, "1/36", "1 in 36"},
		{oneInCell, "1/12345", "1 in 12,345"},
		{oneInCell, "3e-30", "1 in 3.33e29"},
		{oneInCell, "1", "certain"},
		{oneInCell, "0", "never"},
		{oneInCell, "0.0406..0.0421", ""},
		{oneInCell, "0..1e-40", ""},
		{pointsCell, "0.018123", "+1.81"},
		{pointsCell, "-0.018123", "-1.81"},
		{pointsCell, "-1e-14..2e-14", "0"},
		{pointsCell, "3.1e-9", "+3e-7"},
		{pointsCell, "-0.1..0.2", "-10 to 20"},
		{changeCell, "12345.678", "+12345.68"},
		{briefCell, "3..", "at least 3"},
	} {
		cell := c.style(known(c.number))
		if got := cell.write(Precision{}).text; got != c.want {
			t.Errorf("%s in style %d is %q, want %q", c.number, cell.style, got, c.want)
		}
	}
}

func TestGrouped(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", 1000: "1,000", -100: "-100", -1234567: "-1,234,567"} {
		if got := grouped(n); got != want {
			t.Errorf("grouped(%d) = %q, want %q", n, got, want)
		}
	}
}

func TestRoundFigures(t *testing.T) {
	for fraction, want := range map[string]string{
		"179/1000": "0.179", "1/300": "0.00333", "538/100": "5.38", "5384/100": "53.84", "45193/10": "4,519", "-123456/1": "-123,456", "2999/1000": "3.00",
	} {
		number, _ := new(big.Rat).SetString(fraction)
		if got := roundFigure(solver.Exactly(number)); got != want {
			t.Errorf("%s is written %q, want %q", fraction, got, want)
		}
	}
	if got := roundFigure(wholeNumber(50).OrLess()); got != "0 to 50" {
		t.Errorf("wide bounds are written %q", got)
	}
}
