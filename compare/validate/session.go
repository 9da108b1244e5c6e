package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"fates/compare"
	"fates/compare/validate/internal/replay"
	"fates/compare/validate/internal/trace"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/model/deck"
	"fates/model/input"
)

var errEnough = errors.New("enough runs have been read")

// A session reads the runs of one simulator.
//
// A stream cannot be read twice, and its style may be known only at its end: no
// C anywhere means that expiry is hidden. So the runs are audited in every style
// that is still possible, and one audit is chosen at the end.
type session struct {
	ctx      context.Context
	variant  *compare.Variant
	rules    *deck.Rules
	options  Options
	reader   *trace.Reader
	name     string // of the stream
	audits   []*audit
	unsure   []*replay.Machine // for telling the layout
	sample   sample
	runs     int64
	afterRun func()
	warnings []string
}

// freshDeck returns the rules of a deck that has not been drawn from, or nil.
func freshDeck(variant *compare.Variant) *deck.Rules {
	game := variant.DeckGame()
	if game == nil || game.Rules() != variant.Deck() || len(game.Starts()) > 1 || game.Starts()[0].Position != game.Rules().Start() {
		return nil
	}
	return game.Rules()
}

func newSession(ctx context.Context, variant *compare.Variant, options Options, defaultRuns int64) (*session, error) {
	options, err := options.withDefaults(defaultRuns)
	if err != nil {
		return nil, err
	}
	s := &session{ctx: ctx, variant: variant, rules: freshDeck(variant), options: options, warnings: variant.Warnings()}
	if kind.Of(variant).Kind == nil {
		return nil, kind.ErrEmpty
	} else if s.rules == nil {
		return nil, option.Errorf("only the whole runs of a deck can be replayed; judge %s by its outcomes, with %v", variant.Name(), option.Counts)
	}
	names := trace.NewNames(s.rules.Names())
	if options.NamesFile != "" {
		var warnings []string
		if names, warnings, err = trace.ReadNames(options.NamesFile, s.rules.Names()); err != nil {
			return nil, err
		}
		s.warnings = append(s.warnings, warnings...)
	}
	s.reader = &trace.Reader{
		Lexicon: trace.NewLexicon(names), IsLegal: s.isLegal, Each: s.add,
		Layout: map[Layout]trace.Layout{RunPerLine: trace.RunPerLine, CardPerLine: trace.CardPerLine}[options.Layout],
	}
	for _, style := range stylesFor(options.Marks) {
		s.audits = append(s.audits, newAudit(s.rules, s.reader.Lexicon, style, options.MaxSteps))
	}
	return s, nil
}

// isLegal is asked before the style is known, so any will do.
func (s *session) isLegal(tokens []int32) bool {
	if s.unsure == nil {
		for _, style := range stylesFor(s.options.Marks) {
			s.unsure = append(s.unsure, replay.New(s.rules, s.reader.Lexicon, style))
		}
	}
	return slices.ContainsFunc(s.unsure, func(m *replay.Machine) bool { return m.Replay(tokens).Fault == replay.NoFault })
}

func (s *session) read(name string, stream io.Reader) error {
	s.name = name
	return s.reader.Read(name, stream)
}

func (s *session) add(run *trace.Run) error {
	const runsBetweenPauses, longRun = 64, 1000
	s.runs++
	s.sample.add(run.Tokens)
	for _, a := range s.audits {
		if a.add(run.Tokens, run.Lines); a.lost {
			return input.Position{File: s.name, Line: int(run.Lines[0])}.Errorf(
				"without marks, this run could have gone more than %d ways, which is past the limit; print the marks", replay.MaxBranches)
		}
	}
	if s.afterRun != nil {
		s.afterRun()
	}
	if s.runs == s.options.Runs {
		return errEnough
	}
	if s.runs%runsBetweenPauses != 0 && len(run.Tokens) < longRun {
		return nil
	}
	s.narrowStyles()
	if s.options.Progress != nil {
		s.options.Progress(s.runs)
	}
	return s.ctx.Err()
}

func (s *session) warn(warning string) { s.warnings = append(s.warnings, warning) }

func (s *session) report(source string) (*Report, error) {
	a := s.chosenAudit()
	s.audits = nil
	r, err := s.verdict(a, source)
	if err == nil && !r.Pass {
		s.diagnose(a, r)
	}
	if err = cmp.Or(s.ctx.Err(), err); err != nil {
		return nil, err
	}
	return r, nil
}

func (s *session) verdict(a *audit, source string) (*Report, error) {
	s.warnOfStyle(a)
	exact, err := solveDeck(s.ctx, s.rules, s.runs, s.options.Limits)
	if err != nil {
		return nil, err
	}
	plan := a.plan(exact)
	r := &Report{
		Model: s.variant.Name(), Source: source, Runs: s.runs, Alpha: s.options.Alpha, Replayed: true,
		IllegalRuns: a.illegalRuns, Illegal: a.illegal, Faults: a.groups(), Checks: plan.checks(s.options.Alpha),
		Warnings: append(s.warnings, s.reader.Warnings...),
	}
	r.conclude(plan, a.outcomes, exact, option.In(s.ctx))
	if r.UnfinishedRuns > 0 && source != bundledName { // which says so itself
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d of %d runs stop unfinished after %d cards or more (%s)",
			r.UnfinishedRuns, r.Runs, s.options.MaxSteps, option.In(s.ctx).Of(option.MaxSteps)))
	}
	return r, nil
}

func (s *session) diagnose(a *audit, r *Report) {
	const fewRuns = 200
	r.Searched = true
	judge := newRunJudge(a, allPass(r.Checks), &s.sample, s.options)
	if r.Explanations = search(s.ctx, s.rules, judge); len(r.Explanations) == 0 {
		if preset := judge.fittingPreset(s.ctx); preset != "" {
			r.Warnings = append(r.Warnings, fmt.Sprintf("the runs pass with the preset %s as the model", preset))
		} else if a.repeatsItself() {
			r.Warnings = append(r.Warnings, "the program repeats itself; it may use the same seed each time, or seed from the clock")
		}
	}
	if !s.sample.isWhole() && len(r.Explanations) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("explanations were tested on the first %d runs, and on some later ones of each fault", s.sample.count()))
	}
	if s.runs < fewRuns && len(r.Explanations) > 0 {
		r.Warnings = append(r.Warnings, "with so few runs, an explanation may fit by chance")
	}
}
