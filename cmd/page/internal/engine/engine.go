// Package engine is all that the page can ask, as JSON; src/protocol.ts has the same types.
// It is no public interface, since the two are always built into one file.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing/fstest"
	"time"

	"fates/cmd/internal/commands"
	"fates/internal/document"
	"fates/internal/files"
	"fates/model/input"
)

// request has one of Run, Describe and Read.
type request struct {
	// Run is a command line, without "fates".
	Run      []string
	Describe *subject
	// Read names a file to give as text.
	Read  string
	Files map[string][]byte
}

// reply has one of its fields. The answer comes last.
type reply struct {
	Progress *progress `json:"progress,omitempty"`
	Answer   *answer   `json:"answer,omitempty"`
}

type progress struct {
	Units string `json:"units"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

type answer struct {
	// Status is the command's exit status.
	Status   int              `json:"status"`
	Fault    *fault           `json:"fault,omitempty"`
	Warnings []string         `json:"warnings"`
	Screen   *document.Screen `json:"screen,omitempty"`
	// Output is what the command printed, and Saved the file that it wrote.
	Output      string       `json:"output"`
	Saved       string       `json:"saved"`
	Description *description `json:"description,omitempty"`
}

type fault struct {
	Message string `json:"message"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
}

// Serve answers one request.
func Serve(ctx context.Context, text []byte, send func([]byte)) {
	tell := func(r reply) {
		encoded, err := json.Marshal(r)
		if err != nil {
			panic(err) // the page reports a crash
		}
		send(encoded)
	}
	a := &answer{Warnings: []string{}}
	var r request
	err := json.Unmarshal(text, &r)
	folder := fstest.MapFS{}
	for name, data := range r.Files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	switch {
	case err != nil:
	case r.Describe != nil:
		a.Description, err = r.Describe.describe(folder)
	case r.Read != "":
		err = a.read(folder, r.Read)
	default:
		err = a.run(ctx, folder, r.Run, tell)
	}
	a.end(err)
	tell(reply{Answer: a})
}

func (a *answer) run(ctx context.Context, folder fs.FS, args []string, tell func(reply)) error {
	const betweenReports = 150 * time.Millisecond
	var output, saved strings.Builder
	told := time.Now()
	host := commands.Host{
		Files: folder, Out: &output,
		Show: func(doc *document.Document) { a.Screen = new(doc.Screen()) },
		Save: func(_ string, write func(io.Writer) error) error { return write(&saved) },
		Warn: func(warning string) { a.Warnings = append(a.Warnings, warning) },
		Progress: func(units string, done, total int64) {
			if time.Since(told) > betweenReports {
				told = time.Now()
				tell(reply{Progress: &progress{units, done, total}})
			}
		},
	}
	err := host.Run(ctx, args)
	a.Output, a.Saved = output.String(), saved.String()
	return err
}

// read decodes a file as the command line would.
func (a *answer) read(folder fs.FS, name string) error {
	const maxBytes = 16 << 20 // an editor is no place for more
	text, err := files.Folder{FS: folder}.Read(name, maxBytes)
	a.Output, a.Warnings = text.Body, append(a.Warnings, text.Warnings...)
	return err
}

func (a *answer) end(err error) {
	status, message := commands.Verdict(err)
	if a.Status = status; message == "" {
		return
	}
	a.Fault = &fault{Message: message}
	if slip, has := errors.AsType[*input.Error](err); has && slip.Position.Option == "" {
		a.Fault.File, a.Fault.Line, a.Fault.Column = slip.Position.File, slip.Position.Line, slip.Position.Column
	}
}
