package deck

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"fates/internal/layers"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// turningGame has a horizon more often than a random game.
func turningGame(t *testing.T, seed uint64, draws int) *Game {
	t.Helper()
	settings := []string{"draws=" + strconv.Itoa(draws), "cards.luck={wishes: 1d3, tags: [good]}"}
	switch seed % 3 {
	case 1: // so that every draw, and an extra one, may take a wish
		settings = append(settings, "cards.imp.threat=instant", "cards.joker={extra: 2, discard: true}", "cards.doom.ends=true")
	case 0:
		settings = []string{"draws=unlimited", "replacement=false", "cards.blank={copies: 4, tags: [good]}", "cards.doom.ends=true"}
	}
	rules, err := randomRules(t, seed).Set(settings...)
	if err != nil {
		t.Fatal(err)
	}
	if later, err := NewGame(rules).After("luck"); err == nil && seed%2 == 0 {
		return later
	}
	return NewGame(rules)
}

// checkTotals wants each exact chance between what was followed, and that with what was lost.
func checkTotals(t *testing.T, totals *layers.Totals, exact map[string]*big.Rat, late []string, name func(layers.Ending) string) {
	t.Helper()
	missed := map[string]*big.Rat{}
	for outcome, chance := range exact {
		missed[outcome] = new(big.Rat).Set(chance)
	}
	for ending, chance := range totals.Endings {
		if missed[name(ending)] == nil {
			t.Fatalf("%v cannot happen", ending)
		}
		missed[name(ending)].Sub(missed[name(ending)], chance)
	}
	for outcome, chance := range missed {
		most := new(big.Rat).Set(totals.Lost)
		if slices.Contains(late, outcome) {
			most = totals.LostLate
		}
		if chance.Sign() < 0 || chance.Cmp(most) > 0 {
			t.Errorf("%s is missed by %s, with %s lost", outcome, chance.FloatString(70), most.FloatString(70))
		}
	}
}

// eachCut gives the totals of passes from the roughest to the finest.
func eachCut(t *testing.T, m model.Model, counting bool, turns []int, check func(*layers.Matrix, []*layers.Totals)) (served bool) {
	t.Helper()
	matrix := layers.NewMatrix(m, layers.HorizonOf(m), counting, model.Limits{})
	for i, least := range []int{-3, -9, -100, -200} {
		all, err := matrix.Run(t.Context(), turns, layers.Cut{Least: least, Share: least, Late: i % 2 * (least + 1)})
		if err != nil {
			return false
		}
		if lost := new(big.Float).SetRat(all[len(all)-1].Lost); lost.Sign() > 0 && lost.MantExp(nil) > least+24 {
			t.Errorf("a cut at 2^%d loses %v", least, lost)
		}
		check(matrix, all)
	}
	return true
}

func TestTurnsEncloseTheFractions(t *testing.T) {
	const draws = 5
	served := 0
	for seed := range uint64(120) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := turningGame(t, seed, draws).Model()
			horizon := layers.HorizonOf(m)
			if horizon == nil || m.Shape().Frontier.Infinite != "" || slices.Contains(m.Shape().Outcomes, model.Endless) {
				return
			}
			turns, models := []int{horizon.Turns}, []model.Model{m}
			if fewer := turningGame(t, seed, draws-2).Model(); horizon.Family != nil && layers.HorizonOf(fewer).Family() == horizon.Family() {
				turns, models = []int{horizon.Turns - 2, horizon.Turns}, []model.Model{fewer, m}
			}
			for i, own := range models {
				chain := build(t, own, 0)
				exact, err := solver.Solve(t.Context(), chain, solver.Options{Exact: true})
				if err != nil {
					t.Fatal(err)
				}
				outcomes := exactOutcomes(t, chain)
				if eachCut(t, m, false, turns, func(matrix *layers.Matrix, all []*layers.Totals) {
					checkTotals(t, all[i], outcomes, horizon.Late, func(ending layers.Ending) string { return ending.Outcome })
					left := 0.0
					for state := range matrix.States {
						left = max(left, m.Shape().Frontier.RewardLeft(state, 0))
					}
					missed := new(big.Rat).Sub(exact.Expected[0].Exact(), all[i].Earned[0])
					if missed.Sign() < 0 || missed.Cmp(new(big.Rat).Mul(all[i].Lost, new(big.Rat).SetFloat64(left))) > 0 {
						t.Errorf("the cards are missed by %s", missed.FloatString(70))
					}
				}) {
					served++
				}
			}
		})
	}
	if served < 100 {
		t.Errorf("only %d games were taken by turns", served)
	}
}

func TestTurnsAnswerQuestions(t *testing.T) {
	texts := []string{"count(good)", "cards", "count(bad) given not witless", "wishes", "min(wishes, 2)", "intelligence"}
	served := 0
	for seed := range uint64(108) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			game := turningGame(t, seed, 4)
			question, err := query.Distribution(texts[seed/6%6], game)
			if err != nil || slices.Contains(game.Outcomes(), model.Endless) {
				return
			}
			values, _ := question.Model()
			m, counting := values, question.Term().Counts
			if counting {
				m, _ = question.EarningModel()
			}
			if layers.HorizonOf(m) == nil || values.Shape().Frontier.Infinite != "" {
				return
			}
			exact := exactOutcomes(t, build(t, values, 0))
			if eachCut(t, m, counting, []int{layers.HorizonOf(m).Turns}, func(_ *layers.Matrix, all []*layers.Totals) {
				checkTotals(t, all[0], exact, nil, func(ending layers.Ending) string {
					if counting && ending.Outcome != query.Excluded {
						return strconv.Itoa(ending.Count)
					}
					return ending.Outcome
				})
			}) {
				served++
			}
		})
	}
	if served < 60 {
		t.Errorf("only %d questions were taken by turns", served)
	}
}

// Here the bound is the chance itself, but for its margins.
func TestRunsThatWereLostMayLast(t *testing.T) {
	rules := mustLoad(t, Default)
	rules.Cards = nil
	rules, err := rules.Set("draws=30", "cards.doom.ends=true", "cards.blank.copies=2")
	if err != nil {
		t.Fatal(err)
	}
	m := NewGame(rules).Model()
	exact := exactOutcomes(t, build(t, m, 0))
	eachCut(t, m, false, []int{30}, func(_ *layers.Matrix, all []*layers.Totals) {
		checkTotals(t, all[0], exact, []string{Safe}, func(ending layers.Ending) string { return ending.Outcome })
	})
}
