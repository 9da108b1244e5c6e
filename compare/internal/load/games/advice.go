package games

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"fates/internal/game"
	"fates/internal/game/rules"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/policy"
	"fates/internal/rulefile"
	"fates/model"
	"fates/solver"
)

// playRule switches a game between habits and choices.
const playRule, bestPlay = "PLAY", "best"

// givenGoal is that of the settings, or nil.
func givenGoal(settings kind.Settings) (*game.Goal, error) {
	if settings.Maximize != "" && settings.Minimize != "" {
		return nil, option.Errorf("%v and %v both give the goal; give one", option.Maximize, option.Minimize)
	}
	goal, name := &game.Goal{Text: settings.Maximize, Aim: solver.Maximize}, option.Maximize
	if settings.Minimize != "" {
		goal, name = &game.Goal{Text: settings.Minimize, Aim: solver.Minimize}, option.Minimize
	} else if goal.Text == "" {
		return nil, nil
	}
	goal.Origin = option.Errorf("%v", name)
	return goal, nil
}

func (s setup) goalInForce() *game.Goal { return cmp.Or(s.goal, ruledGoal(s.rules)) }

// ruledGoal is that of the rule MAXIMIZE or MINIMIZE, or nil. A fault in it waits until the goal is needed.
func ruledGoal(inForce *rules.Rules) (goal *game.Goal) {
	for aim, name := range []string{solver.Maximize: "MAXIMIZE", solver.Minimize: "MINIMIZE"} {
		text, at, has := inForce.Text(name)
		if !has {
			continue
		}
		found := &game.Goal{Text: text, Aim: solver.Aim(aim), Origin: fmt.Errorf("%s:%d: %s", inForce.Script().Path, at.Line, name)}
		if goal != nil {
			found.Fault = inForce.Script().Errorf(at, "MAXIMIZE and MINIMIZE both give the goal; keep one")
		} else if text == "" {
			found.Fault = inForce.Script().Errorf(at, `%s is a question in quotes, as in %[1]s = "gold - 10 * turns"`, name)
		}
		goal = found
	}
	return goal
}

// withoutHabits sets the rule PLAY, if there is one and the user has not.
func (s setup) withoutHabits() (_ setup, err error) {
	if s.playsByHabit() && !s.sets(playRule) {
		s.rules, err = s.rules.With(rulefile.Given("play="+bestPlay), playRule, bestPlay)
	}
	return s, err
}

func (s *source) WithoutHabits() (kind.Source, error) {
	changed, err := s.withoutHabits()
	if err != nil || changed.rules == s.rules {
		return s, err
	}
	return changed.open()
}

func (s *source) NeedsAdvice(ctx context.Context) bool { return s.game.NeedsAdvice(ctx) }

func (s *source) Best() (*kind.Best, error) { return s.best, s.stopped }

func (s *source) Decisions() []*policy.Table { return s.advice.Decisions(s.digits) }

func (s *source) Exported(ctx context.Context) (model.Model, error) {
	if s.advice != nil {
		return s.Model()
	}
	return s.game.Exported(ctx)
}

// Advise works to no fewer than the default digits, so that asking for fewer does not change the strategy.
func (s *source) Advise(ctx context.Context, options solver.Options) (kind.Source, error) {
	digits := cmp.Or(options.Digits, solver.DefaultDigits)
	if digits > 0 {
		options.Digits = max(digits, solver.DefaultDigits)
	}
	found, stopped := s.game.Advise(ctx, options)
	if found == nil {
		return nil, stopped
	}
	played, err := s.playing(found)
	if err != nil {
		return nil, err
	}
	best := bestOf(s.game.Goal(), found)
	lacksDigits := func(o solver.Option) bool { return !o.Worth.Holds(digits) }
	if model.IsLimit(stopped) && !options.Exact && best.Holds(digits) && !slices.ContainsFunc(best.Options, lacksDigits) {
		stopped = nil
	}
	played.best, played.stopped, played.digits = best, stopped, digits
	return played, nil
}

func bestOf(goal *game.Goal, found *game.Advice) *kind.Best {
	best := &kind.Best{Goal: goal.Text, Aim: goal.Aim, Number: found.Value, IsChance: found.IsChance(), HasChoices: found.Chain.HasChoices(), HasRival: found.Chain.HasRival()}
	if state, options := found.AtHand(); options != nil {
		best.Options, best.Chosen, best.Prompt, best.IsRivalsTurn = options, found.Choice(state), found.Prompt(state), found.Chain.IsRival(state)
	}
	if certain := solver.Exactly(big.NewRat(1, 1)); best.IsChance && !found.Chain.Complete() { // whose bounds have been rounded outward
		best.Number = best.Min(certain)
		for i, option := range best.Options {
			best.Options[i].Worth = option.Worth.Min(certain)
		}
	}
	return best
}

func (s *source) playing(advice *game.Advice) (_ *source, err error) {
	played := *s
	played.advice = advice
	played.game, err = advice.Played(s.game)
	return &played, err
}

func (s *source) Continuing(first kind.Source) (kind.Source, error) {
	if advice := first.(*source).advice; advice != nil && advice.Serves(s.game) {
		return s.playing(advice)
	}
	return s, nil
}

func (s setup) hasPlayRule() bool {
	text, _, _ := s.rules.Text(playRule)
	return text == bestPlay || text == "habit"
}

func (s setup) playsByHabit() bool {
	text, _, _ := s.rules.Text(playRule)
	return text != "" && text != bestPlay
}

// choosesDraws reports whether best play declares the number of cards, in place of the rule DRAWS.
func (s *source) choosesDraws() bool {
	text, _, _ := s.rules.Text(playRule)
	_, _, hasLimit := s.rules.Text("MOST_DRAWS")
	return hasLimit && text == bestPlay
}

// idleSettings warns of a goal, or a number of draws, that was given for nothing.
func (s *source) idleSettings() []string {
	if s.choosesDraws() && s.sets("DRAWS") {
		return []string{`best play declares its own number of cards, so draws changes nothing; set most-draws, or start after a line such as "declares 3"`}
	}
	if s.game.MayChoose() || s.goal == nil && s.best == nil {
		return nil
	}
	if s.playsByHabit() {
		return []string{"the game makes its choices by habit, so the goal changes nothing; set play=best to play for it"}
	}
	return []string{"the game has no choices, so the goal changes nothing"}
}
