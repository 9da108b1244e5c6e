package commands

import (
	"context"

	library "fates/internal/option"
)

// flagNames puts the library's messages in the terms of the command line.
var flagNames = library.Spellings{
	library.After:       "--after",
	library.Alpha:       "--alpha",
	library.Axis:        "--vary",
	library.By:          "--by",
	library.Column:      "--column",
	library.Constants:   "--const",
	library.Counts:      "--counts",
	library.Digits:      "--digits",
	library.Exact:       "--exact",
	library.From:        "--from",
	library.Means:       "--mean",
	library.Marks:       "--marks",
	library.Maximize:    "--maximize",
	library.Minimize:    "--minimize",
	library.MaxMemory:   "--max-memory",
	library.MaxStates:   "--max-states",
	library.MaxSteps:    "--max-steps",
	library.NamesFile:   "--names",
	library.Normalize:   "--normalize",
	library.Prop:        "--prop",
	library.PropsFile:   "--props",
	library.Queries:     "--query",
	library.Runs:        "--runs",
	library.Seed:        "--seed",
	library.Set:         "--set",
	library.TimeLimit:   "--time-limit",
	library.Timeout:     "--timeout",
	library.Trace:       "--trace",
	library.Traces:      "--traces",
	library.Transpose:   "--transpose",
	library.WithoutEach: "--without-each",
	library.Advise:      "advise",
	library.Analyze:     "analyze",
	library.Explain:     "explain",
}

func withFlagNames(ctx context.Context) context.Context { return library.WithSpellings(ctx, flagNames) }
