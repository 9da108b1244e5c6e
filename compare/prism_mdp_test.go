package compare_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fates/compare"
	"fates/model"
	"fates/solver"
)

// In 0 one may wait for nothing, gamble, or walk by way of 1, which takes longer but never loses.
const errandModel = `
module m s:[0..3];
  [wait] s=0 -> true;
  [gamble] s=0 -> 3/4:(s'=2) + 1/4:(s'=3);
  [walk] s=0 -> (s'=1);
  [walk] s=1 -> 1/2:(s'=2) + 1/2:true;
endmodule
label "won" = s=2;
label "over" = s>=2;
rewards "cost" [gamble] true : 1; [walk] true : 2; endrewards
rewards "place" true : s; endrewards
rewards "net" [gamble] true : -5; [walk] true : 1; s=1 : -1; endrewards
`

func TestPropertiesOfAnMDP(t *testing.T) {
	answers := map[string]string{
		`Pmax=? [ F "won" ]`: "1", `Pmin=? [ F "won" ]`: "0", `Pmax=? [ F<=2 "won" ]`: "3/4", `Pmax=? [ F<=4 "won" ]`: "7/8",
		`Pmax=? [ X s=3 ]`: "1/4", `Pmin=? [ X s!=3 ]`: "3/4", `Pmax=? [ s=0 U "won" ]`: "3/4", `Pmin=? [ G s!=3 ]`: "3/4",
		`Pmax=? [ G s=0 ]`: "1", `Pmin=? [ G<=2 !"won" ]`: "1/4", `Pmin=? [ !(F s=3) ]`: "3/4", `Pmax=? [ F=3 s=1 ]`: "1",
		`Pmax=? [ s=1 U>=1 "won" ]`: "0", `Pmax=? [ s<2 U[2,3] s=3 ]`: "1/4", `Pmin=? [ s<2 W "won" ]`: "3/4", `Pmin=? [ "won" R s!=3 ]`: "3/4",
		`Rmin=? [ F "won" ]`: "6", `Rmin=? [ F "over" ]`: "1", `Rmax=? [ F "over" ]`: "inf", `Rmin=? [ F s=3 ]`: "inf",
		`Rmax=? [ C ]`: "6", `Rmin=? [ C ]`: "0", `Rmax=? [ C<=3 ]`: "5", `R{"place"}max=? [ I=2 ]`: "9/4", `R{2}min=? [ I=2 ]`: "0",
		`Rmax{"place"}=? [ C ]`: "inf", `R{"net"}min=? [ F "over" ]`: "-5", `R{"net"}max=? [ C ]`: "1", `R{"net"}min=? [ C<=1 ]`: "-5",
		`Tmin=? [ F "won" ]`: "3", `Tmin=? [ F "over" ]`: "1", `Tmax=? [ F "over" ]`: "inf",
		`P>=1 [ F "over" ]`: "false", `P>0 [ F "won" ]`: "false", `P<1 [ F "won" ]`: "false", `P<=0.25 [ F s=3 ]`: "true", `P<0.25 [ F s=3 ]`: "false",
		`P>=0.75 [ G s!=3 ]`: "true", `P>=1 [ G s<=3 ]`: "true", `Pmax>=1 [ F "won" ]`: "true", `Pmin<1 [ F "over" ]`: "true",
		`R>=1 [ F "over" ]`: "true", `R>1 [ F "over" ]`: "false", `R<=6 [ C ]`: "true", `R<100 [ F "over" ]`: "false",
		`filter(count, P>=1 [ F "won" ])`: "2", `Pmax=? [ X P>=1 [ F "over" ] & s!=1 ]`: "1", `Pmin=? [ F P>=1 [ F "over" ] ]`: "0",
		`filter(range, Tmin=? [ F "over" ], s<2)`: "1..2", `filter(sum, Pmax=? [ X "won" ])`: "9/4", `Pmax=? [ F s=3 ] - Pmin=? [ F s=3 ]`: "1/4",
		`filter(forall, filter(argmax, Rmax=? [ C ]) <=> s=0)`: "true",
	}
	source := scratchFile(t, "m.nm", errandModel)
	for property, want := range answers {
		checkProperty(t, source, "", asking(property), want)
	}
	for _, extension := range exportFormats {
		path := exported(t, source, compare.Settings{}, extension, solver.Options{Exact: true})
		for property, want := range answers {
			if extension == ".tra" || !strings.ContainsAny(strings.NewReplacer("place", "", "cost", "").Replace(property), "s") {
				checkProperty(t, path, "", asking(property), want)
			}
		}
	}
}

func TestAnMDPThatCanLoseWithoutLimit(t *testing.T) {
	path := scratchFile(t, "m.nm", `module m b:bool; [lose] !b -> true; [stop] !b -> (b'=true); endmodule rewards [lose] true : -1; endrewards`)
	for property, want := range map[string]string{"Rmin=? [ F b ]": "-inf", "Rmin=? [ C ]": "-inf", "Rmax=? [ C ]": "0", "Rmax=? [ F b ]": "inf"} {
		checkProperty(t, path, "", asking(property), want)
	}
}

func TestEachCombinationOfCommandsIsAChoice(t *testing.T) {
	path := scratchFile(t, "m.nm", `mdp
		module a x:[0..3]; [] x=0 -> (x'=1); [go] x=0 -> (x'=2); [go] x=0 -> (x'=3); endmodule
		module b y:[0..3]; [go] y=0 -> (y'=1); [go] y=0 -> (y'=2); [go] y=0 -> 1/2:(y'=3) + 1/2:(y'=1); endmodule
		rewards [go] true : 7; [] true : 70; x=0 : 1; endrewards`)
	for property, want := range map[string]string{
		"Pmax=? [ X x=3 & y=2 ]": "1", "Pmax=? [ X x=2 & y=3 ]": "1/2", "Rmin=? [ C ]": "8", "Rmax=? [ C ]": "71", "filter(count, true)": "8",
	} {
		checkProperty(t, path, "", asking(property), want)
	}
	variant, err := compare.Load(path, compare.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := variant.Model()
	if err != nil {
		t.Fatal(err)
	}
	chain, err := model.Build(t.Context(), m, model.Limits{})
	if err != nil || chain.ChoiceCount(0) != 7 || chain.Choice(0, 0).Name != "a line 2" || chain.Choice(0, 6).Name != "go (a line 2 #3, b line 3 #3)" {
		t.Errorf("got %v, %v", slices.Collect(chain.Choices(0)), err)
	}
}

func TestOnlyRealChoicesNeedMinOrMax(t *testing.T) {
	path := scratchFile(t, "m.nm", errandModel)
	for property, want := range map[string]string{
		`P=? [ F "won" ]`: "Pmin=?, or the most with Pmax=?", `1 - R{"cost"}=? [ C ]`: `R{"cost"}min=?`, `T=? [ F "won" ]`: "start it with dtmc",
	} {
		if _, err := solveChain(t, path, "", asking(property), solver.Options{}); !errors.Is(err, model.ErrChoices) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", property, err, want)
		}
	}
	late := scratchFile(t, "m.nm", `mdp module m x:[0..60001]; [] x<=60000 -> (x'=x+1); [] x=60000 -> (x'=0); endmodule`)
	for _, questions := range []compare.Questions{{}, asking("P=? [ F x=60001 ]")} {
		if _, err := solveChain(t, late, "", questions, solver.Options{}); !errors.Is(err, model.ErrChoices) || !strings.Contains(err.Error(), "Pmax=?") {
			t.Errorf("%v: got %v", questions, err)
		}
	}
	chain := scratchFile(t, "m.nm", strings.Replace(loopModel, "dtmc", "", 1))
	checkProperty(t, chain, "", asking(`P=? [ F "won" ]`), "2/5")
	if got := totals(solved(t, chain, compare.Settings{}, solver.Options{Exact: true})); got["won+odd"] != "2/5" {
		t.Errorf("got %v", got)
	}
}

// randomMDP has two choices in each state but the last. With the constant of a state, its DTMC makes one of them.
func randomMDP(random *rand.Rand, states int) (mdp, dtmc string) {
	var free, fixed, constants, rewards strings.Builder
	for state := range states - 1 {
		fmt.Fprintf(&constants, "const c%d;\n", state)
		fmt.Fprintf(&rewards, "s=%d : %d;\n", state, random.IntN(3)/2)
		for choice := range 2 {
			share := random.IntN(4)
			update := fmt.Sprintf("%d/4:(s'=%d) + %d/4:(s'=%d);\n", share, random.IntN(states), 4-share, random.IntN(states))
			fmt.Fprintf(&free, "[a%d] s=%d -> %s", choice, state, update)
			fmt.Fprintf(&fixed, "[a%d] s=%d & c%[2]d=%[1]d -> %[3]s", choice, state, update)
			fmt.Fprintf(&rewards, "[a%d] s=%d : %d;\n", choice, state, random.IntN(2)*random.IntN(5))
		}
	}
	const layout = "module m s:[0..%d];\n%s endmodule rewards %s endrewards"
	return "mdp " + fmt.Sprintf(layout, states-1, &free, &rewards), "dtmc " + constants.String() + fmt.Sprintf(layout, states-1, &fixed, &rewards)
}

// Without a step bound, some strategy with no memory is the best.
func TestTheOptimumIsThatOfTheBestChain(t *testing.T) {
	const states = 4
	forms := []string{"P%s=? [ F s=3 ]", "P%s=? [ s!=1 U s=2 ]", "P%s=? [ G s!=2 ]", "P%s=? [ s<2 W s=3 ]", "R%s=? [ F s=3 ]", "R%s=? [ C ]", "T%s=? [ F s>1 ]"}
	var plain compare.Questions
	for _, form := range forms {
		plain.Queries = append(plain.Queries, fmt.Sprintf(form, ""))
	}
	bySize := func(a, b string) int {
		x, isFinite := new(big.Rat).SetString(a)
		if y, is := new(big.Rat).SetString(b); is && isFinite {
			return x.Cmp(y)
		}
		return strings.Compare(a, b) // "inf" comes after digits
	}
	for seed := range uint64(40) {
		mdp, dtmc := randomMDP(rand.New(rand.NewPCG(seed, 14)), states)
		mdpPath, dtmcPath, values := scratchFile(t, "m.nm", mdp), scratchFile(t, "m.pm", dtmc), make([][]string, len(forms))
		for strategy := range 1 << (states - 1) {
			answer, err := solveChain(t, dtmcPath, fmt.Sprintf("c0=%d,c1=%d,c2=%d", strategy&1, strategy>>1&1, strategy>>2), plain, solver.Options{Exact: true})
			if err != nil {
				t.Fatal(err)
			}
			for i, query := range answer.Queries {
				values[i] = append(values[i], spelt(query))
			}
		}
		for i, form := range forms {
			checkProperty(t, mdpPath, "", asking(fmt.Sprintf(form, "min")), slices.MinFunc(values[i], bySize))
			checkProperty(t, mdpPath, "", asking(fmt.Sprintf(form, "max")), slices.MaxFunc(values[i], bySize))
		}
		if t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, mdp)
		}
	}
}
