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
	workBudget  = 4e9
	checkBudget = 1e9
	spareBudget = 1e8 // for turning bounds that are good enough into fractions
)

// Explosions are followed until what is left has a chance of about 2^-depth.
const (
	firstDepth   = 32
	patientDepth = 1 << 9 // up to here, go deeper even with no sign of progress
	maxDepth     = 1 << 15
)

// ErrTooLong is wrapped by the refusal to list all rows of a roll. TablesAt can still give one.
var ErrTooLong = errors.New("the table has more than 200,000 rows or 25 million digits in a column")

// listing counts what is to be printed.
type listing struct{ rows, digits float64 }

// add counts rows whose chances are over this total, and have so many digits as decimals.
func (l *listing) add(rows int, total *big.Int, digits int) error {
	const maxRows, maxPrinted, digitsPerBit = 200_000, 25e6, 0.30103
	l.rows += float64(rows)
	l.digits += float64(rows) * max(float64(total.BitLen())*digitsPerBit, 2*float64(digits))
	if l.rows > maxRows || l.digits > maxPrinted {
		return ErrTooLong
	}
	return nil
}
