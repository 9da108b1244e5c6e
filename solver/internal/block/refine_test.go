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

// randomBlock is a ring with short cuts, and leaves each state with a chance of 1/leak.
func randomBlock(random *rand.Rand, size int, leak int64, fractions *model.Fractions) *Block {
	block := new(Block)
	block.Reset(size, 0)
	for from := range size {
		targets := append([]int{0}, random.Perm(size - 2)[:random.IntN(4)]...)
		share := fractions.Ratio(leak-1, leak*int64(len(targets)+1))
		for i, target := range targets {
			block.AddInner(int32((from+1+min(i, 1)+target)%size), share)
		}
		block.AddExit(fractions.Ratio(1, leak))
		block.EndState(share)
	}
	return block
}

// The approximator here is off by a known part in one entry, so that some errors
// lie just inside the tolerance and some just outside.
func TestAWrongApproximationIsNeverAccepted(t *testing.T) {
	const size, toleranceBits = 20, 50
	accepted, refused := 0, 0
	for seed := range uint64(600) {
		random, fractions, wides := rand.New(rand.NewPCG(seed, 9)), model.NewFractions(), new(arith.Wides)
		block, direction := randomBlock(random, size, 2<<random.IntN(10), fractions), Direction(seed%2 == 0)
		weights := &arith.Weights[arith.Wide]{Arithmetic: wides, Fractions: fractions}
		solver := NewRounded(wides, weights, Budget{Context: t.Context()}, toleranceBits)
		got := make([]arith.Wide, size)
		wides.SetRat(&got[random.IntN(size)], big.NewRat(1, 3))
		want := slices.Clone(got)
		if err := solver.eliminate(block, direction, want, unlimitedWork); err != nil || !solver.system.load(block, direction, fractions) {
			t.Fatalf("seed %d: the block cannot be solved: %v", seed, err)
		}
		honest, wrongBits := solver.system.dense(), random.IntN(45)-2
		err := solver.refine(func(b, scale []float64, accuracy float64) ([]float64, error) {
			x, err := honest(b, scale, accuracy)
			x[random.IntN(size)] *= 1 + math.Ldexp(2*random.Float64()-1, -wrongBits)
			return x, err
		}, got)
		if err != nil {
			refused++
			continue
		}
		accepted++
		for i := range got {
			gap, whole := wides.Gap(&got[i], &want[i]), wides.Rough(&want[i])
			if off := math.Ldexp(math.Abs(gap.Frac)/whole.Frac, gap.Exp-whole.Exp+toleranceBits); off > 1 {
				t.Fatalf("seed %d: entry %d is off by %g times the tolerance", seed, i, off)
			}
		}
	}
	if accepted < 400 || refused < 20 {
		t.Errorf("%d solutions were accepted and %d refused; both should be common", accepted, refused)
	}
}
