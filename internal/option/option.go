// Package option lets a message refer to something that the caller supplied, without knowing
// what the caller calls it: a field in Go, a flag on the command line, a control on a page.
package option

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Name is an option, spelt as its field in the Go API.
type Name string

// The options that messages refer to.
const (
	Advise      Name = "Advise"
	After       Name = "After"
	Alpha       Name = "Alpha"
	Analyze     Name = "Analyze"
	Axis        Name = "Axis"
	By          Name = "By"
	Column      Name = "Column"
	Constants   Name = "Constants"
	Counts      Name = "Counts"
	Digits      Name = "Digits"
	Exact       Name = "Exact"
	Explain     Name = "Explain"
	From        Name = "From"
	Marks       Name = "Marks"
	Maximize    Name = "Maximize"
	Minimize    Name = "Minimize"
	MaxMemory   Name = "MaxMemory"
	MaxStates   Name = "MaxStates"
	MaxSteps    Name = "MaxSteps"
	Means       Name = "Means"
	NamesFile   Name = "NamesFile"
	Normalize   Name = "Normalize"
	Prop        Name = "Prop"
	PropsFile   Name = "PropsFile"
	Queries     Name = "Queries"
	Runs        Name = "Runs"
	Seed        Name = "Seed"
	Set         Name = "Set"
	TimeLimit   Name = "TimeLimit"
	Timeout     Name = "Timeout"
	Trace       Name = "Trace"
	Traces      Name = "Traces"
	Transpose   Name = "Transpose"
	WithoutEach Name = "WithoutEach"
)

// Spellings are a front end's names for the options. With nil, they keep their own.
type Spellings map[Name]string

// Of spells one option.
func (s Spellings) Of(name Name) string { return cmp.Or(s[name], string(name)) }

// Text is an error's text in these spellings, however it has been wrapped.
func (s Spellings) Text(err error) string {
	return Text(err, func(option string) string { return s[Name(option)] })
}

// Text is for a Speller that holds an error.
func Text(err error, spelling func(option string) string) string {
	var inner interface {
		error
		Speller
	}
	if !errors.As(err, &inner) {
		return err.Error()
	}
	return strings.Replace(err.Error(), inner.Error(), inner.Spell(spelling), 1)
}

// Speller is an error, or a part of one, whose text refers to options.
// The spelling of an option is empty where the front end has none.
type Speller interface {
	Spell(spelling func(option string) string) string
}

// Spell implements Speller.
func (n Name) Spell(spelling func(string) string) string {
	return cmp.Or(spelling(string(n)), string(n))
}

// Errorf is fmt.Errorf, but keeps those arguments that are Spellers until it is known who is asking.
func Errorf(format string, args ...any) error {
	return &message{fmt.Errorf(format, args...), format, args}
}

// Join is strings.Join for messages. It wraps the first, and is nil if there are none.
func Join(messages []error, separator string) (joined error) {
	for _, next := range messages {
		if joined != nil {
			next = Errorf("%w%s%v", joined, separator, next)
		}
		joined = next
	}
	return joined
}

type message struct {
	wrapping error
	format   string
	args     []any
}

func (m *message) Error() string { return m.Spell(func(string) string { return "" }) }

func (m *message) Unwrap() error { return errors.Unwrap(m.wrapping) }

func (m *message) Spell(spelling func(string) string) string {
	args := slices.Clone(m.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			args[i] = errors.New(Text(arg, spelling))
		case Speller:
			args[i] = arg.Spell(spelling)
		}
	}
	return fmt.Errorf(m.format, args...).Error()
}

type contextKey struct{}

// WithSpellings is for work that returns warnings and notes, which are plain text by then.
func WithSpellings(ctx context.Context, s Spellings) context.Context {
	return context.WithValue(ctx, contextKey{}, s)
}

// In returns the spellings of whoever asked for the work.
func In(ctx context.Context) Spellings {
	s, _ := ctx.Value(contextKey{}).(Spellings)
	return s
}
