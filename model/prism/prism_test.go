package prism

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"fates/model"
)

func compile(text, constants string) (*Model, error) {
	given, err := ParseConstants(constants)
	if err != nil {
		return nil, err
	}
	program, err := Parse("m.pm", text)
	if err != nil {
		return nil, err
	}
	return program.Compile(given)
}

func build(text, constants string) (*Model, *model.Chain, error) {
	m, err := compile(text, constants)
	if err != nil {
		return nil, nil, err
	}
	chain, err := model.Build(context.Background(), m, model.Limits{MaxStates: 1 << 20})
	return m, chain, err
}

// valueAtStart evaluates an expression in which x is a variable that holds 2.
func valueAtStart(t *testing.T, expression string) (*big.Rat, error) {
	t.Helper()
	m, chain, err := build("dtmc module m x:[0..9] init 2; endmodule", "")
	if err != nil {
		t.Fatal(err)
	}
	plan, err := m.Ask(Request{Queries: []string{expression}})
	if err != nil {
		return nil, err
	}
	values, err := plan.Properties[0].Term.Values(chain, []int{0})
	if err != nil {
		return nil, err
	}
	return values[0], nil
}

func TestExpressionsFoldedAndCompiled(t *testing.T) {
	for expression, want := range map[string]string{
		"7/x": "7/2", "-x^x": "4", "x^3^x": "512", "x^-1.0": "1/2", "10-x-3": "5", "12/x/3": "2", "1+x*3": "7", "010*x": "20",
		".5*x": "1", "1e-3*x": "1/500", "0.1*x+0.1=0.3": "1", "!x=1": "1", "x=2 | x=1 & false": "1", "x=1 => x=1 => false": "1",
		"x=1 <=> x=3": "1", "x<3 = x<4": "1", "x=1 ? 5 : x=2 ? 6.5 : 7": "13/2", "x=2 | 1/(x-2)>0": "1", "x!=2 => 1/(x-2)>0": "1",
		"mod(1-x,4)": "3", "floor(-5/x)": "-3", "ceil(-5/x)": "-2", "round(-5/x)": "-2", "round(5/x)": "3", "func(max,x,1,3.5)": "7/2",
		"min(7,x,4)": "2", "min(x/4)": "1/2", "pow(x,62)": "4611686018427387904", "pow(x/3,-2)": "9/4", "pow(4*x,2/3)": "4", "pow(0,x-2)": "1",
		"log(4*x,2)": "3", "log(4*x,4)": "3/2", "log(x,1/8)": "-1/3", "floor(log(500*x,10))": "3", "ceil(log(x+3,2))": "3",
		"floor(log(1/(x+1),2))": "-2", "floor(pow(5*x,0.5))": "3", "ceil(pow(8*x,0.5))": "4", "ceil(pow(-x/3,3))": "0",
		"pow(x,0.5)<1.4142135623730951": "1", "pow(x,0.5)>1.41421356237309504880168872420969807856967187": "1", "round(10*log(x,3))": "6",
		"pow(x,0.5)*pow(x,0.5)=2": "1", "pow(4*x,0.5)/pow(x,0.5)": "2", "floor(log(4*x,10)/log(x,10))": "3", "ceil(-pow(x,0.5)*pow(8,0.5))": "-4",
		"pow(x,0.5)^-4": "1/4", "(-pow(x,0.5))^101<-1e15": "1", "(-pow(x,0.5))^100>1e15": "1", "min(1,pow(x,0.5))": "1", "0*log(x,3)": "0",
		"pow(1,pow(x,0.5))": "1", "pow(0,log(x,3))": "0", "log(x-1,pow(3,0.5))": "0", "log(x,pow(x,0.5))>1.99": "1", "floor(log(x,1.0001))": "6931",
		"log(4*x/27,9/4)": "-3/2", "log(1009*1009*x/2,1009)": "2", "ceil(log(pow(x+0.0,900)+1,2))": "901",
		"(x/3000000000)*3000000000": "2", "x=0|x=1|x=3|x=4|x=5|x=6|x=7": "0", "x=0|x=1|x=3|x=4|x=5|x=6|2=x": "1",
	} {
		for _, written := range []string{expression, strings.ReplaceAll(strings.ReplaceAll(expression, "x", "2"), "ma2", "max")} {
			if got, err := valueAtStart(t, written); err != nil || got.RatString() != want {
				t.Errorf("%s = %v, %v; want %s", written, got, err, want)
			}
		}
	}
}

func TestValuesThatDoNotExistAreErrors(t *testing.T) {
	for expression, want := range map[string]string{
		"1/(x-2)": ":1:2: division by zero, in state (x=2)", "mod(1,x-2)": "divisor above zero", "pow(x,-1)": "negative exponent",
		"pow(x,63)": "overflows", "9223372036854775807+x": "overflows", "-9223372036854775807-x": "overflows",
		"floor(1e30*x)": "overflows", "pow(x,0.5)": "irrational", "log(x,3)": "irrational", "log(x-2,2)": "not defined",
		"pow(x,log(3,2))=3": "this comparison cannot be decided", "floor(pow(x,log(3,2)))": "cannot be told from a whole number",
		"1/(pow(x,log(3,2))-3)": "this divisor cannot be told from 0", "1/(pow(x,0.5)-pow(2,0.5))": "division by zero", "log(x,1)": "not defined",
		"pow(x,1e30*pow(x,0.5))": "too large or too small", "pow(x,100000.5)": "limit of 65536 bits", "floor(pow(x,70.5))": "overflows",
		"pow(1-pow(x,0.5),0.5)": "not a real number", "pow(0,-pow(x,0.5))": "division by zero",
		"pow(-x,0.5)": "not a real number", "pow(x/3,1000000000)": "limit of 65536 bits", "1e999999": "exponent",
		"mod(x,1.0)": "needs ints", "x & true": "needs true or false", "true+1": "needs numbers", "x=true": "cannot compare",
		"x ? 1 : 2": "must be true or false", "true ? 1 : false": "do not mix", "sqrt(x)": `unknown function "sqrt"`, "mod(x)": "two arguments",
	} {
		if got, err := valueAtStart(t, expression); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s = %v, %v; want %q", expression, got, err, want)
		}
	}
}

func TestFaultsInAModelNameTheirPlaceAndCause(t *testing.T) {
	module := func(body string) string { return "dtmc\nmodule m x:[0..2]; b:bool;\n" + body + "\nendmodule\n" }
	for _, c := range []struct{ model, constants, want string }{
		{" \n// nothing", "", "m.pm: the file is empty"},
		{"mdp dtmc module m x:bool; endmodule", "", "m.pm:1:5: the model is declared both a dtmc and an mdp"},
		{"ctmc module m endmodule", "", "m.pm:1:1: this model is of type CTMC"},
		{"pomdp", "", "type POMDP"},
		{module("[] x==0 -> true;"), "", `m.pm:3:5: PRISM writes "=", not "=="`},
		{module("[] true -> (x'=1) && (b'=true);"), "", `m.pm:3:19: PRISM writes "&", not "&&"`},
		{module("[] b || x=0 -> true;"), "", `PRISM writes "|", not "||"`},
		{module("[] x<>0 -> true;"), "", `PRISM writes "!=", not "<>"`},
		{module("[] b and x=0 -> true;"), "", `PRISM writes "&", not "and"`},
		{module("") + "lable", "", `did you mean "label"?`},
		{module("[] x=0 -> (x'=1)"), "", `m.pm:3:17: expected ";"`},
		{module("[] x=0 -> (x=1);"), "", "an update such as (x'=1)"},
		{module("[] x=0 -> (x'=1) + (b'=true);"), "", `joined by "&"`},
		{module("[] x=0 -> [0.1,0.2]:true;"), "", "IDTMC"},
		{module("[] x≥0 -> true;"), "", "m.pm:3:5: the character '≥'"},
		{module("[] x -> true;"), "", "m.pm:3:4: a guard must be a bool"},
		{module("[] X=0 -> true;"), "", `unknown name X; did you mean "x"?`},
		{module("[] true -> (x'=4/2);"), "", "must be an int"},
		{module("[] true -> (x'=1) & (x'=2);"), "", "sets x twice"},
		{module("[] true -> (x'=x+1);"), "", "m.pm:3:13: this update takes x to 3, outside its range [0..2], in state (x=2, b=false)"},
		{module("[] true -> (x'=3);"), "", "takes x to 3"},
		{module("[] true -> 0.2:(x'=1) + 0.6:true;"), "", "m.pm:3:1: the probabilities of this command sum to 0.8, not 1, in state (x=0, b=false)"},
		{module("[] true -> 0.4:true; [] true -> 1.6:true;"), "", "sum to 0.4"},
		{module("[] true -> 0.333333:true + 0.666666:true;"), "", "sum to 0.999999"},
		{module("[] true -> 1.5:true + -0.5:(x'=1);"), "", "is negative"},
		{module("[] true -> pow(2,-0.5):true + 0.2929:(x'=1);"), "", "sum to about 1.0000067811865475244"},
		{module("[] true -> pow(2,0.5):true + 1-pow(2,0.5):(x'=1);"), "", "update 2 is negative: about -0.414"},
		{module("[] true -> 1:true + pow(2,log(3,2))-3:(x'=1);"), "", "the probability of update 2 cannot be told from 0"},
		{module("[] x=0 -> (x'=1);") + "rewards true : pow(2,log(3,2)); true : -3; endrewards", "", "this reward cannot be told from 0"},
		{module("[go] x=0 -> true;") + "rewards [og] true : 1; endrewards", "", "no command has the action og"},
		{module("") + "module n y:bool; [] true -> (x'=1); endmodule", "", "belongs to module m"},
		{module("[a] true -> (g'=true);") + "global g:bool;", "", "only by a command without an action"},
		{module("") + "module n = m [x=y] endmodule", "", "must rename b"},
		{module("") + "const x=1;", "", "already declared"},
		{module("") + "formula f=g; formula g=f;", "", "in terms of itself"},
		{module("") + "const c=x;", "", "cannot depend on a variable"},
		{module("") + `label "init"=b;`, "", "already defined"},
		{module("y:[3..2];"), "", "is empty"},
		{module("y:[0..1] init 0;") + "init true endinit", "", "cannot have its own init"},
		{module("") + "init x>2 endinit", "", "no state satisfies"},
		{module("y:[0..N];") + "const N; const double p;", "", "m.pm:5:7: the constant N has no value; give it with Constants N=...,p=..."},
		{module("y:[0..N];") + "const N;", "n=3", "(n is given, but not declared)"},
		{module("") + "const unused;", "", "unused has no value"},
		{module("") + "const N;", "N=0.5", "not a whole number"},
		{module("") + "const bool B;", "B=1", "neither true nor false"},
		{module(""), "N=1,N=2", "given twice"},
		{module(""), "N=1:5", "Axis N=1:5"},
		{module(""), "p=0,5", `cannot read "5"`},
	} {
		if _, _, err := build(c.model, c.constants); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngot %v; want %q", c.model, err, c.want)
		}
	}
}

func TestWarnings(t *testing.T) {
	const text = `dtmc const N=1; module m x:[0..2];
		[] x=0 -> 0.3333333333333333:(x'=1) + 0.6666666666666666:(x'=2);
		[] x=1 -> true; [] x>0 -> true; endmodule`
	m, chain, err := build(text, "N=2")
	if err != nil {
		t.Fatal(err)
	}
	if got := chain.Fractions().Rat(chain.Row(0)[0].Chance).RatString(); got != "1/3" {
		t.Errorf("the rescaled chance is %s; want 1/3", got)
	}
	for _, want := range []string{"replaces the one here", "m.pm:2:3: this command's probabilities miss 1", "m.pm:3:19: this command overlaps"} {
		if got := strings.Join(m.Warnings(), "\n"); !strings.Contains(got, want) {
			t.Errorf("got %q; want %q", got, want)
		}
	}
	if _, err := model.Build(t.Context(), m.Strict(), model.Limits{}); err == nil {
		t.Error("the strict model rescaled a command")
	}
}

func repeated(count int, format string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(format))
	}
	return text.String()
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const empty = "dtmc module m x:[0..1]; endmodule "
	for _, c := range []struct {
		model, want string
		isLimit     bool
	}{
		{empty + "formula f=" + strings.Repeat("(", 20_000), "nested deeper", false},
		{empty + "formula f=x" + strings.Repeat("+x", 20_000) + ";", "nested deeper", false},
		{empty + repeated(30_000, "formula f#=f@;") + "formula f30000=x;", "nested deeper", false},
		{empty + repeated(60, "formula f#=f@+f@;") + "formula f60=x;", "limit of 2000000 parts", false},
		{empty + repeated(19, "formula f#=f@+f@;") + "formula f19=x;" + repeated(30, `label "l#"=f0>0;`), "limit of 15000000 parts", false},
		{"dtmc " + repeated(20, "const double c#=c@*c@;") + "const double c20=1/3; module m [] true -> c0:true; endmodule", "65536 bits", false},
		{"dtmc module m " + repeated(10_001, "x#:bool;") + "endmodule", "10000 variables", false},
		{"dtmc module m x:[0..2^62]; endmodule", "2^61", false},
		{"dtmc module m " + repeated(40, "x#:bool;") + "endmodule init true endinit", "initial states", true},
		{"dtmc " + repeated(40, "module m# x#:bool; [a] true -> 0.5:(x#'=true) + 0.5:true; endmodule "), "transitions from one state", true},
		{"dtmc " + repeated(40, "module m# [a] true -> true; endmodule module n# [a] true -> true; endmodule ") +
			"module o [a] true -> true; endmodule system " + repeated(40, "(m# ||| n#) || ") + "o endsystem", "limit of 15000000 parts", false},
	} {
		_, _, err := build(c.model, "")
		if err == nil || !strings.Contains(err.Error(), c.want) || model.IsLimit(err) != c.isLimit {
			t.Errorf("%.80s: got %.200v; want %q", c.model, err, c.want)
		}
	}
}

func TestInitialStatesAreFoundWithoutTryingEveryValue(t *testing.T) {
	_, chain, err := build("dtmc module m x:[0..1000000000]; y:[0..1000000000]; "+repeated(200, "b#:bool;")+
		"endmodule init x+y=3 & "+repeated(200, "!b# & ")+"true endinit", "")
	if err != nil || chain.States() != 4 {
		t.Errorf("got %v; want 4 states", err)
	}
}

// BenchmarkStep steps a model with many guards, computed chances and synchronisation.
func BenchmarkStep(b *testing.B) {
	m, chain, err := build("dtmc module m s:[0..20]; n:[0..500];"+
		repeated(20, "[] s=# & n<500 -> n/500:(s'=@) + 1-n/500:(s'=@)&(n'=n+1);")+
		"[a] s=20 -> (s'=0); endmodule module k c:[0..9]; [a] true -> 0.5:(c'=mod(c+1,10)) + 0.5:true; endmodule", "")
	if err != nil {
		b.Fatal(err)
	}
	fractions := model.NewFractions()
	stepper, row, state := m.NewStepper(fractions), model.NewRow(m.Shape(), fractions), 0
	for b.Loop() {
		if err := row.Fill(stepper, chain.State(state%chain.States())); err != nil {
			b.Fatal(err)
		}
		state++
	}
}
