package commands

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"fates/cmd/internal/wholefile"
	"fates/internal/document"
	"fates/internal/prose"
	"fates/internal/timelimit"
	"fates/model"
)

func formatFlag() option {
	return choiceFlag("format", "how to write the result",
		string(document.Table), string(document.Markdown), string(document.CSV), string(document.JSON)).byDefault(string(document.Table))
}

func plotFlag() option {
	return outputFileFlag("plot", "also draw a chart, in a .svg or .png file", ".svg", ".png")
}

// emit writes a result as --format and --plot ask, and its warnings.
func emit(c *cli.Context, doc *document.Document) error {
	stopProgress()
	doc.Under(givenSettings(c)...)
	if path := c.String("plot"); path != "" {
		err := writeFile(c, path, func(w io.Writer) error { return writePlot(w, doc, path) })
		if err != nil {
			return err
		}
	}
	warn(c, doc.Warnings()...)
	if host := hostOf(c); host != nil {
		host.Show(doc)
	}
	return doc.Write(c.App.Writer, document.Format(c.String("format")))
}

// emitThen writes a result and then returns the error that came with it: the
// bounds reached before a limit, the answers beside a refused one, or the report of a failed validation.
func emitThen(c *cli.Context, doc *document.Document, outcome error) error {
	if model.IsLimit(outcome) {
		doc.NoteLimit(flagNames.Text(outcome))
	}
	if err := emit(c, doc); err != nil {
		return err
	}
	return outcome
}

// warn prints warnings that are not part of a Document.
func warn(c *cli.Context, warnings ...string) {
	for _, warning := range warnings {
		if host := hostOf(c); host != nil {
			host.Warn(prose.Printable(warning))
		} else {
			fmt.Fprintln(c.App.ErrWriter, "fates: warning:", prose.Printable(warning))
		}
	}
}

// writeFile writes one file whole or not at all. For several, use wholefile.Write.
func writeFile(c *cli.Context, path string, write func(io.Writer) error) error {
	if host := hostOf(c); host != nil {
		return host.Save(path, write)
	}
	return wholefile.Write(timelimit.Lifted(c.Context), wholefile.File{Path: path, Write: write})
}

func writeText(w io.Writer, text string) error {
	_, err := io.WriteString(w, text)
	return err
}

// standardOutput is c.App.Writer. It is not buffered. It stops at Ctrl-C, and
// words its errors for users.
type standardOutput struct {
	ctx  context.Context
	file *os.File
}

func (o standardOutput) Write(data []byte) (int, error) {
	if err := o.ctx.Err(); err != nil {
		return 0, err
	}
	hasWritten.Store(true)
	n, err := o.file.Write(data)
	if cause := errors.Unwrap(err); cause != nil {
		err = fmt.Errorf("cannot write the output: %w", cause)
	}
	return n, err
}
