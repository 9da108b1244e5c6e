package block

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"fates/model"
	"fates/solver/internal/arith"
)

var errStiff = errors.New("the block is beyond the precision or range of float64")

// The ranges within which no product in a system underflows or overflows.
const (
	leastChance = 1e-40
	leastValue  = 1e-220
	mostValue   = 1e200
)

// system is a block's equations in float64, each divided by its diagonal:
//
//	x[i] = b[i] + Σ share × x[other],  share = visits[i] × chance
type system struct {
	terms     rows
	direction Direction
	stays     []model.Fraction
	shares    []float64 // beside terms.edges
	visits    []float64
	longest   int
}

// newSystem reports false if a chance is too small for float64 to be trusted.
func newSystem(block *Block, direction Direction, fractions *model.Fractions) (*system, bool) {
	s := &system{terms: block.terms(direction), direction: direction, stays: block.stays, visits: make([]float64, block.size())}
	s.shares = make([]float64, 0, len(s.terms.edges))
	visits := map[model.Fraction]float64{}
	for i, stay := range block.stays {
		if s.visits[i] = visits[stay]; s.visits[i] == 0 {
			leave, _ := arith.Complement(fractions.Rat(stay)).Float64()
			s.visits[i], visits[stay] = 1/leave, 1/leave
		}
		s.longest = max(s.longest, len(s.terms.at(i)))
		for _, edge := range s.terms.at(i) {
			// Each state of a block has an inner transition, so this bounds its visits too.
			chance := fractions.Float64(edge.Chance)
			if chance < leastChance {
				return nil, false
			}
			s.shares = append(s.shares, s.visits[i]*chance)
		}
	}
	return s, true
}

// inflow is the sum in equation i.
func (s *system) inflow(i int, x []float64) (sum float64) {
	start, end := s.terms.starts[i], s.terms.starts[i+1]
	edges, shares := s.terms.edges[start:end], s.shares[start:end]
	for j, edge := range edges {
		sum += shares[j] * x[edge.To]
	}
	return sum
}

// approximator returns a guess at the solution for b. It aims to satisfy
// equation i within accuracy × scale[i]; a nil scale stands for the solution.
// Nothing depends on its being right, as refine checks the result.
type approximator func(b, scale []float64, accuracy float64) ([]float64, error)

// approximator picks the cheaper of so many sweeps and a dense factorisation.
func (s *system) approximator(sweeps int, budget Budget) approximator {
	const largestDense, flopsPerEdge = 3000, 4
	size := float64(len(s.visits))
	if size <= largestDense && size*size*size/3 <= flopsPerEdge*float64(sweeps)*float64(len(s.terms.edges)) &&
		budget.Limits.CheckMemory("", int64(16*size*size)) == nil {
		return s.dense()
	}
	return func(b, scale []float64, accuracy float64) ([]float64, error) {
		return s.gaussSeidel(budget.Context, b, scale, accuracy, sweeps)
	}
}

// gaussSeidel sweeps in the direction in which states were found, or against it
// for a backward solve, so that a change travels far within one sweep.
func (s *system) gaussSeidel(ctx context.Context, b, scale []float64, accuracy float64, sweeps int) ([]float64, error) {
	x := make([]float64, len(b))
	if scale == nil {
		scale = x
	}
	for range sweeps {
		settled := s.sweep(x, b, scale, accuracy)
		if err := ctx.Err(); settled || err != nil {
			return x, err
		}
	}
	return nil, errOverBudget
}

func (s *system) sweep(x, b, scale []float64, accuracy float64) (settled bool) {
	first, step := 0, 1
	if s.direction == Backward {
		first, step = len(x)-1, -1
	}
	b, scale, settled = b[:len(x)], scale[:len(x)], true
	for i := first; uint(i) < uint(len(x)); i += step {
		before := x[i]
		x[i] = b[i] + s.inflow(i, x)
		settled = settled && math.Abs(x[i]-before) <= accuracy*scale[i]
	}
	return settled
}

func (s *system) dense() approximator {
	size := len(s.visits)
	matrix := mat.NewDense(size, size, nil)
	for i := range size {
		matrix.Set(i, i, 1)
		for j, edge := range s.terms.at(i) {
			matrix.Set(i, int(edge.To), -s.shares[s.terms.starts[i]+j])
		}
	}
	var lu mat.LU
	lu.Factorize(matrix)
	return func(b, _ []float64, _ float64) ([]float64, error) {
		x := make([]float64, size)
		if lu.SolveVecTo(mat.NewVecDense(size, x), false, mat.NewVecDense(size, b)) != nil {
			return nil, errStiff
		}
		return x, nil
	}
}
