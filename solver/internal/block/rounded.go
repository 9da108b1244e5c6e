package block

import (
	"errors"
	"unsafe"

	"fates/model"
	"fates/solver/internal/arith"
)

// Rounded solves blocks in floating point. The solution of a block is within
// EliminationRoundings of the truth, or within the tolerance.
type Rounded[T any] struct {
	// Refined records that some block's error is bounded by the tolerance.
	Refined bool

	arithmetic arith.Rounded[T]
	weights    *arith.Weights[T]
	budget     Budget
	// toleranceBits says that the relative error must be below 2^-toleranceBits.
	toleranceBits int
	small         memo[*factors[T]]
	system        system
}

// NewRounded returns a solver with a tolerance of 2^-toleranceBits.
func NewRounded[T any](a arith.Rounded[T], weights *arith.Weights[T], budget Budget, toleranceBits int) *Rounded[T] {
	return &Rounded[T]{arithmetic: a, weights: weights, budget: budget, toleranceBits: toleranceBits}
}

// Release drops the memory that it keeps from one block for the next.
func (s *Rounded[T]) Release() { s.system, s.small = system{}, memo[*factors[T]]{} }

// MayRefine reports whether a block of this size may use up the tolerance.
func MayRefine(size int) bool { return size > smallBlock }

// Solve implements Solver. Iteration is fast where runs soon leave the block,
// and elimination where little fills in. Neither is known beforehand, so the two
// take turns with growing budgets.
func (s *Rounded[T]) Solve(block *Block, direction Direction, b []T) error {
	const firstSweeps, workPerEdgeSweep, growth = 250, 0.25, 6
	const largeDense, briefSweeps = 500, 40
	if !MayRefine(block.size()) {
		return s.eliminate(block, direction, b, unlimitedWork)
	}
	edges := len(block.inner.edges)
	if mayFillLittle(block.size(), edges) {
		if err := s.eliminate(block, direction, b, 8*edges); !errors.Is(err, errOverBudget) {
			return err
		}
	}
	const stateBytes, edgeBytes = 200, 28
	bytes := int64(block.size())*int64(stateBytes+3*s.entryBytes()) + int64(edges)*edgeBytes
	if err := s.budget.Check(bytes); err != nil {
		return err
	}
	ok := s.system.load(block, direction, s.weights.Fractions)
	if ok && block.size() >= largeDense && s.system.isDenseCheaper(firstSweeps) {
		// Rows so long mostly mix within a few steps, which costs far less than a factorisation.
		if s.refine(s.system.iteration(briefSweeps, s.budget), b) == nil {
			s.Refined = true
			return nil
		}
	}
	for sweeps := firstSweeps; ok; sweeps *= growth {
		err := s.refine(s.system.approximator(sweeps, s.budget), b)
		if isUnsolved(err) && !s.system.isDenseCheaper(sweeps) {
			if again := s.refineByKrylov(sweeps, bytes, b); !isUnsolved(again) {
				err = again
			}
		}
		if errors.Is(err, errStiff) {
			break
		}
		if !errors.Is(err, errOverBudget) {
			s.Refined = true
			return err
		}
		err = s.eliminate(block, direction, b, int(workPerEdgeSweep*growth*float64(sweeps)*float64(edges)))
		if !errors.Is(err, errOverBudget) && (!model.IsLimit(err) || sweeps > mostSweeps) {
			return err
		}
	}
	return s.eliminate(block, direction, b, unlimitedWork)
}

func isUnsolved(err error) bool { return errors.Is(err, errOverBudget) || errors.Is(err, errStiff) }

// refineByKrylov tries multigrid first, which suits runs that wander. Where they drift, the values
// span many powers of ten, which lumping mixes up; but there sweeps alone carry a change far.
func (s *Rounded[T]) refineByKrylov(sweeps int, held int64, b []T) error {
	const vectorBytes, coarseBytes, sweepsPerCycle = 90, 32, 3 // for a state; for a transition
	if held += vectorBytes * int64(len(b)); s.budget.Check(held) != nil {
		return errOverBudget
	}
	if s.budget.Check(held+coarseBytes*int64(len(s.system.block.inner.edges))) == nil {
		if err := s.refine(newLevel(&s.system).krylov(sweeps/sweepsPerCycle, s.budget), b); !isUnsolved(err) {
			return err
		}
	}
	return s.refine((&level{system: &s.system}).krylov(2*sweeps, s.budget), b)
}

// mayFillLittle picks out the blocks that are worth a brief try at elimination: those that are
// nearly a path, and modest sparse ones, whose dense factorisation would cost more.
func mayFillLittle(size, edges int) bool {
	const modestBlock = 256
	return 2*edges <= 5*size || size <= modestBlock && edges <= 8*size
}

// mostSweeps is where iteration gives up on a block that is too large to eliminate.
const mostSweeps = 5000

func (s *Rounded[T]) eliminate(block *Block, direction Direction, b []T, work int) error {
	f, err := s.small.get(block, func() (*factors[T], error) {
		shape, err := analyse(block, s.budget, work, s.entryBytes())
		if err != nil {
			return nil, err
		}
		return factorise(block, shape, s.weights, s.budget)
	})
	if err == nil {
		f.solve(direction, b)
	}
	return err
}

func (s *Rounded[T]) entryBytes() int {
	sample := s.weights.Of(model.One)
	return int(unsafe.Sizeof(*sample)) + s.arithmetic.Bytes(sample)
}
