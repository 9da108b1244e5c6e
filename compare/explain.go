package compare

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"fates/compare/internal/check"
	"fates/compare/internal/load"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/model"
	"fates/model/deck"
	"fates/solver"
)

const maxExplainedCards = 200

// Explanation is one run of a deck, card by card, of a game, line by line, or of any other model, row by row.
type Explanation struct {
	// Model is the variant's name, and Rules are its rules if it is a deck.
	Model string
	Rules *deck.Rules
	// IsTable says that the steps are rows, whose expected rewards are those still to come.
	IsTable bool
	// Steps begin with one for the start, which has no card.
	Steps    []Step
	Warnings []string
}

// Step is how things stand after one card.
type Step struct {
	// Card is the card with its marks, or a game's line, as typed.
	Card string
	// Meaning says what a card that ends no run does, or is empty.
	Meaning string
	// CardChance is that of drawing this card, Chance that of its marks as
	// well, and RunChance that of the whole run so far. All are exact.
	CardChance, Chance, RunChance solver.Number
	// Positions has more than one only if marks are missing.
	Positions []deck.Position
	// Variables are a game's, in place of Positions: its tallies, and those that still matter.
	Variables []Rule
	Ended     bool
	// Odds are those of the rest of the run. Steps may share them.
	Odds *Answer
}

// Explain follows a trace through a model, and solves the rest of the run after
// each card, line or row. With a *model.LimitError it also returns what it has, if anything.
func (v *Variant) Explain(ctx context.Context, trace string, options solver.Options) (*Explanation, error) {
	loaded := kind.Of(v)
	switch source := loaded.Source.(type) {
	case kind.Tabled:
		return v.explainTable(ctx, source, trace, options)
	case kind.Printing:
		stages, err := source.Stages(trace)
		if err != nil {
			return nil, err
		}
		return v.explainStages(ctx, stages, options)
	}
	replayed, err := load.Can[kind.Replayed](loaded, option.Explain, load.Has[kind.Printing], load.Has[kind.Tabled])
	if err != nil {
		return nil, err
	}
	rules, game := replayed.Cards()
	moments, err := game.Replay(trace)
	if err != nil {
		return nil, err
	}
	if len(moments) > maxExplainedCards {
		return nil, fmt.Errorf("the run has %d cards, past the limit of %d that can be explained", len(moments), maxExplainedCards)
	}
	explanation := &Explanation{Model: v.Name(), Rules: rules, Warnings: v.Warnings()}
	one := big.NewRat(1, 1)
	moments = slices.Insert(moments, 0, deck.Moment{CardChance: one, Chance: one, Game: game})
	runChance, solved, known := solver.Exactly(one), map[string]*Answer{}, solveMomentsTogether(ctx, moments, options)
	var stopped error
	for _, moment := range moments {
		runChance = runChance.Mul(solver.Exactly(moment.Chance))
		step := newStep(moment, runChance)
		if moment.Text != "" {
			step.Meaning = rules.Cards[moment.Card].Description()
		}
		if !step.Ended {
			key := gameKey(moment.Game)
			if solved[key] == nil {
				loaded.Source = replayed.From(moment.Game)
				if solved[key], err = wrap(loaded).solve(ctx, known[key], Questions{OutcomesOnly: true}, options); solved[key] == nil {
					return explanation.soFar(err)
				}
				stopped = cmp.Or(stopped, err)
			}
			step.Odds = solved[key]
		}
		explanation.Steps = append(explanation.Steps, step)
	}
	return explanation, stopped
}

// solveMomentsTogether has, by gameKey, the results of the moments that can share their work.
func solveMomentsTogether(ctx context.Context, moments []deck.Moment, options solver.Options) map[string]*solver.Result {
	known, byCopies := map[string]*solver.Result{}, map[int][]*deck.Game{}
	for _, moment := range moments {
		if game := moment.Game; game != nil {
			if _, seen := known[gameKey(game)]; !seen {
				known[gameKey(game)], byCopies[copiesIn(game)] = nil, append(byCopies[copiesIn(game)], game)
			}
		}
	}
	for _, games := range byCopies {
		for i, result := range check.SolveMoments(ctx, games, options) {
			known[gameKey(games[i])] = result
		}
	}
	return known
}

func (v *Variant) explainStages(ctx context.Context, stages []kind.Stage, options solver.Options) (*Explanation, error) {
	explanation := &Explanation{Model: v.Name(), Warnings: v.Warnings()}
	loaded, solved := kind.Of(v), map[kind.Source]*Answer{}
	loaded.Source = stages[0].Rest
	first, err := wrap(loaded).Played(ctx, options)
	if err != nil {
		return nil, err
	}
	var stopped error
	for i, stage := range stages {
		if solved[stage.Rest] == nil {
			if loaded.Source, err = continued(stage.Rest, first.source(), i); err != nil {
				return nil, err
			}
			if solved[stage.Rest], err = wrap(loaded).Solve(ctx, Questions{}, options); solved[stage.Rest] == nil {
				return explanation.soFar(err)
			}
			stopped = cmp.Or(stopped, err)
		}
		chance := solver.Exactly(new(big.Rat).Quo(stage.RunChance, stages[max(i-1, 0)].RunChance))
		step := Step{Card: stage.Line, CardChance: chance, Chance: chance, RunChance: solver.Exactly(stage.RunChance), Ended: stage.Ended, Odds: solved[stage.Rest]}
		for _, variable := range stage.Variables {
			step.Variables = append(step.Variables, Rule(variable))
		}
		explanation.Steps = append(explanation.Steps, step)
	}
	return explanation, stopped
}

// soFar keeps the steps that were solved before a limit.
func (e *Explanation) soFar(err error) (*Explanation, error) {
	if !model.IsLimit(err) || len(e.Steps) == 0 {
		return nil, err
	}
	e.Warnings = append(e.Warnings, fmt.Sprintf("only the first %d steps of the run are shown", len(e.Steps)-1))
	return e, err
}

// continued is the rest of a run after so many lines, played by the strategy that was found for its start.
func continued(rest, first kind.Source, lines int) (kind.Source, error) {
	if lines == 0 {
		return first, nil
	}
	if advised, has := rest.(kind.Advised); has {
		return advised.Continuing(first)
	}
	return rest, nil
}

func newStep(moment deck.Moment, runChance solver.Number) Step {
	step := Step{
		Card: moment.Text, Ended: moment.Game == nil,
		CardChance: solver.Exactly(moment.CardChance), Chance: solver.Exactly(moment.Chance), RunChance: runChance,
	}
	if !step.Ended {
		for _, start := range moment.Game.Starts() {
			step.Positions = append(step.Positions, start.Position)
		}
		return step
	}
	step.Odds = &Answer{Expected: []solver.Named{{Name: "cards"}}}
	for _, ending := range moment.Endings {
		step.Positions = append(step.Positions, ending.Position)
		place := slices.IndexFunc(step.Odds.Outcomes, func(o Outcome) bool { return o.Name == ending.Outcome })
		if place < 0 {
			place = len(step.Odds.Outcomes)
			step.Odds.Outcomes = append(step.Odds.Outcomes, Outcome{Name: ending.Outcome})
		}
		outcome := &step.Odds.Outcomes[place]
		outcome.Number = outcome.Add(solver.Exactly(ending.Chance))
	}
	return step
}

// gameKey is the same for two moments of one run only if their odds are, as
// they are before and after a card that does nothing.
func gameKey(game *deck.Game) string { return fmt.Sprint(copiesIn(game), game.Starts()) }

func copiesIn(game *deck.Game) (copies int) {
	for _, card := range game.Rules().Cards {
		copies += card.Copies
	}
	return copies
}
