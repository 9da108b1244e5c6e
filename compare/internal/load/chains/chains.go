// Package chains is the kinds of model that PRISM properties can be asked of:
// those in the PRISM language, those listed state by state, and matrices.
package chains

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/rulefile"
	"fates/model"
	"fates/model/explicit"
	"fates/model/input"
	"fates/model/prism"
)

// Prism is the entry in the table of kinds for the PRISM language.
var Prism = &kind.Kind{
	Name: "PRISM model", Extensions: []string{".pm", ".prism", ".nm"}, MaxBytes: 64 << 20,
	Takes: []option.Name{option.Constants, option.From}, Sample: (*source)(nil), Recognises: startsAsPrism,
	Open: func(file *kind.File, settings kind.Settings) (string, kind.Source, error) {
		program, err := prism.Parse(file.Path, file.Text)
		if err != nil {
			return "", nil, err
		}
		title, opened, err := open(file, settings, nil, program.Compile)
		opened.openConstants = program.OpenConstants()
		return title, opened, err
	},
}

// Explicit is the entry for .tra and .drn files, which are streamed.
var Explicit = &kind.Kind{
	Name: "explicit chain", Extensions: []string{".tra", ".drn"},
	Takes: []option.Name{option.Constants, option.From}, Sample: (*source)(nil),
	Open: func(file *kind.File, settings kind.Settings) (string, kind.Source, error) {
		listing, err := explicit.ReadFS(file.Folder.FS, file.Path)
		if err != nil {
			return "", nil, err
		}
		return open(file, settings, listing, func(given []prism.Constant) (*prism.Model, error) { return listing.Model(given), nil })
	},
}

// startsAsPrism looks at the first word outside a comment. It knows the types
// that are not supported too, so that they are refused by name.
func startsAsPrism(file *kind.File) bool {
	const keywords = `dtmc|probabilistic|mdp|nondeterministic|ctmc|stochastic|pta|pomdp|popta|smg|const|formula|global|module|label|rewards|init|system|rate|prob`
	return regexp.MustCompile(`^(?:\s|//.*\n|/\*(?s:.*?)\*/)*(?i:` + keywords + `)(?:\s|/|$)`).MatchString(file.Text)
}

// source is compiled only when it is used, since a sweep fills its open constants one at a time.
type source struct {
	compile       func([]prism.Constant) (*prism.Model, error)
	given         []prism.Constant
	compiled      func() (*prism.Model, error)
	listing       *prism.Listing
	openConstants []string
}

func open(file *kind.File, settings kind.Settings, listing *prism.Listing, compile func([]prism.Constant) (*prism.Model, error)) (string, *source, error) {
	given, err := prism.ParseConstants(settings.Constants)
	compileFrom := func(given []prism.Constant) (*prism.Model, error) {
		compiled, err := compile(given)
		if err != nil || len(settings.From) == 0 {
			return compiled, err
		}
		return compiled.From(settings.From)
	}
	return filepath.Base(file.Path), newSource(compileFrom, given, listing), err
}

func newSource(compile func([]prism.Constant) (*prism.Model, error), given []prism.Constant, listing *prism.Listing) *source {
	return &source{compile: compile, given: given, compiled: sync.OnceValues(func() (*prism.Model, error) { return compile(given) }), listing: listing}
}

func (s *source) With(key, value string) (kind.Source, error) {
	changed := prism.Constant{Name: s.RuleKey(key), Value: strings.TrimSpace(value)}
	// Refused early, so that a sweep can say how a range is written.
	if _, err := input.Number(value); err != nil && strings.ContainsAny(value, "0123456789") {
		if _, notWhole := input.Whole(value); notWhole != nil {
			return nil, rulefile.Swept(key).Errorf("%v", err)
		}
	}
	others := slices.DeleteFunc(slices.Clone(s.given), func(c prism.Constant) bool { return c.Name == changed.Name })
	with := newSource(s.compile, append(others, changed), s.listing)
	with.openConstants = s.openConstants
	return with, nil
}

// RuleKey keeps letter case, which tells constants apart.
func (s *source) RuleKey(key string) string { return strings.TrimSpace(key) }

// Warnings has the fault of a model that does not compile, for those who only look at its rules.
func (s *source) Warnings() []string {
	compiled, err := s.compiled()
	if err != nil {
		return []string{err.Error()}
	}
	return compiled.Warnings()
}

// Rules are the model's constants, and then those given for its properties.
func (s *source) Rules() (rules []input.Setting) {
	constants := s.given
	if compiled, err := s.compiled(); err == nil {
		constants = append(compiled.Constants(), s.given...)
	}
	for _, constant := range constants {
		if !slices.ContainsFunc(rules, func(rule input.Setting) bool { return rule.Key == constant.Name }) {
			rules = append(rules, input.Setting{Key: constant.Name, Value: constant.Value})
		}
	}
	return rules
}

func (s *source) Meaning(outcome string) string {
	return map[string]string{model.Endless: "never reaches an absorbing state", prism.Unlabelled: "ends in a state with no label"}[outcome]
}

func (s *source) Model() (model.Model, error) {
	compiled, err := s.compiled()
	if err == nil {
		_, err = compiled.Ask(prism.Request{}) // which refuses a constant that nothing takes
	}
	if err != nil {
		return nil, err
	}
	return compiled, nil
}

func (s *source) OpenConstants() []string         { return s.openConstants }
func (s *source) Listing() *prism.Listing         { return s.listing }
func (s *source) Compiled() (*prism.Model, error) { return s.compiled() }
