package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits that keep the tree of any file within memory and the stack.
const (
	MaxBytes  = 64 << 20
	MaxDepth  = 10_000
	maxTokens = 20_000_000
	maxParts  = 7_500_000
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	numberToken
	quotedToken
	symbolToken
	primeToken
)

type token struct {
	kind       tokenKind
	start, end int32
}

var longSymbols = [...]string{"<=>", "->", "=>", "<=", ">=", "!=", ".."}

const (
	shortSymbols = "!&|?:;,=<>+-*/^()[]{}"
	quotes       = "\"“”" // word processors curl them
	primes       = "'’′"
)

var keywords = [...]string{
	"bool", "clock", "const", "ctmc", "double", "dtmc", "endinit", "endinvariant", "endmodule", "endobservables",
	"endrewards", "endsystem", "false", "filter", "formula", "func", "global", "init", "int", "invariant", "label",
	"max", "mdp", "min", "module", "nondeterministic", "observable", "observables", "pomdp", "popta", "probabilistic",
	"pta", "rewards", "stochastic", "system", "true",
}

// PRISM reserves these too. Storm does not, so we read them as names where we can.
var operatorWords = [...]string{
	"A", "C", "E", "F", "G", "I", "P", "Pmax", "Pmaxmax", "Pmaxmin", "Pmin", "Pminmax", "Pminmin",
	"R", "Rmax", "Rmaxmax", "Rmaxmin", "Rmin", "Rminmax", "Rminmin", "S", "U", "W", "X",
	"ctmdp", "lts", "of", "prob", "rate",
}

func isKeyword(word string) bool {
	_, found := slices.BinarySearch(keywords[:], word)
	return found
}

// IsReserved reports whether PRISM would refuse the word as a name.
func IsReserved(word string) bool {
	return isKeyword(word) || slices.Contains(operatorWords[:], word)
}

func scan(src *source) []token {
	tokens := make([]token, 0, min(len(src.text), maxTokens)+1)
	for at := skipBlanks(src, 0); at < len(src.text); at = skipBlanks(src, at) {
		where := Pos{src, int32(at)}
		if len(tokens) == maxTokens {
			where.Failf("the file has more than the limit of %d words and symbols", maxTokens)
		}
		kind, length := scanToken(src.text[at:], where)
		tokens = append(tokens, token{kind, int32(at), int32(at + length)})
		at += length
	}
	end := int32(len(strings.TrimRightFunc(src.text, unicode.IsSpace)))
	return append(tokens, token{endToken, end, end})
}

func skipBlanks(src *source, at int) int {
	for at < len(src.text) {
		rest := src.text[at:]
		char, size := utf8.DecodeRuneInString(rest)
		switch {
		case unicode.IsSpace(char) || char == '\ufeff' || char == '\u200b':
			at += size
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			at += len(line)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				Pos{src, int32(at)}.Failf("this comment is never closed")
			}
			at += len(comment) + len("/**/")
		default:
			return at
		}
	}
	return at
}

func scanToken(rest string, where Pos) (tokenKind, int) {
	char, size := utf8.DecodeRuneInString(rest)
	switch {
	case isLetter(rest[0]):
		return wordToken, wordLength(rest)
	case isDigit(rest[0]) || rest[0] == '.' && digitsAt(rest, 1) > 0:
		return numberToken, numberLength(rest)
	case strings.ContainsRune(primes, char):
		return primeToken, size
	case strings.ContainsRune(quotes, char):
		inside := strings.IndexAny(rest[size:], quotes+"\n")
		if inside < 0 || rest[size+inside] == '\n' {
			where.Failf("this quotation mark is never closed")
		}
		_, closing := utf8.DecodeRuneInString(rest[size+inside:])
		return quotedToken, size + inside + closing
	}
	for _, symbol := range longSymbols {
		if strings.HasPrefix(rest, symbol) {
			return symbolToken, len(symbol)
		}
	}
	if !strings.ContainsRune(shortSymbols, char) {
		where.Failf("the character %q is not part of the PRISM language", char)
	}
	return symbolToken, 1
}

// numberLength needs a digit after a point, so that 0..3 is a range.
func numberLength(text string) int {
	length := digitsAt(text, 0)
	if strings.HasPrefix(text[length:], ".") && digitsAt(text, length+1) > 0 {
		length += 1 + digitsAt(text, length+1)
	}
	if length+1 < len(text) && (text[length] == 'e' || text[length] == 'E') {
		exponent := length + 1
		if text[exponent] == '+' || text[exponent] == '-' {
			exponent++
		}
		if digits := digitsAt(text, exponent); digits > 0 {
			length = exponent + digits
		}
	}
	return length
}

func digitsAt(text string, start int) int {
	end := start
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return end - start
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// IsWord reports whether text is one name or keyword.
func IsWord(text string) bool {
	return text != "" && isLetter(text[0]) && wordLength(text) == len(text)
}

func wordLength(text string) int {
	length := 0
	for length < len(text) && (isLetter(text[length]) || isDigit(text[length])) {
		length++
	}
	return length
}
