// Package lexicon holds what the PRISM language and the explicit formats must
// agree on: which names are valid, and how a label keeps a name that is not.
package lexicon

import "slices"

// Labels that every model has.
const (
	InitLabel     = "init"
	DeadlockLabel = "deadlock"
)

// MaxRewards is the most reward structures that a model may have.
const MaxRewards = 1000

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

// IsKeyword reports whether a word can never be a name.
func IsKeyword(word string) bool {
	_, found := slices.BinarySearch(keywords[:], word)
	return found
}

// IsName reports whether PRISM accepts the text as a name or a label.
func IsName(text string) bool {
	return IsWord(text) && !IsKeyword(text) && !slices.Contains(operatorWords[:], text)
}

// IsWord reports whether text is one name or keyword.
func IsWord(text string) bool {
	return text != "" && StartsWord(text[0]) && WordLength(text) == len(text)
}

// StartsWord reports whether a word may begin with c.
func StartsWord(c byte) bool { return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// WordLength counts the letters and digits at the start of text.
func WordLength(text string) int {
	length := 0
	for length < len(text) && (StartsWord(text[length]) || '0' <= text[length] && text[length] <= '9') {
		length++
	}
	return length
}
