package engine

import (
	"io/fs"
	"slices"

	"fates/compare"
	"fates/internal/kind"
	"fates/internal/option"
)

// subject is a model that the page needs controls for.
type subject struct {
	Model                string
	Set                  []string
	Transpose, Normalize bool
	// Run, unless it is nil, asks how that run may go on.
	Run []string
}

type description struct {
	Rules []rule `json:"rules"`
	// MoreRules counts those that are too many to offer.
	MoreRules int       `json:"moreRules"`
	Cards     []card    `json:"cards"`
	Next      []string  `json:"next"`
	Readings  []reading `json:"readings"`
}

type rule struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Help  string `json:"help"`
}

type card struct {
	Name   string `json:"name"`
	Words  string `json:"words"`
	Key    string `json:"key"`
	Copies string `json:"copies"`
}

type reading struct {
	Line  string `json:"line"`
	Words string `json:"words"`
}

func (s *subject) describe(folder fs.FS) (*description, error) {
	const mostRules = 150
	variant, err := compare.LoadFS(folder, s.Model, compare.Settings{Set: s.Set, Transpose: s.Transpose, Normalize: s.Normalize})
	if err != nil {
		return nil, err
	}
	loaded := kind.Of(variant)
	rules := rulesOf(variant)
	d := &description{
		Rules: rules[:min(len(rules), mostRules)], MoreRules: max(len(rules)-mostRules, 0),
		Cards: []card{}, Next: []string{}, Readings: []reading{},
	}
	if dealt, has := loaded.Source.(kind.Dealt); has {
		for _, face := range dealt.Faces() {
			d.Cards = append(d.Cards, card{face.Name, face.Words, face.Key, face.Copies})
		}
	}
	if prompting, has := loaded.Source.(kind.Prompting); has && s.Run != nil {
		ahead, err := prompting.Ahead(s.Run)
		if err != nil {
			return nil, err
		}
		d.Next = append(d.Next, ahead.Lines...)
		for _, marked := range ahead.Readings {
			d.Readings = append(d.Readings, reading(marked))
		}
	}
	return d, nil
}

// rulesOf lists what a user may set. A constant that the file leaves open has no value.
func rulesOf(variant *compare.Variant) []rule {
	loaded, rules := kind.Of(variant), []rule{}
	if unfilled, has := loaded.Source.(kind.Unfilled); has && !slices.Contains(loaded.Kind.Takes, option.Set) {
		for _, name := range unfilled.OpenConstants() {
			rules = append(rules, rule{Key: name})
		}
		return rules
	}
	helped, hasHelp := loaded.Source.(kind.Helped)
	for _, setting := range variant.Rules() {
		if rules = append(rules, rule{Key: setting.Key, Value: setting.Value}); hasHelp {
			rules[len(rules)-1].Help = helped.RuleHelp(setting.Key)
		}
	}
	return rules
}
