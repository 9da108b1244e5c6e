package compare

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"fates/model"
	"fates/solver"
)

// figures lists all that an answer says, but for its warnings.
func figures(answer *Answer) (lines []string) {
	for _, outcome := range answer.Outcomes {
		lines = append(lines, fmt.Sprintf("%s %.8g", outcome.Name, outcome.Float64()))
	}
	for _, q := range slices.Concat(answer.Queries, answer.Unasked) {
		lines = append(lines, fmt.Sprintf("%s %.8g", q.Name, q.Float64()))
	}
	return append(lines, fmt.Sprintf("%.8g", answer.Expected[0].Float64()))
}

func TestADeckFromAStateIsTheDeckAfterItsTrace(t *testing.T) {
	for _, c := range []struct{ set, after, from string }{
		{"draws=unlimited", "Moon (2)", "wishes=2"},
		{"draws=unlimited", "Moon (1), Skull (0 C), Idiot (6), Rogue, Gem", "expired=yes, intelligence=6, countdown=4"},
		{"draws=3", "Flames", "countdown=5,draws=2"},
		{"draws=3", "Jester, Fates, Fool", "gone(jester)=1, gone(The Fool)=1, fates=1, draws=3, countdown=none"},
		{"draws=2", "Jester, Star (12)", "intelligence=12, draws=2"}, // only the Jester explains it
		{"replacement=false", "Sun, Gem, Key, Comet, Ruin, Throne, Knight, Vizier, Star (12)",
			"gone(Sun)=1,gone(Gem)=1,gone(Key)=1,gone(Comet)=1,gone(Ruin)=1,gone(Throne)=1,gone(Knight)=1,gone(Vizier)=1,gone(Star)=1,intelligence=12"},
	} {
		args := []string{"challenge", "--set", c.set, "--query", "cards <= 2", "--query", "count(Jester) = 1 and intelligence >= 10"}
		want := figures(mustSolveDeck(t, append(args, "--after", c.after)...))
		if got := figures(mustSolveDeck(t, append(args, "--from", c.from)...)); !slices.Equal(got, want) {
			t.Errorf("from %s: %v\nafter %s: %v", c.from, got, c.after, want)
		}
	}
}

func TestGamblersRuinFromEachFortune(t *testing.T) {
	const goal = 8
	for coins := range int64(goal + 1) {
		variant, err := Load("../examples/chains/ruin.pm", Settings{Constants: "GOAL=8,p=1/3", From: []string{fmt.Sprint("coins=", coins)}})
		if err != nil {
			t.Fatal(err)
		}
		questions := Questions{Queries: []string{`P=? [ F "rich" ]`, `filter(sum, coins, "init")`}}
		answer, err := variant.Solve(t.Context(), questions, solver.Options{Exact: true})
		if err != nil {
			t.Fatal(err)
		}
		wins := big.NewRat(1<<coins-1, 1<<goal-1) // since a loss is twice as likely as a win
		for i, want := range []*big.Rat{wins, big.NewRat(coins, 1)} {
			if got := answer.Queries[i].Exact(); got.Cmp(want) != 0 {
				t.Errorf("from %d coins, %s is %v, want %v", coins, questions.Queries[i], got, want)
			}
		}
	}
}

func TestASearchThatIsCutShortClaimsNothing(t *testing.T) {
	const counter = "dtmc module m n : int; odd : bool; [] true -> (n'=n+1) & (odd'=!odd); endmodule"
	for from, want := range map[string]string{
		"n=7,odd=true": "",
		"n=7":          "one fits, with n=7 and odd=true, but others may",
		"n=-1":         "none has n=-1; n is from 0 to 1999999",
	} {
		variant, err := LoadBytes("counter.pm", []byte(counter), Settings{From: []string{from}})
		if err != nil {
			t.Fatal(err)
		}
		if _, err = variant.Model(); want == "" && err != nil || want != "" && (!model.IsLimit(err) || !strings.Contains(err.Error(), want)) {
			t.Errorf("from %s: %v, want %q", from, err, want)
		}
	}
}
