package model_test

import (
	"context"
	"errors"
	"math/big"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"fates/model"
)

// rules is a two-word model made of one function.
type rules func(from model.State, row *model.Row, f *model.Fractions) error

func (rules) Shape() model.Shape { return model.Shape{Words: 2, Rewards: []string{"steps"}} }

func (r rules) NewStepper(f *model.Fractions) model.Stepper { return stepper{r, f} }

type stepper struct {
	rules
	fractions *model.Fractions
}

func (s stepper) Start(add func(model.State, model.Fraction) error) error {
	return errors.Join(add(model.State{0, 0}, model.One), add(model.State{1, 0}, model.One), add(model.State{0, 0}, model.One))
}

func (s stepper) Step(from model.State, row *model.Row) error { return s.rules(from, row, s.fractions) }

// scatter has the given number of states, widely connected. Every tenth stops.
func scatter(states uint64) rules {
	return func(from model.State, row *model.Row, f *model.Fractions) error {
		if from[0]%10 == 9 {
			row.Stop("end")
			return nil
		}
		row.Earn(0, f.Ratio(int64(from[0]%5), 2))
		share := int64(1 + from[0]%7)
		row.To(model.State{(from[0] + 1) % states, 0}, f.Ratio(share, 20))
		row.To(model.State{(from[0] + 2) % states, 0}, f.Ratio(10-share, 20))
		row.To(model.State{from[0] * 31 % states, 0}, f.Ratio(1, 4))
		row.To(model.State{from[0] * 31 % states, 0}, f.Ratio(1, 4))
		return nil
	}
}

// describe lists a chain's contents by value.
func describe(chain *model.Chain) (numbers []float64) {
	fractions := chain.Fractions()
	for state := range chain.States() {
		numbers = append(numbers, float64(chain.State(state)[0]), fractions.Float64(chain.Reward(0, state)))
		for _, edge := range chain.Row(state) {
			numbers = append(numbers, float64(edge.To), fractions.Float64(edge.Chance))
		}
	}
	return numbers
}

func TestTheChainIsTheSameOnAnyNumberOfCores(t *testing.T) {
	const states = 60_000
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var first []float64
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		chain, err := model.Build(t.Context(), scatter(states), model.Limits{MaxStates: states})
		if err != nil || chain.States() != states || !chain.Complete() {
			t.Fatalf("on %d cores: %v", cores, err)
		}
		if first == nil {
			first = describe(chain)
		} else if !reflect.DeepEqual(describe(chain), first) {
			t.Errorf("the chain differs on %d cores", cores)
		}
	}
}

func TestRowsAndInitialStatesAreMerged(t *testing.T) {
	chain, err := model.Build(t.Context(), scatter(30), model.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	f := chain.Fractions()
	if want := []model.Edge{{0, f.Ratio(2, 3)}, {1, f.Ratio(1, 3)}}; !reflect.DeepEqual(chain.Initial(), want) {
		t.Errorf("initial = %v; want %v", chain.Initial(), want)
	}
	if want := []model.Edge{{1, f.Ratio(1, 20)}, {2, f.Ratio(9, 20)}, {0, f.Ratio(1, 2)}}; !reflect.DeepEqual(chain.Row(0), want) {
		t.Errorf("row 0 = %v; want %v", chain.Row(0), want)
	}
}

func TestARowLongerThanAPage(t *testing.T) {
	const targets = 50_000
	chain, err := model.Build(t.Context(), rules(func(from model.State, row *model.Row, f *model.Fractions) error {
		if from[1] == 1 {
			row.Stop("end")
			return nil
		}
		for i := range uint64(2 * targets) {
			row.To(model.State{i % targets, 1}, f.Ratio(1, 2*targets))
		}
		return nil
	}), model.Limits{})
	if err != nil || chain.Transitions() != 2*targets || !reflect.DeepEqual(chain.Row(0), chain.Row(1)) {
		t.Errorf("got %d transitions and %v", chain.Transitions(), err)
	}
}

// The first rows are short, so the batches that follow are far too large, and are cut short.
func TestRowsThatSuddenlyGrowLong(t *testing.T) {
	const middle, last = 5000, 400
	chain, err := model.Build(t.Context(), rules(func(from model.State, row *model.Row, f *model.Fractions) error {
		targets := []int64{middle, last, 0}[from[1]]
		if from[1] == 1 && from[0] < middle/2 || targets == 0 {
			row.Stop("end")
			return nil
		}
		for i := range targets {
			row.To(model.State{uint64(i), from[1] + 1}, f.Ratio(1, targets))
		}
		return nil
	}), model.Limits{})
	if err != nil || !chain.Complete() || chain.Transitions() != 2*middle+middle/2*last {
		t.Errorf("got %v", err)
	}
}

func TestAFaultNamesTheStateAsItWasDefined(t *testing.T) {
	type place struct{ Room string }
	leaky := model.Define(place{"hall"}, func(at place, next *model.Next[place]) {
		next.To(place{"cellar"}, big.NewRat(4, int64(len(at.Room))))
	})
	const want = "in state {Room:cellar}: the chances sum to 2/3, not 1"
	if _, err := model.Build(t.Context(), leaky, model.Limits{}); err == nil || err.Error() != want {
		t.Errorf("got %v; want %s", err, want)
	}
}

func TestFaultyModelsAreRefused(t *testing.T) {
	here := model.State{0, 0}
	for cause, step := range map[string]func(*model.Row, *model.Fractions){
		"sum to 4/5, not 1": func(row *model.Row, f *model.Fractions) { row.To(here, f.Ratio(4, 5)) },
		"sum to 0, not 1":   func(*model.Row, *model.Fractions) {},
		"-1 is not positive": func(row *model.Row, f *model.Fractions) {
			row.To(here, f.Ratio(-1, 1))
			row.To(model.State{5, 5}, f.Ratio(2, 1))
		},
		"stops and moves on": func(row *model.Row, _ *model.Fractions) { row.To(here, model.One); row.Stop("end") },
		"has 1 words":        func(row *model.Row, _ *model.Fractions) { row.To(model.State{0}, model.One) },
		"-2 is negative":     func(row *model.Row, f *model.Fractions) { row.Stop("end"); row.Earn(0, f.Ratio(-2, 1)) },
		"earns reward 3":     func(row *model.Row, _ *model.Fractions) { row.Stop("end"); row.Earn(3, model.One) },
	} {
		faulty := func(_ model.State, row *model.Row, f *model.Fractions) error { step(row, f); return nil }
		if chain, err := model.Build(t.Context(), rules(faulty), model.Limits{}); chain != nil || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v; want %q", err, cause)
		}
	}
}

func TestAWorkersErrorComesBack(t *testing.T) {
	fault := errors.New("fault")
	failing := func(from model.State, row *model.Row, f *model.Fractions) error {
		if from[0] == 55_555 {
			return fault
		}
		return scatter(60_000)(from, row, f)
	}
	if _, err := model.Build(t.Context(), rules(failing), model.Limits{}); !errors.Is(err, fault) {
		t.Errorf("got %v", err)
	}
}

func TestLimitsLeaveAPartOfTheChain(t *testing.T) {
	for _, limits := range []model.Limits{{MaxStates: 20_000}, {MaxMemory: 3 << 19}} {
		chain, err := model.Build(t.Context(), scatter(1e9), limits)
		if !model.IsLimit(err) || chain.Complete() || chain.States() > 20_000 || chain.States() < 10_000 {
			t.Errorf("%+v gave %d states and %v", limits, chain.States(), err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := model.Build(ctx, scatter(1e9), model.Limits{Progress: func(int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled build gave %v", err)
	}
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		if _, err := model.Build(b.Context(), scatter(1_000_000), model.Limits{}); err != nil {
			b.Fatal(err)
		}
	}
}
