package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"fates/compare"
	"fates/model"
	"fates/solver"
)

func TestALargeDuelIsSolvedFromFewStatesUnlessAChanceIsNegligible(t *testing.T) {
	const text = "kind: duel\nsides: {A: {hp: 200, thac0: 1, ac: 0, damage: 1d2+19, attacks: 4}, B: {hp: 200, thac0: %d, ac: 10, damage: %s, attacks: 1}}"
	for _, c := range []struct {
		thac0   int
		damage  string
		isWhole bool
	}{{1, "1d2+69", false}, {20, "1", true}} {
		path := scratchFile(t, "duel.yaml", fmt.Sprintf(text, c.thac0, c.damage))
		got, whole := solved(t, path, compare.Settings{}, solver.Options{}), solved(t, path, compare.Settings{}, solver.Options{Digits: 60})
		if (got.States == whole.States) != c.isWhole {
			t.Errorf("%v: %d states, beside the whole chain's %d", c, got.States, whole.States)
		}
		for i, outcome := range got.Outcomes {
			value, _, _ := outcome.Decimal(10)
			if want, _, _ := whole.Outcomes[i].Decimal(10); value != want || !outcome.Holds(10) {
				t.Errorf("%v: %v; want %s", c, outcome, want)
			}
		}
	}
}

func TestARunawayStopsEarlyUnlessALimitIsGiven(t *testing.T) {
	path := scratchFile(t, "ends.pm", "dtmc module m x:int; [] x>=0 -> 0.9:(x'=x+1) + 0.1:(x'=-1); endmodule")
	runaway := scratchFile(t, "drift.pm", "dtmc module m x:int; [] x=0 -> 1/2:(x'=1) + 1/2:(x'=-1); [] x>0 -> (x'=x+1); endmodule")
	answer, err := solveChain(t, runaway, "", asking("P=? [F x=-1]"), solver.Options{})
	if !model.IsLimit(err) || !strings.Contains(err.Error(), "no end in sight to x") || answer.Queries[0].Float64() < 0.5 {
		t.Errorf("got %v, %v", answer, err)
	}
	limited := solver.Options{Limits: model.Limits{MaxStates: 1000}}
	if _, err = solveChain(t, runaway, "", asking("P=? [F x=-1]"), limited); !model.IsLimit(err) || !strings.Contains(err.Error(), "1000 states") {
		t.Errorf("with a limit: got %v", err)
	}
	if _, err = solveChain(t, path, "", asking("P=? [F x=-1]"), solver.Options{}); err != nil {
		t.Errorf("bounds that close: got %v", err)
	}
}
