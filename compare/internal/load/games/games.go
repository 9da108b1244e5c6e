// Package games is the kind of model that is written as a game file.
package games

import (
	"slices"
	"strings"

	"fates/internal/game"
	"fates/internal/game/play"
	"fates/internal/game/rules"
	"fates/internal/game/script"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/rulefile"
	"fates/model"
	"fates/model/input"
	"fates/model/query"
)

// Kind is the entry in the table of kinds.
var Kind = &kind.Kind{
	Name: "game", Extensions: []string{".star"}, Presets: rules.Presets(), MaxBytes: script.MaxBytes,
	Takes: []option.Name{option.Set, option.After, option.From}, Open: open, Sample: (*source)(nil),
}

// source is a game file with its rules set, perhaps part of the way through a run.
type source struct {
	rules *rules.Rules
	start game.Start
	game  *game.Game
	// program is the file for the simulator.
	program *play.Program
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
	inForce, err := rules.Read(parsed)
	for i := 0; err == nil && i < len(settings.Set); i++ {
		at := rulefile.Given(settings.Set[i])
		key, value, hasValue := strings.Cut(settings.Set[i], "=")
		if !hasValue {
			return "", nil, at.Errorf("write KEY=VALUE, as in goal=50")
		}
		inForce, err = inForce.With(at, key, value)
	}
	if err != nil {
		return "", nil, err
	}
	opened, err = newSource(inForce, game.Start{After: settings.After, From: settings.From})
	return title, opened, err
}

func newSource(inForce *rules.Rules, start game.Start) (kind.Source, error) {
	compiled, err := game.New(inForce.Script(), start)
	if err != nil {
		return nil, err
	}
	program, err := play.Compile(inForce.Script())
	if err != nil {
		return nil, err
	}
	return &source{inForce, start, compiled, program}, nil
}

func (s *source) Model() (model.Model, error)  { return s.game.Model(), nil }
func (s *source) Game() query.Game             { return s.game }
func (s *source) Rules() []input.Setting       { return s.rules.Settings() }
func (s *source) RuleKey(key string) string    { return s.rules.Key(key) }
func (s *source) Parts() []kind.Part           { return s.rules.Parts() }
func (s *source) File() string                 { return s.rules.Script().Text }
func (s *source) MarshalJSON() ([]byte, error) { return s.rules.MarshalJSON() }
func (s *source) PrintsTraces()                {}

func (s *source) Warnings() []string {
	return slices.Concat(s.rules.Script().Warnings, s.game.Warnings())
}

func (s *source) Meaning(outcome string) string {
	return map[string]string{model.Endless: "the game never ends"}[outcome]
}

func (s *source) With(key, value string) (kind.Source, error) {
	changed, err := s.rules.With(rulefile.Swept(key), key, value)
	if err != nil {
		return nil, err
	}
	return newSource(changed, s.start)
}

func (s *source) DrawsKey() string {
	key := s.rules.Key("draws")
	if slices.ContainsFunc(s.Rules(), func(rule input.Setting) bool { return rule.Key == key }) {
		return key
	}
	return ""
}

func (s *source) NewPlayer(trace *kind.Trace) kind.Player {
	return s.program.NewPlayer(trace, s.game.Openings())
}

func (s *source) Stages(trace string) (stages []kind.Stage, err error) {
	if s.start.After != "" || len(s.start.From) > 0 {
		return nil, option.Errorf("a game's run is explained from its first line, so leave out %v and %v", option.After, option.From)
	}
	followed, err := s.game.Stages(trace)
	rests := map[*game.Game]kind.Source{}
	for _, stage := range followed {
		if rests[stage.Rest] == nil {
			rests[stage.Rest] = &source{rules: s.rules, game: stage.Rest, program: s.program}
		}
		stages = append(stages, kind.Stage{Line: stage.Line, RunChance: stage.RunChance, Variables: stage.Variables, Ended: stage.Ended, Rest: rests[stage.Rest]})
	}
	return stages, err
}
