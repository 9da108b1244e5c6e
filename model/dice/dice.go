// Package dice reads dice notation, such as 4d6kh3 or 2d6+1d4, and gives the
// exact distribution of a roll. A roll that explodes has no last row; its
// chances are exact where they can be, and else lie within proven bounds.
package dice

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// Expr is a roll that is sure to stop and never divides by zero. It is safe
// for use by several goroutines.
type Expr struct {
	text     string
	root     node
	notes    []string
	explodes bool
	size     float64 // see checker.check
}

// Parse reads a roll. An error shows the text with a caret under the fault.
func Parse(text string) (*Expr, error) { return new(Budget).Parse(text) }

// String is the roll as it was typed.
func (e *Expr) String() string { return e.text }

// Notes say how the roll was read, where its author may have meant otherwise.
func (e *Expr) Notes() []string { return slices.Clone(e.notes) }

// Explodes reports whether some die of the roll may explode any number of times.
func (e *Expr) Explodes() bool { return e.explodes }

// Outcome is a total of a roll, with its exact chance.
type Outcome struct {
	Value  int64
	Chance *big.Rat
}

// Distribution lists the totals that can occur, in ascending order. It fails
// if they have no end; see [Budget.Clamped] and Tables.
func (e *Expr) Distribution() ([]Outcome, error) { return new(Budget).Distribution(e) }

// refusal words a limit that the roll is past.
func (e *Expr) refusal(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fmt.Errorf("the roll %s is too large: %w", e.text, err)
}
