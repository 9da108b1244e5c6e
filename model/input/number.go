package input

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Limits on a written number, so that 1e999999 is refused and not expanded.
const (
	maxNumberLength = 20000
	maxExponent     = 5000
)

const thousandsMarks = ",. _'’\u00a0\u202f"

var (
	decimalForm = pattern(`^([+-]?)([0-9]*)(?:[.,]([0-9]*))?(?:[eE]([+-]?[0-9]+))?$`)
	groupedForm = pattern(`^[+-]?[1-9][0-9]{0,2},[0-9]{3}$`)
	firstGroup  = pattern(`^[+−-]?[1-9][0-9]{0,2}$`)
	lastGroup   = pattern(`^[0-9]{3}([.,]0*)?$`)
)

// pattern puts off compiling, which would slow the start of every command.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Number reads a number exactly: 3, 03, 0.25, 0,25, 1e-3, 1/6, ¼ or 25%.
// It refuses 1,000, which is one to some people and a thousand to others.
func Number(text string) (*big.Rat, error) {
	if len(text) > maxNumberLength {
		return nil, fmt.Errorf("a number may have at most %d characters", maxNumberLength)
	}
	clean := strings.TrimSpace(strings.ReplaceAll(text, "−", "-"))
	if utf8.RuneCountInString(clean) == 1 && unicode.Is(unicode.No, []rune(clean)[0]) {
		clean = strings.Replace(norm.NFKC.String(clean), "⁄", "/", 1) // editors turn 1/4 into ¼
	}
	clean, percent := strings.CutSuffix(clean, "%")
	above, below, isFraction := strings.Cut(clean, "/")
	value, err := decimal(above, text)
	if err != nil {
		return nil, err
	}
	if isFraction {
		divisor, err := decimal(below, text)
		if err != nil {
			return nil, err
		}
		if divisor.Sign() == 0 {
			return nil, fmt.Errorf("%q divides by zero", text)
		}
		value.Quo(value, divisor)
	}
	if percent {
		value.Quo(value, big.NewRat(100, 1))
	}
	return value, nil
}

func decimal(part, whole string) (*big.Rat, error) {
	part = strings.TrimSpace(part)
	if groupedForm().MatchString(part) {
		return nil, fmt.Errorf("%q is ambiguous; write %s or %s",
			whole, strings.Replace(part, ",", "", 1), strings.Replace(part, ",", ".", 1))
	}
	match := decimalForm().FindStringSubmatch(part)
	if match == nil || match[2]+match[3] == "" {
		return nil, fmt.Errorf("%q is not a number", whole)
	}
	exponent := 0
	if match[4] != "" {
		var err error
		if exponent, err = strconv.Atoi(match[4]); err != nil || exponent > maxExponent || exponent < -maxExponent {
			return nil, fmt.Errorf("the exponent of %q is past the limit of %d", whole, maxExponent)
		}
	}
	exponent -= len(match[3])
	digits, _ := new(big.Int).SetString(match[1]+match[2]+match[3], 10) // the pattern allows only digits
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(exponent, -exponent))), nil)
	if exponent < 0 {
		return new(big.Rat).SetFrac(digits, scale), nil
	}
	return new(big.Rat).SetInt(digits.Mul(digits, scale)), nil
}

// Whole reads a whole number in any form that Number accepts, such as 03 or 1e6,
// or with its digits in threes: 1,000, 1 000 or 1.000.000. It refuses 1.000.
func Whole(text string) (int64, error) {
	plain := text
	switch head, tail, _ := strings.Cut(strings.TrimSpace(text), "."); {
	case len(text) > maxNumberLength || !strings.ContainsAny(text, thousandsMarks):
	case len(tail) != 3 || !firstGroup().MatchString(head):
		plain = withoutThousands(text)
	case tail == "000":
		return 0, fmt.Errorf("%q is ambiguous; write %s or %[2]s000", text, head)
	}
	value, err := Number(plain)
	switch {
	case err != nil:
		return 0, err
	case !value.IsInt() || strings.Contains(text, "%"):
		return 0, fmt.Errorf("%q is not a whole number", text)
	case !value.Num().IsInt64():
		return 0, fmt.Errorf("%q is too large", text)
	}
	return value.Num().Int64(), nil
}

// withoutThousands takes out the marks between groups of three digits, if they
// are all the same and differ from any decimal mark.
func withoutThousands(text string) string {
	for _, mark := range thousandsMarks {
		groups := strings.Split(strings.TrimSpace(text), string(mark))
		last := len(groups) - 1
		if last > 0 && firstGroup().MatchString(groups[0]) && lastGroup().MatchString(groups[last]) &&
			!slices.ContainsFunc(groups[1:last], func(group string) bool { return len(group) != 3 || strings.Trim(group, "0123456789") != "" }) {
			return strings.Join(groups, "")
		}
	}
	return text
}
