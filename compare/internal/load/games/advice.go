package games

import (
	"cmp"
	"context"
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
	goal.Blame = func(err error) error { return option.Errorf("%v: %w", name, err) }
	return goal, nil
}

// ruledGoal is that of the rule MAXIMIZE or MINIMIZE, or nil. A fault in it waits until the goal is needed.
func ruledGoal(inForce *rules.Rules) (goal *game.Goal) {
	for aim, name := range []string{solver.Maximize: "MAXIMIZE", solver.Minimize: "MINIMIZE"} {
		text, at, has := inForce.Text(name)
		if !has {
			continue
		}
		blame := func(err error) error {
			return option.Errorf("%s:%d: %s: %w", inForce.Script().Path, at.Line, name, err)
		}
		switch {
		case goal != nil:
			text, blame = "", func(error) error {
				return inForce.Script().Errorf(at, "MAXIMIZE and MINIMIZE both give the goal; keep one")
			}
		case text == "":
			blame = func(error) error {
				return inForce.Script().Errorf(at, `%s is a question in quotes, as in %[1]s = "gold - 10 * turns"`, name)
			}
		}
		goal = &game.Goal{Text: text, Aim: solver.Aim(aim), Blame: blame}
	}
	return goal
}

// withoutHabits sets the rule PLAY, if there is one and the user has not.
func (s setup) withoutHabits() (_ setup, err error) {
	if text, _, _ := s.rules.Text(playRule); text != "" && text != bestPlay && !s.setsPlay {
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

func (s *source) Followed() (*kind.Advice, error) { return s.followed, s.stopped }

// Advise works to no fewer than the default digits, so that every command plays the same strategy.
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
	goal := s.game.Goal()
	advice := &kind.Advice{
		Goal: goal.Text, Aim: goal.Aim, Value: found.Value, IsChance: found.IsChance(), HasRival: found.Chain.HasRival(), States: found.Chain.States(),
		Decisions: func() []func() *policy.Table { return found.Decisions(digits) },
	}
	if state, options := found.AtHand(); options != nil {
		advice.Options, advice.Chosen, advice.Prompt, advice.IsRivals = options, found.Choice(state), found.Prompt(state), found.Chain.IsRival(state)
	}
	lacksDigits := func(o solver.Option) bool { return !o.Worth.Holds(digits) }
	if model.IsLimit(stopped) && !options.Exact && found.Value.Holds(digits) && !slices.ContainsFunc(advice.Options, lacksDigits) {
		stopped = nil
	}
	played.followed, played.stopped = advice, stopped
	return played, nil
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

// idleGoal warns of a goal that was given for nothing.
func (s *source) idleGoal() []string {
	if s.game.MayChoose() || s.goal == nil && s.followed == nil {
		return nil
	}
	if text, _, _ := s.rules.Text(playRule); text != "" && text != bestPlay {
		return []string{"the game makes its choices by habit, so the goal changes nothing; set play=best to play for it"}
	}
	return []string{"the game has no choices, so the goal changes nothing"}
}
