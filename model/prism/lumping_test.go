package prism

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"fates/model"
	"fates/solver"
)

// protocol is a model in which a and b are mostly set to constants, and now and then read in each way that they can be.
func (r randomText) protocol() string {
	rarely := func(usual string, rare ...string) string {
		if r.IntN(12) == 0 {
			return r.pick(rare...)
		}
		return usual
	}
	update := func() string {
		return fmt.Sprintf("(s'=%d)", r.IntN(4)) + r.pick("", "&(a'=0)", "&(a'=1)", "&(a'=2)") + r.pick("", "&(b'=true)", "&(b'=false)") +
			rarely(r.pick("", "&(n'=mod(n+1,3))"), "&(n'=a)")
	}
	var text strings.Builder
	text.WriteString("dtmc module m s:[0..3]; a:[0..2]; b:bool; n:[0..2];\n")
	for command := range 6 {
		chance := rarely("1/3", "1/(2+a)")
		fmt.Fprintf(&text, "[%s] s=%d & %s -> %s:%s + 1-%[4]s:%[6]s;\n", rarely("", "both"), command%4,
			rarely(r.pick("true", "true", "true", "n<2", "a=1", "b", "!t"), "a=n", "(b|n=0)"), chance, update(), update())
	}
	text.WriteString("endmodule module o t:bool; [both] " + r.pick("true", "b", "!t") + " -> 1/2:(t'=true) + 1/2:(t'=false); endmodule\n")
	return text.String() + "rewards " + rarely("n=1", "b") + ":" + rarely("1", "a") + "; endrewards"
}

func TestLumpingChangesNoAnswer(t *testing.T) {
	smaller := 0
	for seed := range uint64(500) {
		r := randomText{rand.New(rand.NewPCG(seed, 17))}
		text, target := r.protocol(), r.pick("n=2", "s=3", "s=3&n=1", "a=2", "t", `"deadlock"`, `"init"&s=1`)
		m, err := compile(text, "")
		if err != nil {
			t.Fatal(text, err)
		}
		plan, err := m.Ask(Request{Queries: []string{"R=? [F " + target + "]"}})
		if err != nil {
			t.Fatal(text, err)
		}
		lumped := *plan.whole
		lumped.lumping = m.engine.(*machine).lumpingFor(plan.read.Bits)
		want, all := earnedSoon(t, plan, plan.whole)
		got, kept := earnedSoon(t, plan, &lumped)
		if got != want {
			t.Fatalf("%s\nF %s: got %s; want %s", text, target, got, want)
		}
		if kept < all {
			smaller++
		}
	}
	if smaller < 100 {
		t.Errorf("only %d chains were made smaller", smaller)
	}
}

// earnedSoon is the exact reward of a few steps, plus 1 if they reach the target.
func earnedSoon(t *testing.T, plan *Plan, v *view) (mean string, states int) {
	chain, err := model.Build(t.Context(), v, model.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	target, err := plan.Properties[0].Term.Args[0].HoldsIn(chain)
	if err != nil {
		t.Fatal(err)
	}
	values, err := solver.Expect(t.Context(), chain, solver.Measure{
		Stop: func(state int) bool { return target[state] }, Each: func(state int) model.Fraction { return chain.Reward(0, state) },
		Final:   func(state int) model.Fraction { return map[bool]model.Fraction{true: model.One}[target[state]] },
		Bounded: true, Steps: 12,
	}, []int{0}, solver.Options{Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	return values[0].Exact().String(), chain.States()
}
