package validate

import (
	"context"
	"fmt"
	"io"
	"slices"

	"fates/compare"
	"fates/compare/validate/internal/replay"
	"fates/compare/validate/internal/trace"
	"fates/internal/option"
	"fates/model/deck"
	"fates/model/input"
)

// A deckSession reads runs in the deck's notation.
//
// A stream cannot be read twice, and its style may be known only at its end: no
// C anywhere means that expiry is hidden. So the runs are audited in every style
// that is still possible, and one audit is chosen at the end.
type deckSession struct {
	*session
	rules  *deck.Rules
	reader *trace.Reader
	name   string // of the stream
	audits []*audit
	unsure []*replay.Machine // for telling the layout
	sample sample
}

// freshDeck returns the rules of a deck that has not been drawn from, or nil.
func freshDeck(variant *compare.Variant) *deck.Rules {
	game := variant.DeckGame()
	if game == nil || game.Rules() != variant.Deck() || len(game.Starts()) > 1 || game.Starts()[0].Position != game.Rules().Start() {
		return nil
	}
	return game.Rules()
}

func newDeckSession(base *session, rules *deck.Rules) (_ *deckSession, err error) {
	s, options := &deckSession{session: base, rules: rules}, base.options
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
func (s *deckSession) isLegal(tokens []int32) bool {
	if s.unsure == nil {
		for _, style := range stylesFor(s.options.Marks) {
			s.unsure = append(s.unsure, replay.New(s.rules, s.reader.Lexicon, style))
		}
	}
	return slices.ContainsFunc(s.unsure, func(m *replay.Machine) bool { return m.Replay(tokens).Fault == replay.NoFault })
}

func (s *deckSession) read(name string, stream io.Reader) error {
	s.name = name
	return s.reader.Read(name, stream)
}

func (s *deckSession) add(run *trace.Run) error {
	const runsBetweenPauses, longRun = 64, 1000
	s.sample.add(run.Tokens)
	for _, a := range s.audits {
		if a.add(run.Tokens, run.Lines); a.lost {
			return input.Position{File: s.name, Line: int(run.Lines[0])}.Errorf(
				"without marks, this run could have gone more than %d ways, which is past the limit; print the marks", replay.MaxBranches)
		}
	}
	if err := s.counted(); err != nil || s.runs%runsBetweenPauses != 0 && len(run.Tokens) < longRun {
		return err
	}
	s.narrowStyles()
	return s.pause()
}

func (s *deckSession) example() string { return `write one a line, such as "Sun, Star (12), Talons"` }

func (s *deckSession) verdict(source string) (*Report, error) {
	a := s.chosenAudit()
	s.audits = []*audit{a}
	s.warnOfStyle(a)
	s.warnings = append(s.warnings, s.reader.Warnings...)
	exact, err := solveDeck(s.ctx, s.rules, s.runs, s.options.Limits)
	if err != nil {
		return nil, err
	}
	plan := a.plan(exact)
	r := s.newReport(source, "card", &a.ledger, plan)
	r.conclude(plan, a.outcomes, exact, option.In(s.ctx))
	if r.UnfinishedRuns > 0 && source != bundledName { // which says so itself
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d of %d runs stop unfinished after %d cards or more (%s)",
			r.UnfinishedRuns, r.Runs, s.options.MaxSteps, option.In(s.ctx).Of(option.MaxSteps)))
	}
	return r, nil
}

func (s *deckSession) diagnose(ctx context.Context, r *Report) {
	a := s.audits[0]
	judge := newRunJudge(a, allPass(r.Checks), &s.sample, s.options)
	if r.search(ctx, s.variant, judge); len(r.Explanations) == 0 {
		if preset := judge.fittingPreset(ctx); preset != "" {
			r.Warnings = append(r.Warnings, fmt.Sprintf("the runs pass with the preset %s as the model", preset))
			return
		}
	}
	s.qualify(r, &a.ledger, s.sample.count(), s.sample.isWhole())
}
