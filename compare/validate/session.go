package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"fates/compare"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/timelimit"
)

var errEnough = errors.New("enough runs have been read")

// A session reads the runs of one simulator, from one stream after another.
type session struct {
	ctx     context.Context
	variant *compare.Variant
	options Options
	format  format
	runs    int64
	// afterRun, if set, is called after each.
	afterRun func()
	warnings []string
}

// A format reads and judges the runs of one kind of model.
type format interface {
	read(name string, stream io.Reader) error
	// example tells how runs are written.
	example() string
	verdict(source string) (*Report, error)
	// diagnose adds to the verdict, if that was a failure.
	diagnose(context.Context, *Report)
}

func newSession(ctx context.Context, variant *compare.Variant, options Options, defaultRuns int64) (*session, error) {
	options, err := options.withDefaults(defaultRuns)
	if err != nil {
		return nil, err
	}
	s := &session{ctx: ctx, variant: variant, options: options, warnings: variant.Warnings()}
	switch rules, loaded := freshDeck(variant), kind.Of(variant); {
	case loaded.Kind == nil:
		err = kind.ErrEmpty
	case rules != nil:
		s.format, err = newDeckSession(s, rules)
	case variant.Deck() != nil:
		err = option.Errorf("only the whole runs of a deck can be replayed; judge %s by its outcomes, with %v", variant.Name(), option.Counts)
	default:
		s.format, err = newLineSession(s, loaded.Source)
	}
	return s, err
}

// read takes a stop for the end of the runs, whatever it did to the stream.
func (s *session) read(name string, stream io.Reader) error {
	err := s.format.read(name, stream)
	if s.isStopped() {
		return errEnough
	}
	return err
}

func (s *session) isStopped() bool {
	select {
	case <-s.options.Stop:
		return true
	default:
		return false
	}
}

func (s *session) untilStopped() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(s.ctx)
	go func() {
		select {
		case <-s.options.Stop:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// counted must be called after each run. It returns errEnough after the last.
func (s *session) counted() error {
	if s.runs++; s.afterRun != nil {
		s.afterRun()
	}
	if s.runs == s.options.Runs {
		return errEnough
	}
	return nil
}

// pause must be called now and then.
func (s *session) pause() error {
	if s.options.Progress != nil {
		s.options.Progress(s.runs)
	}
	if s.isStopped() {
		return errEnough
	}
	return s.ctx.Err()
}

func (s *session) warn(warning string) { s.warnings = append(s.warnings, warning) }

func (s *session) report(source string) (*Report, error) {
	ctx, cancel := s.untilStopped()
	defer cancel()
	if s.isStopped() {
		if ctx = s.ctx; s.runs == 0 {
			return nil, context.Canceled
		}
		s.warn("stopped early, so the verdict is on the runs so far")
	}
	r, err := s.format.verdict(source)
	if err == nil && !r.Pass {
		if s.format.diagnose(ctx, r); ctx.Err() != nil {
			r.Searched, r.Warnings = len(r.Explanations) > 0, append(r.Warnings, "stopped early, so the search for an explanation was cut short")
		}
	}
	if err = cmp.Or(timelimit.Lifted(s.ctx).Err(), err); err != nil {
		return nil, err
	}
	return r, nil
}

// newReport has all but the verdict and what follows from it.
func (s *session) newReport(source, unit string, l *ledger, p plan) *Report {
	r := &Report{
		Model: s.variant.Name(), Source: source, Runs: s.runs, Alpha: s.options.Alpha, Replayed: true, Unit: unit,
		IllegalRuns: l.illegalRuns, Checks: p.checks(s.options.Alpha), Warnings: s.warnings,
	}
	r.Illegal, r.Faults = l.listed()
	return r
}

// qualify warns of what the explanations, or the lack of any, may mean.
func (s *session) qualify(r *Report, l *ledger, keptRuns int, isWhole bool) {
	const fewRuns = 200
	if len(r.Explanations) == 0 {
		if l.repeats.IsGross() {
			r.Warnings = append(r.Warnings, "the program repeats itself; it may use the same seed each time, or seed from the clock")
		}
		return
	}
	if !isWhole {
		r.Warnings = append(r.Warnings, fmt.Sprintf("explanations were tested on the first %d runs, and on some later ones of each fault", keptRuns))
	}
	if s.runs < fewRuns {
		r.Warnings = append(r.Warnings, "with so few runs, an explanation may fit by chance")
	}
}
