// Package games is the kind of model that is written as a game file.
package games

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"fates/internal/game"
	"fates/internal/game/play"
	"fates/internal/game/rules"
	"fates/internal/game/script"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/rulefile"
	"fates/internal/shown"
	"fates/model"
	"fates/model/deck"
	"fates/model/input"
	"fates/model/query"
)

// Kind is the entry in the table of kinds.
var Kind = &kind.Kind{
	Name: "game", Extensions: []string{".star"}, Presets: rules.Presets(), MaxBytes: script.MaxBytes,
	Takes: []option.Name{option.Set, option.After, option.From, option.Maximize, option.Minimize}, Open: open, Sample: (*source)(nil),
}

// setup is a game file with its rules set, perhaps part of the way through a run.
type setup struct {
	rules *rules.Rules
	start game.Start
	// goal, if set, takes the place of the file's.
	goal *game.Goal
	// changed has the keys of the rules that the user has set.
	changed []string
}

type source struct {
	setup
	game *game.Game
	// program is the file for the simulator.
	program *play.Program
	// advice makes the choices, if it is set. If it was found from this start, best describes it, and stopped is any limit that it met.
	advice  *game.Advice
	best    *kind.Best
	stopped error
	digits  int
}

func open(file *kind.File, settings kind.Settings) (title string, opened kind.Source, err error) {
	title, text := rulefile.Title(file.Path), file.Text
	if file.IsPreset {
		title, text = file.Path, rules.Preset(file.Path)
	}
	parsed, err := script.Parse(file.Path, text)
	if err != nil {
		return "", nil, err
	}
	s := setup{start: game.Start{After: settings.After, From: settings.From}}
	if s.goal, err = givenGoal(settings); err == nil {
		s.rules, err = rules.Read(parsed)
	}
	for i := 0; err == nil && i < len(settings.Set); i++ {
		at := rulefile.Given(settings.Set[i])
		key, value, hasValue := strings.Cut(settings.Set[i], "=")
		if !hasValue {
			return "", nil, at.Errorf("write KEY=VALUE, as in goal=50")
		}
		s, err = s.with(at, key, value)
	}
	if err == nil && settings.BestPlay {
		s, err = s.withoutHabits()
	}
	if err == nil {
		opened, err = s.open()
	}
	return title, opened, err
}

func (s setup) with(at input.Position, key, value string) (_ setup, err error) {
	s.changed = append(slices.Clip(s.changed), s.rules.Key(key))
	s.rules, err = s.rules.With(at, key, value)
	return s, err
}

func (s setup) sets(rule string) bool { return slices.Contains(s.changed, s.rules.Key(rule)) }

func (s setup) open() (_ kind.Source, err error) {
	opened := &source{setup: s}
	if opened.game, err = game.New(s.rules.Script(), s.start, s.goalInForce()); err != nil {
		return nil, err
	}
	if opened.program, err = play.Compile(s.rules.Script()); err != nil {
		return nil, err
	}
	return opened, nil
}

func (s *source) Model() (model.Model, error)  { return s.game.Model(), nil }
func (s *source) Game() query.Game             { return s.game }
func (s *source) Rules() []input.Setting       { return s.rules.Settings() }
func (s *source) RuleKey(key string) string    { return s.rules.Key(key) }
func (s *source) RuleHelp(key string) string   { return s.rules.Help(key) }
func (s *source) Parts() []kind.Part           { return s.rules.Parts() }
func (s *source) Faces() []kind.Face           { return s.rules.Faces(s.game.FirstDraw) }
func (s *source) File() string                 { return s.rules.Script().Text }
func (s *source) MarshalJSON() ([]byte, error) { return s.rules.MarshalJSON() }

func (s *source) Printed() (shown.Process, error) { return s.game.Printed() }

func (s *source) Warnings() []string {
	warnings := slices.Concat(s.rules.Script().Warnings, s.game.Warnings(), s.idleSettings())
	if s.best != nil {
		warnings = append(warnings, s.Caveats(s.best.Goal)...)
	}
	return warnings
}

func (s *source) SoFar(reward string) *big.Rat { return s.game.SoFar(reward) }

func (s *source) Caveats(question string) []string { return s.game.Caveats(question) }

func (s *source) Meaning(outcome string) string {
	return cmp.Or(s.rules.Meaning(outcome), map[string]string{model.Endless: "the game never ends"}[outcome])
}

func (s *source) With(key, value string) (kind.Source, error) {
	changed, err := s.with(rulefile.Swept(key), key, value)
	if err != nil {
		return nil, err
	}
	return changed.open()
}

// DrawsKey is only for a game that is like a deck: its rule sets the draws, and a run can end safe.
func (s *source) DrawsKey() string {
	key := s.rules.Key("draws")
	hasRule := slices.ContainsFunc(s.Rules(), func(rule input.Setting) bool { return rule.Key == key })
	if hasRule && !s.choosesDraws() && slices.Contains(s.game.Outcomes(), deck.Safe) {
		return key
	}
	return ""
}

func (s *source) NewPlayer(trace *kind.Trace) kind.Player {
	if s.advice != nil && s.game.MayChoose() {
		return s.program.NewPlayer(trace, s.advice.Openings(), s.advice.NewChooser())
	}
	return s.program.NewPlayer(trace, s.game.Openings(), nil)
}

func (s *source) checkStartsAtTop() error {
	if s.start.After != "" || len(s.start.From) > 0 {
		return option.Errorf("a game's run is explained from its first line, so leave out %v and %v", option.After, option.From)
	}
	return nil
}

func (s *source) Ahead(run []string) (ahead kind.Ahead, err error) {
	if err = s.checkStartsAtTop(); err == nil {
		ahead.Lines, err = s.game.LinesAfter(strings.Join(run, "\n"))
	}
	return ahead, err
}

func (s *source) Stages(trace string) (stages []kind.Stage, err error) {
	if err := s.checkStartsAtTop(); err != nil {
		return nil, err
	}
	followed, err := s.game.Stages(trace)
	rests := map[*game.Game]kind.Source{}
	for _, stage := range followed {
		if rests[stage.Rest] == nil {
			rests[stage.Rest] = &source{setup: s.setup, game: stage.Rest, program: s.program}
		}
		stages = append(stages, kind.Stage{Line: stage.Line, RunChance: stage.RunChance, Variables: stage.Variables, Ended: stage.Ended, Rest: rests[stage.Rest]})
	}
	return stages, err
}
