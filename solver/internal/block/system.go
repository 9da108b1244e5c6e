package block

import (
	"errors"

	"gonum.org/v1/gonum/mat"

	"fates/model"
	"fates/solver/internal/arith"
)

var errStiff = errors.New("the block is beyond the precision or range of float64")

// Within this range of values and visits, no product overflows, and what one
// loses to underflow is far below the rounding of the sum that it is part of.
const (
	leastValue = 1e-220
	mostValue  = 1e40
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
	// slowFactor is by how much a sweep shrinks the error, if that is slow and known.
	slowFactor float64
	// overshoot is the part of each change that a sweep adds once more.
	overshoot      float64
	overshotInVain bool
}

// newSystem reports false if a state is left too rarely for float64 to be trusted.
func newSystem(block *Block, direction Direction, fractions *model.Fractions) (*system, bool) {
	s := &system{terms: block.terms(direction), direction: direction, stays: block.stays, visits: make([]float64, block.size())}
	s.shares = make([]float64, 0, len(s.terms.edges))
	visits := map[model.Fraction]float64{}
	for i, stay := range block.stays {
		if s.visits[i] = visits[stay]; s.visits[i] == 0 {
			leave, _ := arith.Complement(fractions.Rat(stay)).Float64()
			s.visits[i], visits[stay] = 1/leave, 1/leave
		}
		if s.visits[i] > mostValue {
			return nil, false
		}
		s.longest = max(s.longest, len(s.terms.at(i)))
		for _, edge := range s.terms.at(i) {
			s.shares = append(s.shares, s.visits[i]*fractions.Float64(edge.Chance))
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
		budget.Check(int64(16*size*size)) == nil {
		return s.dense()
	}
	return func(b, scale []float64, accuracy float64) ([]float64, error) {
		return s.gaussSeidel(budget.Context, b, scale, accuracy, sweeps)
	}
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
