package dice

import (
	"slices"
	"strings"
	"unicode"

	"fates/model/internal/weights"
)

// pool reads what follows the "d": the faces, then the modifiers.
func (p *parser) pool(at int, count int64) (node, error) {
	if count > maxDice {
		return nil, p.errorAt(at, "a pool may have at most %d dice", maxDice)
	}
	dice := &pool{count: int(count), at: at}
	if err := p.faces(dice); err != nil {
		return nil, err
	}
	for p.atModifier() {
		if err := p.modifier(dice); err != nil {
			return nil, err
		}
	}
	return dice, nil
}

func (p *parser) faces(dice *pool) (err error) {
	at := p.here()
	switch {
	case p.accept("%"):
		dice.low, dice.high = 1, 100
	case p.accept("f"):
		dice.low, dice.high = -1, 1
	case p.accept("{"):
		return p.listedFaces(dice)
	default:
		dice.low = 1
		if dice.high, err = p.number("the number of faces"); err != nil {
			return err
		}
		if dice.high < 1 || dice.high > maxFaces {
			return p.errorAt(at, "a die has from 1 to %d faces", maxFaces)
		}
	}
	return nil
}

func (p *parser) listedFaces(dice *pool) error {
	for more := true; more; more = p.accept(",") || p.accept(";") {
		face, err := p.signedNumber("a face")
		if err != nil {
			return err
		}
		dice.faces = append(dice.faces, face)
	}
	if !p.accept("}") {
		return p.expected("a comma or }")
	}
	dice.low, dice.high = slices.Min(dice.faces), slices.Max(dice.faces)
	return nil
}

// atModifier tells "3d6 != 12", a comparison, from "d6!=5", which explodes on 5.
func (p *parser) atModifier() bool {
	start := p.at
	defer func() { p.at = start }()
	if p.adjacent() == ' ' && p.accept("!=") {
		return false
	}
	letter := p.next()
	return letter == '!' || unicode.IsLetter(letter) && letter != 'x' && letter != 'х'
}

func (p *parser) modifier(dice *pool) (err error) {
	m := modifier{at: p.here()}
	if len(dice.modifiers)+len(dice.keeps) == maxModifiers {
		return p.errorAt(m.at, "dice may have at most %d modifiers", maxModifiers)
	}
	if slices.ContainsFunc(dice.modifiers, func(m modifier) bool { return m.action == countIf }) {
		return p.errorAt(m.at, "cs turns the dice into a count, so it must be the last modifier")
	}
	switch {
	case p.accept("!"):
		if slices.ContainsFunc(dice.modifiers, modifier.explodes) {
			return p.errorAt(m.at, "dice take one explosion; give it a condition, as in d10!>=9")
		}
		if err = p.explosion(&m); m.relation == 0 {
			p.noteDetachedCondition(dice)
		}
	case p.accept("ro"):
		m.action = rerollOnce
		m.condition, err = p.condition()
	case p.accept("rr"):
		m.action = rerollUntil
		m.condition, err = p.condition()
	case p.accept("cs"):
		m.action = countIf
		m.condition, err = p.condition()
	case p.accept("min"):
		m.action = raiseTo
		m.number, err = p.signedNumber("the least that a die counts")
	case p.accept("max"):
		m.action = lowerTo
		m.number, err = p.signedNumber("the most that a die counts")
	default:
		return p.keep(dice)
	}
	dice.modifiers = append(dice.modifiers, m)
	return err
}

func (p *parser) condition() (c condition, err error) {
	if c.relation = p.relation(); c.relation == 0 {
		c.relation = weights.Equal
		c.number, err = p.signedNumber("a condition such as 1 or <=2")
		return c, err
	}
	c.number, err = p.signedNumber("a number")
	return c, err
}

// explosion reads what follows "!". A condition must touch it: d6! >= 9 tests the total.
func (p *parser) explosion(m *modifier) (err error) {
	m.action = explode
	if p.acceptAdjacent("!") {
		m.action = compound
	}
	m.once = p.acceptAdjacent("o")
	if isDigit(p.adjacent()) || strings.ContainsRune("<>=≤≥≠", p.adjacent()) {
		m.condition, err = p.condition()
	}
	return err
}

// noteDetachedCondition speaks up if d10! >= 9 may have been meant as d10!>=9.
func (p *parser) noteDetachedCondition(dice *pool) {
	end := p.at
	defer func() { p.at = end }()
	if relation := p.relation(); relation != 0 {
		if number, err := p.signedNumber(""); err == nil && dice.low <= number && number <= dice.high {
			joined := string(p.text[dice.at:end]) + strings.ReplaceAll(string(p.text[end:p.at]), " ", "")
			p.note("%s compares the total; to explode on that condition, write %s", string(p.text[dice.at:p.at]), joined)
		}
	}
}

func (p *parser) keep(dice *pool) error {
	at, k := p.here(), keep{count: 1}
	switch {
	case p.accept("keep"):
		return p.errorAt(at, "write kh to keep the highest dice, or kl to keep the lowest")
	case p.accept("kl"):
	case p.accept("kh"), p.accept("k"):
		k.highest = true
	case p.accept("dh"):
		k.drop, k.highest = true, true
	case p.accept("dl"):
		k.drop = true
	default:
		return p.unknownModifier()
	}
	if end := p.at; isDigit(p.next()) {
		count, err := p.number("")
		if err != nil {
			return err
		}
		if count > maxDice {
			return p.errorAt(at, "at most %d dice may be kept or dropped", maxDice)
		}
		k.count = int(count)
	} else {
		p.at = end
	}
	if len(dice.keeps) == 0 {
		dice.keepAt = len(dice.modifiers)
	}
	// A clamp leaves the order of the dice as it is, so it may stand between keeps.
	if slices.ContainsFunc(dice.modifiers[dice.keepAt:], func(m modifier) bool { return m.action != raiseTo && m.action != lowerTo }) {
		return p.errorAt(at, "dice that were kept, then rerolled or exploded, cannot be kept or dropped again")
	}
	dice.keeps = append(dice.keeps, k)
	return nil
}

func (p *parser) unknownModifier() error {
	at := p.here()
	word := p.word()
	switch string(p.folded[at:p.at]) {
	case "r":
		start := p.at
		test := "1"
		if _, err := p.condition(); err == nil {
			test = strings.TrimSpace(string(p.text[start:p.at]))
		}
		return p.errorAt(at, "a bare r means different things to different programs; write ro%s to reroll once, or rr%s to reroll until it no longer matches", test, test)
	case "d":
		return p.errorAt(at, "write dl to drop the lowest dice, dh to drop the highest, or + to add more dice")
	}
	return p.errorAt(at, "%q is not a modifier; choose from kh, kl, dh, dl, ro, rr, !, !!, !o, min, max, cs", word)
}
