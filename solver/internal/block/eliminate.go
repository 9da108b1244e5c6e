package block

// Gaussian elimination without subtraction, after W. K. Grassmann, M. I. Taksar
// and D. P. Heyman, "Regenerative analysis and steady state distributions for
// Markov chains" (1985): a pivot is the sum of what leaves its state.

import (
	"slices"

	"fates/solver/internal/arith"
)

// EliminationRoundings bounds the error of eliminating a block and solving with
// it, as a number of roundings. docs/method.md derives it.
func EliminationRoundings(size, longestRow int) float64 {
	n := float64(size)
	return 4*(n+3)*(n+3)*(n+3) + 2*n*float64(longestRow+2)
}

// factors is I - Q as a product of two triangular matrices, without their signs.
type factors[T any] struct {
	*pattern
	arithmetic  arith.Arithmetic[T]
	multipliers [][]T // beside pattern.lower
	chances     [][]T // beside pattern.upper
	visits      []T   // the inverted pivots
}

func factorise[T any](block *Block, shape *pattern, weights *arith.Weights[T], budget Budget) (*factors[T], error) {
	a, size := weights.Arithmetic, block.size()
	f := &factors[T]{shape, a, make([][]T, size), make([][]T, size), make([]T, size)}
	store, row, exits := make([]T, shape.entries), make([]T, size), make([]T, size)
	for _, state := range shape.order {
		for _, edge := range block.inner.at(int(state)) {
			a.Set(&row[edge.To], weights.Of(edge.Chance))
		}
		for _, edge := range block.exits.at(int(state)) {
			a.Add(&exits[state], weights.Of(edge.Chance))
		}
		lower, upper := shape.lower[state], shape.upper[state]
		f.multipliers[state], store = store[:len(lower)], store[len(lower):]
		f.chances[state], store = store[:len(upper)], store[len(upper):]
		for i, pivot := range lower {
			multiplier := &f.multipliers[state][i]
			a.Set(multiplier, &row[pivot])
			a.Clear(&row[pivot])
			a.Mul(multiplier, &f.visits[pivot])
			f.spread(row, multiplier, shape.upper[pivot], f.chances[pivot])
			a.AddMul(&exits[state], multiplier, &exits[pivot])
		}
		a.Clear(&row[state]) // what comes back to the state does not leave it
		a.Set(&f.visits[state], &exits[state])
		for i, to := range upper {
			a.Set(&f.chances[state][i], &row[to])
			a.Add(&f.visits[state], &row[to])
			a.Clear(&row[to])
		}
		a.Invert(&f.visits[state])
		if err := budget.Context.Err(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *factors[T]) solve(direction Direction, b []T) {
	a := f.arithmetic
	if direction == Forward {
		for _, state := range f.order {
			a.Mul(&b[state], &f.visits[state])
			f.spread(b, &b[state], f.upper[state], f.chances[state])
		}
		for _, state := range slices.Backward(f.order) {
			f.spread(b, &b[state], f.lower[state], f.multipliers[state])
		}
		return
	}
	for _, state := range f.order {
		f.gather(&b[state], b, f.lower[state], f.multipliers[state])
	}
	for _, state := range slices.Backward(f.order) {
		f.gather(&b[state], b, f.upper[state], f.chances[state])
		a.Mul(&b[state], &f.visits[state])
	}
}

func (f *factors[T]) spread(into []T, amount *T, places []int32, shares []T) {
	for i, place := range places {
		f.arithmetic.AddMul(&into[place], amount, &shares[i])
	}
}

func (f *factors[T]) gather(sum *T, from []T, places []int32, shares []T) {
	for i, place := range places {
		f.arithmetic.AddMul(sum, &from[place], &shares[i])
	}
}
