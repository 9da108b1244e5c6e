package solver_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"fates/model"
	"fates/solver"
)

// table is a chain written out: rows[s] maps a target to its chance, and a
// state with no row stops. Every state earns its number modulo 3.
type table struct {
	rows []map[int]*big.Rat
}

func outcomeOf(state int) string { return fmt.Sprint("end", state) }

func rewardOf(state int) *big.Rat { return big.NewRat(int64(state%3), 1) }

func (*table) Shape() model.Shape { return model.Shape{Words: 1, Rewards: []string{"score"}} }

func (t *table) NewStepper(f *model.Fractions) model.Stepper { return tableStepper{t, f} }

type tableStepper struct {
	*table
	fractions *model.Fractions
}

func (tableStepper) Start(add func(model.State, model.Fraction) error) error {
	return add(model.State{0}, model.One)
}

func (s tableStepper) Step(from model.State, row *model.Row) error {
	state := int(from[0])
	row.Earn(0, s.fractions.Of(rewardOf(state)))
	s.move(state, row)
	return nil
}

func (s tableStepper) move(state int, row *model.Row) {
	if s.rows[state] == nil {
		row.Stop(outcomeOf(state))
	}
	for to := range s.rows {
		if chance := s.rows[state][to]; chance != nil {
			row.To(model.State{uint64(to)}, s.fractions.Of(chance))
		}
	}
}

// randomTable has the given number of states with rows, and three that stop.
// In a stiff one, weights differ by up to 2^stiffness.
func randomTable(random *rand.Rand, states, degree, stiffness int) *table {
	t := &table{rows: make([]map[int]*big.Rat, states+3)}
	for state := range states {
		weights, total := map[int]*big.Rat{}, new(big.Rat)
		for range 1 + random.IntN(degree) {
			weight := new(big.Int).Lsh(big.NewInt(1+random.Int64N(4)), uint(stiffness*random.IntN(2)))
			to := random.IntN(len(t.rows))
			if weights[to] == nil {
				weights[to] = new(big.Rat).SetInt(weight)
				total.Add(total, weights[to])
			}
		}
		for _, weight := range weights {
			weight.Quo(weight, total)
		}
		t.rows[state] = weights
	}
	return t
}

// naive solves (I - Q)v = gain by dense Gauss-Jordan elimination, on the states
// that can still stop. It shares nothing with the solver.
func (t *table) naive(gain func(state int) *big.Rat) []*big.Rat {
	size, canStop := len(t.rows), t.reaches(func(state int) bool { return t.rows[state] == nil })
	matrix := make([][]big.Rat, size)
	for i := range matrix {
		matrix[i] = make([]big.Rat, size+1)
		matrix[i][i].SetInt64(1)
		if !canStop[i] {
			continue
		}
		matrix[i][size].Set(gain(i))
		for j, chance := range t.rows[i] {
			matrix[i][j].Sub(&matrix[i][j], chance)
		}
	}
	for k := range matrix {
		for i := range matrix {
			if i == k || matrix[i][k].Sign() == 0 {
				continue
			}
			factor := new(big.Rat).Quo(&matrix[i][k], &matrix[k][k])
			for j := k; j <= size; j++ {
				if matrix[k][j].Sign() != 0 {
					matrix[i][j].Sub(&matrix[i][j], new(big.Rat).Mul(factor, &matrix[k][j]))
				}
			}
		}
	}
	values := make([]*big.Rat, size)
	for i := range values {
		values[i] = new(big.Rat).Quo(&matrix[i][size], &matrix[i][i])
	}
	return values
}

func (t *table) reaches(goal func(int) bool) []bool {
	reaches := make([]bool, len(t.rows))
	for range t.rows {
		for state, row := range t.rows {
			reaches[state] = reaches[state] || goal(state)
			for to := range row {
				reaches[state] = reaches[state] || reaches[to]
			}
		}
	}
	return reaches
}

// earnsForEver reports the states from which a run can circle for ever through a reward.
func (t *table) earnsForEver() []bool {
	return t.reaches(func(state int) bool {
		if t.rows[state] == nil || rewardOf(state).Sign() == 0 {
			return false
		}
		returns := t.reaches(func(other int) bool { return other == state })
		return !t.reaches(func(other int) bool { return !returns[other] })[state]
	})
}

func build(t testing.TB, m model.Model) *model.Chain {
	t.Helper()
	chain, err := model.Build(t.Context(), m, model.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return chain
}

func solve(t testing.TB, chain *model.Chain, options solver.Options) *solver.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), chain, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// check fails unless got is want as a fraction, or holds it to the digits.
// A nil want is infinite.
func check(t testing.TB, name string, got solver.Number, want *big.Rat, options solver.Options) {
	t.Helper()
	if want == nil || got.IsInf() {
		if want != nil || !got.IsInf() {
			t.Errorf("%s = %v; want %v", name, got, want)
		}
		return
	}
	lower, upper := got.Bounds()
	switch {
	case options.Exact && (got.Exact() == nil || got.Exact().Cmp(want) != 0):
		t.Errorf("%s = %v; want exactly %v", name, got, want)
	case upper == nil || lower.Cmp(want) > 0 || upper.Cmp(want) < 0:
		t.Errorf("%s = %v with %d digits does not hold %v", name, got, options.Digits, want.FloatString(30))
	case !got.Holds(max(options.Digits, 1)):
		t.Errorf("%s = %v lacks its %d digits", name, got, options.Digits)
	}
}

func find(numbers []solver.Named, name string) solver.Number {
	for _, n := range numbers {
		if n.Name == name {
			return n.Number
		}
	}
	return solver.Number{}
}
