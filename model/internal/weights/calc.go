package weights

import (
	"context"
	"errors"
	"math"
)

// Limits on any one distribution.
const (
	MaxValues = 2_000_000
	maxBits   = 1 << 31 // all weights together
)

// Refusals of work that is past a limit.
var (
	ErrTooManyValues = errors.New("it has more than 2,000,000 different totals")
	ErrTooLarge      = errors.New("its exact chances would take more than 256 MiB")
	ErrTooSlow       = errors.New("its exact chances would take more than a few seconds to work out")
	ErrOverflow      = errors.New("its totals grow too large")
)

// Calc does arithmetic within a budget. Each operation estimates its cost
// before it starts, in units of roughly a nanosecond; the clock is never read,
// so a roll is served or refused alike on every machine.
type Calc struct {
	ctx  context.Context
	left float64
}

// NewCalc returns a Calc that may spend the budget.
func NewCalc(ctx context.Context, budget float64) *Calc { return &Calc{ctx, budget} }

// Left is what remains of the budget.
func (c *Calc) Left() float64 { return c.left }

// refusal unwinds to Try, which spares the arithmetic an error result on every call.
type refusal struct{ error }

// Try runs work, which may use c, and returns the limit that stopped it, if any.
func (c *Calc) Try(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			refused, ok := cause.(refusal)
			if !ok {
				panic(cause)
			}
			err = refused.error
		}
	}()
	work()
	return nil
}

// foresee refuses at once what would run out of budget later.
func (c *Calc) foresee(cost float64) {
	if cost > c.left {
		panic(refusal{ErrTooSlow})
	}
}

// Spend takes the cost from the budget.
func (c *Calc) Spend(cost float64) {
	if err := c.ctx.Err(); err != nil {
		panic(refusal{err})
	}
	c.foresee(cost)
	c.left -= cost
}

// reserve accounts for making so many weights of this size.
func (c *Calc) reserve(values float64, bits int) {
	switch {
	case values > MaxValues:
		panic(refusal{ErrTooManyValues})
	case values*float64(bits) > maxBits:
		panic(refusal{ErrTooLarge})
	}
	c.Spend(500 + values*(40+3*words(bits)))
}

// hold counts bits that are in memory at the same time.
func hold(held *float64, bits float64) {
	if *held += bits; *held > maxBits {
		panic(refusal{ErrTooLarge})
	}
}

func (c *Calc) checkRange(s Span) {
	if s.Low < -Unbounded/4 || s.High > Unbounded/4 {
		panic(refusal{ErrOverflow})
	}
}

func words(bits int) float64 { return float64(bits/64 + 1) }

// productCost is for multiplying two numbers and adding the result to a third.
func productCost(aBits, bBits int) float64 {
	const karatsubaFrom = 40
	long, short := words(max(aBits, bBits)), words(min(aBits, bBits))
	if short > karatsubaFrom {
		short = 1.3 * karatsubaFrom * math.Pow(short/karatsubaFrom, math.Log2(3)-1)
	}
	return 25 + long*(short+1)
}
