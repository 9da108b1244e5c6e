package validate

import (
	"context"
	"io"

	"fates/compare"
)

// Passes is the verdict of Traces, without the time that a diagnosis takes.
func Passes(ctx context.Context, variant *compare.Variant, runs io.Reader, options Options) (bool, error) {
	s, err := newSession(ctx, variant, options, 0)
	if err != nil {
		return false, err
	}
	if err := s.read("runs", runs); err != nil || s.runs == 0 {
		return false, err
	}
	r, err := s.format.verdict("runs")
	return err == nil && r.Pass, err
}
