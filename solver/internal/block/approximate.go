package block

import "gonum.org/v1/gonum/mat"

// approximator returns a guess at the solution for b. It aims to satisfy
// equation i within accuracy × scale[i]; a nil scale stands for the solution.
// Nothing depends on its being right, as refine checks the result.
type approximator func(b, scale []float64, accuracy float64) ([]float64, error)

// approximator picks the cheaper of so many sweeps and a dense factorisation.
func (s *system) approximator(sweeps int, budget Budget) approximator {
	if size := int64(len(s.visits)); s.isDenseCheaper(sweeps) && budget.Check(16*size*size) == nil {
		return s.dense()
	}
	return s.iteration(sweeps, budget)
}

func (s *system) isDenseCheaper(sweeps int) bool {
	const largestDense, flopsPerEdge = 3000, 4
	size := float64(len(s.visits))
	return size <= largestDense && size*size*size/3 <= flopsPerEdge*float64(sweeps)*float64(len(s.block.inner.edges))
}

func (s *system) iteration(sweeps int, budget Budget) approximator {
	return func(b, scale []float64, accuracy float64) ([]float64, error) {
		return s.gaussSeidel(budget.Context, b, scale, accuracy, sweeps)
	}
}

func (s *system) dense() approximator {
	size := len(s.visits)
	matrix := mat.NewDense(size, size, nil)
	for i := range size {
		matrix.Set(i, i, 1)
		row := matrix.RawRowView(i)
		for _, pair := range s.equation(i) {
			row[pair.others[0]] -= pair.shares[0]
			row[pair.others[1]] -= pair.shares[1]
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
