package block

import (
	"errors"
	"fmt"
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

// problem is a random block, loaded into a solver, with one entry in its right side.
type problem struct {
	*Rounded[arith.Wide]
	random *rand.Rand
	block  *Block
	b      []arith.Wide
}

func newProblem(t *testing.T, seed uint64, toleranceBits int) problem {
	const size = 20
	random, fractions, wides := rand.New(rand.NewPCG(seed, 9)), model.NewFractions(), new(arith.Wides)
	weights := &arith.Weights[arith.Wide]{Arithmetic: wides, Fractions: fractions}
	p := problem{
		NewRounded(wides, weights, Budget{Context: t.Context()}, toleranceBits), random,
		randomBlock(random, size, 2<<random.IntN(10), fractions), make([]arith.Wide, size),
	}
	wides.SetRat(&p.b[random.IntN(size)], big.NewRat(1, 3))
	if !p.system.load(p.block, seed%2 == 0, fractions) {
		t.Fatalf("seed %d: the block is stiff", seed)
	}
	return p
}

func (p problem) guessed(t *testing.T) *refinement[arith.Wide] {
	r := p.newRefinement(p.b)
	if err := r.makeGuess(p.system.dense()); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAStepBoundIsChecked(t *testing.T) {
	p := newProblem(t, 1, 50)
	guess := p.guessed(t).guess
	if steps, err := p.system.boundSteps(guess, p.system.dense()); err != nil || steps <= 1 {
		t.Errorf("an honest bound gave %g steps, %v", steps, err)
	}
	oneStep := func(b, _ []float64, _ float64) ([]float64, error) { return b, nil }
	if steps, err := p.system.boundSteps(guess, oneStep); !errors.Is(err, errStiff) {
		t.Errorf("a false bound gave %g steps, %v", steps, err)
	}
}

func TestNothingIsProvenFarFromTheGuess(t *testing.T) {
	r := newProblem(t, 2, 50).guessed(t)
	if left := r.residual(); left.logSize > -40 {
		t.Fatalf("a good guess leaves 2^%g", left.logSize)
	}
	r.Nudge(&r.b[0], arith.Scaled{Frac: 0.5, Exp: 100})
	if left := r.residual(); !math.IsInf(left.logSize, 1) {
		t.Errorf("an inflow far above the guess leaves 2^%g", left.logSize)
	}
	if !r.nudge(r.guess, r.unit-1) || r.nudge(r.guess, r.unit) {
		t.Error("a solution may be 1.5 times its guess, but not 2.5 times")
	}
}

// Corrections can bring the computed residual below its own rounding.
func TestAToleranceBeyondTheArithmeticIsRefused(t *testing.T) {
	for seed := range uint64(20) {
		if p := newProblem(t, seed, arith.WideBits-8); p.refine(p.system.dense(), p.b) == nil {
			t.Fatalf("seed %d: accepted", seed)
		}
	}
}

// An honest correction leaves only rounding, so the margin is most of the bound.
func TestWhatACorrectionLeavesIsBounded(t *testing.T) {
	exactly := func(value float64) *big.Rat { return new(big.Rat).SetFloat64(value) }
	for seed := range uint64(100) {
		p := newProblem(t, seed, 50)
		r, fractions := p.guessed(t), p.weights.Fractions
		residual := r.residual().values
		correction, err := p.system.dense()(residual, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		bound, terms := exactly(p.system.leftBy(correction, residual, r.guess)), p.block.terms(p.system.direction)
		for i := range correction {
			left := new(big.Rat)
			for _, term := range terms.at(i) {
				left.Add(left, new(big.Rat).Mul(fractions.Rat(term.Chance), exactly(correction[term.To])))
			}
			left.Quo(left, arith.Complement(fractions.Rat(p.block.stays[i]))).Add(left, exactly(residual[i])).Sub(left, exactly(correction[i]))
			if left.Abs(left).Quo(left, exactly(r.guess[i])).Cmp(bound) > 0 {
				t.Fatalf("seed %d: equation %d is left with %s, above the bound of %s", seed, i, left.FloatString(20), bound.FloatString(20))
			}
		}
	}
}

// The approximator here is off by a known part in one entry, so that some errors
// lie just inside the tolerance and some just outside.
func TestAWrongApproximationIsNeverAccepted(t *testing.T) {
	const toleranceBits = 50
	accepted, refused := 0, 0
	for seed := range uint64(600) {
		p := newProblem(t, seed, toleranceBits)
		got, want := p.b, slices.Clone(p.b)
		if err := p.eliminate(p.block, p.system.direction, want, unlimitedWork); err != nil {
			t.Fatal(err)
		}
		honest, wrongBits := p.system.dense(), p.random.IntN(45)-2
		err := p.refine(func(b, scale []float64, accuracy float64) ([]float64, error) {
			x, err := honest(b, scale, accuracy)
			x[p.random.IntN(len(x))] *= 1 + math.Ldexp(2*p.random.Float64()-1, -wrongBits)
			return x, err
		}, got)
		if err != nil {
			refused++
			continue
		}
		accepted++
		checkWithin(t, fmt.Sprint("seed ", seed), got, want, toleranceBits)
	}
	if accepted < 400 || refused < 20 {
		t.Errorf("%d solutions were accepted and %d refused; both should be common", accepted, refused)
	}
}
