package block

// Exact solutions by p-adic lifting, after J. D. Dixon, "Exact solution of
// linear equations using p-adic expansions" (1982). The block is factorised once
// modulo a prime, and each step adds one digit of the solution in that base.

import (
	"math/big"

	"fates/model"
	"fates/solver/internal/arith"
)

// Exact solves blocks in fractions, and checks each solution by substitution.
type Exact struct {
	fractions *model.Fractions
	budget    Budget
	ratios    arith.Ratios
	field     *arith.Residues
	weights   *arith.Weights[arith.Residue]
	small     memo[*factors[arith.Residue]]
}

// NewExact returns a solver for blocks with the given fractions.
func NewExact(fractions *model.Fractions, budget Budget) *Exact {
	s := &Exact{fractions: fractions, budget: budget}
	s.usePrimeBelow(1 << 62)
	return s
}

func (s *Exact) usePrimeBelow(limit uint64) {
	s.field = arith.NewResidues(limit)
	s.weights = &arith.Weights[arith.Residue]{Arithmetic: s.field, Fractions: s.fractions}
	s.small = memo[*factors[arith.Residue]]{}
}

// Solve implements Solver.
func (s *Exact) Solve(block *Block, direction Direction, b []arith.Ratio) error {
	const stateBytes, edgeBytes = 800, 64 // several big.Ints each, beside the factors
	if err := s.budget.Check(stateBytes*int64(block.size()) + edgeBytes*int64(len(block.inner.edges))); err != nil {
		return err
	}
	matrix, err := s.wholeMatrix(block, direction)
	if err != nil {
		return err
	}
	modular, unscale, err := s.factorise(block, matrix.scale)
	if err != nil {
		return err
	}
	right, factor := s.ratios.Factor(b)
	lift := newLifting(matrix, right, s.field)
	// The solution's numerators are as long as the right side plus a determinant.
	rightBits := 0
	for i := range right {
		rightBits = max(rightBits, right[i].BitLen())
	}
	for spareBits := 256; ; spareBits += spareBits / 2 {
		for lift.modulus.BitLen() < rightBits+spareBits {
			lift.step(func(residues []arith.Residue) {
				modular.solve(direction, residues)
				for i := range residues {
					s.field.Mul(&residues[i], &unscale)
				}
			})
			if err := s.budget.Check(lift.bytes()); err != nil {
				return err
			}
		}
		nums, den := lift.fractions(s.budget.Context, spareBits/2)
		if nums == nil || !matrix.isSolution(nums, den, right) {
			continue
		}
		// The matrix was scaled up, so the solution is too small by as much.
		common := new(big.Int).GCD(nil, nil, den, matrix.scale)
		scale := new(big.Int).Quo(matrix.scale, common)
		if den.Quo(den, common); block.size() > smallBlock {
			// Reducing each of many long fractions would cost more than it saves.
			scale.Mul(scale, factor.Num)
			den.Mul(den, factor.Den)
			factor = arith.NewRatio(big.NewInt(1), big.NewInt(1))
		}
		for i := range b {
			b[i] = arith.NewRatio(nums[i].Mul(&nums[i], scale), den)
			s.ratios.Mul(&b[i], &factor)
		}
		return nil
	}
}

// factorise also returns 1/scale. It moves on to another prime if one divides a
// pivot or a denominator.
func (s *Exact) factorise(block *Block, scale *big.Int) (*factors[arith.Residue], arith.Residue, error) {
	const residueBytes = 8
	for ; ; s.usePrimeBelow(s.field.Prime) {
		modular, err := s.small.get(block, func() (*factors[arith.Residue], error) {
			shape, err := analyse(block, s.budget, unlimitedWork, residueBytes)
			if err != nil {
				return nil, err
			}
			return factorise(block, shape, s.weights, s.budget)
		})
		unscale := s.field.FromInt(scale)
		if s.field.Invert(&unscale); err != nil || !s.field.Failed {
			return modular, unscale, err
		}
	}
}

// wholeMatrix is I - Q times a common denominator, by equations.
type wholeMatrix struct {
	terms    rows
	scale    *big.Int
	chances  []*big.Int // beside terms.edges
	diagonal []big.Int
	product  big.Int
}

func (s *Exact) wholeMatrix(block *Block, direction Direction) (*wholeMatrix, error) {
	const wholeBytes, checkEvery = 100, 1 << 10
	m := &wholeMatrix{terms: block.terms(direction), scale: big.NewInt(1), diagonal: make([]big.Int, block.size())}
	scaled := map[model.Fraction]*big.Int{}
	include := func(chance model.Fraction) *big.Int {
		if scaled[chance] == nil {
			scaled[chance] = new(big.Int)
			m.scale, _, _ = s.ratios.CommonDenominator(m.scale, s.fractions.Rat(chance).Denom())
		}
		return scaled[chance]
	}
	for i, edge := range m.terms.edges {
		// Rows that were each rescaled have a long common denominator.
		if m.chances = append(m.chances, include(edge.Chance)); i%checkEvery == 0 {
			if err := s.budget.Check(int64(len(scaled)) * int64(wholeBytes+m.scale.BitLen()/8)); err != nil {
				return nil, err
			}
		}
	}
	for _, stay := range block.stays {
		include(stay)
	}
	for chance, whole := range scaled {
		value := s.fractions.Rat(chance)
		whole.Mul(whole.Quo(m.scale, value.Denom()), value.Num())
	}
	for i, stay := range block.stays {
		m.diagonal[i].Sub(m.scale, scaled[stay])
	}
	return m, nil
}

// subtractRow takes equation i, applied to x, from rest.
func (m *wholeMatrix) subtractRow(rest *big.Int, i int, x []big.Int) {
	rest.Sub(rest, m.product.Mul(&x[i], &m.diagonal[i]))
	for j := m.terms.starts[i]; j < m.terms.starts[i+1]; j++ {
		rest.Add(rest, m.product.Mul(&x[m.terms.edges[j].To], m.chances[j]))
	}
}

func (m *wholeMatrix) isSolution(nums []big.Int, den *big.Int, right []big.Int) bool {
	var rest big.Int
	for i := range right {
		if m.subtractRow(rest.Mul(&right[i], den), i, nums); rest.Sign() != 0 {
			return false
		}
	}
	return true
}
