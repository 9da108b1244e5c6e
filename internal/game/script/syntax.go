package script

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"fates/internal/game/exact"
)

var (
	gotAndWant = pattern(`^got (.*?), want (.*)$`)
	lastToken  = pattern(`(?:"+|\d[\w.]*(?:[eE][-+]\d+)?|[\pL\w]+|[-+*/%<>=!&|^]+|.)$`)
	endsInWord = pattern(`[\pL\w"')\]}]$`)
)

// explainSyntax puts the parser's error in plain words.
func (s *Script) explainSyntax(code string, err error) error {
	var fault syntax.Error
	if !errors.As(err, &fault) {
		return err
	}
	at := faultStart(code, s.offset(fault.Pos), fault.Msg)
	if strings.HasPrefix(fault.Msg, "unexpected input character") && code[at] != '!' {
		return s.strayLetter(at)
	}
	if strings.HasSuffix(fault.Msg, "in string") {
		return s.errorAt(at, "this string has no closing quote")
	}
	// A bracket that is left open makes a later, blameless line fail.
	if open := unclosed(code); len(open) > 0 && open[len(open)-1] < lineStart(code[:at]) {
		return s.neverClosed(open[len(open)-1])
	}
	if err := s.habitAt(code, at, fault.Msg); err != nil {
		return err
	}
	if open := unclosed(code); len(open) > 0 && open[len(open)-1] < at && fault.Msg != "excessive nesting" {
		return s.neverClosed(open[len(open)-1])
	}
	if parts := gotAndWant().FindStringSubmatch(fault.Msg); parts != nil {
		return s.errorAt(at, "%s", unexpected(parts[1], parts[2], code[:at]))
	}
	return s.errorAt(at, "%s", cmp.Or(plainFaults[fault.Msg], Harmless(fault.Msg)))
}

// faultStart moves back to the token at fault, since the parser mostly reports the place after it.
func faultStart(code string, at int, fault string) int {
	switch {
	case strings.HasPrefix(fault, "got newline"), strings.HasPrefix(fault, "got end of file"):
		return len(strings.TrimRight(code[:at], " \t\n"))
	case strings.HasPrefix(fault, "got indent"), strings.HasPrefix(fault, "got outdent"), strings.HasSuffix(fault, "want primary expression"):
		return at
	case strings.HasPrefix(fault, "got "), fault == "not an identifier", fault == "invalid float literal", strings.HasPrefix(fault, "stray"):
		before := strings.TrimRight(code[:at], " \t\n")
		return len(before) - len(lastToken().FindString(before[lineStart(before):]))
	}
	return at
}

func (s *Script) neverClosed(at int) error {
	return s.errorAt(at, "this %c is never closed", s.Text[at])
}

func (s *Script) strayLetter(at int) error {
	letter, _ := utf8.DecodeRuneInString(s.Text[at:])
	advice := "take it out, or put it in a string or a comment"
	for _, stray := range strayLetters {
		if strings.ContainsRune(stray.letters, letter) {
			advice = stray.advice
		}
	}
	if strings.HasPrefix(s.Text[at:], "```") {
		advice = "take out the Markdown fence round the game"
	}
	return s.errorAt(at, "%q cannot stand in code; %s", letter, advice)
}

// habitAt returns nil unless a known habit starts on the line of the fault, and not after it.
func (s *Script) habitAt(code string, at int, fault string) error {
	const reach = 500 // keeps the advice short on a long line
	start := max(lineStart(code[:at]), at-reach)
	line, _, _ := strings.Cut(code[start:min(len(code), at+reach)], "\n")
	for _, habit := range habits {
		if !strings.Contains(fault, habit.fault) {
			continue
		}
		if match := habit.pattern().FindStringSubmatchIndex(line); match != nil && start+match[2] <= at+1 {
			advice := habit.pattern().ExpandString(nil, habit.advice, s.Text[start:], match)
			return s.errorAt(start+match[2], "%s", Harmless(string(advice)))
		}
	}
	return nil
}

var plainFaults = map[string]string{
	"excessive nesting": fmt.Sprintf(tooDeep, MaxDepth),
	"unindent does not match any outer indentation level": "this line is indented like no block above it; line it up with one",
	"stray backslash in program":                          `a backslash must be the last thing on its line; write / to divide`,
	"conditional expression without else clause":          "this if needs an else, as in: a if condition else b",
	"unparenthesized tuple with trailing comma":           "nothing follows the comma; take it out, or put the items in brackets",
	"not an identifier":                                   "a name should stand here",
	"keyword argument must have form name=expr":           "= assigns; write == to compare",
	"invalid int literal":                                 "this is not a whole number",
	"invalid float literal": fmt.Sprintf("this number cannot be read: one with a point or an exponent may be at most 1e308, "+
		"and one in whole digits at most %d bits", exact.MaxBits),
	"unexpected ')'": "this ) closes nothing",
	"unexpected ']'": "this ] closes nothing",
	"unexpected '}'": "this } closes nothing",
}

// unexpected words the parser's "got, want", given the code before the fault.
func unexpected(got, want, before string) string {
	lineEnded := got == "newline" || got == "end of file"
	startsValue := got == "identifier" || strings.HasSuffix(got, " literal")
	inBrackets := len(unclosed(before)) > 0
	switch {
	case want == "indent":
		return "the line with the colon needs an indented block after it; write pass for an empty one"
	case got == "indent":
		return "this line is indented, but the one above starts no block; line it up, or end that one with a colon"
	case want == "':'" && lineEnded:
		return "a colon is missing at the end of the line"
	case want == "':'" && inBrackets:
		return "a colon should stand here: braces make a dict, as in {key: value}, and square brackets a list"
	case lineEnded && want == "primary expression":
		return "the line ends where a value should follow; to go on to the next line, put the whole in brackets"
	case want == "primary expression":
		return "a value is missing before " + plainToken(got)
	case got == "for":
		return "a generator needs square brackets, as in sum([x for x in things])"
	case startsValue && inBrackets:
		return "a comma or an operator is missing before this"
	case startsValue && want == "newline" && endsInWord().MatchString(strings.TrimSpace(before)):
		return "an operator is missing before this; text needs quotes, and a name has no spaces"
	}
	return fmt.Sprintf("%s should stand here, not %s", plainToken(want), plainToken(got))
}

func plainToken(token string) string {
	switch token {
	case "newline":
		return "the end of the line"
	case "end of file", "outdent":
		return "the end of the block"
	case "identifier":
		return "a name"
	case "int literal", "float literal":
		return "a number"
	case "string literal", "bytes literal":
		return "a string"
	}
	mark, _, _ := strings.Cut(token, ", for, or if")
	return `"` + strings.Trim(mark, "'") + `"`
}
