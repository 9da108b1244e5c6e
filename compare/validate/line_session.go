package validate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"fates/compare/validate/internal/follow"
	"fates/internal/files"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/runtable"
	"fates/internal/shown"
	"fates/model"
	"fates/model/input"
)

// A lineSession reads the lines that a game prints, or the rows of a table. Each goes to the audit as it comes.
type lineSession struct {
	*session
	view
	table  *runtable.Reader // nil for a game
	audit  *lineAudit       // nil until a table's columns are known
	sample lineSample
	// lines counts those of all runs, and firstLines those of the first.
	lines, firstLines int64
	hasHorizon        bool
	// decoding has the warnings about the first stream that was not UTF-8.
	decoding []string
	// exact is set beforehand for a simulator that is known to play as the model does.
	exact *odds
}

// A view is what runs show of a model, whatever its rules.
type view struct {
	form    *runtable.Form // nil for a game
	columns []int
}

func (v view) process(source kind.Source) (shown.Process, error) {
	if v.form == nil {
		return source.(kind.Printing).Printed()
	}
	form, err := source.(kind.Tabled).Table()
	if err != nil {
		return nil, err
	}
	return form.Process(v.columns), nil
}

func (v view) unit() string {
	if v.form == nil {
		return "line"
	}
	return "row"
}

func newLineSession(base *session, source kind.Source) (_ *lineSession, err error) {
	s := &lineSession{session: base}
	begin := func(columns []int) (_ runtable.Listener, err error) {
		s.columns = columns
		s.audit, err = newLineAudit(s.ctx, s.view, source, follow.Cuts{MaxSteps: s.options.MaxSteps}, follow.NewTallies())
		return rowListener{s}, err
	}
	switch source := source.(type) {
	case kind.Printing:
		_, err = begin(nil)
	case kind.Tabled:
		s.form, err = source.Table()
		s.table = &runtable.Reader{Form: s.form, Begin: begin}
	default:
		err = option.Errorf("%s has no lines or variables to write its runs in; judge it by its outcomes, with %v", s.variant.Name(), option.Counts)
	}
	return s, err
}

func (s *lineSession) example() string {
	if s.form == nil {
		return "write the lines that the game prints, with a blank line after each run"
	}
	return fmt.Sprintf("write one row a step, under the heading %q", strings.TrimSpace(s.form.Heading()))
}

func (s *lineSession) read(name string, stream io.Reader) (err error) {
	if s.table != nil {
		err = s.table.Read(name, stream)
	} else {
		err = s.readPrinted(name, stream)
	}
	if s.isStopped() && s.audit != nil && (s.audit.isBroken || s.runs == 0 && s.audit.length > 0) {
		s.audit.cutOff() // what it has shown so far counts
		s.sample.isCut = true
		s.sample.end(false)
		s.runs++
	}
	return err
}

func (s *lineSession) readPrinted(name string, stream io.Reader) error {
	const maxLineBytes = 1 << 20
	lines := files.NewLines(name, stream, maxLineBytes)
	defer func() {
		if s.decoding == nil {
			s.decoding = lines.Warnings()
		}
	}()
	mayBeEmpty := s.audit.follower.CanEnd()
	for line, more := lines.Next(); more; line, more = lines.Next() {
		var err error
		text := string(line)
		switch key := shown.Key(text); {
		case strings.ContainsRune(text, 0):
			err = input.Position{File: name}.Errorf("this is not a text file")
		case key != "":
			err = s.line(key, text, lines.At)
		case s.audit.length > 0 || mayBeEmpty:
			err = s.end()
		}
		if err != nil {
			return err
		}
	}
	isSilentCall := mayBeEmpty && lines.At.Line == 0 && s.afterRun != nil
	if err := lines.Err(); err != nil || s.audit.length == 0 && !isSilentCall {
		return err
	}
	return s.end()
}

func (s *lineSession) line(key, text string, at input.Position) error {
	const linesBetweenPauses = 256
	s.sample.add(key)
	if err := s.audit.line(key, text, int64(at.Line)); model.IsLimit(err) {
		return at.Errorf("%w, or judge the outcomes alone with %v", err, option.Counts)
	} else if err != nil {
		return err
	}
	if s.lines++; s.lines%linesBetweenPauses == 0 {
		return s.pause()
	}
	return nil
}

func (s *lineSession) end() error {
	isLegal, err := s.audit.end()
	if err != nil {
		return err
	}
	if s.sample.end(isLegal); s.runs == 0 {
		s.firstLines = s.lines
	}
	const mostBytes = 512 << 20
	if err = s.counted(); err == nil && s.audit.process.Bytes() > min(cmp.Or(s.options.Limits.MaxMemory, mostBytes), mostBytes) {
		s.warn(fmt.Sprintf("the lists and dicts that the game has held fill the memory allowed for them, so the verdict is on the first %d runs", s.runs))
		s.options.Runs, err = s.runs, errEnough
	}
	return err
}

type rowListener struct{ *lineSession }

func (l rowListener) Line(key string, at input.Position) error { return l.line(key, key, at) }
func (l rowListener) End() error                               { return l.end() }

func (l rowListener) Possible(instead string) string {
	if l.audit.isBroken {
		return ""
	}
	return shown.Possible(l.audit.follower.Possible(), instead)
}

func (s *lineSession) verdict(source string) (_ *Report, err error) {
	a, names := s.audit, option.In(s.ctx)
	if s.table != nil {
		s.decoding = s.table.Warnings
	}
	s.warnings = slices.Concat(s.warnings, s.decoding)
	if s.hasHorizon = a.allowHorizon(); s.hasHorizon {
		s.warn(fmt.Sprintf("%d runs stop unfinished after %d rows, and none is longer, so that is taken for the simulator's limit, and not for a fault", a.cutRuns, a.longest))
	} else if a.cutRuns > 0 && source != bundledName {
		s.warn(fmt.Sprintf("%d of %d runs stop unfinished, where they may have been cut off (%s)", a.cutRuns, s.runs, names.Of(option.MaxSteps)))
	}
	if a.unsure > 0 {
		s.warn(fmt.Sprintf("%d of %d %ss follow a choice that the runs do not show, so their chances are tested only within bounds, which more runs do not narrow", a.unsure, s.lines, s.unit()))
	}
	if s.exact == nil {
		if s.exact, err = a.solve(s.ctx, s.variant, s.options.Limits); err != nil {
			return nil, err
		}
	}
	p := a.plan(s.exact)
	r := s.newReport(source, s.unit(), &a.ledger, p)
	passes := r.decide(a.outcomes, s.exact, names)
	switch r.UnfinishedRuns, r.HasHiddenChoices = a.cutRuns, a.unsure > 0; {
	case passes:
		a.admit(r, p, s.exact)
	case a.mayBePadded && a.illegalRuns == 0 && s.runs > 1 && s.lines == s.runs*s.firstLines:
		return nil, fmt.Errorf("%s: every run has %d rows, and these columns do not show where one ends, so a row that comes again may be a step, "+
			"or may only fill up the run; show the variables that tell, or stop each run at its end", source, s.firstLines)
	default:
		r.Departure = a.departure(p)
	}
	return r, nil
}

func (s *lineSession) diagnose(ctx context.Context, r *Report) {
	if len(s.variant.Rules()) > 0 || s.form != nil && s.form.CellKey != nil {
		r.search(ctx, s.variant, newLineJudge(s, allPass(r.Checks)))
	}
	s.qualify(r, &s.audit.ledger, len(s.sample.runs), !s.sample.isFull)
}
