package weights

import (
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func newTestCalc(t *testing.T) *Calc { return NewCalc(t.Context(), 1e10) }

// sameChances compares two distributions whose totals may differ.
func sameChances(a, b Dist) bool {
	totalA, totalB := a.Total(), b.Total()
	return slices.Equal(a.Values, b.Values) && slices.EqualFunc(a.Weights, b.Weights, func(x, y big.Int) bool {
		return new(big.Int).Mul(&x, totalB).Cmp(new(big.Int).Mul(&y, totalA)) == 0
	})
}

func drawDie(t *rapid.T) Dist {
	stride := rapid.SampledFrom([]int64{1, 1, 3, 1_000_000}).Draw(t, "stride")
	faces := rapid.SliceOfN(rapid.Int64Range(-4, 12), 1, 14).Draw(t, "faces")
	for i := range faces {
		faces[i] *= stride
	}
	return Faces(faces)
}

func (c *Calc) addByPairs(a, b Dist) Dist {
	return c.pairwise(a, b, func(x, y int64) int64 { return x + y }, Span.Plus)
}

func TestEveryWayToAddAgrees(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		c, die, n := newTestCalc(t), drawDie(rt), rapid.IntRange(0, 25).Draw(rt, "dice")
		want := Point(0)
		for range n {
			want = c.addByPairs(want, die)
		}
		other := c.Repeat(drawDie(rt), rapid.IntRange(1, 8).Draw(rt, "others"))
		if !sameChances(c.Repeat(die, n), want) || !sameChances(c.Add(want, other), c.addByPairs(want, other)) {
			rt.Fatal("the sums differ")
		}
	})
}

// Products this long go through the Fourier transform; the recurrence shares nothing with it.
func TestLongProductsAgreeWithTheRecurrence(t *testing.T) {
	c, die := newTestCalc(t), Uniform(1, 6)
	a, b := c.Repeat(die, 300), c.Repeat(die, 170)
	got := convolvePacked(a, b, a.bits()+b.bits()+bits.Len(uint(len(b.Values)))).dist()
	if want, ok := c.repeatByRecurrence(die, 470); !ok || !sameChances(got, want) {
		t.Error("300d6 + 170d6 is not 470d6")
	}
}

func TestBothWaysToKeepAgree(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		c, die, n := newTestCalc(t), drawDie(rt), rapid.IntRange(1, 25).Draw(rt, "dice")
		var faces []Face
		for i, value := range die.Values {
			faces = append(faces, Face{Weight: &die.Weights[i], Worth: Point(value)})
		}
		keep := rapid.IntRange(1, n).Draw(rt, "keep")
		if !sameChances(c.keepFirst(n, faces, keep), c.keepRanks([]Group{{Count: n}}, faces, 0, keep)) {
			rt.Fatal("the kept sums differ")
		}
	})
}

func TestFractionsAreInLowestTerms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		product := func() *big.Int {
			x := big.NewInt(1)
			for _, prime := range []int64{2, 3, 5, 997, 1009, 999_983} {
				x.Mul(x, power(big.NewInt(prime), rapid.IntRange(0, 400).Draw(t, "exponent")))
			}
			return x
		}
		weight, total := product(), product()
		if got, want := NewDenominator(total).Fraction(weight), new(big.Rat).SetFrac(weight, total); got.String() != want.String() {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
