package dice

// Old rulebooks write a range as 2-8. This file tells that from a subtraction.

// dash is two plain numbers with a minus between them, the smaller first.
type dash struct {
	low, high  int64
	start, end int
}

// readDash reads a dash, or else nothing.
func (p *parser) readDash() (d dash, found bool) {
	var err error
	d.start = p.here()
	if d.low, err = p.number(""); err == nil && p.accept("-") {
		d.high, err = p.number("")
		d.end = p.at
		found = err == nil && d.low < d.high && !p.accept("d") && !p.accept("..") && !p.accept("…")
	}
	if !found {
		p.at = d.start
	}
	return d, found
}

// dashedRange reads a sum that is only a dash, or a dash and a bonus, as in
// 1-8+2. For any other it reads nothing, and returns nil.
func (p *parser) dashedRange() (node, error) {
	start := p.at
	p.accept("+")
	d, found := p.readDash()
	var bonus int64
	if found && (p.next() == '+' || p.next() == '-') {
		var err error
		bonus, err = p.signedNumber("")
		found = err == nil
	}
	if !found || !p.endsSum() {
		p.at = start
		return nil, nil
	}
	p.note("%s is read as the range %d..%d, not as a subtraction", string(p.text[d.start:d.end]), d.low, d.high)
	roll, err := p.uniform(d.start, d.low, d.high)
	if bonus != 0 {
		roll = &binary{operator: plus, left: roll, right: constant(bonus)}
	}
	return roll, err
}

func (p *parser) endsSum() bool {
	start, next := p.at, p.next()
	defer func() { p.at = start }()
	return next == 0 || next == ')' || next == ',' || next == ';' || p.relation() != 0
}

// dashHere gives the dash, if any, whose minus comes next.
func (p *parser) dashHere() (dash, bool) {
	minus := p.at
	defer func() { p.at = minus }()
	p.at = p.lastConstant
	d, found := p.readDash()
	return d, found && d.end > minus
}

func (p *parser) unclearDash(d dash) error {
	return p.errorAt(d.start, "%d-%d may be a range or a subtraction here; write (%[1]d..%[2]d) for the range, or %[1]d-(%[2]d) to subtract", d.low, d.high)
}

func hasDice(n node) bool {
	switch n := n.(type) {
	case negation:
		return hasDice(n.operand)
	case *binary:
		return hasDice(n.left) || hasDice(n.right)
	case *pool:
		return true
	}
	return false
}
