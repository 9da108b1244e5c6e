package compare_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"fates/compare"
	"fates/model"
	"fates/model/input"
	"fates/solver"
)

func scratchFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func solveChain(t *testing.T, path, constants string, questions compare.Questions, options solver.Options) (*compare.Answer, error) {
	t.Helper()
	variant, err := compare.Load(path, compare.Settings{Constants: constants})
	if err != nil {
		return nil, err
	}
	return variant.Solve(t.Context(), questions, options)
}

// spelt gives an exact answer as the tests write it.
func spelt(query compare.Query) string {
	number := func(n solver.Number) string {
		if n.IsInf() {
			return n.String()
		}
		if n.Exact() == nil {
			return "inexact"
		}
		return n.Exact().RatString()
	}
	switch query.Kind {
	case compare.Truth:
		return strconv.FormatBool(query.Holds)
	case compare.Range:
		return number(query.Number) + ".." + number(query.Most)
	}
	return number(query.Number)
}

// brackets reports whether ten digits' worth of bounds hold an exact answer.
func brackets(query compare.Query, want string) bool {
	within := func(n solver.Number, want string) bool {
		value, isNumber := new(big.Rat).SetString(want)
		if !isNumber {
			return n.IsInf() && want == n.String()
		}
		lower, upper := n.Bounds()
		return n.Holds(10) && upper != nil && lower.Cmp(value) <= 0 && value.Cmp(upper) <= 0
	}
	switch least, most, _ := strings.Cut(want, ".."); query.Kind {
	case compare.Truth:
		return spelt(query) == want
	case compare.Range:
		return within(query.Number, least) && within(query.Most, most)
	}
	return within(query.Number, want)
}

// checkProperty asks for bounds, and then for the fraction.
func checkProperty(t *testing.T, path, constants string, questions compare.Questions, want string) {
	t.Helper()
	for _, exact := range []bool{false, true} {
		answer, err := solveChain(t, path, constants, questions, solver.Options{Exact: exact})
		if err != nil {
			t.Errorf("%v: %v", questions, err)
			return
		}
		if got := answer.Queries[len(answer.Queries)-1]; !brackets(got, want) || exact && spelt(got) != want {
			t.Errorf("%v, exact %t: got %s (about %g); want %s", questions, exact, spelt(got), got.Float64(), want)
		}
	}
}

func asking(property string) compare.Questions { return compare.Questions{Queries: []string{property}} }

func TestTrapsThatHaveCaughtModelCheckers(t *testing.T) {
	data, err := os.ReadFile("testdata/chains.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Trap, Model, Props, Const, Value string
		Refused                          bool
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, c := range cases {
		t.Run(c.Trap, func(t *testing.T) {
			path, questions := scratchFile(t, "m.pm", c.Model), compare.Questions{PropsFile: scratchFile(t, "m.props", c.Props)}
			if !c.Refused {
				checkProperty(t, path, c.Const, questions, c.Value)
			} else if _, err := solveChain(t, path, c.Const, questions, solver.Options{}); err == nil || model.IsLimit(err) {
				t.Errorf("got %v; want a refusal", err)
			}
		})
	}
}

func TestTheLanguageMeansWhatPrismMeans(t *testing.T) {
	const seven = `
		module a x:[0..3]; [] x=0 -> (x'=1); [go] x=0 -> (x'=2); [go] x=0 -> (x'=3); endmodule
		module b y:[0..3]; [go] y=0 -> (y'=1); [go] y=0 -> (y'=2); [go] y=0 -> 1/2:(y'=3) + 1/2:(y'=1); endmodule
		rewards [go] true : 7; [] true : 70; x=0 : 1; y=0 : 2; endrewards`
	for _, c := range []struct{ name, model, property, want string }{
		{"one command beside six combinations", seven, "P=? [ X x=1 ]", "1/7"},
		{"chances multiply", seven, "P=? [ X x=2 & y=3 ]", "1/14"},
		{"rewards add up, by their share of the choices", seven, "R=? [ C<=1 ]", "19"},
		{"a deadlock's loop earns no transition reward", seven, "R=? [ C<=2 ]", "135/7"},
		{"a module that never takes an action blocks it",
			`module a x:bool; [go] !x -> (x'=true); endmodule module b [go] false -> true; endmodule`, `"deadlock"`, "true"},
		{"updates read the old state",
			`module a x:[0..2] init 1; [s] true -> (x'=y); endmodule module b y:[0..2] init 2; [s] true -> (y'=x); endmodule`,
			"P=? [ X x=2 & y=1 ]", "1"},
		{"formulas expand before renaming",
			`formula low = x<2; module a x:[0..2]; [] low -> (x'=x+1); endmodule module b = a [x=y] endmodule`, "T=? [ F x=2 & y=2 ]", "4"},
		{"renaming is simultaneous, and takes in actions and constants",
			`const A=1; const B=2; module a x:[0..2]; [p] x=0 & y=0 -> (x'=A); endmodule module b = a [x=y, y=x, p=q, A=B] endmodule`,
			"P=? [ F y=2 & x=0 ]", "1/2"},
		{"globals", `global g:[0..2]; module a [] g=0 -> (g'=1); endmodule module b [] g=0 -> (g'=2); endmodule`, "P=? [ F g=2 ]", "1/2"},
		{"a branch of chance zero may leave its range", `module a x:[0..1]; [] true -> 1-x:(x'=x+1) + x:true; endmodule`, "T=? [ F false ]", "inf"},
		{"a guard protects a division", `module a x:[0..2]; [] x=0 -> (x'=2); [] x>0 & 4/x=2 -> (x'=1); endmodule`, "T=? [ F x=1 ]", "2"},
		{"negative ranges, over several words",
			`const B=2^40; module a x:[-B..B] init -5; y:[-B..B] init 7; z:int; [] z>-3 -> (x'=y)&(y'=x)&(z'=z-1); endmodule`,
			"P=? [ F z=-3 & x=7 & y=-5 ]", "1"},
		{"several initial states give a range", `module a x:[0..5]; [] x>0 -> (x'=x-1); endmodule init x>1 & x!=5 endinit`, "T=? [ F x=0 ]", "2..4"},
		{"or one number if they agree", `module a x:[0..5]; [] x>0 -> (x'=x-1); endmodule init true endinit`, "P=? [ F x=0 ]", "1"},
		{"a bound must hold in every initial state", `module a x:[0..1]; endmodule init true endinit`, "P>0 [ F x=0 ]", "false"},
		{"T may be a variable", `module a T:[0..3]; [] T<3 -> (T'=T+1); endmodule`, "T<=3 [ F T>=3 ] & T<=3", "true"},
		{"a tiny complement keeps its digits", `module a x:[0..2]; [] x=0 -> 1e-30:(x'=1) + 1-1e-30:(x'=2); endmodule`,
			"P=? [ G x!=2 ]", "1/1" + strings.Repeat("0", 30)},
		{"nearly 1 is not 1", `module a x:[0..2]; [] x=0 -> 1e-300:(x'=1) + 1-1e-300:(x'=2); endmodule`, "P>=1 [ F x=2 ]", "false"},
	} {
		t.Run(c.name, func(t *testing.T) {
			checkProperty(t, scratchFile(t, "m.pm", "dtmc\n"+c.model), "", asking(c.property), c.want)
		})
	}
}

// From 0, half the runs go to 1; from there a third return. State 2 is a trap.
const loopModel = `dtmc
module m s:[0..3];
  [] s=0 -> 1/2:(s'=1) + 1/2:(s'=2);
  [back] s=1 -> 1/3:(s'=0) + 2/3:(s'=3);
  [] s=2 -> true;
endmodule
label "won" = s=3;
label "odd" = mod(s,2)=1;
rewards "visits" s=1 : 1; [back] true : 10; endrewards
rewards "trapped" s=2 : 1; endrewards
`

func TestProperties(t *testing.T) {
	path := scratchFile(t, "m.pm", loopModel)
	for property, want := range map[string]string{
		`P=? [ F "won" ]`: "2/5", `P=? [ G !"won" ]`: "3/5", `Pmax=? [ X s=1 ]`: "1/2", `P=? [ s=0 U s=2 ]`: "1/2",
		`P=? [ F<=2 "won" ]`: "1/3", `P=? [ F<2 "won" ]`: "0", `P=? [ G<=2 s<3 ]`: "2/3", `P=? [ F=2 s=0 ]`: "1/6",
		`P=? [ F[2,3] s=1 ]`: "1/12", `P=? [ F>0 s=0 ]`: "1/6", `P=? [ s<2 U>=2 s=2 ]`: "1/10", `P=? [ s=0 U[1,1] s=1 ]`: "1/2",
		`P=? [ s!=1 W false ]`: "1/2", `P=? [ s=1 R s<2 ]`: "1/2", `P=? [ G>=1 s>0 ]`: "5/6", `P=? [ F "deadlock" ]`: "2/5",
		`P=? [ (F "won") ]`: "2/5", `P=? [ !(F "won") ]`: "3/5", `P=? [ !((G !"won")) ]`: "2/5", `P=? [ ((s=0) U (s=2)) ]`: "1/2",
		`P=? [ (s=0) U (s=2) ]`: "1/2", `P=? [ !(s=1) U s=2 ]`: "1/2", `P>=1 [ !(F false) ]`: "true", `P=? [ !(X s=3) ]`: "1",

		`R=? [ F s>1 ]`: "33/5", `R=? [ F s=1 | s=2 ]`: "0", `R=? [ F "won" ]`: "inf", `R{"visits"}=? [ C<=2 ]`: "11/2",
		`R=? [ I=1 ]`: "1/2", `R{2}=? [ I=3 ]`: "7/12", `R{2}=? [ C<=3 ]`: "1", `R=? [ C ]`: "33/5", `R{2}=? [ C ]`: "inf",
		`T=? [ F s>1 ]`: "9/5", `R=? [ (F s>1) ]`: "33/5", `T=? [ ((F (s>1))) {s=1} ]`: "8/5", `R=? [ (C<=2) ]`: "11/2",
		`P>0.3 [ F "won" {s<2} ]`: "true", `P>0.5 [ F "won" {s<2}{max} ]`: "false", `P>=1 [ F s>1 {true} ]`: "true", `R<7 [ F s>1 {s<2} ]`: "false",

		`P>=1 [ F s>1 ]`: "true", `P<1 [ F s>1 ]`: "false", `P>0 [ G s<2 ]`: "false", `P>=0.4 [ F "won" ]`: "true",
		`P>0.4 [ F "won" ]`: "false", `P<0.4+1e-20 [ F "won" ]`: "true", `R<=33/5 [ F s>1 ]`: "true", `R>1e9 [ F "won" ]`: "true",

		`P=? [ F P>=0.8 [ F "won" ] ]`: "1/2", `P=? [ F "won" ] / P=? [ F s=1 ]`: "4/5", `1 - P=? [ F s>1 ]`: "0",
		`floor(5 * P=? [ F "won" ])`: "2", `P=? [ F "won" ]^2`: "4/25", `-P=? [ X s=1 ]`: "-1/2", `s=0 ? P=? [ X s=1 ] : 1/0`: "1/2",
		`"p": P=? [ F "won" ]; 5 * "p"`: "2", `const k=2; formula f = s=3; label "l" = f & "odd"; P=? [ F<=k ("l") ]`: "1/3",

		`filter(max, P=? [ F "won" ], s<3)`: "4/5", `filter(min, P=? [ F "won" ], "odd")`: "4/5", `filter(sum, P=? [ F "won" ])`: "11/5",
		`filter(avg, P=? [ F "won" ])`: "11/20", `filter(count, P>0 [ F "won" ])`: "3", `filter(first, s, s>1)`: "2",
		`filter(range, P=? [ F "won" ], s<2)`: "2/5..4/5", `filter(forall, P>=1 [ F s>1 ])`: "true", `filter(exists, s>3)`: "false",
		`filter(state, T=? [ F s>1 ], s=1)`: "8/5", `P=? [ F "won" {s<2}{max} ]`: "4/5", `filter(max, P=? [ F s=1 ], "init")`: "1/2",

		`filter(state, s, filter(argmax, P=? [ F "won" ], s<3))`: "1", `filter(argmin, P=? [ F "won" ], s!=2)`: "true", `filter(argmax, s)`: "false",
		`filter(count, filter(argmax, P=? [ F s>1 ]))`: "4", `filter(count, filter(argmin, T=? [ F "won" ], s<3))`: "3",
		`filter(count, filter(argmax, P=? [ F s>1 ] + 1e-200*s))`: "1", `P=? [ F filter(argmax, s) ]`: "2/5",
		`filter(print, P=? [ F "won" ], s>1)`: "2/5", `filter(printall, s=1, false)`: "false", `filter(store, P=? [ X s=1 ])`: "1/2",
	} {
		checkProperty(t, path, "", asking(property), want)
	}
}

func TestPropertiesThatWeLackOrThatAreWrongAreRefused(t *testing.T) {
	path := scratchFile(t, "m.pm", loopModel)
	for property, want := range map[string]string{
		`S=? [ s ]`: "must be a bool", `S>2 [ s=1 ]`: "not a probability", `T=? [ S ]`: "takes only F", `P=? [ G F s=1 ]`: "LTL",
		`P=? [ (s=0 U s=1) & s=0 ]`: "LTL", `R=? [ !(F s=1) ]`: "reward formula", `E [ F s=1 ]`: "CTL operator E", `filter(argmax, s=1)`: "must be a number",
		`P=? [ F "wno" ]`: `:1:9: unknown label "wno"; did you mean "won"?`, `P=? [ F won ]`: "double quotes",
		`R{"visit"}=? [ C ]`: `did you mean "visits"?`, `R{3}=? [ C ]`: "from 1 to 2", `P=? [ F s ]`: "must be a bool",
		`P>2 [ F s=1 ]`: "not a probability", `P=? [ F<=s true ]`: "must be constant", `P=? [ F<=0.5 true ]`: "must be an int",
		`P=? [ F[3,2] true ]`: "no step", `filter(state, s)`: "matches 4", `filter(max, s, s>5)`: "no reachable state",
		`1 / P=? [ F false ]`: "division by zero", `R=? [ F "won" ] - T=? [ F "won" ]`: "infinity minus infinity", `"a": "b"; "b": "a"`: "in terms of itself",
		`P=? [ F<=3 1/s>2 ]`: "division by zero, in state (s=0)", `const k; P=? [ F<=k true ]`: "k has no value",
	} {
		if _, err := solveChain(t, path, "", asking(property), solver.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", property, err, want)
		}
	}
}

func TestOnePropertyOfAFileNeedsOnlyItsOwnConstants(t *testing.T) {
	path := scratchFile(t, "m.pm", loopModel)
	file := scratchFile(t, "m.props", "const k; const other;\n\"a\": S=? [ s=other ]\n\"b\": P=? [ F<=k s=3 ]\nP=? [ X s=2 ]")
	checkProperty(t, path, "k=2", compare.Questions{PropsFile: file, Prop: "b"}, "1/3")
	checkProperty(t, path, "", compare.Questions{PropsFile: file, Prop: "3"}, "1/2")
	if _, err := solveChain(t, path, "k=2,othr=1", compare.Questions{PropsFile: file, Prop: "b"}, solver.Options{}); err == nil ||
		!strings.Contains(err.Error(), `did you mean "other"?`) {
		t.Errorf("a misspelt constant gave %v", err)
	}
}

func TestAnUnsupportedPropertyLeavesTheOthersAnswered(t *testing.T) {
	file := scratchFile(t, "m.props", "const other;\n\"a\": E [ F s=other ]\n\"b\": P=? [ F s=3 ]\n\"c\": \"b\" + \"a\"\n\"d\": 5 * \"b\"")
	answer, err := solveChain(t, scratchFile(t, "m.pm", loopModel), "", compare.Questions{PropsFile: file}, solver.Options{Exact: true})
	if answer == nil || !errors.Is(err, compare.ErrUnanswered) || !errors.As(err, new(*input.Error)) || model.IsLimit(err) {
		t.Fatalf("got %v, %v; want answers beside a refusal", answer, err)
	}
	for i, want := range []string{"a: no answer (" + file + ":2:6: the CTL operator E", "b: 2/5", "c: no answer (" + file + ":2:6", "d: 2"} {
		if got := fmt.Sprint(answer.Queries[i]); !strings.HasPrefix(got, want) {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}

func TestPrintFiltersShowStatesInOrder(t *testing.T) {
	path := scratchFile(t, "m.pm", loopModel)
	for property, want := range map[string]string{
		`filter(print, P=? [ F "won" ])`:                  "(s=0: 2/5; s=1: 4/5; s=3: 1)",
		`filter(printall, P=? [ F "won" ], s>1)`:          "(s=2: 0; s=3: 1)",
		`filter(print, filter(argmin, P=? [ F "won" ]))`:  "(s=2: true)",
		`s=0 | P>0 [ s=0 W filter(printall, "odd", s<2)]`: "(s=0: false; s=1: true)",
	} {
		answer, err := solveChain(t, path, "", asking(property), solver.Options{Exact: true})
		if want = "[" + property + " prints " + want + "]"; err != nil || fmt.Sprint(answer.Printouts) != want {
			t.Errorf("got %v, %v; want %s", answer, err, want)
		}
	}
	path = scratchFile(t, "m.pm", `dtmc module m n:[0..2500] init 2500; [] n>0 -> (n'=n-1); endmodule`)
	answer, err := solveChain(t, path, "", asking("filter(print, T=? [ F n=0 ])"), solver.Options{Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	if got := answer.Printouts[0]; len(got.States) != 1000 || got.Omitted != 1500 || fmt.Sprint(got.States[999]) != "n=1000: 1000" {
		t.Errorf("got %d states and %d omitted; want the first 1000 of 2500", len(got.States), got.Omitted)
	}
}

// totals lists the exact outcomes and expectations of an answer.
func totals(answer *compare.Answer) map[string]string {
	found := map[string]string{}
	for _, outcome := range answer.Outcomes {
		found[outcome.Name] = spelt(compare.Query{Number: outcome.Number})
	}
	for _, expected := range answer.Expected {
		found["mean "+expected.Name] = spelt(compare.Query{Number: expected.Number})
	}
	return found
}

func TestOutcomesAreTheLabelsOfAbsorbingStates(t *testing.T) {
	answer, err := solveChain(t, scratchFile(t, "m.pm", loopModel), "", compare.Questions{}, solver.Options{Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"won+odd": "2/5", "unlabelled": "3/5", "mean steps": "9/5", "mean visits": "33/5", "mean trapped": "0"}
	if got := totals(answer); !maps.Equal(got, want) {
		t.Errorf("got %v; want %v", got, want)
	}
}

func TestALimitStillGivesBounds(t *testing.T) {
	path := scratchFile(t, "m.pm", `dtmc module m n:int; out:bool; [] !out -> 1/2:(n'=n+1) + 1/2:(out'=true); endmodule`)
	questions := compare.Questions{Queries: []string{"P=? [ F out & mod(n,2)=0 ]", "P>0.5 [ F out ]", "P>=1 [ F out ]", "filter(max, n)"}}
	answer, err := solveChain(t, path, "", questions, solver.Options{Limits: model.Limits{MaxStates: 20}})
	if !model.IsLimit(err) || answer == nil {
		t.Fatalf("got %v, %v; want bounds and a limit", answer, err)
	}
	lower, upper := answer.Queries[0].Bounds()
	if want := big.NewRat(2, 3); lower.Cmp(want) >= 0 || upper.Cmp(want) <= 0 || !answer.Queries[0].Number.Holds(1) {
		t.Errorf("got [%v, %v]; want close bounds around 2/3", lower, upper)
	}
	if q := answer.Queries; spelt(q[1]) != "true" || q[2].Kind != compare.Unanswered || q[3].Kind != compare.Unanswered {
		t.Errorf("got %+v; want only the first threshold decided", q[1:])
	}
}

func TestTheRewardOfAnUnexploredStateIsNotTakenForZero(t *testing.T) {
	path := scratchFile(t, "m.pm", `dtmc module m n:[0..99]; [] n<99 -> (n'=n+1); endmodule rewards true : n; endrewards`)
	answer, _ := solveChain(t, path, "", asking("R=? [ I=2 ]"), solver.Options{Limits: model.Limits{MaxStates: 3}})
	if got := answer.Queries[0].String(); got != "[0, inf]" {
		t.Errorf("got %s; want bounds that hold 2", got)
	}
}

func TestBuildingAnInfiniteModelStopsAtTheTarget(t *testing.T) {
	path := scratchFile(t, "m.pm", `dtmc module m n:int; [] true -> 1/2:(n'=n+1) + 1/2:true; endmodule`)
	checkProperty(t, path, "", compare.Questions{Queries: []string{"P=? [ F n>=2 ]", "T=? [ F n>=5 ]"}}, "10")
}

func TestASmallModelIsCheckedBeyondTheTarget(t *testing.T) {
	path := scratchFile(t, "m.pm", `dtmc module m n:[0..3]; [] true -> (n'=n+1); endmodule`)
	if _, err := solveChain(t, path, "", asking("P=? [ F n=1 ]"), solver.Options{}); err == nil || !strings.Contains(err.Error(), "in state (n=3)") {
		t.Errorf("got %v; want the update out of range", err)
	}
}

func TestAFilterAtALimitIsOneNumber(t *testing.T) {
	path := scratchFile(t, "m.pm", `dtmc module m n:[0..999]; [] n<999 -> (n'=n+1); endmodule init n<2 endinit`)
	answer, err := solveChain(t, path, "", asking(`filter(max, T=? [ F n=999 ], "init")`), solver.Options{Limits: model.Limits{MaxStates: 20}})
	if !model.IsLimit(err) || answer.Queries[0].Kind != compare.Amount {
		t.Errorf("got %+v, %v; want one bounded number", answer, err)
	}
}

// walkFromOne steps up with chance p for ever, unless it reaches 0.
const walkFromOne = `dtmc
const double p;
module m x:int init 1; [] x>0 -> p:(x'=x+1) + 1-p:(x'=x-1); endmodule
label "zero" = x=0;`

func TestTheStartOfAHugeChainCanSettleAProperty(t *testing.T) {
	line := "dtmc\nconst double p;\nmodule m x:[0..1000000000]; [] x<1000000000 -> p:(x'=x+1) + 1-p:true; endmodule"
	for _, c := range []struct {
		model, p, query, want string
		exact                 bool
	}{
		{walkFromOne, "0.3", `P=? [F "zero"]`, "1", false},
		{walkFromOne, "0.6", `P=? [F<=3 "zero"]`, "62/125", false},
		{walkFromOne, "0.6", `P=? [F<=3 "zero"]`, "62/125", true},
		{line, "1/3", `P=? [X x=1]`, "1/3", true},
		{line, "1/3", `P>0.1 [F<=2 x=2]`, "true", true},
	} {
		options := solver.Options{Exact: c.exact, Limits: model.Limits{MaxStates: 200_000}}
		answer, err := solveChain(t, scratchFile(t, "m.pm", c.model), "p="+c.p, compare.Questions{Queries: []string{c.query}}, options)
		if err != nil {
			t.Fatalf("%s: %v", c.query, err)
		}
		if got := answer.Queries[0]; c.exact && spelt(got) != c.want || !c.exact && !brackets(got, c.want) {
			t.Errorf("%s = %s, %v; want %s", c.query, spelt(got), got.Number, c.want)
		}
	}
}

func TestAChainThatFillsTheMemoryStillGivesBounds(t *testing.T) {
	ruin := strings.Replace(walkFromOne, "x:int", "x:[0..1000000000]", 1)
	for _, text := range []string{walkFromOne, ruin} {
		for _, queries := range [][]string{nil, {`P=? [F "zero"]`}} {
			for _, megabytes := range []int64{2, 30} {
				options := solver.Options{Limits: model.Limits{MaxMemory: megabytes << 20}}
				answer, err := solveChain(t, scratchFile(t, "m.pm", text), "p=0.6", compare.Questions{Queries: queries}, options)
				if answer == nil || !model.IsLimit(err) || !strings.Contains(err.Error(), "memory") {
					t.Fatalf("%v in %d MB: got %v, %v; want bounds and the memory limit", queries, megabytes, answer, err)
				}
				var chance solver.Number
				if queries == nil {
					chance = answer.Outcomes[0].Number
				} else {
					chance = answer.Queries[0].Number
				}
				if lower, upper := chance.Bounds(); lower.Cmp(big.NewRat(66, 100)) < 0 || lower.Cmp(big.NewRat(2, 3)) > 0 || upper.Cmp(big.NewRat(2, 3)) < 0 {
					t.Errorf("%v in %d MB: got %v; want 2/3 as the lower end", queries, megabytes, chance)
				}
			}
		}
	}
}
