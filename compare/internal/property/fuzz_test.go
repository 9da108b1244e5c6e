package property

import (
	"context"
	"testing"
	"time"

	"fates/model"
	"fates/model/prism"
	"fates/solver"
)

// FuzzProperty checks that whatever is answered in bounds is answered alike in fractions.
func FuzzProperty(f *testing.F) {
	for _, seed := range []string{
		`P=? [ s<2 U[1,4] "won" ]`, `filter(avg, R{"r"}=? [ C<=3 ], "init" | s=1) / T=? [ F s>1 ]`, `P>=1 [ G P>0.4 [ F s=3 ] | s=2 ]`,
		`const k=2; "a": R=? [ I=k ]; floor(9*"a")^2 - R=? [ C ]`, `P=? [ X s=1 {s<2}{min}{max} ]`, `S=? [ s=1 ]; P=? [ s=0 W !"deadlock" ]`,
		`filter(print, filter(argmin, R{2}=? [ C ] * R{2}=? [ I=2 ]))`, `pow(R{2}=? [ C<=3 ], 3) - log(P=? [ X s=1 ], pow(s+2,0.5)) > -R{3}=? [ C ]`,
		`Pmax=? [ s!=2 U[1,4] "won" ] - Pmin=? [ G s<3 ]`, `filter(sum, R{2}max=? [ C<=3 ] + Rmin=? [ F s>1 ] * Tmin=? [ F s>1 ])`,
	} {
		f.Add(seed)
	}
	var models []*prism.Model
	for _, start := range []string{"dtmc module m s:[0..3];", "mdp module m s:[0..3]; [] s=0 -> true; [a] s=1 -> 1/4:(s'=2) + 3/4:(s'=0);"} {
		program, err := prism.Parse("m.pm", start+`
			[] s=0 -> 1/2:(s'=1) + 1/2:(s'=2); [] s=1 -> 1/3:(s'=0) + 2/3:(s'=3); endmodule
			label "won" = s=3; rewards "r" s=1 : 1; [] true : 2; endrewards
			rewards s=0 : 1; s=1 : -2; s=2 : -1; endrewards rewards s<2 : log(s+0.5,3); endrewards`)
		if err != nil {
			f.Fatal(err)
		}
		m, err := program.Compile(nil)
		if err != nil {
			f.Fatal(err)
		}
		models = append(models, m)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range models {
			checkBothWays(t, m, text)
		}
	})
}

func checkBothWays(t *testing.T, m *prism.Model, text string) {
	plan, err := m.Ask(prism.Request{Queries: []string{text}})
	if err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second) // a step bound may be huge
	defer cancel()
	chain, err := plan.Build(ctx, model.Limits{})
	if err != nil {
		return
	}
	for _, asked := range plan.Properties {
		bounded, err := Check(ctx, plan, chain, asked.Term, solver.Options{})
		if err != nil {
			continue
		}
		exact, err := Check(ctx, plan, chain, asked.Term, solver.Options{Exact: true})
		if err == nil && (!encloses(bounded.Least, exact.Least) || !encloses(bounded.Most, exact.Most)) {
			t.Errorf("%s is about %g, but exactly %g", asked.Name, bounded.Least.Float64(), exact.Least.Float64())
		}
	}
}

func encloses(bounded, exact solver.Number) bool {
	return lowerEnd(bounded).compare(lowerEnd(exact)) <= 0 && upperEnd(exact).compare(upperEnd(bounded)) <= 0
}
