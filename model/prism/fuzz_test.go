package prism

import (
	"errors"
	"strings"
	"testing"

	"fates/model"
	"fates/model/input"
)

const fuzzModel = `dtmc
const N = 3; const double p = 1/3; global g : bool;
formula low = x < N;
module a x : [0..N] init 1;
  [go] low -> p : (x'=x+1) + 1-p : (x'=max(0, mod(x,2)));
  [] !g & x=N -> x/4 : (g'=true) + 1-x/4 : true;
endmodule
module b = a [x=y] endmodule
label "top" = x=N & g;
rewards "r" [go] true : pow(2,x); y>0 : floor(log(y,2)); endrewards
`

// FuzzModel checks that any text builds, or is refused with its place or a limit.
func FuzzModel(f *testing.F) {
	f.Add(fuzzModel)
	f.Add(strings.Replace(fuzzModel, "dtmc", "mdp", 1))
	f.Add("probabilistic module m x:[-1..5]; z:bool; [] x>0 => z -> (x'=z?1:round(x/2)); endmodule init x*x<9 | z endinit")
	f.Add("dtmc module m n:int; /* c */ [] n<1e1 -> .5:(n'=func(min,n+1,2^3)) + 0.5:true; endmodule")
	f.Add(`dtmc module a x:[0..3]; [go] pow(x,0.5)<1.5 -> 2^-0.5:(x'=x+1) + 1-2^-0.5:true; endmodule module b = a [x=y] endmodule
		system "s" a |[go]| b {go<-up} {up<-go} endsystem system "s" / {go} endsystem rewards [] true : log(x+0.5,3); endrewards`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := compile(text, "")
		if err == nil {
			_, err = model.Build(t.Context(), m, model.Limits{MaxStates: 200})
		}
		if err != nil && !errors.As(err, new(*input.Error)) && !model.IsLimit(err) {
			t.Errorf("an error without a place: %v", err)
		}
	})
}

// FuzzConstants checks that a list is read whole or not at all.
func FuzzConstants(f *testing.F) {
	f.Add("N=2, p=25%")
	f.Add("n=2;p=0.3")
	f.Fuzz(func(t *testing.T, list string) {
		constants, err := ParseConstants(list)
		if err == nil && len(constants) != strings.Count(list, "=") {
			t.Errorf("%q gave %v", list, constants)
		}
		_, _ = compile(fuzzModel, list)
	})
}
