package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fates/internal/option"
)

// Limits on a question.
const (
	maxLength     = 4000
	maxDepth      = 100
	maxSize       = 3 * maxLength
	maxQuantities = 30
	maxNumber     = 1_000_000_000_000
)

// What an operand should be.
const aCondition, aNumber = "a condition", "a number"

// parser reads this grammar, where a name is words or anything in quotes:
//
//	question   = any ["given" any]
//	any        = all {"or" all}
//	all        = negation {"and" negation}
//	negation   = "not" negation | sum {relation sum}
//	sum        = product {("+" | "-") product}
//	product    = signed {("*" | "/" | "//") signed}
//	signed     = ("+" | "-") signed | "(" any ")" | ("min" | "max") "(" any "," any {"," any} ")" | number | name ["(" name ")"]
type parser struct {
	scanner
	*names
	// isLoose lets a name hold operators and keywords, for the likes of "sun and moon".
	isLoose bool
	// wanted is what the next operand should be, for messages.
	wanted string
	// inList says that a comma separates arguments, and is no part of a number.
	inList     bool
	quantities []Quantity
	depth      int
}

// operand is a part of a question, until its place shows whether it is a condition, a number or a text.
type operand struct {
	// Either reading may be nil. A name that is both an outcome and a number has one for each.
	asNumber, asCondition *expression
	// asText is set for what is in quotes, and for None.
	asText       *expression
	at           int
	isComparison bool
}

func conditionAt(at int, e *expression) operand { return operand{asNumber: e, asCondition: e, at: at} }

// parse reads a question, whose first part is taken as read says. If that fails, it tries again with loose names.
func parse(text string, game Game, wanted string, read func(*parser, operand) (*expression, error)) (first, given *expression, err error) {
	if len(text) > maxLength {
		return nil, nil, fmt.Errorf("a question is past the limit of %d characters", maxLength)
	}
	if strings.TrimSpace(text) == "" {
		return nil, nil, errors.New("the question is empty")
	}
	strict := parser{scanner: scanner{text: text}, names: namesOf(game), wanted: wanted}
	loose := strict
	loose.isLoose = true
	if first, given, err = strict.question(read); err != nil {
		if first, given, again := loose.question(read); again == nil {
			return first, given, nil
		}
	}
	return first, given, err
}

func (p *parser) question(read func(*parser, operand) (*expression, error)) (first, given *expression, err error) {
	if first, err = p.part(p.anyOf, read); err != nil {
		return nil, nil, err
	}
	if p.take("given") != "" {
		p.wanted = aCondition
		if given, err = p.part(p.anyOf, (*parser).condition); err != nil {
			return nil, nil, err
		}
	}
	if p.is("given") {
		err = p.errorAt(p.at, `a question may have one "given"; join its conditions with "and"`)
	} else if p.rest() != "" {
		err = p.unexpected()
	}
	return first, given, err
}

func (p *parser) unexpected() error {
	switch rest := p.rest(); {
	case p.is("**"):
		return p.errorAt(p.at, "a question has no powers; multiply, as in x * x")
	case rest[0] == '%':
		return p.errorAt(p.at, "a question has no %%; the remainder of a by b is a - a // b * b")
	case rest[0] == '&' || rest[0] == '|':
		return p.errorAt(p.at, "unexpected %q; join conditions with and, or, given", rest[:1])
	case leadingWord(rest) != "":
		return p.errorAt(p.at, "unexpected %q", leadingWord(rest))
	default:
		return p.errorAt(p.at, "unexpected %.1q", rest)
	}
}

// part reads an operand by a rule of the grammar, and takes it as read says.
func (p *parser) part(rule func() (operand, error), read func(*parser, operand) (*expression, error)) (*expression, error) {
	o, err := rule()
	if err != nil {
		return nil, err
	}
	return read(p, o)
}

func (p *parser) condition(o operand) (*expression, error) {
	switch {
	case o.asCondition != nil:
		return o.asCondition, nil
	case o.asNumber == nil:
		return nil, p.unknown(o.asText.value.Text, o.at, aCondition)
	case p.rest() != "" && !p.is(append([]string{")", ","}, keywords...)...):
		return nil, p.unexpected()
	case o.asNumber.operator == quantity:
		return nil, p.errorAt(o.at, `%s is a number, not a condition; compare it, as in "%[1]s >= 1", or use %v or %v`, o.asNumber.word, option.By, option.Means)
	}
	return nil, p.errorAt(o.at, "this is a number, not a condition; compare it, or use %v or %v", option.By, option.Means)
}

func (p *parser) number(o operand) (*expression, error) {
	if o.asNumber == nil {
		return nil, p.unknown(o.asText.value.Text, o.at, aNumber)
	}
	return o.asNumber, nil
}

func (p *parser) anyOf() (operand, error) {
	return p.joined(anyOf, "or", func() (operand, error) { return p.joined(allOf, "and", p.negation) })
}

func (p *parser) joined(op operator, keyword string, rule func() (operand, error)) (operand, error) {
	first, err := rule()
	if err != nil || !p.is(keyword) {
		return first, err
	}
	next, err := p.condition(first)
	parts := []*expression{next}
	for err == nil && p.take(keyword) != "" {
		p.wanted = aCondition
		next, err = p.part(rule, (*parser).condition)
		parts = append(parts, next)
	}
	if err != nil {
		return first, err
	}
	return conditionAt(first.at, apply(op, parts...)), nil
}

// nested reads by a rule, one level deeper.
func (p *parser) nested(rule func() (operand, error)) (operand, error) {
	if p.depth++; p.depth > maxDepth {
		return operand{}, p.errorAt(p.at, "nesting is past the limit of %d levels", maxDepth)
	}
	defer func() { p.depth-- }()
	return rule()
}

func (p *parser) negation() (operand, error) {
	if !p.is("not") || p.atName() {
		return p.comparison()
	}
	at := p.at
	p.take("not")
	p.wanted = aCondition
	inner, err := p.part(func() (operand, error) { return p.nested(p.negation) }, (*parser).condition)
	if err != nil {
		return operand{}, err
	}
	return conditionAt(at, apply(negation, inner)), nil
}

func (p *parser) comparison() (operand, error) {
	left, err := p.sum()
	if err != nil || !p.is(relations...) {
		return left, err
	}
	at := left.at
	var links []*expression
	for p.is(relations...) {
		relation := p.take(relations...)
		p.wanted = aNumber
		right, err := p.sum()
		if err != nil {
			return right, err
		}
		a, err := p.side(left, relation, right)
		if err != nil {
			return left, err
		}
		b, err := p.side(right, relation, left)
		if err != nil {
			return right, err
		}
		links, left = append(links, compare(a, relation, b)), right
	}
	chain := conditionAt(at, apply(allOf, links...))
	if chain.isComparison = true; chain.asNumber.size > maxSize { // each link repeats a side
		return chain, p.errorAt(at, "a question is past the limit of %d operations", maxSize)
	}
	return chain, nil
}

// side takes one side of a relation. It is a text where it may equal a word that can be one.
func (p *parser) side(o operand, relation string, other operand) (*expression, error) {
	if e := other.asNumber; o.asText != nil && (relation == "=" || relation == "!=") && e != nil && e.operator == quantity && !e.word.isWhole {
		return o.asText, nil
	}
	return p.number(o)
}

func (p *parser) sum() (operand, error) {
	return p.arithmetic(func() (operand, error) { return p.arithmetic(p.signed, "*", "/", "//") }, "+", "-")
}

func (p *parser) arithmetic(rule func() (operand, error), symbols ...string) (operand, error) {
	first, err := rule()
	if err != nil || !p.is(symbols...) {
		return first, err
	}
	left, err := p.number(first)
	for err == nil && p.is(symbols...) {
		symbol := p.take(symbols...)
		p.wanted = aNumber
		var right *expression
		if right, err = p.part(rule, (*parser).number); err == nil {
			left = operate(left, symbol, right, strings.TrimSpace(p.text[first.at:p.at]))
		}
	}
	return operand{asNumber: left, at: first.at}, err
}

func operate(left *expression, symbol string, right *expression, text string) *expression {
	switch symbol {
	case "+":
		return apply(sum, left, right)
	case "-":
		return apply(sum, left, scaled(minusOne, right))
	case "*":
		return apply(product, left, right)
	}
	divided := apply(quotient, left, right)
	if divided.text = text; symbol == "/" {
		return divided
	}
	return apply(floor, divided)
}

func (p *parser) signed() (operand, error) {
	rest, at := p.rest(), p.at
	switch name := strings.ToLower(leadingWord(rest)); {
	case (name == "min" || name == "max") && hasSeveralArguments(rest[len(name):]):
		p.at += len(name)
		return p.extreme(map[string]operator{"min": smallest, "max": largest}[name], at)
	case !p.is("+", "-", "(") || p.atName():
		return p.leaf()
	case p.is("("):
		inner, err := p.bracketed(false)
		if err != nil {
			return operand{}, err
		}
		inner[0].at, inner[0].isComparison = at, false
		return inner[0], nil
	}
	sign := p.take("+", "-")
	p.wanted = aNumber
	inner, err := p.part(func() (operand, error) { return p.nested(p.signed) }, (*parser).number)
	if err == nil && sign == "-" {
		inner = scaled(minusOne, inner)
	}
	return operand{asNumber: inner, at: at}, err
}

// bracketed reads one operand in brackets, or a list.
func (p *parser) bracketed(isList bool) (operands []operand, err error) {
	p.rest()
	opening, wasList := p.at, p.inList
	defer func() { p.inList = wasList }()
	p.take("(")
	for p.inList = isList || wasList; len(operands) == 0 || isList && p.take(",") != ""; {
		inner, err := p.nested(p.anyOf)
		if err != nil {
			return nil, err
		}
		operands = append(operands, inner)
	}
	switch {
	case p.is("given"):
		return nil, p.errorAt(p.at, `"given" cannot stand inside brackets`)
	case p.rest() == "":
		return nil, p.errorAt(opening, "this bracket is never closed")
	case p.take(")") == "":
		return nil, p.unexpected()
	}
	return operands, nil
}

func (p *parser) extreme(op operator, at int) (operand, error) {
	p.wanted = aNumber
	arguments, err := p.bracketed(true)
	if err != nil {
		return operand{}, err
	}
	result, err := p.number(arguments[0])
	for _, argument := range arguments[1:] {
		next, fault := p.number(argument)
		if err = cmp.Or(err, fault); err == nil {
			result = apply(op, result, next)
		}
	}
	return operand{asNumber: result, at: at}, err
}

// quantity makes the operand of a word, within the limit on how many there are.
func (p *parser) quantity(w word, at int) (operand, error) {
	if !slices.Contains(p.quantities, w.Quantity) {
		if len(p.quantities) == maxQuantities {
			return operand{}, p.errorAt(at, "a question is past the limit of %d different numbers", maxQuantities)
		}
		p.quantities = append(p.quantities, w.Quantity)
	}
	return operand{asNumber: &expression{operator: quantity, word: w, size: 1}, at: at}, nil
}
