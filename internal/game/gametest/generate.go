package gametest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Generate returns the random game that a seed stands for. Every run of it ends, or faults.
func Generate(seed uint64) string {
	return generate(seed, func(g *generator, top scope) (body []string) {
		for range 3 + g.IntN(5) {
			body = append(body, g.statement(top))
		}
		return body
	})
}

// generate puts variables and functions before some statements, and perhaps an ending after them.
func generate(seed uint64, statements func(*generator, scope) []string) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), used: map[string]bool{}}
	g.events, g.reckless = 2+g.IntN(4), g.IntN(4) == 0
	// A game has few variables, so that its statements have to do with each other.
	top := scope{readable: map[string][]string{}, calls: map[string][]pattern{}, depth: 2}
	sorts := slices.Sorted(maps.Keys(variables))
	for _, sort := range sorts {
		if sort == "int" || g.IntN(3) == 0 || (sort == "tally" || sort == "list") && g.IntN(2) == 0 {
			top.readable[sort] = variables[sort][:1+g.IntN(len(variables[sort]))]
		}
	}
	top.assignable = top.readable
	var body []string
	for range g.IntN(3) {
		body = append(body, g.function(&top))
	}
	body = append(body, statements(g, top)...)
	if g.IntN(2) == 0 {
		body = append(body, g.fill(`end("yes" if $bool else "no")`, top))
	}
	var start []string
	for _, sort := range sorts {
		for _, name := range top.readable[sort] {
			switch {
			case g.used[name] && sort == "unset":
				body = slices.Insert(body, 0, g.fill("if $bool:\n  u = 1", scope{depth: 1}))
			case g.used[name]:
				start = append(start, name+" = "+g.oneOf(constants[sort]))
			}
		}
	}
	return strings.Join(append(start, body...), "\n") + "\n"
}

type generator struct {
	*rand.Rand
	// events is how many more may be written.
	events   int
	reckless bool
	names    int
	used     map[string]bool
}

// A scope is what may be written at some place. Its maps go by sort, and are copied before they are changed.
type scope struct {
	readable, assignable map[string][]string
	calls                map[string][]pattern
	// depth is how deeply expressions may still nest, and indent how deeply this block does.
	depth, indent int
	inLoop        bool
	// result is what the function returns, or empty at the top level.
	result pattern
}

func with(known, more map[string][]string) map[string][]string {
	all := map[string][]string{}
	maps.Copy(all, known)
	for sort, names := range more {
		// Twice, since what is near is used most.
		all[sort] = slices.Concat(all[sort], names, names)
	}
	return all
}

// inside is the scope of a function's body. It cannot reach a function through a variable, which might be itself.
func (s scope) inside(locals map[string][]string) scope {
	s.readable = with(s.readable, locals)
	delete(s.readable, "fn")
	delete(s.readable, "table")
	return s
}

func (g *generator) oneOf(texts []string) string { return texts[g.IntN(len(texts))] }

func (g *generator) newName(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// function writes a def, and lets the scope call it.
func (g *generator) function(outer *scope) string {
	signature, name := signatures[g.IntN(len(signatures))], g.newName("f")
	inner := outer.inside(signature.locals)
	inner.assignable, inner.inLoop, inner.result = signature.locals, false, signature.result
	inner.indent++
	var body []string
	if g.IntN(2) == 0 {
		sort, local := g.oneOf([]string{"int", "int", "list"}), g.newName("k")
		body = append(body, g.fill(local+" = $"+sort, inner))
		locals := map[string][]string{sort: {local}}
		inner.readable, inner.assignable = with(inner.readable, locals), with(inner.assignable, locals)
	}
	if outer.result == "" && g.IntN(4) == 0 {
		body = append(body, g.function(&inner))
	}
	body = append(body, g.block(inner), g.fill("return $result", inner))
	header := g.fill("def "+strings.ReplaceAll(signature.header, "&", name)+":\n", *outer)
	calls := map[string][]pattern{}
	for sort, ways := range signature.calls {
		for _, way := range ways {
			calls[sort] = append(calls[sort], strings.ReplaceAll(way, "&", name))
		}
	}
	outer.calls = with(outer.calls, calls)
	return header + indented(strings.Join(body, "\n"), "  ")
}

func indented(text, indent string) string {
	return indent + strings.ReplaceAll(text, "\n", "\n"+indent)
}

func (g *generator) block(s scope) string {
	s.indent++
	lines := make([]string, 1+g.IntN(3))
	for i := range lines {
		lines[i] = g.statement(s)
	}
	return strings.Join(lines, "\n")
}

func (g *generator) statement(s scope) string {
	switch {
	case s.inLoop && g.IntN(6) == 0:
		return g.fill(g.oneOf(loopStatements), s)
	case s.result != "" && g.IntN(6) == 0:
		return g.fill(g.oneOf(functionStatements), s)
	case len(s.calls) > 0 && g.IntN(6) == 0:
		sort := g.oneOf(slices.Sorted(maps.Keys(s.calls)))
		call := g.fitting(s.calls[sort], s)
		if len(s.assignable[sort]) > 0 {
			call = "#" + sort + " = " + call
		}
		return g.fill(call, s)
	}
	return g.fill(g.fitting(statements, s), s)
}

func (g *generator) expression(sort string, s scope) string {
	s.depth--
	switch luck := g.IntN(10); {
	case (luck < 4 || s.depth < 0 && luck < 8) && len(s.readable[sort]) > 0 && (sort != "bool" || luck < 2):
		return g.fill("@"+sort, s)
	case s.depth < 0 || luck == 4 && sort != "bool":
		return g.oneOf(constants[sort])
	case luck == 5 && len(s.calls[sort]) > 0:
		return g.fill(g.fitting(s.calls[sort], s), s)
	}
	return g.fill(g.fitting(expressions[sort], s), s)
}

var hole = regexp.MustCompile(`(?m)(^ +)?([$@#&])([a-z]*)(\d?)(~v)?`)

// fitting returns one of the patterns that can be filled here. Events are favoured while they last.
func (g *generator) fitting(choices []pattern, s scope) pattern {
	for tries := 0; ; tries++ {
		choice := g.oneOf(choices)
		hasEvent, isRisky := choice[0] == '?', choice[0] == '!'
		if hasEvent && g.events == 0 || isRisky && !g.reckless || !hasEvent && g.events > 0 && tries == 0 || !s.canFill(choice) {
			continue
		}
		if hasEvent {
			g.events--
		}
		return strings.TrimLeft(choice, "?!")
	}
}

func (s scope) canFill(p pattern) bool {
	const deepest = 3
	return !slices.ContainsFunc(hole.FindAllStringSubmatch(p, -1), func(parts []string) bool {
		mark, sort := parts[2], parts[3]
		return mark == "@" && len(s.readable[sort]) == 0 || mark == "#" && len(s.assignable[sort]) == 0 ||
			(sort == "block" || sort == "loop") && s.indent >= deepest
	})
}

func (g *generator) fill(p pattern, s scope) string {
	filled := map[string]string{}
	return hole.ReplaceAllStringFunc(p, func(match string) string {
		parts := hole.FindStringSubmatch(match)
		indent, mark, sort, digit := parts[1], parts[2], parts[3], parts[4]
		key, inner := mark+sort+digit, s
		if parts[5] != "" {
			inner = s.inside(map[string][]string{"int": {"v"}})
		}
		if filled[key] == "" || digit == "" && mark != "&" {
			filled[key] = g.filling(mark, sort, inner)
		}
		return indented(filled[key], indent)
	})
}

func (g *generator) filling(mark, sort string, s scope) string {
	switch {
	case mark == "&":
		return g.newName("n")
	case mark != "$":
		names := s.readable[sort]
		if mark == "#" {
			names = s.assignable[sort]
		}
		name := g.oneOf(names)
		g.used[name] = true
		return name
	case sort == "result":
		return g.fill(s.result, s)
	case sort == "block" || sort == "loop":
		s.inLoop = s.inLoop || sort == "loop"
		return g.block(s)
	}
	return g.expression(sort, s)
}
