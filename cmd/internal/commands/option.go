package commands

import (
	"fmt"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"fates/cmd/internal/wholefile"
	"fates/model/input"
)

// option is a flag. Its value is checked and put in plain form before urfave/cli
// sees it, so c.Int, c.Int64, c.Float64, c.String, c.StringSlice and c.Bool can
// be trusted, and c.IsSet tells whether it was given.
type option struct {
	name        string
	placeholder string // empty for a switch
	usage       string
	initial     string // the default
	repeats     bool
	mandatory   bool
	isFile      bool
	isOutput    bool
	choices     []string
	clean       func(string) (string, error)
}

func switchFlag(name, usage string) option {
	return option{name: name, usage: usage}
}

func textFlag(name, placeholder, usage string) option {
	return option{name: name, placeholder: placeholder, usage: usage}
}

// listFlag may be given several times. Commas do not split it.
func listFlag(name, placeholder, usage string) option {
	return option{name: name, placeholder: placeholder, usage: usage, repeats: true}
}

// fileFlag names a file to read.
func fileFlag(name, usage string) option {
	return option{name: name, placeholder: "FILE", usage: usage, isFile: true}
}

// outputFileFlag names a file to write, with one of these extensions.
func outputFileFlag(name, usage string, extensions ...string) option {
	flag := fileFlag(name, usage)
	flag.isOutput = true
	flag.clean = func(path string) (string, error) {
		if !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			return "", fmt.Errorf("the name %q must end in %s", path, strings.Join(extensions, " or "))
		}
		return path, wholefile.Check(path)
	}
	return flag
}

// choiceFlag is one of a few words, in any letter case.
func choiceFlag(name, usage string, choices ...string) option {
	clean := func(text string) (string, error) {
		for _, choice := range choices {
			if input.Fold(choice) == input.Fold(text) {
				return choice, nil
			}
		}
		return "", fmt.Errorf("unknown value %q%s", text, input.Hint(text, choices))
	}
	return option{name: name, placeholder: strings.Join(choices, "|"), usage: usage, choices: choices, clean: clean}
}

// wholeFlag is a whole number from least to most: 10, 010, 1e6 or 1,000,000.
func wholeFlag(name, placeholder, usage string, least, most int64) option {
	clean := func(text string) (string, error) {
		n, err := input.Whole(text)
		switch {
		case err != nil:
			return "", err
		case n < least && most == math.MaxInt64:
			return "", fmt.Errorf("must be at least %d, not %d", least, n)
		case n < least || n > most:
			return "", fmt.Errorf("must be from %d to %d, not %d", least, most, n)
		}
		return strconv.FormatInt(n, 10), nil
	}
	return option{name: name, placeholder: placeholder, usage: usage, clean: clean}
}

// chanceFlag is a number strictly between 0 and 1: 0.05, 1/20 or 5%.
func chanceFlag(name, placeholder, usage string) option {
	clean := func(text string) (string, error) {
		value, err := input.Number(text)
		if err != nil {
			return "", err
		}
		chance, _ := value.Float64()
		if chance <= 0 || chance >= 1 {
			return "", fmt.Errorf("must be above 0 and below 1, not %s", text)
		}
		return strconv.FormatFloat(chance, 'g', -1, 64), nil
	}
	return option{name: name, placeholder: placeholder, usage: usage, clean: clean}
}

// sizeFlag is a number of bytes: 512M, 1.5GB or 2GiB, all in powers of 1024.
func sizeFlag(name, usage string) option {
	return option{name: name, placeholder: "SIZE", usage: usage, clean: cleanSize}
}

func cleanSize(text string) (string, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	amount := strings.TrimRight(lower, "kmgtib")
	shift, known := map[string]uint{
		"": 0, "b": 0, "k": 10, "kb": 10, "kib": 10, "m": 20, "mb": 20, "mib": 20,
		"g": 30, "gb": 30, "gib": 30, "t": 40, "tb": 40, "tib": 40,
	}[lower[len(amount):]]
	value, err := input.Number(amount)
	if err != nil || !known || strings.Contains(amount, "%") {
		return "", fmt.Errorf("%q is not a size, such as 500MB or 2GB", text)
	}
	bytes := new(big.Int).Lsh(value.Num(), shift)
	bytes.Quo(bytes, value.Denom())
	switch {
	case !bytes.IsInt64():
		return "", fmt.Errorf("%q is too large", text)
	case amount == lower && value.Sign() > 0 && bytes.Int64() < 1<<20: // nobody means so few bytes
		return "", fmt.Errorf("%s needs a unit, as in %[1]sMB or %[1]sGB", amount)
	case bytes.Sign() <= 0:
		return "", fmt.Errorf("must be more than nothing, not %s", text)
	}
	return bytes.String(), nil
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
		return &cli.BoolFlag{Name: o.name, Usage: o.usage}
	case o.repeats:
		return &cli.StringSliceFlag{Name: o.name, Usage: o.usage, KeepSpace: true}
	}
	return &cli.StringFlag{Name: o.name, Usage: o.usage, Value: o.initial}
}
