// Package generic lets questions be asked of any model, in the words of its Shape: its rewards, its variables and "steps".
package generic

import (
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"fates/internal/final"
	"fates/model"
	"fates/model/query"
	"fates/solver"
)

const stepsWord = "steps"

// Game is a query.Game and a final.Scope.
type Game struct {
	model  model.Model
	shape  model.Shape
	solved *solver.Result
	// tallies are the model's rewards, and then the steps if it has no reward of that name.
	tallies []string
	// prospects are worked out only for a question that keeps a tally in the state.
	prospects func() *prospects
}

// New makes the game of a model that has been solved, since only that shows its outcomes. The context serves its later work.
func New(ctx context.Context, m model.Model, solved *solver.Result, limits model.Limits) *Game {
	g := &Game{model: m, shape: m.Shape(), solved: solved}
	if g.tallies = g.shape.Rewards; !slices.Contains(g.tallies, stepsWord) {
		g.tallies = append(slices.Clip(g.tallies), stepsWord)
	}
	g.prospects = sync.OnceValue(func() *prospects { return g.findProspects(ctx, limits) })
	return g
}

// Outcomes implements query.Game.
func (g *Game) Outcomes() (outcomes []string) {
	for _, outcome := range g.solved.Outcomes {
		outcomes = append(outcomes, outcome.Name)
	}
	if !g.solved.Chain.Complete() && g.shape.Frontier == nil {
		outcomes = append(outcomes, final.Unnamed, model.Endless)
	}
	return outcomes
}

// Vocabulary leaves out a label that occurs only with others, as in "done+safe": it would seem never to hold.
func (g *Game) Vocabulary() query.Vocabulary {
	outcomes, labels := g.Outcomes(), map[string]bool{}
	for _, outcome := range outcomes {
		for label := range strings.SplitSeq(outcome, "+") {
			labels[label] = true
		}
	}
	for _, listed := range g.shape.Outcomes {
		if !labels[listed] {
			outcomes = append(outcomes, listed)
		}
	}
	steps := query.Term{Name: stepsWord, Counts: g.counts(slices.Index(g.tallies, stepsWord))}
	steps.Steps = steps.Counts
	return query.Vocabulary{Outcomes: outcomes, Terms: []query.Term{steps}}
}

// Range says nothing, as is the way of a final.Scope.
func (g *Game) Range(query.Quantity, string) (least, most int) { return 0, query.Unbounded }

// Names lists the tallies, and then the variables.
func (g *Game) Names() []string {
	names := slices.Clone(g.tallies)
	for _, variable := range g.shape.Variables {
		names = append(names, variable.Name)
	}
	return names
}

// Hidden lists the variables that cannot be asked about, since a tally has the same name.
func (g *Game) Hidden() []string {
	return slices.DeleteFunc(g.Names()[len(g.tallies):], func(name string) bool { return !slices.Contains(g.tallies, name) })
}

// Lookup finds the longest name. It forgives only letter case, since x-1 is not the variable x_1.
func (g *Game) Lookup(text string) (word final.Word, length int, err error) {
	for _, name := range g.Names() {
		if len(name) > len(text) || !strings.EqualFold(text[:len(name)], name) {
			continue
		}
		if next, _ := utf8.DecodeRuneInString(text[len(name):]); next == '_' || unicode.In(next, unicode.Letter, unicode.Digit) {
			continue
		}
		if isExact := strings.HasPrefix(text, name); len(name) > length || len(name) == length && isExact && !word.IsExact {
			word, length = final.Word{Name: name, IsExact: isExact}, len(name)
		}
	}
	if tally := slices.Index(g.tallies, word.Name); length > 0 && tally >= 0 {
		word.IsTally, word.Counts, word.Rises = true, g.counts(tally), !slices.Contains(g.shape.Signed, word.Name)
	}
	return word, length, nil
}

// counts reports whether every state is known to earn 0 or 1 of a tally.
func (g *Game) counts(tally int) bool {
	chain := g.solved.Chain
	if tally == len(g.shape.Rewards) {
		return true
	}
	for state := range chain.States() {
		if chain.Reward(tally, state) > model.One {
			return false
		}
	}
	return chain.Complete()
}
