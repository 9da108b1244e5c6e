package prism

import (
	"testing"

	"fates/model"
)

func TestOnlyWhatNothingHoldsBackIsGrowing(t *testing.T) {
	const up = "0.6:(x'=x+1) + 0.4:(x'=x-1);"
	for _, c := range []struct{ module, query, want string }{
		{"x:int; [] true -> " + up, "", "x"},
		{"x:int init 1; [] x>0 -> " + up, "P=? [F x=0]", "x"},
		{"x:int; y:int; b:bool; [] true -> 1/2:(x'=x+1)&(b'=!b) + 1/2:(y'=y-1);", "", "x, y"},
		{"x:int; y:int; [] x-y<450000 -> (x'=x+101)&(y'=y+100);", "", ""},
		{"x:int; [] x<1000000 -> " + up, "", ""},
		{"x:int; [] x/500<500 -> " + up, "", ""},
		{"x:int; [] true -> (x'=min(x+1,1000000));", "", ""},
		{"x:int init 1000000; [] x>0 -> (x'=x-1);", "", ""},
		{"x:int; n:int init 1000000; [] x<n -> " + up, "", ""},
		{"x:int; n:int init 500; [] x<n*n -> " + up, "", ""},
		{"x:int; t:int; [] t<900 -> 1/2:(t'=t+1) + 1/2:(t'=t+1)&(x'=x+100);", "", ""},
		{"x:[0..1000000]; [] true -> (x'=x+1);", "", ""},
		{"x:int; [] true -> " + up, "P=? [F x=1000000]", ""},
		{"x:int; [] true -> " + up, "P=? [F<=1000000 x=-1]", ""},
	} {
		m, err := compile("dtmc module m "+c.module+" endmodule", "")
		if err != nil {
			t.Fatal(err)
		}
		var request Request
		if c.query != "" {
			request.Queries = []string{c.query}
		}
		plan, err := m.Ask(request)
		if err != nil {
			t.Fatal(err)
		}
		part, err := plan.Build(t.Context(), model.Limits{MaxStates: 5000})
		if !model.IsLimit(err) {
			t.Fatal(c.module, err)
		}
		if got := plan.Growing(part); got != c.want {
			t.Errorf("%s %s: got %q; want %q", c.module, c.query, got, c.want)
		}
	}
}
