package compare

import (
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fates/model"
	"fates/solver"
)

func prismFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "m.pm")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Half of the tries stop, at -1 or 3. The tries are geometric, with mean 2 and mean square 6.
const tries = `dtmc
module m
  x : [-1..3] init 0;
  lucky : bool;
  [] x=0 -> 1/2 : true + 1/3 : (x'=-1) + 1/6 : (x'=3) & (lucky'=true);
endmodule
label "lost" = x=-1;
label "won" = x=3;
label "over" = x=3;
rewards "cost" true : 3/2; endrewards
rewards "debt" true : -2; endrewards
`

func TestAPrismModelOffersItsRewardsAndVariables(t *testing.T) {
	path := prismFile(t, tries)
	checkMeans(t, map[string]string{
		"x": "1/3", "x * x": "11/3", "lucky": "1/3", "2 * cost + debt + x": "7/3", "steps given lost": "2", "debt given lucky": "-4", "won+over": "1/3",
		"min(steps, 2)": "3/2", "cost >= 4": "1/4", "steps given cost > 3": "4",
	}, path, "--exact")
	checkMeans(t, map[string]string{"steps * steps": "6", "cost * debt": "-18", "x * steps": "2/3", "debt < -3": "1/2"}, path)
	answer := mustSolveDeck(t, path, "--by", "x", "--by", "steps", "--by", "debt", "--query", `P=? [ F "lost" ]`)
	x, steps, debt := answer.Distributions[0], answer.Distributions[1], answer.Distributions[2]
	agrees(t, "the property", answer.Queries[0].Number, "2/3", "0")
	agrees(t, "x = -1", x.Rows[0].Number, "2/3", "0")
	agrees(t, "3 steps", steps.Rows[2].Number, "1/8", "0")
	agrees(t, "the mean debt", debt.Mean, "-4", "0")
	if got := percentiles(x) + ", " + percentiles(steps) + ", " + percentiles(debt); !strings.HasPrefix(got, "-1 -1 -1 3 3, 1 1 1 2 5, -10 -4") {
		t.Errorf("the percentiles are %s", got)
	}
	if _, err := solveDeck(t, path, "--mean", "won"); err == nil || !strings.Contains(err.Error(), "unknown name") {
		t.Errorf("a label that is no outcome gave %v", err)
	}
}

// Half of its runs end at x=1, and the others go back and forth for ever.
const halfEndless = `dtmc
module m
  x : [0..3];
  [] x=0 -> 1/2 : true + 1/4 : (x'=1) + 1/4 : (x'=2);
  [] x>1 -> (x'=5-x);
endmodule
`

func TestTheTalliesOfEndlessRunsDoNotGrow(t *testing.T) {
	path := prismFile(t, halfEndless+`
rewards "cost" true : 2; endrewards
`)
	answer := mustSolveDeck(t, path, "--by", "cost", "--mean", "steps * cost", "--max-states", "1000")
	agrees(t, "endless", *answer.Distributions[0].Endless, "1/2", "0")
	agrees(t, "the mean of those that end", answer.Distributions[0].Mean, "4", "0")
	agrees(t, "a product", meanNamed(t, answer, "steps * cost"), "12", "0")
}

func TestAGoModelTakesEveryQuestion(t *testing.T) {
	half := big.NewRat(1, 2)
	// Two tosses; each head pays 10, and the ending takes 1.
	variant, err := NewVariant("tosses", func(map[string]string) (model.Model, error) {
		return model.Definition[string]{Rewards: []string{"gold"}, Signed: []string{"gold"}, Step: func(tosses string, next *model.Next[string]) {
			if strings.HasSuffix(tosses, "h") {
				next.Earn("gold", big.NewRat(10, 1))
			}
			if len(tosses) < 2 {
				next.To(tosses+"h", half)
				next.To(tosses+"t", half)
				return
			}
			next.Earn("gold", big.NewRat(-1, 1))
			next.Stop(map[bool]string{true: "alike", false: "bad-end"}[tosses[0] == tosses[1]])
		}}.Model(), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	answer, err := variant.Solve(t.Context(), Questions{
		Queries: []string{"bad-end", "gold > 9 given alike"}, By: []string{"gold"}, Means: []string{"gold * gold - steps"},
	}, solver.Options{Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	agrees(t, "an outcome", answer.Queries[0].Number, "1/2", "")
	agrees(t, "two heads", answer.Queries[1].Number, "1/2", "")
	agrees(t, "the mean", answer.Expected[2].Number, "129", "")
	if got := percentiles(answer.Distributions[0]); got != "-1 -1 9 9 19" {
		t.Errorf("the percentiles are %s", got)
	}
}
