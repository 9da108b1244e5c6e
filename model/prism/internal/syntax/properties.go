package syntax

import (
	"errors"
	"strings"

	"fates/model/input"
)

// ParseProperties parses a property file. isDeclared knows the model's names,
// since one such as F or T is not an operator there.
func ParseProperties(origin input.Position, text string, isDeclared func(name string) bool) (file *File, err error) {
	defer Catch(&err)
	p, parsed := newParser(origin, text), &File{}
	p.isDeclared = isDeclared
	for p.kind() != endToken {
		if !p.accept(";") && !p.sharedDeclaration(parsed) {
			parsed.Properties = append(parsed.Properties, p.property())
		}
	}
	return parsed, nil
}

func (p *parser) property() Property {
	var property Property
	property.At = p.pos()
	if p.kind() == quotedToken && p.peek(1) == ":" {
		property.Ident = p.quoted("a name")
		p.next++
	}
	start := p.token(0).start
	property.Value = p.expression()
	property.Text = p.source.text[start:p.token(-1).end]
	if strings.Contains(property.Text, "\n") {
		property.Text = strings.Join(strings.Fields(property.Text), " ")
	}
	if !p.startsLine() {
		p.expect(";")
	}
	return property
}

// propertyOperator parses an operator that only properties have, if one is next.
func (p *parser) propertyOperator() *Expr {
	at, word := p.pos(), p.peek(0)
	switch word {
	case "filter":
		return p.filter()
	case "F", "G", "X":
		if !p.isDeclared(word) && p.openPaths > 0 {
			Fail(nestedPath)
		}
	case "P", "Pmin", "Pmax", "R", "Rmin", "Rmax", "T", "Tmin", "Tmax", "S", "Smin", "Smax", "LRA", "LRAmin", "LRAmax":
		if p.isQuery() {
			return p.query()
		}
	case "E", "A":
		if p.peek(1) == "[" {
			return p.refuse(at, "[", "]", "the CTL operator "+word+" is not supported")
		}
	case "multi", "quantile":
		if p.peek(1) == "(" {
			return p.refuse(at, "(", ")", "the operator "+word+" is not supported")
		}
	}
	return nil
}

// isQuery tells T<=5 [ ... ] from a comparison of a variable named T.
func (p *parser) isQuery() bool {
	if p.peek(1) == "{" || p.peek(1) == "=" && p.peek(2) == "?" || p.peek(2) == "=" && p.peek(3) == "?" {
		return true
	}
	if _, level := infix(p.peek(1)); level != compareLevel && level != equalLevel {
		return false
	}
	const longestThreshold = 200
	open, afterOperand := 0, false
	for ahead := 2; ahead < longestThreshold; ahead++ {
		text := p.peek(ahead)
		_, level := infix(text)
		switch {
		case text == "(":
			open++
		case text == ")" && open > 0:
			open, afterOperand = open-1, true
		case open > 0:
		case level >= sumLevel:
			afterOperand = false
		case afterOperand || p.token(ahead).kind == symbolToken:
			return text == "["
		default:
			afterOperand = true
		}
	}
	return false
}

// refuse skips past the next pair of brackets. The refusal waits until the
// property is used, so that the others in its file still work.
func (p *parser) refuse(at Pos, opening, closing, why string) *Expr {
	for open := 0; ; {
		if p.kind() == endToken {
			at.Failf("%s", why)
		}
		switch p.take() {
		case opening:
			open++
		case closing:
			if open--; open <= 0 {
				return &Expr{Op: Refused, At: at, Text: why}
			}
		}
	}
}

func (p *parser) filter() *Expr {
	p.next++
	p.expect("(")
	filter := &Expr{Op: Filter, At: p.pos(), Text: p.take()}
	switch filter.Text {
	case "+":
		filter.Text = "sum"
	case "&":
		filter.Text = "forall"
	case "|":
		filter.Text = "exists"
	}
	p.expect(",")
	filter.Args = []*Expr{p.expression(), {Op: Truth, At: filter.At, Text: "true"}}
	if p.accept(",") {
		filter.Args[1] = p.expression()
	}
	p.close(")")
	return filter
}

func (p *parser) query() *Expr {
	word := strings.Replace(p.peek(0), "LRA", "S", 1) // Storm's name for it
	query := &Query{Operator: word[0], Extreme: word[1:]}
	measured := &Expr{Op: Measured, At: p.pos(), Query: query}
	p.next++
	if query.Operator == 'R' && p.accept("{") {
		query.Structure = p.expression()
		if p.expect("}"); p.peek(0) == "/" {
			return p.refuse(measured.At, "[", "]", "the ratio of two rewards is not supported")
		}
	}
	if word := p.peek(0); word == "min" || word == "max" {
		if query.Extreme != "" && query.Extreme != word {
			return p.refuse(measured.At, "[", "]", "min and max in one operator are not supported")
		}
		query.Extreme = p.take()
	}
	if op, level := infix(p.peek(0)); level == compareLevel {
		p.next++
		query.Relation, query.Threshold = op, p.binary(sumLevel)
	} else if !p.accept("=") || !p.accept("?") {
		p.unexpected(`"=?", or a threshold with one of < <= > >=`)
	}
	before := *p
	whole, err := p.bracketedPath(measured)
	var lacking unsupported
	if errors.As(err, &lacking) {
		*p = before
		return p.refuse(measured.At, "[", "]", string(lacking))
	} else if err != nil {
		Fail(err)
	}
	return whole
}

func (p *parser) bracketedPath(measured *Expr) (whole *Expr, err error) {
	defer Catch(&err)
	p.expect("[")
	p.openPaths++
	switch query := measured.Query; query.Operator {
	case 'P':
		query.Path = p.path(p.barePath)
	case 'S':
		query.Path = Path{At: p.pos(), Operator: 'S', Right: p.expression()}
	default:
		if query.Path = p.path(p.rewardPath); query.Path.Negated {
			Fail(rewardPath)
		}
	}
	p.openPaths--
	whole = p.oldFilter(measured)
	p.close("]")
	return whole, nil
}

// oldFilter parses the {states}{min}{max} that may end a path. A condition must hold in all those states.
func (p *parser) oldFilter(measured *Expr) *Expr {
	if !p.accept("{") {
		return measured
	}
	filter := &Expr{Op: Filter, At: p.pos(), Text: "state"}
	filter.Args = []*Expr{measured, p.expression()}
	p.expect("}")
	for p.accept("{") {
		switch word := p.peek(0); {
		case word != "min" && word != "max":
			p.unexpected("min or max")
		case filter.Text == "state" || filter.Text == word:
			filter.Text = word
		default:
			filter.Text = "range"
		}
		p.next++
		p.expect("}")
	}
	if measured.Query.Threshold != nil {
		filter.Text = "forall"
	}
	return filter
}
