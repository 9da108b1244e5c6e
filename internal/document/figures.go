package document

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"fates/solver"
)

// This file writes numbers for people. None gets a digit that its bounds do not
// support: it gets fewer digits, or is written as its bounds.

const (
	mostDigitsInCell = 20
	briefDigits      = 3
	percentDigits    = 2
	briefPlaces      = 2
)

// decimalText writes n to the digits asked for, or as its bounds if it has fewer.
func decimalText(n solver.Number, digits int) string {
	switch {
	case isBottomless(n):
		return bottomlessText(n)
	case n.IsInf():
		return "infinite"
	case !n.Holds(digits):
		return boundsText(n, heldDigits(n, digits), "")
	}
	value, _, _ := n.Decimal(digits)
	return value
}

// shortDecimal is decimalText, cut to what a cell can hold.
func shortDecimal(n solver.Number, p Precision) string {
	if p.digits() <= mostDigitsInCell {
		return decimalText(n, p.digits())
	}
	if text := decimalText(n, p.digits()); len(text) <= mostDigitsInCell {
		return text
	}
	return decimalText(n, solver.DefaultDigits)
}

// longDecimal gives all the digits of a number that shortDecimal cuts.
func longDecimal(n solver.Number, p Precision) (text string, cut bool) {
	if p.digits() <= mostDigitsInCell {
		return "", false
	}
	text = decimalText(n, p.digits())
	return text, text != shortDecimal(n, p)
}

// heldDigits is how many digits n has, up to most.
func heldDigits(n solver.Number, most int) int {
	low, high := 0, most
	for low < high {
		if middle := (low + high + 1) / 2; n.Holds(middle) {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low
}

// boundsText writes the bounds, rounded outward just past the digits they share.
func boundsText(n solver.Number, held int, unit string) string {
	_, lower, upper := n.Decimal(max(held, 1))
	switch {
	case upper == "inf":
		return "at least " + lower + unit
	case lower == "0" && strings.Contains(upper, "e"):
		return "at most " + upper + unit
	}
	return lower + unit + " to " + upper + unit
}

// fraction is n in lowest terms, or empty if that is not known.
func fraction(n solver.Number) string {
	if exact := n.Exact(); exact != nil {
		return exact.RatString()
	}
	return ""
}

func brief(n solver.Number) string { return briefWith(n, briefDigits, "") }

func percent(chance solver.Number) string {
	text := briefWith(hundredfold(chance), percentDigits, "%")
	if _, upper := chance.Bounds(); text == "100.00%" && upper.Cmp(big.NewRat(1, 1)) < 0 {
		return ">99.99%"
	}
	return text
}

// isWholeFigure reports whether a number is large enough to need no decimals, and is proven to its units.
func isWholeFigure(n solver.Number) bool {
	const firstWhole, largestWhole = 100, 1e12
	size := math.Abs(n.Float64())
	if !n.Holds(briefDigits) || n.IsInf() || size < firstWhole || size >= largestWhole {
		return false
	}
	_, isProven := fixed(n, 0)
	return isProven
}

// roundFigure is as brief, with no decimals on a large number: 6,398.
func roundFigure(n solver.Number) string {
	if !isWholeFigure(n) {
		return brief(n)
	}
	text, _ := fixed(n, 0)
	return withCommas(text)
}

// briefWith writes two decimals, or so many digits of a number too small for that.
func briefWith(n solver.Number, digits int, unit string) string {
	switch {
	case isBottomless(n):
		return bottomlessText(n)
	case n.IsInf():
		return "infinite"
	case n.IsZero():
		return "0" + unit
	}
	const largestPlain, smallestPlain = 1e12, 1e-3
	size := math.Abs(n.Float64())
	if size >= math.Pow10(digits-briefPlaces-1) && size < largestPlain {
		for places := briefPlaces; places >= 0; places-- {
			if text, ok := fixed(n, places); ok && n.Holds(1) {
				return text + unit
			}
		}
	}
	held := heldDigits(n, digits)
	if lower, upper := n.Bounds(); held == 0 && lower.Sign() >= 0 && upper != nil && upper.Cmp(big.NewRat(1, 100)) < 0 {
		return "<0.01" + unit
	} else if held == 0 {
		return boundsText(n, held, unit)
	}
	value, _, _ := n.Decimal(held)
	if size < smallestPlain {
		value = scientific(value)
	}
	return value + unit
}

// fixed writes so many decimals, if the bounds are within half a unit of the last.
func fixed(n solver.Number, places int) (string, bool) {
	lower, upper := n.Bounds()
	switch {
	case upper == nil:
		return "", false
	case n.Exact() != nil:
		return lower.FloatString(places), true
	}
	width := new(big.Rat).Sub(upper, lower)
	if width.Cmp(big.NewRat(1, 2*int64(math.Pow10(places)))) > 0 {
		return "", false
	}
	if width.Cmp(big.NewRat(1, 1000*int64(math.Pow10(places)))) < 0 {
		// Bounds so near that round apart hold a tie. It goes away from zero, as the fraction would.
		if upper.Sign() > 0 {
			return upper.FloatString(places), true
		}
		return lower.FloatString(places), true
	}
	middle := width.Add(lower, upper)
	return middle.Mul(middle, big.NewRat(1, 2)).FloatString(places), true
}

// scientific turns 0.000123 into 1.23e-4.
func scientific(decimal string) string {
	sign, decimals, found := strings.Cut(decimal, "0.")
	if !found || strings.Contains(decimal, "e") {
		return decimal
	}
	digits := strings.TrimLeft(decimals, "0")
	mantissa := strings.TrimSuffix(digits[:1]+"."+digits[1:], ".")
	return fmt.Sprintf("%s%se-%d", sign, mantissa, len(decimals)-len(digits)+1)
}

// change writes a difference with its sign. One that may be nothing, and is
// too small to see, is the solver's rounding and is written as 0.
func change(n solver.Number) string {
	lower, upper := n.Bounds()
	if upper != nil && lower.Sign() <= 0 && upper.Sign() >= 0 {
		if _, narrow := fixed(n, briefPlaces); narrow {
			return "0"
		}
	}
	text := briefWith(n, 1, "")
	if lower.Sign() > 0 && text[0] >= '0' && text[0] <= '9' {
		return "+" + text
	}
	return text
}

// oneIn writes a chance as "1 in 4.01", "1 in 12,345" or "1 in 1.23e15".
func oneIn(chance solver.Number) string {
	if chance.IsZero() {
		return "never"
	}
	lower, _ := chance.Bounds()
	switch {
	case lower.Cmp(big.NewRat(1, 1)) >= 0:
		return "certain"
	case lower.Sign() <= 0:
		return ""
	}
	const firstWhole, largestWhole = 999.5, 1e7
	inverse := wholeNumber(1).Quo(chance)
	if size := inverse.Float64(); size >= firstWhole && size < largestWhole {
		if text, ok := fixed(inverse, 0); ok {
			return "1 in " + withCommas(text)
		}
	}
	if !inverse.Holds(briefDigits) {
		return ""
	}
	value, _, _ := inverse.Decimal(briefDigits)
	if strings.Trim(value, "0123456789") == "" {
		value = withCommas(value)
	}
	return "1 in " + value
}

func wholeNumber[N int | int64](n N) solver.Number {
	return solver.Exactly(big.NewRat(int64(n), 1))
}

func hundredfold(n solver.Number) solver.Number { return n.Mul(wholeNumber(100)) }

// grouped writes 1234567 as 1,234,567.
func grouped[N int | int64](n N) string { return withCommas(strconv.FormatInt(int64(n), 10)) }

func withCommas(whole string) string {
	for at := len(whole) - 3; at > 0 && whole[at-1] != '-'; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	return whole
}

// counted writes "1 state" or "1,234 states".
func counted[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return grouped(n) + " " + noun + "s"
}

// plotted is n for a chart: NaN, and so left out, if its bounds are visibly apart.
func plotted(n solver.Number) float64 {
	const invisible = 1e-9
	if _, upper := n.Abs().Bounds(); !n.Holds(1) {
		if upper == nil || solver.Exactly(upper).Float64() > invisible {
			return math.NaN()
		}
	}
	return n.Float64()
}

// digitsNote says how far the numbers of a table can be trusted.
func (p Precision) digitsNote() string {
	if p.Exact {
		return "The fractions are exact, and the decimals are rounded from them."
	}
	return fmt.Sprintf("Proven to %s, give or take 1 in the last; nothing is sampled.", counted(p.digits(), "digit"))
}
