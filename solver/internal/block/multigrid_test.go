package block

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"fates/model"
	"fates/solver/internal/arith"
)

// gridBlock is a walk on a square until it steps off. It goes west so many times for every 100 that it goes any other way.
func gridBlock(side int, west int64, fractions *model.Fractions) *Block {
	block := new(Block)
	block.Reset(side*side, 0)
	for from := range side * side {
		for _, step := range [][3]int64{{-1, 0, west}, {1, 0, 100}, {0, -1, 100}, {0, 1, 100}} {
			x, y, chance := from%side+int(step[0]), from/side+int(step[1]), fractions.Ratio(step[2], 300+west)
			if min(x, y) < 0 || max(x, y) == side {
				block.AddExit(chance)
			} else {
				block.AddInner(int32(y*side+x), chance)
			}
		}
		block.EndState(model.Zero)
	}
	return block
}

func TestKrylovAgreesWithElimination(t *testing.T) {
	const toleranceBits, side = 50, 40
	random, fractions, wides := rand.New(rand.NewPCG(3, 9)), model.NewFractions(), new(arith.Wides)
	for name, block := range map[string]*Block{
		"fair": gridBlock(side, 100, fractions), "biased": gridBlock(side, 110, fractions), "drifting": gridBlock(side, 2000, fractions),
		"random": randomBlock(random, 600, 1000, fractions),
	} {
		for _, direction := range []Direction{Forward, Backward} {
			s := NewRounded(wides, &arith.Weights[arith.Wide]{Arithmetic: wides, Fractions: fractions}, Budget{Context: t.Context()}, toleranceBits)
			got := make([]arith.Wide, block.size())
			wides.SetRat(&got[random.IntN(len(got))], big.NewRat(1, 3))
			want := slices.Clone(got)
			if err := s.eliminate(block, direction, want, unlimitedWork); err != nil || !s.system.load(block, direction, fractions) {
				t.Fatal(name, err)
			}
			if err := s.refineByKrylov(250, 0, got); err != nil {
				t.Fatalf("%s, forward %t: %v", name, direction, err)
			}
			checkWithin(t, name, got, want, toleranceBits)
		}
	}
}

func checkWithin(t *testing.T, name string, got, want []arith.Wide, toleranceBits int) {
	t.Helper()
	wides := new(arith.Wides)
	for i := range got {
		gap, whole := wides.Gap(&got[i], &want[i]), wides.Rough(&want[i])
		if off := math.Ldexp(math.Abs(gap.Frac)/whole.Frac, gap.Exp-whole.Exp+toleranceBits); off > 1 {
			t.Fatalf("%s: entry %d is off by %g times the tolerance", name, i, off)
		}
	}
}

func TestALargerGridNeedsFewMoreCycles(t *testing.T) {
	const cycles = 40
	for _, side := range []int{30, 240} {
		for _, direction := range []Direction{Forward, Backward} {
			var s system
			fractions, b := model.NewFractions(), make([]float64, side*side)
			s.load(gridBlock(side, 100, fractions), direction, fractions)
			b[len(b)/3] = 1
			if _, err := newLevel(&s).krylov(cycles, Budget{Context: t.Context()})(b, nil, 0); err != nil {
				t.Errorf("side %d, forward %t: %v", side, direction, err)
			}
		}
	}
}
