package explicit

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"fates/model"
	"fates/model/input"
	"fates/model/internal/doubling"
	"fates/model/internal/room"
)

// numbers keeps each number of a chain once for each way that it is spelt. Where
// most are new, as in a dense matrix, it keeps a decimal as a multiple of a shared unit instead.
type numbers struct {
	all    []number
	values []*big.Rat
	byText map[string]model.Fraction
	powers map[int]model.Fraction // of ten
	words  int
	reads  int
	room   *room.Room
}

type number struct {
	// If times is 1, unit is a place in values. Otherwise it is another number, and no two texts share this one.
	times uint64
	unit  uint32
	decimal
}

// decimal is how a number was printed. It is zero for a fraction.
type decimal struct {
	digits int16 // significant ones
	last   int16 // the power of ten of the last
}

func newNumbers(space *room.Room) *numbers {
	return &numbers{
		all: []number{{times: 1}, {1, 1, decimal{digits: 1}}}, values: []*big.Rat{new(big.Rat), big.NewRat(1, 1)},
		byText: map[string]model.Fraction{"0": model.Zero, "1": model.One}, powers: map[int]model.Fraction{}, room: space,
	}
}

func (n *numbers) factors(of model.Fraction) (unit model.Fraction, times uint64) {
	if multiple := n.all[of]; multiple.times != 1 {
		return model.Fraction(multiple.unit), multiple.times
	}
	return of, 1
}

func (n *numbers) value(of model.Fraction) *big.Rat {
	unit, times := n.factors(of)
	value := n.values[n.all[unit].unit]
	if times == 1 {
		return value
	}
	return new(big.Rat).Mul(value, new(big.Rat).SetUint64(times))
}

func (n *numbers) sign(of model.Fraction) int {
	unit, _ := n.factors(of)
	return n.value(unit).Sign()
}

func (n *numbers) equal(a, b model.Fraction) bool { return a == b || n.value(a).Cmp(n.value(b)) == 0 }

// manyNumbers is how many are kept as fractions in any case.
const manyNumbers = 1 << 16

func (n *numbers) read(text string) (model.Fraction, error) {
	n.reads++
	if number, known := n.byText[text]; known {
		return number, nil
	}
	if len(n.all) > manyNumbers && 2*len(n.all) > n.reads {
		if times, printed := plainDecimal(text); times > 1 {
			return n.multiple(times, printed)
		}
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

// plainDecimal reads the digits of a decimal such as 1.25e-03 as a whole number. That is 0 if the text is anything else, or too long.
func plainDecimal(text string) (times uint64, printed decimal) {
	const mostDigits, mostExponent = 19, 300
	point := -1
	for i := range len(text) {
		switch c := text[i]; {
		case c >= '0' && c <= '9' && printed.digits < mostDigits && i < mostExponent:
			if times = 10*times + uint64(c-'0'); times > 0 {
				printed.digits++
			}
			if point >= 0 {
				printed.last--
			}
		case point < 0 && (c == '.' || c == ',' && times == 0):
			point = i
		case c == 'e' || c == 'E':
			exponent, err := strconv.Atoi(text[i+1:])
			if err != nil || exponent > mostExponent || exponent < -mostExponent {
				return 0, printed
			}
			return times, decimal{printed.digits, printed.last + int16(exponent)}
		default:
			return 0, printed
		}
	}
	return times, printed
}

func (n *numbers) multiple(times uint64, printed decimal) (model.Fraction, error) {
	const multipleBytes = 20
	unit, known := n.powers[int(printed.last)]
	if !known {
		power, err := input.Number(fmt.Sprint("1e", printed.last))
		if err == nil {
			unit, err = n.of(power)
		}
		if n.powers[int(printed.last)] = unit; err != nil {
			return 0, err
		}
	}
	n.room.Take(multipleBytes)
	n.all = doubling.Append(n.all, number{times, uint32(unit), printed})
	return model.Fraction(len(n.all) - 1), nil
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
		return 0, fmt.Errorf("the chain's different fractions are past the limit of %d, or of %d MB in all", maxNumbers, 8*mostWords/1_000_000)
	}
	n.byText[text] = model.Fraction(len(n.all))
	n.all, n.values = append(n.all, number{1, uint32(len(n.values)), printed}), append(n.values, value)
	return n.byText[text], nil
}

// decimalOf describes a text that input.Number accepts.
func decimalOf(text string) decimal {
	if strings.Contains(text, "/") {
		return decimal{}
	}
	text, percent := strings.CutSuffix(strings.ToLower(text), "%")
	text = strings.TrimSpace(text)
	mantissa, exponent, _ := strings.Cut(strings.ReplaceAll(text, ",", "."), "e")
	whole, places, _ := strings.Cut(strings.TrimPrefix(mantissa, "+"), ".")
	last, _ := strconv.Atoi(exponent) // 0 if there is none
	if percent {
		last -= 2
	}
	return decimal{digits: int16(len(strings.TrimLeft(whole+places, "0"))), last: int16(last - len(places))}
}
