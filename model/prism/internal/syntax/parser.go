package syntax

import (
	"cmp"
	"strconv"
	"strings"

	"fates/model/input"
	"fates/model/internal/room"

	"fates/model/internal/lexicon"
)

type parser struct {
	lastCommand Command // lines are counted on from it
	source      *source
	tokens      []token
	next        int
	depth       int
	parts       int
	room        *room.Room

	// For properties only.
	isDeclared  func(name string) bool // nil in a model
	inStepBound bool
	openPaths   int
}

func newParser(origin input.Position, text string) *parser {
	src := &source{origin, text}
	if len(text) > MaxBytes {
		Pos{src, 0}.Failf("the text is larger than the limit of %d MiB", MaxBytes>>20)
	}
	return &parser{source: src, tokens: scan(src), room: room.Share(memoryPercent)}
}

// What things count towards maxParts, by the memory that they come to need. An
// operator or an operand counts 1.
const commandParts, declarationParts = 4, 20

// A part takes about partBytes, once it is compiled too.
const partBytes, memoryPercent = 150, 80

func (p *parser) spend(parts int) {
	if p.room.Take(parts * partBytes); p.room.IsFull() {
		Fail(p.room.Refusal(cmp.Or(p.source.origin.File, "the question")))
	}
	if p.parts += parts; p.parts > maxParts {
		p.pos().Failf("the text is past the limit of %d parts (operators, operands, commands and declarations)", maxParts)
	}
}

func (p *parser) token(ahead int) token {
	return p.tokens[min(p.next+ahead, len(p.tokens)-1)]
}

func (p *parser) kind() tokenKind { return p.token(0).kind }

// peek gives the text of a coming token; a quoted one keeps its quotes.
func (p *parser) peek(ahead int) string {
	t := p.token(ahead)
	return p.source.text[t.start:t.end]
}

func (p *parser) pos() Pos { return Pos{p.source, p.token(0).start} }

func (p *parser) take() string {
	text := p.peek(0)
	p.next++
	return text
}

func (p *parser) accept(text string) bool {
	if p.peek(0) != text {
		return false
	}
	p.next++
	return true
}

func (p *parser) expect(text string) {
	if p.accept(text) {
		return
	}
	if text == ";" && p.startsLine() { // the fault is on the line before
		Pos{p.source, p.token(-1).end}.Failf(`expected ";" here, before %s`, p.found())
	}
	p.unexpected(strconv.Quote(text))
}

func (p *parser) startsLine() bool {
	return p.next == 0 || p.kind() == endToken ||
		strings.Contains(p.source.text[p.token(-1).end:p.token(0).start], "\n")
}

func (p *parser) unexpected(wanted string) {
	if meant, isForeign := map[string]string{"and": "&", "or": "|"}[strings.ToLower(p.peek(0))]; isForeign {
		p.pos().Failf("PRISM writes %q, not %q", meant, p.peek(0))
	}
	p.pos().Failf("expected %s, but found %s", wanted, p.found())
}

func (p *parser) found() string {
	const longest = 40
	if p.kind() == endToken {
		return "the end of the text"
	}
	text := p.peek(0)
	return strconv.Quote(text[:min(len(text), longest)])
}

func (p *parser) name(what string) Ident {
	if p.kind() != wordToken {
		p.unexpected(what)
	}
	if lexicon.IsKeyword(p.peek(0)) {
		p.pos().Failf("expected %s, but %q is a keyword", what, p.peek(0))
	}
	at := p.pos()
	return Ident{p.take(), at}
}

func (p *parser) quoted(what string) Ident {
	if p.kind() != quotedToken {
		p.unexpected(what + " in double quotes")
	}
	at := p.pos()
	return Ident{strings.Trim(p.take(), quotes), at}
}
