package query

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"fates/internal/final"
	"fates/model/input"
)

// atName reports whether an outcome comes next, though it may start as an operator does.
func (p *parser) atName() bool {
	_, length := p.outcomes.leading(p.rest(), p.isLoose)
	return length > 0
}

func endingAs(outcome string) *expression {
	return &expression{operator: endsAs, outcome: outcome, size: 1}
}

// leaf reads a number or a name. The longest reading wins.
func (p *parser) leaf() (operand, error) {
	rest, at := p.rest(), p.at
	outcome, outcomeLength := p.outcomes.leading(rest, p.isLoose)
	if outcomeLength == 0 {
		if text, found, err := p.quoted(); err != nil {
			return operand{}, err
		} else if found {
			return p.quotedLeaf(text, at)
		}
	}
	found, length, err := p.wordOrNumber(rest, outcome, outcomeLength)
	switch {
	case outcomeLength > length:
		found, err, p.at = conditionAt(at, endingAs(outcome)), nil, at+outcomeLength
	case length == 0 && err == nil:
		return p.builtIn(rest)
	case outcomeLength == length && err == nil && found.asCondition == nil && p.at == at+length:
		found.asCondition = endingAs(outcome)
	}
	if err == nil && leadingWord(p.rest()) != "" && len(phrase(rest)) > p.at-at && !found.asNumber.isNumber() { // only the first words are a name
		err = p.unknown(typedName(rest), at, p.wanted)
	}
	return found, err
}

// wordOrNumber reads what is no outcome, and gives the length of its name. That is 0 if the outcome has the better claim.
func (p *parser) wordOrNumber(rest, outcome string, outcomeLength int) (found operand, length int, err error) {
	at := p.at
	if digits := p.leadingNumber(rest); digits != "" {
		p.at += len(digits)
		value, err := p.numberValue(digits, at)
		return operand{asNumber: value, at: at}, len(digits), err
	}
	if p.scope != nil {
		w, length, err := p.scope.Lookup(rest)
		switch {
		case err != nil:
			return found, length, p.errorAt(at, "%w", err)
		case length == 0 || length < outcomeLength || length == outcomeLength && !w.IsExact && rest[:length] == outcome:
			return found, 0, nil
		}
		p.at += length
		found, err = p.scoped(w, at)
		return found, length, err
	}
	name, length := p.terms.leading(rest, false)
	if p.at += length; length == 0 || length < outcomeLength {
		return found, 0, nil
	}
	term := p.term(name)
	if length == outcomeLength && len(term.Arguments) > 0 && !p.is("(") {
		return found, 0, nil
	}
	found, err = p.termLeaf(term, at)
	return found, length, err
}

// scoped makes the operand of a game's own word, which may be a truth.
func (p *parser) scoped(w final.Word, at int) (found operand, err error) {
	if w.Fixed != nil {
		found = operand{asNumber: number(w.Fixed), at: at}
	} else if found, err = p.quantity(word{
		Quantity: Quantity{Name: w.Name}, hasCeiling: w.Rises, isEarnable: w.IsTally, counts: w.IsTally && w.Counts, isWhole: w.IsTally && w.Counts, soFar: w.SoFar,
	}, at); err != nil {
		return found, err
	}
	found.asCondition = apply(allOf, found.asNumber)
	return found, nil
}

func (p *parser) term(name string) Term { return p.vocabulary.Terms[slices.Index(p.terms.all, name)] }

// termLeaf reads what follows the name of a term.
func (p *parser) termLeaf(term Term, at int) (operand, error) {
	w := word{Quantity: Quantity{Name: term.Name}, isRanged: true, isWhole: true, hasCeiling: true, isEarnable: term.Counts, counts: term.Counts}
	end := p.at
	switch hasBracket := p.is("("); {
	case len(term.Arguments) == 0 && hasBracket:
		return operand{}, p.errorAt(p.at, "%s takes no brackets", term.Name)
	case len(term.Arguments) == 0:
		p.at = end
		return p.quantity(w, at)
	case !hasBracket:
		return operand{}, p.errorAt(p.at, "%s needs a name in brackets, as in %s", term.Name, Quantity{term.Name, term.Arguments[0]})
	}
	name, nameAt, err := p.argument()
	if err != nil {
		return operand{}, err
	}
	if w.Argument = argumentLike(name, term); w.Argument == "" {
		return operand{}, p.errorAt(nameAt, "unknown name %q%s", name, input.Hint(name, term.Arguments))
	}
	return p.quantity(w, at)
}

func argumentLike(name string, term Term) string {
	name = input.Fold(name)
	for _, argument := range term.Arguments {
		if input.Fold(argument) == name {
			return argument
		}
	}
	return ""
}

// quotedLeaf is a text, an outcome or a term, as its place will show.
func (p *parser) quotedLeaf(text string, at int) (found operand, err error) {
	outcome, isOutcome := p.outcomes.find(text)
	if name, isTerm := p.terms.find(text); isTerm && (!isOutcome || len(p.term(name).Arguments) == 0 || p.is("(")) {
		found, err = p.termLeaf(p.term(name), at)
	} else if p.scope != nil && !isOutcome { // for a reward whose name holds an operator
		if w, length, fault := p.scope.Lookup(text); fault == nil && length > 0 && length == len(text) && w.IsTally {
			found, err = p.scoped(w, at)
		}
	}
	if found.at, found.asText = at, literal(text); isOutcome {
		found.asCondition = endingAs(outcome)
		found.asNumber = cmp.Or(found.asNumber, found.asCondition)
	}
	return found, err
}

// builtIn reads one of the words that every game has, or else says what is amiss.
func (p *parser) builtIn(rest string) (operand, error) {
	at, name := len(p.text)-len(rest), leadingWord(rest)
	p.at = at
	switch symbol, _ := p.symbol(); {
	case rest == "":
		return operand{}, p.errorAt(at, "the question ends where %s should be", p.wanted)
	case symbol != "":
		return operand{}, p.errorAt(at, "expected %s, but found %q", p.wanted, symbol)
	case phrase(rest) == "":
		return operand{}, p.unexpected()
	}
	switch p.at += len(name); strings.ToLower(name) {
	case "true":
		return conditionAt(at, number(one)), nil
	case "false":
		return conditionAt(at, number(zero)), nil
	case "none":
		return operand{asText: literal("None"), at: at}, nil
	case "min", "max":
		if p.is("(") {
			return operand{}, p.errorAt(at, "%s takes two or more numbers, with commas between them", name)
		}
	}
	typed := typedName(rest)
	if p.at = at + len(typed); p.is(append([]string{"(", "+", "-", "*", "/", "//"}, relations...)...) {
		p.wanted = aNumber
	}
	return operand{}, p.unknown(typed, at, p.wanted)
}

// typedName is what was likely meant as one name.
func typedName(rest string) string {
	name, _, _ := strings.Cut(phrase(rest), " -")
	if end := strings.IndexAny(name, "+*/,["); end > 0 {
		name = name[:end]
	}
	return strings.TrimSpace(name)
}

func (p *parser) unknown(name string, at int, wanted string) error {
	for _, term := range p.vocabulary.Terms {
		if argument := argumentLike(name, term); argument != "" && wanted == aCondition {
			return p.errorAt(at, `no run ends as %q; did you mean "%s >= 1"?`, name, Quantity{term.Name, argument})
		} else if argument != "" {
			return p.errorAt(at, `unknown number %q; did you mean %q?`, name, Quantity{term.Name, argument})
		}
	}
	switch {
	case p.scope != nil && slices.Contains(strings.Fields(p.text[at:]), "in"):
		return p.errorAt(at, `a question has no "in"; write x = 1 or x = 2, or have the game keep the test in a variable`)
	case p.scope != nil && strings.EqualFold(name, "count"):
		return p.errorAt(at, "only a deck has count(); in a game, add 1 to a variable each time, and ask about that")
	case p.scope != nil && strings.HasSuffix(strings.TrimSpace(p.text[:at]), "=") && leadingWord(p.text[at:]) != "":
		return p.errorAt(at, "unknown name %q, and a text needs quotes%s", name, input.Hint(name, slices.Concat(p.scope.Names(), p.outcomes.all)))
	case p.scope != nil:
		return p.errorAt(at, "unknown name %q%s", name, input.Hint(name, slices.Concat(p.scope.Names(), p.outcomes.all)))
	case wanted == aCondition:
		return p.errorAt(at, "unknown outcome %q%s", name, input.Hint(name, p.outcomes.all))
	}
	return p.errorAt(at, "unknown number %q%s", name, input.Hint(name, slices.Concat(p.terms.all, p.outcomes.all)))
}

// numberForms are a number with the marks that input.Whole takes, and the same without commas.
var numberForms = sync.OnceValue(func() [2]*regexp.Regexp {
	form := func(comma string) *regexp.Regexp {
		return regexp.MustCompile(`^\.?[0-9]+(?:[._'’\x{a0}\x{202f}` + comma + `][0-9]+| +[0-9]{3}\b)*\.?(?:[eE][+-]?[0-9]+)?`)
	}
	return [2]*regexp.Regexp{form(","), form("")}
})

func (p *parser) leadingNumber(text string) string {
	if p.inList {
		return numberForms()[1].FindString(text)
	}
	return numberForms()[0].FindString(text)
}

func (p *parser) numberValue(digits string, at int) (*expression, error) {
	digits = strings.Join(strings.Fields(digits), " ")
	whole, notWhole := input.Whole(digits)
	value, err := big.NewRat(whole, 1), notWhole
	if notWhole != nil {
		if value, err = input.Number(digits); err == nil && isRow(value) {
			err = notWhole // as for 1.000, which may be a thousand
		}
	}
	switch {
	case err != nil:
		return nil, p.errorAt(at, "%v", err)
	case value.Cmp(big.NewRat(maxNumber, 1)) > 0:
		return nil, p.errorAt(at, "%s is past the limit of %d", digits, maxNumber)
	case value.Denom().BitLen() > maxDenominatorBits:
		return nil, p.errorAt(at, "%.60s is past the limit of 60 decimal places", digits)
	}
	return number(value), nil
}

// maxDenominatorBits holds 60 decimal places.
const maxDenominatorBits = 200
