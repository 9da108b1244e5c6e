package syntax

// unsupported unwinds to the P or R operator around a path that we lack.
type unsupported string

func (u unsupported) Error() string { return string(u) }

const (
	nestedPath unsupported = "nested or combined temporal operators (LTL) are not supported"
	rewardPath unsupported = "this reward formula is not supported; use F, C, C<=k, I=k or S"
)

func (p *parser) atUntil() bool {
	return p.peek(0) == "U" || p.peek(0) == "W" || p.peek(0) == "R"
}

// close expects a closing bracket.
func (p *parser) close(bracket string) {
	if p.openPaths > 0 && p.atUntil() {
		Fail(nestedPath)
	}
	p.expect(bracket)
}

// path parses a formula, which may stand in brackets and be negated.
func (p *parser) path(bare func() Path) Path {
	const mostBrackets = 10
	brackets, negated := 0, false
	for ; brackets < mostBrackets && p.opensWholePath(); brackets++ {
		negated = negated != p.accept("!")
		p.expect("(")
	}
	path := bare()
	for range brackets {
		p.close(")")
	}
	path.Negated = negated
	return path
}

// opensWholePath reports whether "(" or "!(" is next, and closes where the path ends.
func (p *parser) opensWholePath() bool {
	ahead := 0
	if p.peek(0) == "!" {
		ahead++
	}
	if p.peek(ahead) != "(" {
		return false
	}
	const longest = 1000 // so that nested properties cannot make this quadratic
	for open := 0; ahead < longest && p.token(ahead).kind != endToken; ahead++ {
		switch p.peek(ahead) {
		case "(":
			open++
		case ")":
			if open--; open == 0 {
				after := p.peek(ahead + 1)
				return after == "]" || after == "{" || after == ")"
			}
		}
	}
	return false
}

func (p *parser) barePath() Path {
	path := Path{At: p.pos()}
	if p.peek(0) == "HOA" && p.peek(1) == ":" {
		Fail(unsupported("automata in HOA files are not supported"))
	}
	switch word := p.peek(0); word {
	case "X":
		path.Operator = p.take()[0]
	case "F", "G":
		path.Operator = p.take()[0]
		p.stepBounds(&path)
	default:
		path.Left = p.expression()
		if !p.atUntil() { // a condition alone speaks of the first state
			now := Bound{Steps: &Expr{Op: Number, At: path.At, Text: "0"}}
			return Path{At: path.At, Operator: 'F', Right: path.Left, To: now}
		}
		path.At = p.pos()
		path.Operator = p.take()[0]
		p.stepBounds(&path)
	}
	path.Right = p.expression()
	return path
}

func (p *parser) rewardPath() Path {
	path := Path{At: p.pos()}
	switch {
	case p.accept("F"):
		path.Operator = 'F'
		if p.stepBounds(&path); path.From.Steps != nil || path.To.Steps != nil {
			Fail(unsupported("a step bound on F is not supported in a reward; use C<=k"))
		}
		path.Right = p.expression()
	case p.accept("C"):
		path.Operator = 'C'
		if p.accept("<=") {
			path.To.Steps = p.steps()
		}
	case p.accept("I"):
		path.Operator = 'I'
		p.expect("=")
		path.To.Steps = p.steps()
	case p.accept("S") || p.accept("LRA"):
		path.Operator = 'S'
	default:
		Fail(rewardPath)
	}
	return path
}

func (p *parser) stepBounds(path *Path) {
	switch symbol := p.peek(0); symbol {
	case "<", "<=":
		p.next++
		path.To = Bound{p.steps(), symbol == "<"}
	case ">", ">=":
		p.next++
		path.From = Bound{p.steps(), symbol == ">"}
	case "=":
		p.next++
		path.From.Steps = p.steps()
		path.To = path.From
	case "[":
		p.next++
		path.From.Steps = p.expression()
		p.expect(",")
		path.To.Steps = p.expression()
		p.expect("]")
	case "{", "^":
		Fail(unsupported("reward bounds on a path are not supported"))
	}
}

func (p *parser) steps() *Expr {
	outer := p.inStepBound
	p.inStepBound = true
	steps := p.binary(sumLevel)
	p.inStepBound = outer
	return steps
}
