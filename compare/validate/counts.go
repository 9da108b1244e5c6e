package validate

import (
	"context"
	"fmt"
	"io"
	"slices"

	"fates/compare"
	"fates/compare/sim"
	"fates/compare/validate/internal/counts"
	"fates/internal/files"
	"fates/internal/kind"
	"fates/internal/option"
	"fates/internal/timelimit"
	"fates/model"
)

// mostBytes is a log of some 40 million runs.
const mostBytes = 256 << 20

// Counts judges a simulator of any model by a CSV table of outcomes and how
// often each occurred, or by a log of one outcome a line. The name is for messages.
func Counts(ctx context.Context, variant *compare.Variant, name string, table io.Reader, options Options) (*Report, error) {
	options, err := options.withDefaults(0)
	if err != nil {
		return nil, err
	}
	const usualRuns = 1_000_000_000 // the outcomes must be known before the runs can be counted
	exact, err := solveVariant(ctx, variant, usualRuns, options.Limits)
	if err != nil {
		return nil, err
	}
	text, err := files.Read(name, table, mostBytes)
	if err != nil {
		return nil, err
	}
	seen, warnings, err := counts.Read(name, text.Body, outcomeNames(variant, exact), options.Column)
	if err != nil {
		return nil, err
	}
	isSmall := exact.states <= mostStatesSearched
	if digitsFor(total(seen)) > digitsFor(usualRuns) {
		if finer, err := solveVariant(ctx, variant, total(seen), options.Limits); err == nil { // else wider bounds serve
			exact = finer
		}
	}
	r := reportCounts(ctx, variant, name, seen, exact, options)
	r.Warnings = slices.Concat(r.Warnings, text.Warnings, warnings)
	if r.UnfinishedRuns > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%d of %d runs are unfinished, and could have had any outcome", r.UnfinishedRuns, r.Runs))
	}
	if !r.Pass && len(variant.Rules()) > 0 && isSmall && unfinishedShare(seen) <= gross {
		if r.search(ctx, variant, newCountJudge(variant, seen, exact, options)); len(r.Explanations) > 0 {
			r.Warnings = append(r.Warnings, "many rules give much the same outcomes; the program's runs ("+option.In(ctx).Of(option.Traces)+") would tell them apart")
		}
	}
	return r, timelimit.Lifted(ctx).Err()
}

// outcomeNames includes those that cannot happen: a count of one is a failure, and not a slip of the pen.
func outcomeNames(variant *compare.Variant, exact *odds) []string {
	named := []string{model.Endless, sim.Unfinished}
	if questioned, has := kind.Of(variant).Source.(kind.Questioned); has {
		named = append(questioned.Game().Vocabulary().Outcomes, named...)
	}
	names := slices.Clone(exact.names)
	for _, name := range named {
		if _, listed := exact.chances[name]; !listed && !slices.Contains(names[len(exact.names):], name) {
			names = append(names, name)
		}
	}
	return names
}

func reportCounts(ctx context.Context, variant *compare.Variant, source string, seen map[string]int64, exact *odds, options Options) *Report {
	p := plan{outcomesCheck(seen, exact, 1)}
	r := &Report{
		Model: variant.Name(), Source: source, Runs: total(seen), Alpha: options.Alpha,
		Checks: p.checks(options.Alpha), Warnings: variant.Warnings(),
	}
	r.conclude(p, seen, exact, option.In(ctx))
	return r
}
