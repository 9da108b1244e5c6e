package model_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"fates/compare"
	"fates/compare/sim"
	"fates/model"
	"fates/solver"
)

// scripted is a model of one word, whose step is a function.
type scripted func(from uint64, row *model.Row, fractions *model.Fractions)

func (scripted) Shape() model.Shape {
	return model.Shape{Words: 1, Rewards: []string{"time", "gold"}, Variables: []model.Variable{
		{Name: "n", Value: func(state model.State) int64 { return int64(state[0]) }},
		{Name: "odd", IsBool: true, Value: func(state model.State) int64 { return int64(state[0] % 2) }},
	}}
}

func (s scripted) NewStepper(fractions *model.Fractions) model.Stepper {
	return scriptedStepper{s, fractions}
}

type scriptedStepper struct {
	step      scripted
	fractions *model.Fractions
}

func (scriptedStepper) Start(add func(model.State, model.Fraction) error) error {
	return add(model.State{1}, model.One)
}

func (s scriptedStepper) Step(from model.State, row *model.Row) error {
	s.step(from[0], row, s.fractions)
	return nil
}

const leaves = 1 << 14 // enough for the workers to take part

// tree has choices in two of three inner states. Both choices can lead to 2n.
func tree(n uint64, row *model.Row, fractions *model.Fractions) {
	half := fractions.Ratio(1, 2)
	if row.Earn(0, model.One); n >= leaves {
		row.Stop("leaf")
		return
	}
	if n%3 != 0 {
		row.Choose("left")
		row.To(model.State{2 * n}, half)
		row.To(model.State{2 * n}, half)
		row.Choose("either")
		row.Earn(1, fractions.Ratio(int64(n%5), 1))
	}
	row.To(model.State{2 * n}, half)
	row.To(model.State{2*n + 1}, half)
}

func TestChoicesAreRowsInGroups(t *testing.T) {
	chain, err := model.Build(t.Context(), scripted(tree), model.Limits{})
	if err != nil || !chain.HasChoices() || chain.States() != 2*leaves-1 {
		t.Fatal(chain.States(), err)
	}
	fractions := chain.Fractions()
	for state := range chain.States() {
		n, got, want := chain.State(state)[0], "", ""
		for choice := range chain.Choices(state) {
			got += fmt.Sprint(choice.Name, " ", fractions.Rat(choice.Rewards[0]), " ", fractions.Rat(choice.Rewards[1]))
			for _, edge := range choice.Row {
				got += fmt.Sprint(" ", chain.State(int(edge.To))[0], "@", fractions.Rat(edge.Chance))
			}
			got += ";"
		}
		if n < leaves && n%3 != 0 {
			want = fmt.Sprintf("left 0/1 0/1 %d@1/1;either 0/1 %d/1 %[1]d@1/2 %[3]d@1/2;", 2*n, n%5, 2*n+1)
		}
		if got != want || chain.Reward(0, state) != model.One || chain.Reward(1, state) != model.Zero {
			t.Fatalf("%s has the choices %q; want %q", chain.Name(state), got, want)
		}
	}
}

func TestChoicesHaveNoOddsWithoutAStrategy(t *testing.T) {
	chain, err := model.Build(t.Context(), scripted(tree), model.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	variant, err := compare.NewVariant("tree", func(map[string]string) (model.Model, error) { return scripted(tree), nil })
	if err != nil {
		t.Fatal(err)
	}
	errs := make([]error, 5)
	_, errs[0] = solver.Solve(t.Context(), chain, solver.Options{})
	_, errs[1] = solver.Explore(t.Context(), scripted(tree), solver.Options{Limits: model.Limits{MaxStates: 100}})
	_, errs[2] = solver.Expect(t.Context(), chain, solver.Measure{}, []int{0}, solver.Options{})
	_, errs[3] = solver.Count(t.Context(), chain, nil, nil, solver.Options{})
	_, errs[4] = sim.Run(t.Context(), variant, sim.Options{Runs: 1})
	for i, err := range errs {
		if !errors.Is(err, model.ErrChoices) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}

func TestBadChoicesNameTheStateAndTheChoice(t *testing.T) {
	to := func(row *model.Row) { row.To(model.State{1}, model.One) }
	for want, step := range map[string]func(*model.Row){
		`choosing "a": the chances sum to 0`: func(row *model.Row) { row.Choose("a"); row.Choose("b"); to(row) },
		`choosing "b": the chances sum to 2`: func(row *model.Row) { row.Choose("a"); to(row); row.Choose("b"); to(row); to(row) },
		"the model both moves on by chance":  func(row *model.Row) { to(row); row.Choose("a"); to(row) },
		`choosing "a": the model both stops`: func(row *model.Row) { row.Choose("a"); row.Stop("end") },
	} {
		_, err := model.Build(t.Context(), scripted(func(_ uint64, row *model.Row, _ *model.Fractions) { step(row) }), model.Limits{})
		if err == nil || !strings.HasPrefix(err.Error(), "in state n=1, odd=true: "+want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}
