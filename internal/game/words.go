package game

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.starlark.net/syntax"

	"fates/internal/final"
	"fates/internal/game/code"
	"fates/internal/game/heap"
	"fates/internal/game/script"
	"fates/internal/prose"
	"fates/model/input"
)

var (
	identifier = pattern(`^[\pL_][\pL\pN_]*`)
	words      = pattern(`"[^"]*"|[\pL_][\pL\pN_]*`)
	bareKey    = pattern(`^\pL[\pL\pN_ ]*$`)
)

// pattern is compiled when first used, since Unicode classes would slow the start of every command.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// Names implements final.Scope.
func (c *compiled) Names() (names []string) {
	for _, register := range c.plain.Variables {
		names = append(names, c.plain.Names[register])
	}
	return names
}

// variable finds a top-level name, or is empty. An exact spelling wins.
func (c *compiled) variable(typed string) (string, error) {
	alike := slices.DeleteFunc(c.Names(), func(name string) bool { return input.Fold(name) != input.Fold(typed) })
	switch {
	case slices.Contains(alike, typed):
		return typed, nil
	case len(alike) > 1:
		return "", fmt.Errorf("%s may be %s; spell it as the game does", typed, prose.List(alike, "or"))
	}
	return strings.Join(alike, ""), nil
}

// Lookup implements final.Scope.
func (g *Game) Lookup(text string) (word final.Word, length int, err error) {
	c, typed := g.compiled, identifier().FindString(text)
	name, err := c.variable(typed)
	if rule := strings.ToUpper(name); c.tally(name) != nil && strings.IndexAny(text[len(typed):], ".[") == 0 && c.plain.Variable(rule) != code.NoRegister {
		name = rule // as in cards.Void, since a number has no items
	}
	if name == "" && heap.Functions[typed] != nil && strings.HasPrefix(text[len(typed):], "(") {
		name = typed
	}
	if typed == "" || name == "" {
		return word, 0, err
	}
	suffixes, length, err := c.suffixes(text[len(typed):])
	word, length = final.Word{Name: name + suffixes, IsExact: name == typed}, length+len(typed)
	switch tally := c.tally(name); {
	case err != nil:
	case suffixes != "":
		_, err = c.store.Compile(c.script, code.Request{Asked: []string{word.Name}})
		if positioned := (*input.Error)(nil); errors.As(err, &positioned) { // its place is not in the file
			cause, _, _ := strings.Cut(positioned.Cause, "\n")
			err = errors.New(cause)
		} else if syntaxError := (syntax.Error{}); errors.As(err, &syntaxError) {
			err = fmt.Errorf("cannot read %s: %s", word.Name, syntaxError.Msg)
		}
	case tally != nil:
		soFar := g.begun.soFar[name]
		word.IsTally, word.SoFar, word.Counts = !soFar.isOpen, soFar.Rat, tally.Counts && soFar.Rat == nil
		word.Rises = tally.Rises && !c.printsTallies && (soFar.Rat == nil || soFar.IsInt() && soFar.Sign() > 0)
	default:
		word.Fixed = c.store.Rat(c.plain.Registers[c.plain.Variable(name)])
	}
	return word, length, err
}

// Caveats are about the words of a question that may not mean what its asker thinks.
func (g *Game) Caveats(question string) (caveats []string) {
	for _, typed := range words().FindAllString(question, -1) {
		name, _ := g.variable(typed) // which has been read already
		if name == typed && slices.Contains(g.Vocabulary().Outcomes, name) {
			caveats = append(caveats, name+" is both a variable and an ending; in a question it is the variable, so rename one to ask about the other")
		}
		if g.tally(name) != nil && g.begun.setsTallies && g.SoFar(name) == nil && !g.losesTallies && !g.tally(name).Counts {
			caveats = append(caveats, name+" is a tally, so it counts from 0 at this start unless it is given a value there")
		}
	}
	return caveats
}

// suffixes reads the subscripts, fields and calls that text starts with, and writes them as Starlark.
func (c *compiled) suffixes(text string) (written string, length int, err error) {
	for length < len(text) {
		rest := text[length:]
		if field := identifier().FindString(rest[1:]); rest[0] == '.' && field != "" {
			if length += 1 + len(field); strings.HasPrefix(text[length:], "(") {
				written += "." + field
			} else {
				written += "[" + c.key(field) + "]"
			}
			continue
		}
		if rest[0] != '[' && rest[0] != '(' {
			break
		}
		end := closing(rest)
		if end < 0 {
			return "", len(text), fmt.Errorf("this %c is never closed", rest[0])
		}
		inside := strings.TrimSpace(rest[1:end])
		if rest[0] == '[' && bareKey().MatchString(inside) && c.plain.Variable(inside) == code.NoRegister {
			inside = c.key(inside)
		}
		written, length = written+rest[:1]+inside+rest[end:end+1], length+end+1
	}
	return written, length, nil
}

// key quotes a key that was typed bare, in the spelling of the game's own string.
func (c *compiled) key(typed string) string {
	if slices.Contains([]string{"True", "False", "None"}, typed) {
		return typed
	}
	spelling := typed
	if tree, err := c.script.Tree(); err == nil && !strings.Contains(c.script.Text, strconv.Quote(typed)) {
		syntax.Walk(tree, func(node syntax.Node) bool {
			if literal, is := node.(*syntax.Literal); is && literal.Token == syntax.STRING && input.Fold(literal.Value.(string)) == input.Fold(typed) {
				spelling = literal.Value.(string)
			}
			return spelling == typed
		})
	}
	return syntax.Quote(spelling, false)
}

// closing is the place of the bracket that closes the one that text starts with, or -1.
func closing(text string) int {
	depth, quote := 0, byte(0)
	for at := 0; at < len(text) && depth <= script.MaxDepth; at++ {
		switch letter := text[at]; {
		case quote != 0 && letter == '\\':
			at++
		case quote != 0:
			if letter == quote {
				quote = 0
			}
		case letter == '"' || letter == '\'':
			quote = letter
		case strings.IndexByte("([{", letter) >= 0:
			depth++
		case strings.IndexByte(")]}", letter) >= 0:
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return -1
}
