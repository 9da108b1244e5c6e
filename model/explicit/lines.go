package explicit

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode"

	"fates/internal/decode"
	"fates/internal/files"
	"fates/model/input"
	"fates/model/internal/lexicon"
	"fates/model/internal/room"
)

// lines streams the lines of a file that are neither blank nor comments.
type lines struct {
	source  *files.Lines
	comment string
	space   *room.Room // lines end when it is full
	at      input.Position
	read    int64
	raw     string // the text before it was trimmed
	text    string
	fields  []string
	// heading has the comments above the first line.
	heading []string
	notes   lexicon.Notes
	started bool
	err     error
}

func newLines(name string, r io.Reader, comment string, space *room.Room) *lines {
	return &lines{source: files.NewLines(name, r, maxLineBytes), comment: comment, space: space, at: input.Position{File: name}, notes: lexicon.NewNotes()}
}

func (l *lines) next() bool {
	const longestHeading = 10
	for !l.space.IsFull() {
		line, more := l.source.Next()
		if !more {
			break
		}
		l.at = l.source.At
		if l.read += int64(len(line)) + 1; l.read > maxFileBytes {
			l.err = l.errorf("the file is larger than the limit of %d GiB", maxFileBytes>>30)
			return false
		}
		l.raw = string(line)
		l.text = strings.TrimFunc(l.raw, func(c rune) bool { return unicode.IsSpace(c) || c == '\x1a' || c == '\ufeff' })
		if comment, isComment := strings.CutPrefix(l.text, l.comment); isComment {
			if l.notes.Read(comment); !l.started && len(l.heading) < longestHeading {
				l.heading = append(l.heading, strings.TrimSpace(comment))
			}
		} else if l.text != "" {
			l.fields = l.fields[:0]
			for field := range strings.FieldsSeq(l.text) {
				l.fields = append(l.fields, field)
			}
			l.started = true
			return true
		}
	}
	l.err = l.source.Err()
	return false
}

func (l *lines) errorf(format string, args ...any) error { return l.at.Errorf(format, args...) }

func (l *lines) unexpected(wanted string) error {
	if strings.Contains(l.text, "\x00") {
		return l.errorf("%v; if it is compressed, unpack it first", decode.ErrNotText)
	}
	return l.errorf("expected %s, but found %q", wanted, clipped(l.text))
}

func clipped(text string) string {
	const longest = 60
	if len(text) > longest {
		return text[:longest] + "..."
	}
	return text
}

// count reads a whole number from 0 to most.
func (l *lines) count(text, what string, most int) (int, error) {
	value, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, l.errorf("expected %s, but found %q", what, clipped(text))
	}
	if value > uint64(most) {
		return 0, l.errorf("%s, %s, is past the limit of %d", what, clipped(text), most)
	}
	return int(value), nil
}

func (l *lines) state(text string, states int) (int32, error) {
	state, err := l.count(text, "a state's number", maxStates)
	if err == nil && state >= states {
		err = l.errorf("there is no state %d: the chain has %d, numbered from 0", state, states)
	}
	return int32(state), err
}

// counts is the first line of a .tra, .srew or .trew file.
type counts struct {
	states, choices, entries int
	// hasChoices says that the line has three numbers, as for an MDP.
	hasChoices bool
}

func (l *lines) counts() (c counts, err error) {
	const wanted = "the number of states, that of choices in an MDP, and the number of lines to follow"
	switch {
	case !l.next():
		return c, input.Position{File: l.at.File}.Errorf("the file is empty; it must start with %s", wanted)
	case strings.EqualFold(l.text, "dtmc") || strings.EqualFold(l.text, "mdp"):
		return c, l.errorf("this is Storm's old explicit format, which is not supported; have Storm write a .drn file")
	case len(l.fields) < 2 || len(l.fields) > 3 || len(l.fields) == 3 && strings.ContainsAny(l.text, "./"):
		return c, l.unexpected(wanted)
	}
	if c.states, err = l.count(l.fields[0], "the number of states", maxStates); err != nil {
		return c, err
	}
	if c.hasChoices = len(l.fields) == 3; c.hasChoices {
		if c.choices, err = l.count(l.fields[1], "the number of choices", maxEntries); err != nil {
			return c, err
		}
	}
	c.entries, err = l.count(l.fields[len(l.fields)-1], "the number of lines", maxEntries)
	return c, err
}

// isRow recognises PRISM's other layout: a source, then "value:target" for each transition.
func (l *lines) isRow() bool { return len(l.fields) > 1 && strings.Contains(l.fields[1], ":") }

// eachOfRow visits the transitions of a row. An action may follow a target after a colon, or end the line.
func (l *lines) eachOfRow(what string, visit func(target, value string) error) error {
	for i, field := range l.fields[1:] {
		value, rest, found := strings.Cut(field, ":")
		if !found {
			if i+2 == len(l.fields) && lexicon.IsWord(field) {
				break
			}
			return l.unexpected("a source, and then " + what + ":target for each transition")
		}
		target, _, _ := strings.Cut(rest, ":")
		if err := visit(target, value); err != nil {
			return err
		}
	}
	return nil
}

func (l *lines) miscounted(what string, promised, found int) error {
	if found > promised {
		return l.errorf("there are more %s than the %d that the header gives", what, promised)
	}
	return l.errorf("the header gives %d %s, but the file ends after %d", promised, what, found)
}
