package explicit

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"fates/model"
	"fates/model/input"
	"fates/model/internal/room"
)

// maxBits limits the denominator of a sum, which grows with every term.
const maxBits = 1 << 17

// numbers keeps each number of a chain once for each way that it is spelt.
type numbers struct {
	values   []*big.Rat
	decimals []decimal
	byText   map[string]model.Fraction
	words    int
	room     *room.Room
}

// decimal is how a number was printed. It is zero for a fraction.
type decimal struct {
	digits int // significant ones
	last   int // the power of ten of the last
}

func newNumbers(space *room.Room) *numbers {
	return &numbers{
		values: []*big.Rat{new(big.Rat), big.NewRat(1, 1)}, decimals: []decimal{{}, {digits: 1}},
		byText: map[string]model.Fraction{"0": model.Zero, "1": model.One}, room: space,
	}
}

func (n *numbers) value(number model.Fraction) *big.Rat { return n.values[number] }

func (n *numbers) equal(a, b model.Fraction) bool { return a == b || n.value(a).Cmp(n.value(b)) == 0 }

func (n *numbers) read(text string) (model.Fraction, error) {
	if number, known := n.byText[text]; known {
		return number, nil
	}
	if strings.HasPrefix(text, "[") {
		return 0, fmt.Errorf("intervals (an IDTMC or IMDP) are not supported")
	}
	value, err := input.Number(text)
	if err != nil {
		return 0, err
	}
	return n.add(strings.Clone(text), value, decimalOf(text))
}

func (n *numbers) of(value *big.Rat) (model.Fraction, error) {
	text := value.RatString()
	if number, known := n.byText[text]; known {
		return number, nil
	}
	return n.add(text, value, decimal{})
}

func (n *numbers) add(text string, value *big.Rat, printed decimal) (model.Fraction, error) {
	const mostWords = 16 * maxNumbers
	words := len(value.Num().Bits()) + len(value.Denom().Bits())
	n.words += words
	n.room.Take(numberBytes + len(text) + 8*words)
	if len(n.values) == maxNumbers || n.words > mostWords || n.room.IsFull() {
		return 0, fmt.Errorf("the chain's different numbers are past the limit of %d, or of %d MB in all", maxNumbers, 8*mostWords/1_000_000)
	}
	n.byText[text] = model.Fraction(len(n.values))
	n.values, n.decimals = append(n.values, value), append(n.decimals, printed)
	return n.byText[text], nil
}

// decimalOf describes a text that input.Number accepts.
func decimalOf(text string) decimal {
	if strings.Contains(text, "/") {
		return decimal{}
	}
	text, percent := strings.CutSuffix(strings.ToLower(text), "%")
	mantissa, exponent, _ := strings.Cut(strings.ReplaceAll(text, ",", "."), "e")
	whole, places, _ := strings.Cut(strings.TrimPrefix(mantissa, "+"), ".")
	last, _ := strconv.Atoi(exponent) // 0 if there is none
	if percent {
		last -= 2
	}
	return decimal{digits: len(strings.TrimLeft(whole+places, "0")), last: last - len(places)}
}

// isRounding reports whether a row's miss is less than its decimals could have
// lost in printing. Printers drop trailing zeros, so a short decimal is taken to
// be as precise as the longest in its row, and to have two digits at least.
func (n *numbers) isRounding(row []model.Edge, miss *big.Rat) bool {
	const (
		floatError = 1e-15 // of the doubles that were printed
		wholeError = 5e-7  // of a bare 1, which no printer gives for less than six nines
	)
	digits, last := 2, -2
	for _, edge := range row {
		if printed := n.decimals[edge.Chance]; printed.digits > 0 {
			digits, last = max(digits, printed.digits), min(last, printed.last)
		}
	}
	allowed := 0.0
	for _, edge := range row {
		switch printed := n.decimals[edge.Chance]; {
		case printed.digits == 0:
		case printed.last >= 0:
			allowed += wholeError
		default:
			allowed += floatError + math.Pow10(max(printed.last+printed.digits-digits, last))/2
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
