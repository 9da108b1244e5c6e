package files

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"fates/internal/decode"
	"fates/model/input"
)

// Text is a whole file in UTF-8, with "\n" as its line end.
type Text struct {
	Body     string
	Warnings []string
}

// Read decodes a file. The name is for messages.
func Read(name string, r io.Reader, maxBytes int64) (Text, error) {
	body, foreignLine, err := decode.All(r, maxBytes)
	if err != nil {
		return Text{}, input.Position{File: name}.Errorf("%w", err)
	}
	return Text{body, encodingWarnings(input.Position{File: name, Line: foreignLine})}, nil
}

func encodingWarnings(foreign input.Position) []string {
	if foreign.Line == 0 {
		return nil
	}
	return []string{foreign.String() + ": this line is not UTF-8, so it is read as Windows-1252; if names look wrong, save the file as UTF-8"}
}

// Lines streams a file that may be too large to hold.
type Lines struct {
	// At is the place of the line in hand.
	At       input.Position
	scanner  *bufio.Scanner
	maxBytes int
	foreign  input.Position
	// unread is what Read has left of the line in hand.
	unread bytes.Buffer
}

// NewLines reads lines of at most so many bytes. The name is for messages.
func NewLines(name string, r io.Reader, maxBytes int) *Lines {
	l := &Lines{At: input.Position{File: name}, scanner: bufio.NewScanner(decode.Unicode(r)), maxBytes: maxBytes}
	l.scanner.Buffer(make([]byte, 16<<10), maxBytes)
	l.scanner.Split(input.SplitLines())
	return l
}

// Next returns a line in UTF-8, which is valid until the next call.
func (l *Lines) Next() (line []byte, more bool) {
	if !l.scanner.Scan() || l.scanner.Err() != nil { // after an error, the last line is only a part
		return nil, false
	}
	l.At.Line++
	line, foreignLine := decode.Bytes(l.scanner.Bytes())
	if foreignLine > 0 && l.foreign.Line == 0 {
		l.foreign = l.At
	}
	return line, true
}

// Read gives the same lines as a stream, each with "\n" as its end.
func (l *Lines) Read(into []byte) (int, error) {
	if l.unread.Len() == 0 {
		if line, more := l.Next(); more {
			l.unread.Write(line)
			l.unread.WriteByte('\n')
		}
	}
	return l.unread.Read(into)
}

// Err says why the lines ended, if not at the end of the file.
func (l *Lines) Err() error {
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return input.Position{File: l.At.File, Line: l.At.Line + 1}.Errorf("the line is longer than the limit of %d MiB", l.maxBytes>>20)
	case err != nil:
		return input.Position{File: l.At.File}.Errorf("cannot read the file: %v", err)
	}
	return nil
}

// Warnings are about the lines so far.
func (l *Lines) Warnings() []string { return encodingWarnings(l.foreign) }
