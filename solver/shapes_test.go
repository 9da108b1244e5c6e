package solver_test

import (
	"math/big"
	"testing"

	"fates/model"
	"fates/solver"
)

// Each of these chains has a shape that defeats one plain method.

const stopped = -1

// mixer jumps all over its states, and from each ends with the same small chance.
func mixer(states int, exit *big.Rat) model.Model {
	jump := new(big.Rat).Sub(big.NewRat(1, 1), exit)
	jump.Quo(jump, big.NewRat(3, 1))
	return model.Define(0, func(at int, next *model.Next[int]) {
		if at == stopped {
			next.Stop("done")
			return
		}
		next.To(stopped, exit)
		for _, to := range []int{at + 1, 7*at + 3, at*at + 5} {
			next.To(to%states, jump)
		}
	})
}

// hub picks one of many spokes, and all but the last lead back to it.
func hub(spokes int) model.Model {
	return model.Define(0, func(at int, next *model.Next[int]) {
		switch at {
		case 0:
			for spoke := 1; spoke <= spokes; spoke++ {
				next.To(spoke, big.NewRat(1, int64(spokes)))
			}
		case spokes:
			next.Stop("done")
		default:
			next.To(0, big.NewRat(1, 2))
			next.To(at%(spokes-1)+1, big.NewRat(1, 2))
		}
	})
}

// retries is a long series of small cycles: send, and if that is lost, send again.
func retries(messages int) model.Model {
	return model.Define(0, func(at int, next *model.Next[int]) {
		switch {
		case at == 2*messages:
			next.Stop("done")
		case at%2 == 0:
			next.To(at+2, big.NewRat(999, 1000))
			next.To(at+1, big.NewRat(1, 1000))
		default:
			next.To(at-1, big.NewRat(1, 1))
		}
	})
}

// runUp takes so many steps, some of them twice or two at once, and then flips a coin until it shows heads.
func runUp(length int) model.Model {
	return model.Define(0, func(at int, next *model.Next[int]) {
		switch {
		case at == stopped:
			next.Stop("done")
		case at == length:
			next.To(stopped, big.NewRat(1, 2))
			next.To(length+1, big.NewRat(1, 2))
		case at == length+1:
			next.To(length, big.NewRat(1, 1))
		case at%2 == 0:
			next.To(at+2, big.NewRat(1, 2))
			next.To(at+1, big.NewRat(1, 2))
		default:
			next.To(at, big.NewRat(1, 2))
			next.To(at+1, big.NewRat(1, 2))
		}
	})
}

func TestAwkwardShapes(t *testing.T) {
	for name, c := range map[string]struct {
		model   model.Model
		options solver.Options
		steps   string
	}{
		"rare exits":       {mixer(10_000, rat("1e-6")), solver.Options{Digits: 10}, "1e6"},
		"a hub":            {hub(30_000), solver.Options{Digits: 10}, "89998"},
		"a hub, exactly":   {hub(400), solver.Options{Exact: true}, "1198"},
		"a long run-up":    {runUp(70_000), solver.Options{Digits: 10}, "70003"},
		"retries":          {retries(3000), solver.Options{Exact: true}, "3003000/999"},
		"retries, to 1000": {retries(3000), solver.Options{Digits: 1000}, "3003000/999"},
	} {
		check(t, name, solve(t, build(t, c.model), c.options).Expected[0].Number, rat(c.steps), c.options)
	}
}

func TestLongNumbersCountAgainstTheMemoryLimit(t *testing.T) {
	options := solver.Options{Digits: 1000, Limits: model.Limits{MaxMemory: 16 << 20}}
	if _, err := solver.Solve(t.Context(), build(t, tightrope(5000)), options); !model.IsLimit(err) {
		t.Errorf("got %v; want a limit", err)
	}
}

func TestAChanceTooSmallToPrintIsNotCalledZero(t *testing.T) {
	stay := rat("1e-1000")
	chain := build(t, &table{rows: []map[int]*big.Rat{{0: stay, 1: new(big.Rat).Sub(rat("1"), stay)}, nil}})
	stays := solver.Measure{Bounded: true, Steps: 700_000, Final: func(state int) model.Fraction { return model.Fraction(1 - state) }}
	for _, digits := range []int{10, 40} {
		if got, err := solver.Expect(t.Context(), chain, stays, []int{0}, solver.Options{Digits: digits}); !model.IsLimit(err) {
			t.Errorf("with %d digits: got %v, %v; want a limit", digits, got, err)
		}
	}
}
