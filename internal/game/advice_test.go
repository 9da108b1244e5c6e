package game

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fates/internal/game/code"
	"fates/internal/game/exact"
	"fates/internal/game/gametest"
	"fates/internal/game/play"
	"fates/internal/game/script"
	"fates/model/query"
	"fates/solver"
)

// goalForms are linear in a variable, past a ceiling, and neither.
var goalForms = map[string]func(x *big.Rat) *big.Rat{
	"2 - %s":     func(x *big.Rat) *big.Rat { return new(big.Rat).Sub(big.NewRat(2, 1), x) },
	"%s >= 2":    func(x *big.Rat) *big.Rat { return big.NewRat(int64(min(1, 1+x.Cmp(big.NewRat(2, 1)))), 1) },
	"%s * %[1]s": func(x *big.Rat) *big.Rat { return new(big.Rat).Mul(x, x) },
}

var moreChoices = strings.NewReplacer("pick(range(", "choose(range(", "pick([", "choose([", `roll("d2")`, "choose(1, 2)")

// checkAdvice holds the advice to the best over the interpreter's runs, and to what its strategy earns beside other questions.
func checkAdvice(t *testing.T, s *script.Script, goal string, want *big.Rat, others []string) error {
	g, err := New(s, Start{}, &Goal{Text: goal})
	if err != nil {
		return err
	}
	advice, err := g.Advise(t.Context(), solver.Options{Exact: true})
	if err != nil {
		return err
	}
	if advice.Value.Exact().Cmp(want) != 0 {
		return fmt.Errorf("the best is %v, not %v", want, advice.Value)
	}
	played, err := advice.Played(g)
	if err != nil {
		return err
	}
	for _, other := range others {
		question, err := query.Mean(fmt.Sprintf("(%s) + (%s > 3) + (%[2]s <= 3)", goal, other), played)
		if err != nil {
			return err
		}
		m, err := question.Model()
		if err != nil {
			return err
		}
		result, err := solver.Explore(t.Context(), m, solver.Options{Exact: true})
		if err != nil {
			return err
		}
		if earned := result.Expected[len(result.Expected)-1].Exact(); new(big.Rat).Sub(earned, want).Cmp(big.NewRat(1, 1)) != 0 {
			return fmt.Errorf("beside a question about %s, the strategy earns %v - 1, not %v", other, earned, want)
		}
	}
	for _, table := range advice.Decisions(solver.DefaultDigits) {
		if summary := table.Summarize(); summary.Rules == nil && summary.Bands == nil {
			return fmt.Errorf("nothing is said of the choice at line %d", summary.Line)
		}
	}
	return simulatesAs(t, s, advice, played)
}

func simulatesAs(t *testing.T, s *script.Script, advice *Advice, played *Game) error {
	result, err := solver.Explore(t.Context(), played.Model(), solver.Options{Exact: true})
	if err != nil {
		return err
	}
	program, err := play.Compile(s)
	if err != nil {
		return err
	}
	player, random := program.NewPlayer(nil, nil, advice.NewChooser()), rand.New(rand.NewPCG(1, 2))
	for range 20 {
		outcome, _, err := player.Play(random, 1000)
		if err != nil {
			return err
		}
		if name := player.Outcomes()[outcome]; !slices.ContainsFunc(result.Outcomes, func(o solver.Named) bool { return o.Name == name }) {
			return fmt.Errorf("a run ends as %s, which is not among %v", name, result.Outcomes)
		}
	}
	return nil
}

func TestAdviceOnRandomGamesIsTheBestOfAllRuns(t *testing.T) {
	mattered := 0
	for seed := range *randomGames / 2 {
		s, err := script.Parse("game.star", moreChoices.Replace(gametest.Generate(seed)))
		if err != nil {
			continue
		}
		g, err := New(s, Start{}, nil)
		if err != nil || !g.plain.Has(code.Choose) || !g.MayChoose() {
			continue
		}
		runs, err := gametest.Enumerate(s, 300)
		if err != nil || runs.Faults != nil {
			continue
		}
		numbers := slices.DeleteFunc(union(g.Tallies(), g.Names()), func(name string) bool { return runs.Mean(name) == nil })
		for _, name := range numbers[:min(len(numbers), 3)] {
			for form, value := range goalForms {
				of := func(run gametest.Run) *big.Rat { return value(exact.Rat(run.Variables[name])) }
				want := runs.Best(of)
				if worst := runs.Best(func(run gametest.Run) *big.Rat { return new(big.Rat).Neg(of(run)) }); worst.Neg(worst).Cmp(want) != 0 {
					mattered++
				}
				if err := checkAdvice(t, s, fmt.Sprintf(form, name), want, numbers[:min(len(numbers), 2)]); err != nil {
					t.Fatalf("seed %d, for %s:\n%s\n%v", seed, fmt.Sprintf(form, name), s.Text, err)
				}
			}
		}
	}
	if t.Log(mattered); mattered < int(*randomGames/50) {
		t.Errorf("choices mattered to only %d goals", mattered)
	}
}
