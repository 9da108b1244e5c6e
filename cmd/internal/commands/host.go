package commands

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/internal/document"
	"fates/internal/prose"
	"fates/model"
)

// Host stands in for the process, so that the page gives its results by the very commands that it shows.
// Every field must be set.
type Host struct {
	Files fs.FS
	// Show takes a result, before it is written to Out.
	Show func(*document.Document)
	Save func(path string, write func(io.Writer) error) error
	// Progress is told of work done, out of a total that is negative if unknown.
	Progress func(units string, done, total int64)
	Warn     func(string)
	Out      io.Writer
}

type hostKey struct{}

// Run runs a command line. [Verdict] puts its error in words.
func (h *Host) Run(ctx context.Context, args []string) error {
	return dispatch(context.WithValue(ctx, hostKey{}, h), args, streams{strings.NewReader(""), h.Out, io.Discard})
}

// hostOf is nil in a process of its own.
func hostOf(c *cli.Context) *Host {
	host, _ := c.Context.Value(hostKey{}).(*Host)
	return host
}

// filesOf is nil for the disk.
func filesOf(c *cli.Context) fs.FS {
	if host := hostOf(c); host != nil {
		return host.Files
	}
	return nil
}

// Exit statuses.
const (
	statusDone     = 0
	statusFailed   = 1
	statusBadInput = 2
	statusLimit    = 3
)

// errFailed ends a command whose output has already given a failing verdict.
var errFailed = errors.New("validation failed")

// Verdict gives the exit status of a command that ended with err, and what is left to tell the user.
func Verdict(err error) (status int, message string) {
	switch {
	case err == nil:
		return statusDone, ""
	case errors.Is(err, errFailed):
		return statusFailed, ""
	case model.IsLimit(err):
		return statusLimit, prose.Printable(flagNames.Text(err))
	}
	return statusBadInput, prose.Printable(flagNames.Text(err))
}
