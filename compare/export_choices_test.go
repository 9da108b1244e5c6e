package compare_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"fates/compare"
	"fates/model"
	"fates/model/explicit"
	"fates/solver"
)

func defined(t *testing.T, m model.Model) *compare.Variant {
	t.Helper()
	variant, err := compare.NewVariant("game", func(map[string]string) (model.Model, error) { return m, nil })
	if err != nil {
		t.Fatal(err)
	}
	return variant
}

type diceState struct {
	left, die int
	isKept    bool
}

// awkwardOptions all keep the die. The last two differ only in their tip.
var awkwardOptions = []string{"keep \"it\"];\n//", "keep_it", "keep it", "17", "module", "s", "chain", "__NOLABEL__", "攻撃", "", "same", "same"}

// lastRoll rolls a die up to three times. The ending earns the die, and each option that keeps it a tip.
var lastRoll = model.Definition[diceState]{Start: diceState{left: 3}, Rewards: []string{"gold", "tip"}, Step: func(at diceState, next *model.Next[diceState]) {
	if at.isKept || at.left == 0 {
		next.Earn("gold", big.NewRat(int64(at.die), 1))
		next.Stop(map[bool]string{true: "kept", false: "ran out"}[at.isKept])
		return
	}
	if at.die > 0 {
		for i, name := range awkwardOptions {
			next.Choose(name)
			next.Earn("tip", big.NewRat(int64(i+1), 1))
			next.To(diceState{die: at.die, isKept: true}, big.NewRat(1, 1))
		}
		next.Choose("again")
	}
	for die := 1; die <= 6; die++ {
		next.To(diceState{left: at.left - 1, die: die}, big.NewRat(1, 6))
	}
}}.Model()

var lastRollAnswers = map[string]string{
	`R{"gold"}max=? [ F "kept" | "ran_out" ]`: "14/3", `R{"gold"}min=? [ F "kept" | "ran_out" ]`: "7/3", `R{"tip"}max=? [ F "kept" | "ran_out" ]`: "12",
	`R{"steps"}max=? [ F "kept" | "ran_out" ]`: "3", `Pmax=? [ F "ran_out" ]`: "1",
}

func TestAModelWithChoicesExportsAsAnMDP(t *testing.T) {
	exact := solver.Options{Exact: true}
	for _, extension := range exportFormats {
		path := exportedVariant(t, defined(t, lastRoll), extension, exact)
		for property, want := range lastRollAnswers {
			checkProperty(t, path, "", asking(property), want)
		}
		again, err := compare.Load(path, compare.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		listing, err := again.List(t.Context(), exact)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, choice := range listing.Choices(1) {
			got = append(got, choice.Name)
		}
		want := append(slices.Clone(awkwardOptions), "again")
		if extension == ".pm" { // where rewards go by action
			want[11] = "same_11"
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s has the choices %q; want %q", extension, got, want)
		}
	}
}

func TestAGameWithARivalIsNotExported(t *testing.T) {
	listing, err := defined(t, model.Define(0, func(_ int, next *model.Next[int]) {
		next.Rival()
		for to := range 2 {
			next.Choose(fmt.Sprint(to))
			next.To(to, big.NewRat(1, 1))
		}
	})).List(t.Context(), solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := explicit.Export(listing, "out.drn", false); err == nil || !strings.Contains(err.Error(), "game has a rival") {
		t.Errorf("the export gave %v", err)
	}
	if _, err := model.Build(t.Context(), listing.Model(nil), model.Limits{}); err == nil || !strings.Contains(err.Error(), "rival") {
		t.Errorf("its model gave %v", err)
	}
}

// unbounded is a model that says that it is infinite.
type unbounded struct{ model.Model }

func (u unbounded) Shape() model.Shape {
	shape := u.Model.Shape()
	shape.Outcomes, shape.Frontier = []string{"fell"}, &model.Frontier{Infinite: "it has no top"}
	return shape
}

// climb goes up for ever, by a safe way or a risky one.
func climb(safe *big.Rat) model.Model {
	return unbounded{model.Define(0, func(height int, next *model.Next[int]) {
		if height < 0 {
			next.Stop("fell")
			return
		}
		for _, holds := range []*big.Rat{big.NewRat(1, 10), safe} {
			next.Choose("at " + holds.RatString())
			next.To(height+1, holds)
			next.To(-1, new(big.Rat).Sub(big.NewRat(1, 1), holds))
		}
	})}
}

func TestAnInfiniteMDPIsWrittenUntilNoStrategyGoesBeyond(t *testing.T) {
	options := solver.Options{Digits: 6, Limits: model.Limits{MaxStates: 2000}}
	answer, err := solveChain(t, exportedVariant(t, defined(t, climb(big.NewRat(9, 10))), ".drn", options), "", asking(`Pmax=? [ F "beyond" ]`), solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if beyond := answer.Queries[0].Float64(); beyond <= 0 || beyond > 1e-6 || answer.States > 300 {
		t.Errorf("%d states leave %g beyond", answer.States, beyond)
	}
	listing, err := defined(t, climb(big.NewRat(1, 1))).List(t.Context(), options)
	if want := "some strategy goes beyond them with a chance of 1]"; err != nil || !strings.HasSuffix(fmt.Sprint(listing.Warnings), want) {
		t.Errorf("got %v, %v; want %s", listing, err, want)
	}
}
