package dice

import (
	"errors"
	"math/big"
)

// Limits on a roll as written.
const (
	maxLength    = 2000 // characters
	maxNesting   = 50
	maxDice      = 10_000 // in one pool
	maxFaces     = 1_000_000
	maxModifiers = 12
	maxNumber    = 1_000_000_000_000
	maxTotal     = 1_000_000_000_000_000
	maxDigits    = 1000
	maxThrows    = 1_000_000 // on average, with rerolls and explosions
)

// Budgets of work, in the units of weights.Calc.
const (
	workBudget  = 5e9
	checkBudget = 2e9
	spareBudget = 1e8 // for turning bounds that are good enough into fractions
)

// Explosions are followed until what is left has a chance of about 2^-depth.
const (
	firstDepth   = 32
	patientDepth = 1 << 9 // up to here, go deeper even with no sign of progress
	maxDepth     = 1 << 15
)

// ErrTooLong is wrapped by the refusal to list all rows of a roll. Table can still give one of them.
var ErrTooLong = errors.New("the table has more than 200,000 rows or 40 million digits")

func checkListing(rows int, total *big.Int) error {
	return checkSize(rows, float64(rows)*float64(total.BitLen()))
}

func checkSize(rows int, bits float64) error {
	const maxRows, maxPrinted, digitsPerBit = 200_000, 40e6, 0.30103
	if rows > maxRows || bits*digitsPerBit > maxPrinted {
		return ErrTooLong
	}
	return nil
}

// CheckLength returns ErrTooLong if tables that are to be shown together are
// past the limit that each has alone.
func CheckLength(tables ...*Table) error {
	rows, bits := 0, 0
	for _, table := range tables {
		rows += len(table.Rows)
		for _, row := range table.Rows {
			bits += row.Equal.Lower.Denom().BitLen()
		}
	}
	return checkSize(rows, float64(bits))
}
