package commands

import (
	"fmt"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/model/input"
)

// option is a flag. Read one with c.Bool, c.String, c.StringSlice or valueOf; c.IsSet tells whether it was given.
type option struct {
	name        string
	placeholder string // empty for a switch
	usage       string
	initial     string // the default
	mandatory   bool
	isFile      bool
	isOutput    bool
	choices     []string
	// newValue is nil for a switch, and for a flag that repeats.
	newValue func(initial string) flagValue
}

func (o option) repeats() bool { return o.placeholder != "" && o.newValue == nil }

// flagValue is what urfave/cli parses a flag into.
type flagValue interface {
	cli.Generic
	// outcome says why the last text was refused, and whether an earlier one had another value.
	outcome() (replaced bool, err error)
}

// parsed reads its text as people type it. The library's own flags take 010 for 8, and refuse 1e6.
type parsed[T comparable] struct {
	parse func(string) (T, error)
	value T
	given []T
	err   error
}

func (p *parsed[T]) Set(text string) error {
	p.value, p.err = p.parse(text)
	p.given = append(p.given, p.value)
	return p.err
}

func (p *parsed[T]) String() string { return fmt.Sprint(p.value) }

func (p *parsed[T]) outcome() (replaced bool, err error) {
	return slices.ContainsFunc(p.given, func(earlier T) bool { return earlier != p.value }), p.err
}

func parsedFlag[T comparable](name, placeholder, usage string, parse func(string) (T, error)) option {
	return option{name: name, placeholder: placeholder, usage: usage, newValue: func(initial string) flagValue {
		p := &parsed[T]{parse: parse}
		if initial != "" {
			p.value, p.err = parse(initial)
		}
		return p
	}}
}

// valueOf is zero for a flag that the command does not have.
func valueOf[T comparable](c *cli.Context, name string) (value T) {
	if p, has := c.Generic(name).(*parsed[T]); has {
		return p.value
	}
	return value
}

func whole(c *cli.Context, name string) int64 { return valueOf[int64](c, name) }

func switchFlag(name, usage string) option {
	return option{name: name, usage: usage}
}

func textFlag(name, placeholder, usage string) option {
	return parsedFlag(name, placeholder, usage, func(text string) (string, error) { return text, nil })
}

// listFlag may be given several times. Commas do not split it.
func listFlag(name, placeholder, usage string) option {
	return option{name: name, placeholder: placeholder, usage: usage}
}

// fileFlag names a file to read.
func fileFlag(name, usage string) option {
	flag := textFlag(name, "FILE", usage)
	flag.isFile = true
	return flag
}

// outputFileFlag names a file to write, with one of these extensions.
func outputFileFlag(name, usage string, extensions ...string) option {
	flag := parsedFlag(name, "FILE", usage, func(path string) (string, error) {
		if !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			return "", fmt.Errorf("the name %q must end in %s", path, strings.Join(extensions, " or "))
		}
		return path, checkWritable(path)
	})
	flag.isFile, flag.isOutput = true, true
	return flag
}

// choiceFlag is one of a few words, in any letter case.
func choiceFlag(name, usage string, choices ...string) option {
	flag := parsedFlag(name, strings.Join(choices, "|"), usage, func(text string) (string, error) {
		for _, choice := range choices {
			if input.Fold(choice) == input.Fold(text) {
				return choice, nil
			}
		}
		return "", fmt.Errorf("unknown value %q%s", text, input.Hint(text, choices))
	})
	flag.choices = choices
	return flag
}

// wholeFlag is a whole number from least to most: 10, 010, 1e6 or 1,000,000.
func wholeFlag(name, placeholder, usage string, least, most int64) option {
	return parsedFlag(name, placeholder, usage, func(text string) (int64, error) {
		n, err := input.Whole(text)
		switch {
		case err != nil:
		case n < least && most == math.MaxInt64:
			err = fmt.Errorf("must be at least %d, not %d", least, n)
		case n < least || n > most:
			err = fmt.Errorf("must be from %d to %d, not %d", least, most, n)
		}
		return n, err
	})
}

// parseChance reads a number strictly between 0 and 1: 0.05, 1/20 or 5%.
func parseChance(text string) (float64, error) {
	value, err := input.Number(text)
	if err != nil {
		return 0, err
	}
	chance, _ := value.Float64()
	if chance <= 0 || chance >= 1 {
		return 0, fmt.Errorf("must be above 0 and below 1, not %s", text)
	}
	return chance, nil
}

// parseSize reads a number of bytes: 512M, 1.5GB or 2GiB, all in powers of 1024.
func parseSize(text string) (int64, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	amount := strings.TrimRight(lower, "kmgtib")
	shift, known := map[string]uint{
		"": 0, "b": 0, "k": 10, "kb": 10, "kib": 10, "m": 20, "mb": 20, "mib": 20,
		"g": 30, "gb": 30, "gib": 30, "t": 40, "tb": 40, "tib": 40,
	}[lower[len(amount):]]
	value, err := input.Number(amount)
	if err != nil || !known || strings.Contains(amount, "%") {
		return 0, fmt.Errorf("%q is not a size, such as 500MB or 2GB", text)
	}
	bytes := new(big.Int).Lsh(value.Num(), shift)
	bytes.Quo(bytes, value.Denom())
	switch {
	case !bytes.IsInt64():
		return 0, fmt.Errorf("%q is too large", text)
	case amount == lower && value.Sign() > 0 && bytes.Int64() < 1<<20: // nobody means so few bytes
		return 0, fmt.Errorf("%s needs a unit, as in %[1]sMB or %[1]sGB", amount)
	case bytes.Sign() <= 0:
		return 0, fmt.Errorf("must be more than nothing, not %s", text)
	}
	return bytes.Int64(), nil
}

// byDefault gives the value that the flag has when it is left out.
func (o option) byDefault(value string) option {
	o.initial = value
	return o
}

// required makes it an error to leave the flag out.
func (o option) required() option {
	o.mandatory = true
	return o
}

func (o option) cliFlag() cli.Flag {
	switch {
	case o.placeholder == "":
		return &cli.BoolFlag{Name: o.name}
	case o.repeats():
		return &cli.StringSliceFlag{Name: o.name, KeepSpace: true}
	}
	return &cli.GenericFlag{Name: o.name, Value: o.newValue(o.initial)}
}
