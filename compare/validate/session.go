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
	"fates/model/deck"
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
	audits   []*audit
	sample   sample
	runs     int64
	afterRun func()
	warnings []string
}

// freshDeck returns the rules of a deck that has not been drawn from, or nil.
func freshDeck(variant *compare.Variant) *deck.Rules {
	if game := variant.DeckGame(); game != nil && game.Rules() == variant.Deck() {
		return game.Rules()
	}
	return nil
}

func newSession(ctx context.Context, variant *compare.Variant, options Options, defaultRuns int64) (*session, error) {
	options, err := options.withDefaults(defaultRuns)
	if err != nil {
		return nil, err
	}
	s := &session{ctx: ctx, variant: variant, rules: freshDeck(variant), options: options, warnings: variant.Warnings()}
	if s.rules == nil {
		return nil, fmt.Errorf("only the whole runs of a deck can be replayed; judge %s by its outcomes, with --counts", variant.Name())
	}
	names := trace.NewNames(s.rules.Names())
	if options.NamesFile != "" {
		if names, err = trace.ReadNames(options.NamesFile, s.rules.Names()); err != nil {
			return nil, err
		}
	}
	s.reader = &trace.Reader{
		Lexicon: trace.NewLexicon(names), IsLegal: s.isLegal(), Each: s.add,
		Layout: map[Layout]trace.Layout{RunPerLine: trace.RunPerLine, CardPerLine: trace.CardPerLine}[options.Layout],
	}
	for _, style := range stylesFor(options.Marks) {
		s.audits = append(s.audits, newAudit(s.rules, s.reader.Lexicon, style, options.MaxSteps))
	}
	return s, nil
}

// stylesFor lists the styles in the order of preference.
func stylesFor(marks Marks) []replay.Style {
	if marks == NoMarks {
		return []replay.Style{{Marks: replay.Ignored}}
	}
	var styles []replay.Style
	for _, hidden := range []bool{true, false} {
		if marks != Changes {
			styles = append(styles, replay.Style{Marks: replay.Values, HiddenExpiry: hidden})
		}
		if marks != Values {
			styles = append(styles, replay.Style{Marks: replay.Changes, HiddenExpiry: hidden})
		}
	}
	return styles
}

// isLegal goes by the cards alone, since it is asked before the style is known.
func (s *session) isLegal() func([]int32) bool {
	var machine *replay.Machine
	return func(tokens []int32) bool {
		if machine == nil {
			machine = replay.New(s.rules, s.reader.Lexicon, replay.Style{Marks: replay.Ignored})
		}
		return machine.Replay(tokens).Fault == replay.NoFault
	}
}

func (s *session) read(name string, stream io.Reader) error { return s.reader.Read(name, stream) }

func (s *session) add(run *trace.Run) error {
	const runsBetweenPauses, longRun = 64, 1000
	s.runs++
	s.sample.add(run.Tokens)
	for _, a := range s.audits {
		a.add(run.Tokens, run.Lines)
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

// narrowStyles drops the styles that the runs have ruled out.
func (s *session) narrowStyles() {
	const decisive = 1000 // illegal runs more than as values, with no plus sign among them
	lexicon := s.reader.Lexicon
	if lexicon.HasExpiry {
		s.showsExpiry()
	}
	isValues := func(a *audit) bool { return a.style.Marks == replay.Values }
	isChanges := func(a *audit) bool { return a.style.Marks == replay.Changes }
	values, changes := slices.IndexFunc(s.audits, isValues), slices.IndexFunc(s.audits, isChanges)
	switch {
	case values < 0 || changes < 0:
	case lexicon.HasPlus:
		s.audits = slices.DeleteFunc(s.audits, isValues)
	case s.audits[changes].illegalRuns > s.audits[values].illegalRuns+decisive:
		s.audits = slices.DeleteFunc(s.audits, isChanges)
	}
}

func (s *session) showsExpiry() {
	s.audits = slices.DeleteFunc(s.audits, func(a *audit) bool { return a.style.HiddenExpiry })
}

// chosenAudit reads the numbers as values unless a plus sign says otherwise, or
// no number is above 0 and more runs are legal as changes: a deck may only take away.
func (s *session) chosenAudit() *audit {
	s.narrowStyles()
	chosen := s.audits[0]
	if len(s.audits) > 1 && s.audits[1].style.Marks != chosen.style.Marks && s.audits[1].illegalRuns < chosen.illegalRuns {
		if !s.reader.Lexicon.HasPositive {
			return s.audits[1]
		}
		s.warn("the marks have no plus sign, so they are read as values; more runs are legal with --marks changes")
	}
	return chosen
}

func (s *session) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

func (s *session) warnOfStyle(a *audit) {
	switch lexicon := s.reader.Lexicon; {
	case a.style.Marks == replay.Ignored:
		s.warn("marks are not read, so only the cards and the lengths of runs are tested")
	case !lexicon.HasNumber && a.faults[replay.WrongIntelligence] != nil, !lexicon.HasNumber && a.faults[replay.WrongWishes] != nil:
		s.warn("no card shows a number; --marks none judges the cards alone")
	case a.style.Marks == replay.Values && lexicon.HasPlus:
		s.warn("some marks have a plus sign, but all are read as values")
	}
	if a.style.HiddenExpiry && a.machine.Tallies().Expiry.Trials > 0 {
		s.warn("the program never shows expiry (no mark has a C), so expiry is inferred from the wishes that go unused")
	}
}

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
		Warnings: s.warnings,
	}
	r.conclude(plan, a.outcomes, exact)
	return r, nil
}

func (s *session) diagnose(a *audit, r *Report) {
	const fewRuns = 200
	r.Searched = true
	r.Explanations = search(s.ctx, s.rules, newRunJudge(a, allPass(r.Checks), &s.sample, s.options))
	if !s.sample.isWhole() && len(r.Explanations) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("explanations were tested on the first %d runs, and on some later ones of each fault", s.sample.count()))
	}
	if s.runs < fewRuns && len(r.Explanations) > 0 {
		r.Warnings = append(r.Warnings, "with so few runs, an explanation may fit by chance")
	}
}
