package rules

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"fates/internal/game/exact"
	"fates/internal/kind"
	"fates/internal/prose"
	"fates/model/dice"
	"fates/model/input"
)

// InWords tells each rule by its help and its value. It leaves out those named untold, the cards and what they are
// computed from, and any that the goal does not name and that is never read, or that isIdle at some other values.
func (r *Rules) InWords(untold []string, goal string, isIdle func(key string, others []string) bool) (told []kind.Rule) {
	untold = slices.Clone(untold)
	for _, pile := range r.cardPiles() {
		untold = slices.AppendSeq(untold, maps.Keys(flowingInto(r.tree, r.rules[pile.rule].name.Name)))
	}
	mentions := map[string]int{}
	for _, name := range namesIn(r.tree) {
		mentions[name]++
	}
	inGoal := strings.FieldsFunc(goal, func(letter rune) bool { return letter != '_' && !unicode.IsLetter(letter) && !unicode.IsDigit(letter) })
	for i, rule := range r.rules {
		name, whole := rule.name.Name, r.top(i)
		weighs := slices.ContainsFunc(inGoal, func(word string) bool { return input.Fold(word) == input.Fold(name) })
		if slices.Contains(untold, name) || mentions[name] == 1 && !weighs {
			continue
		}
		leaves := slices.DeleteFunc(whole.leaves(), func(leaf *place) bool { return !weighs && isIdle(leaf.key, othersOf(leaf.value)) })
		told = append(told, r.tell(whole, leaves)...)
	}
	return told
}

// othersOf gives values to either side of a number or a roll, and the other truth.
func othersOf(value starlark.Value) []string {
	if truth, ok := value.(starlark.Bool); ok {
		return []string{spell(!truth)}
	}
	if text, ok := starlark.AsString(value); ok {
		if _, err := dice.Parse(text); err == nil {
			return []string{"0", "1000"}
		}
	}
	number := exact.Rat(value)
	if number == nil {
		return nil
	}
	switch one := big.NewRat(1, 1); {
	case number.Sign() == 0:
		return []string{"1", "-1"}
	case number.Sign() > 0 && number.Cmp(one) < 0:
		return []string{"0", "1"}
	}
	return []string{"0", new(big.Rat).Mul(number, big.NewRat(3, 1)).RatString()}
}

// tell gathers in one sentence the entries of a dict that have no help of their own.
func (r *Rules) tell(whole *place, leaves []*place) (told []kind.Rule) {
	words := cmp.Or(r.help(whole), strings.ReplaceAll(whole.key, "-", " "))
	var entries []string
	isGathered := false
	for _, leaf := range leaves {
		name := strings.TrimPrefix(leaf.key[len(whole.key):], ".")
		switch truth, isTruth := leaf.value.(starlark.Bool); {
		case leaf == whole:
			return []kind.Rule{{Words: words, Value: r.valueWords(leaf, words)}}
		case r.help(leaf) != "":
			told = append(told, kind.Rule{Words: name + " (" + r.help(leaf) + ")", Value: r.valueWords(leaf, r.help(leaf))})
			continue
		case !isTruth:
			entries = append(entries, name+" → "+r.valueWords(leaf, words))
		case bool(truth):
			entries = append(entries, name)
		}
		isGathered = true
	}
	if isGathered {
		told = slices.Insert(told, 0, kind.Rule{Words: words, Value: cmp.Or(prose.List(entries, "and"), "none")})
	}
	return told
}

// valueWords reads a fraction as "1 in 3" if its help calls it a chance.
func (r *Rules) valueWords(p *place, help string) string {
	switch value := p.value.(type) {
	case starlark.Bool:
		return map[starlark.Bool]string{true: "yes", false: "no"}[value]
	case starlark.NoneType:
		return "none"
	case *starlark.List, starlark.Tuple:
		var items []string
		for _, item := range p.children() {
			items = append(items, spell(item.value))
		}
		return cmp.Or(prose.List(items, "and"), "none")
	case exact.Fraction:
		if strings.Contains(strings.ToLower(help), "chance") {
			return strings.Replace(exact.Rat(value).RatString(), "/", " in ", 1)
		}
	}
	return r.valueText(p)
}
