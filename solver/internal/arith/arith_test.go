package arith

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"fates/model"
)

// randomRat favours long runs of ones and zeros, where carries go wrong.
func randomRat(random *rand.Rand) *big.Rat {
	whole := func() *big.Int {
		x := new(big.Int).Lsh(big.NewInt(1), uint(1+random.IntN(200)))
		if random.IntN(2) == 0 {
			x.Mul(x, big.NewInt(1+random.Int64N(math.MaxInt64)))
		}
		return x.Add(x, big.NewInt(random.Int64N(3)-1))
	}
	if random.IntN(4) == 0 {
		return big.NewRat(1+random.Int64N(30), 1+random.Int64N(30))
	}
	return new(big.Rat).SetFrac(whole(), whole())
}

func TestRoundedArithmeticsKeepTheirBits(t *testing.T) {
	t.Run("wide", func(t *testing.T) { checkRounded(t, new(Wides), 10000) })
	t.Run("long", func(t *testing.T) { checkRounded(t, NewLongs(150), 1000) })
	t.Run("long with short chances", func(t *testing.T) { checkRounded(t, NewLongs(1300), 300) })
}

func checkRounded[T any](t *testing.T, a Rounded[T], rounds int) {
	random := rand.New(rand.NewPCG(3, 3))
	value := func(x *T) *big.Rat {
		exact, _ := a.Float(x).Rat(nil)
		return exact
	}
	fraction := func(of *big.Rat, bits int) *big.Rat {
		part := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), uint(bits)))
		return part.Abs(part.Mul(part, of))
	}
	within := func(operation string, got, want, margin *big.Rat) {
		if miss := new(big.Rat).Sub(got, want); miss.Abs(miss).Cmp(margin) > 0 {
			t.Fatalf("%s gave %v; want %v", operation, got, want)
		}
	}
	check := func(operation string, got *T, want *big.Rat) {
		within(operation, value(got), want, fraction(want, a.Bits()))
	}
	for range rounds {
		var x, y, z T
		for _, number := range []*T{&x, &y, &z} {
			exact := randomRat(random)
			a.SetRat(number, exact)
			check("SetRat", number, exact)
		}
		want := new(big.Rat).Mul(value(&x), value(&y))
		want.Add(want, value(&z))
		a.AddMul(&z, &x, &y)
		check("AddMul", &z, want)

		gap, want := a.Gap(&x, &z), new(big.Rat).Sub(value(&x), value(&z))
		got, _ := new(big.Float).SetMantExp(big.NewFloat(gap.Frac), gap.Exp).Rat(nil)
		margin := fraction(new(big.Rat).Add(value(&x), value(&z)), a.Bits()+1)
		within("Gap", got, want, margin.Add(margin, fraction(want, 50)))

		var nudged T
		a.Set(&nudged, &y)
		by := Scaled{math.Copysign(0.5+random.Float64()/2, random.Float64()-0.5), a.Rough(&y).Exp - 1 - random.IntN(2*a.Bits())}
		want, _ = new(big.Float).SetMantExp(big.NewFloat(by.Frac), by.Exp).Rat(nil)
		if want.Add(want, value(&y)); !a.Nudge(&nudged, by) {
			t.Fatalf("Nudge left nothing of %v", want)
		}
		within("Nudge", value(&nudged), want, fraction(slices.MaxFunc([]*big.Rat{want, value(&y)}, (*big.Rat).Cmp), a.Bits()))

		want.Add(value(&z), value(&x))
		a.Add(&z, &x)
		check("Add", &z, want)
		want.Mul(value(&z), value(&y))
		a.Mul(&z, &y)
		check("Mul", &z, want)
		want.Inv(value(&x))
		a.Invert(&x)
		check("Invert", &x, want)
	}
}

func TestAMultipleConvertsInOneRounding(t *testing.T) {
	random, fractions := rand.New(rand.NewPCG(4, 4)), model.NewFractions()
	wides, longs, exact := new(Wides), NewLongs(150), &Weights[Ratio]{Arithmetic: new(Ratios), Fractions: fractions}
	var earlier Ratio
	var before *big.Rat
	for range 1000 {
		unit, times := big.NewRat(1+random.Int64N(2), 1+random.Int64N(1<<62)), random.Uint64()>>random.IntN(64)|2
		multiple, want := fractions.Multiple(fractions.Of(unit), times), new(big.Rat).Mul(unit, new(big.Rat).SetUint64(times))
		for bits, got := range map[int]*big.Float{
			wides.Bits(): wides.Float((&Weights[Wide]{Arithmetic: wides, Fractions: fractions}).Of(multiple)),
			longs.Bits(): longs.Float((&Weights[Long]{Arithmetic: longs, Fractions: fractions}).Of(multiple)),
			51:           big.NewFloat(fractions.Float64(multiple)),
		} {
			miss, _ := got.Rat(nil)
			if relative, _ := miss.Quo(miss.Sub(miss, want), want).Float64(); math.Abs(relative) > math.Exp2(-float64(bits)) {
				t.Fatalf("%v is off by %g of itself in %d bits", want, relative, bits)
			}
		}
		latest := *exact.Of(multiple)
		if latest.Rat().Cmp(want) != 0 || before != nil && earlier.Rat().Cmp(before) != 0 {
			t.Fatalf("got %v after %v; want %v after %v", latest.Rat(), earlier.Rat(), want, before)
		}
		earlier, before = latest, want
	}
}

func TestExactArithmeticsAgreeWithRat(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	ratios, residues := new(Ratios), NewResidues(1<<62)
	for range 50 {
		want, ratio, residue := new(big.Rat), Ratio{}, Residue(0)
		for range 12 {
			x, y := randomRat(random), randomRat(random)
			want.Inv(want.Add(want, new(big.Rat).Mul(x, y)))
			addAndInvert(ratios, &ratio, x, y)
			addAndInvert(residues, &residue, x, y)
		}
		var wantResidue Residue
		if residues.SetRat(&wantResidue, want); ratio.Rat().Cmp(want) != 0 || residue != wantResidue {
			t.Fatalf("got %v and %d; want %v and %d", ratio.Rat(), residue, want, wantResidue)
		}
	}
}

func addAndInvert[T any](a Arithmetic[T], z *T, x, y *big.Rat) {
	var left, right T
	a.SetRat(&left, x)
	a.SetRat(&right, y)
	a.AddMul(z, &left, &right)
	a.Invert(z)
}
