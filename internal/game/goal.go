package game

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fates/internal/final"
	"fates/internal/game/heap"
	"fates/internal/game/script"
	"fates/internal/option"
	"fates/internal/prose"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

// Goal is a number at the end of a run, written as a question is, whose mean the player wants high or low.
type Goal struct {
	Text string
	Aim  solver.Aim
	// Origin says where the Text came from, to head an error.
	Origin error
	// Fault, if set, is why there is no Text.
	Fault error
}

// glance is the most states that are built to learn what a game is like.
const glance = 1_000_000

// pursuit is a game with its endings valued by a goal.
type pursuit struct {
	*Game
	// met are outcomes that the game could not foresee.
	met      []string
	tallies  []string
	question *query.Question
	tracker  *tracker
	model    model.Model
	weights  solver.Goal
	// isChance says that the goal is a condition.
	isChance bool
}

// pursue also earns some tallies that the goal may not need.
func (g *Game) pursue(ctx context.Context, tallies []string) (*pursuit, error) {
	goal := g.goal
	switch {
	case goal == nil:
		return nil, g.noGoal()
	case goal.Fault != nil:
		return nil, goal.Fault
	}
	p := &pursuit{Game: g, tallies: tallies, weights: solver.Goal{Aim: goal.Aim}}
	question, err := query.Mean(goal.Text, p)
	if err != nil && slices.Contains(g.Outcomes(), final.Unnamed) {
		p.meetOutcomes(ctx)
		question, err = query.Mean(goal.Text, p)
	}
	if err != nil {
		return nil, option.Errorf("%v: %w", goal.Origin, err)
	}
	if p.model, p.weights.Rewards, p.weights.Outcomes, err = question.Goal(); err != nil && question.Conditional() {
		err = option.Errorf("%v: %w", goal.Origin, err)
	}
	_, notCondition := query.Condition(goal.Text, p) // which takes any lone variable for a truth
	least, most := question.Range()
	p.question = question
	p.isChance = notCondition == nil && least >= 0 && most <= 1 && len(p.weights.Rewards) <= 1
	return p, err
}

func (p *pursuit) meetOutcomes(ctx context.Context) {
	chain, _ := model.Build(ctx, p.own, model.Limits{MaxStates: glance, MaxMemory: searchLimits.MaxMemory}) // a part will do
	for state := 0; chain != nil && state < chain.States(); state++ {
		if name, ends := chain.Outcome(state); ends && !slices.Contains(p.met, name) {
			p.met = append(p.met, name)
		}
	}
}

func (p *pursuit) Outcomes() []string { return union(p.Game.Outcomes(), p.met) }

func (p *pursuit) Vocabulary() query.Vocabulary {
	return query.Vocabulary{Outcomes: union(p.Game.Vocabulary().Outcomes, p.met)}
}

func (p *pursuit) Track(needs []query.Need) (_ query.Tracker, err error) {
	for _, name := range p.tallies {
		if !slices.ContainsFunc(needs, func(need query.Need) bool { return need.Earned && need.Name == name }) {
			needs = append(needs, query.Need{Quantity: query.Quantity{Name: name}, Earned: true})
		}
	}
	p.tracker, err = p.track(needs)
	return p.tracker, err
}

// Goal is nil if the game has none.
func (g *Game) Goal() *Goal { return g.goal }

// noGoal is the error for a game that needs a goal. It suggests some.
func (g *Game) noGoal() error {
	const most = 8
	outcomes := slices.DeleteFunc(slices.Clone(g.Outcomes()), func(name string) bool { return name == final.Unnamed || name == model.Endless })
	if len(outcomes) == 1 {
		outcomes = nil
	}
	variables := slices.DeleteFunc(g.Names(), func(name string) bool {
		return script.IsRuleName(name) || strings.HasPrefix(name, "_") || g.store.KindOf(g.plain.Registers[g.plain.Variable(name)]) == heap.Function
	})
	words := union(union(outcomes, g.Tallies()), variables)
	if len(words) == 0 {
		return fmt.Errorf(`%s has no goal, and nothing to make one of; keep a score, or finish with end("won") or end("lost")`, g.script.Path)
	}
	for i, word := range words {
		words[i] = script.Harmless(word)
	}
	return option.Errorf("%s has no goal for the player; give one as in %v %q or %v, or write MAXIMIZE = %[3]q in the file. It may use %[5]s",
		g.script.Path, option.Maximize, words[0], option.Minimize, prose.List(words[:min(len(words), most)], "and"))
}
