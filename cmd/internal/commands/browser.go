//go:build js

package commands

import (
	"context"
	"errors"
	"html/template"
	"io"

	"fates/compare"
	"fates/compare/validate"
	"fates/internal/document"
)

// A browser has no disk and starts no program, and the page draws its own charts.

var errNeedsProcess = errors.New("only the command line can do that")

func writePlot(io.Writer, *document.Document, string) error { return errNeedsProcess }

func paintChart(*document.Chart) (template.HTML, error) { return "", errNeedsProcess }

func judgeProgram(context.Context, *compare.Variant, string, validate.Options) (*validate.Report, error) {
	return nil, errNeedsProcess
}

func writeManPage(io.Writer) error { return errNeedsProcess }

func checkWritable(string) error { return nil }
