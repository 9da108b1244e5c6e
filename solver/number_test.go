package solver_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"fates/solver"
)

func rat(text string) *big.Rat {
	value, _ := new(big.Rat).SetString(text)
	return value
}

func TestDecimal(t *testing.T) {
	for _, c := range []struct {
		number solver.Number
		want   [3]string
	}{
		{solver.Exactly(rat("1/3")), [3]string{"0.3333", "0.333333", "0.333334"}},
		{solver.Exactly(rat("-2/3")), [3]string{"-0.6667", "-0.666667", "-0.666666"}},
		{solver.Exactly(rat("7/2")), [3]string{"3.5", "3.5", "3.5"}},
		{solver.Exactly(rat("3500000")), [3]string{"3500000", "3500000", "3500000"}},
		{solver.Exactly(rat("1234567")), [3]string{"1.235e6", "1.23456e6", "1.23457e6"}},
		{solver.Exactly(rat("0.99999999")), [3]string{"1.000", "0.999999", "1.00000"}},
		{solver.Exactly(rat("1.5e-30")), [3]string{"1.5e-30", "1.5e-30", "1.5e-30"}},
		{solver.Between(rat("0.49999999"), rat("0.50000001")), [3]string{"0.5000", "0.499999", "0.500001"}},
		{solver.Between(rat("2"), nil), [3]string{"2", "2", "inf"}},
		{solver.Number{}, [3]string{"0", "0", "0"}},
		{solver.Infinity(), [3]string{"inf", "inf", "inf"}},
	} {
		if value, lower, upper := c.number.Decimal(4); [3]string{value, lower, upper} != c.want {
			t.Errorf("got %s in [%s, %s]; want %v", value, lower, upper, c.want)
		}
	}
}

func TestPrintedBoundsKeepThePromise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	held := 0
	for range 3000 {
		digits := 1 + random.IntN(12)
		lower := big.NewRat(1+random.Int64N(1<<random.IntN(60)), 1+random.Int64N(1<<random.IntN(60)))
		upper := new(big.Rat).Mul(lower, big.NewRat(1<<50+random.Int64N(1<<random.IntN(40)), 1<<50))
		number := solver.Between(lower, upper)
		_, low, high := number.Decimal(digits)
		if rat(low).Cmp(lower) > 0 || rat(high).Cmp(upper) < 0 {
			t.Fatalf("[%s, %s] does not hold [%v, %v]", low, high, lower, upper)
		}
		width := new(big.Rat).Sub(rat(high), rat(low))
		for range digits {
			width.Mul(width, rat("10"))
		}
		if number.Holds(digits) {
			if held++; width.Cmp(lower) > 0 {
				t.Fatalf("[%s, %s] is said to hold %d digits", low, high, digits)
			}
		}
	}
	if held < 1000 || held > 2900 {
		t.Errorf("%d of 3000 numbers held their digits; want some of each kind", held)
	}
}

func TestArithmeticEnclosesTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	around := func() (*big.Rat, solver.Number) {
		value := big.NewRat((10+random.Int64N(20))*(2*random.Int64N(2)-1), 7)
		if random.IntN(3) == 0 {
			return value, solver.Exactly(value)
		}
		return value, solver.Between(new(big.Rat).Sub(value, big.NewRat(random.Int64N(5), 4)), new(big.Rat).Add(value, big.NewRat(random.Int64N(5), 4)))
	}
	for range 2000 {
		a, x := around()
		b, y := around()
		least, most := a, b
		if a.Cmp(b) > 0 {
			least, most = b, a
		}
		for i, c := range []struct {
			got  solver.Number
			want *big.Rat
		}{
			{x.Add(y), new(big.Rat).Add(a, b)}, {x.Sub(y), new(big.Rat).Sub(a, b)}, {x.Mul(y), new(big.Rat).Mul(a, b)},
			{x.Quo(y), new(big.Rat).Quo(a, b)}, {x.Min(y), least}, {x.Max(y), most},
			{x.Sub(y).Abs(), new(big.Rat).Sub(most, least)}, {x.Mul(x).Sqrt(5), new(big.Rat).Abs(a)},
		} {
			lower, upper := c.got.Bounds()
			if lower.Cmp(c.want) > 0 || upper.Cmp(c.want) < 0 || x.Exact() != nil && y.Exact() != nil && c.got.Exact() == nil {
				t.Fatalf("operation %d on %v and %v gave %v; want %v", i, x, y, c.got, c.want)
			}
		}
	}
	if got := solver.Exactly(rat("2")).Sqrt(10).String(); got != "1.414213562" {
		t.Errorf("the root of 2 is %s", got)
	}
	if got := solver.Exactly(rat("1")).Quo(solver.Between(rat("0"), rat("1/4"))).String(); got != "[4, inf]" {
		t.Errorf("1 over what may be 0 is %s", got)
	}
}
