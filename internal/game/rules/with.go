package rules

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/script"
	"fates/model/input"
)

// history lets changes be made in any order. A computed dict that is written out no longer follows the rules
// above it, so a change to one of those starts again from the first file.
type history struct {
	first   *Rules
	changes []change
	// writtenOut is the index of the last rule that was written out.
	writtenOut int
	warnings   []string
}

type change struct {
	rule       int
	at         input.Position
	key, value string
}

// With returns the rules with one changed. An error is at the position given.
func (r *Rules) With(at input.Position, key, value string) (*Rules, error) {
	found, err := r.find(key)
	if err != nil {
		return nil, at.Errorf("%w", err)
	}
	changes := []change{{found.rule, at, key, value}}
	if found.rule < r.history.writtenOut {
		r, changes = r.history.first, slices.Concat(r.history.changes, changes)
		slices.SortStableFunc(changes, func(a, b change) int { return a.rule - b.rule })
	}
	for _, c := range changes {
		if r, err = r.apply(c); err != nil {
			return nil, c.at.Errorf("%w", err)
		}
	}
	return r, nil
}

func (r *Rules) apply(c change) (*Rules, error) {
	target, err := r.find(c.key)
	if err != nil {
		return nil, err
	}
	if target.parent == nil && target.value == nil && c.value == r.valueText(target) {
		return r, nil
	}
	value, err := target.parse(c.value)
	if err != nil {
		return nil, err
	}
	past := r.history
	if past.first == nil {
		past.first = r
	}
	past.changes = append(slices.Clip(past.changes), c)
	if target.isNew() {
		past.warnings = append(slices.Clip(past.warnings), fmt.Sprintf("%s has no entry %s, so it is added", target.parent.key, target.name))
	}
	text, writtenOut := r.edit(target, value)
	if writtenOut {
		past.writtenOut = max(past.writtenOut, target.rule)
	}
	edited, err := script.Parse(r.script.Path, text)
	if err != nil {
		return nil, err
	}
	edited.Warnings = append(edited.Warnings, past.warnings...)
	changed, err := Read(edited)
	if err != nil {
		return nil, err
	}
	changed.history = past
	return changed, nil
}

// parse reads a value of the sort that the place holds. A new entry is like the others, if they are all alike.
func (p *place) parse(text string) (starlark.Value, error) {
	want := sortOf(p.value)
	if p.isNew() {
		want = anything
		for i, sibling := range p.parent.children() {
			if i == 0 {
				want = sortOf(sibling.value)
			} else if sortOf(sibling.value) != want {
				want = anything
			}
		}
	}
	value, err := parseValue(text, want)
	if err != nil {
		return nil, err
	}
	if got := sortOf(value); got != want && got != anything && want != anything && want != notData {
		return nil, fmt.Errorf("%s is %s, not %s", p.key, want, value)
	}
	return value, nil
}

// edit gives the file's text with the value in its place, and whether a computed value had to be written out.
func (r *Rules) edit(p *place, value starlark.Value) (text string, writtenOut bool) {
	if p.isNew() {
		if dict, ok := p.parent.expr.(*syntax.DictExpr); ok {
			return r.addEntry(dict, fmt.Sprintf("%s: %s", p.name, value)), false
		}
	}
	for ; p.expr == nil; p = p.parent {
		value, writtenOut = p.parentWith(value), true
	}
	from, to := r.script.Span(p.expr)
	return r.script.Text[:from] + r.padded(value.String(), p.expr) + r.script.Text[to:], writtenOut
}

// parentWith is a copy of the parent's value, with another in this place.
func (p *place) parentWith(value starlark.Value) starlark.Value {
	if old, ok := p.parent.value.(*starlark.Dict); ok {
		dict := old.Union(new(starlark.Dict))
		_ = dict.SetKey(p.name, value) // A name is always a key.
		return dict
	}
	items := slices.Collect(starlark.Elements(p.parent.value.(starlark.Iterable)))
	items[p.index] = value
	if _, isTuple := p.parent.value.(starlark.Tuple); isTuple {
		return starlark.Tuple(items)
	}
	return starlark.NewList(items)
}

// padded spreads code over as many lines as the expression that it replaces, and keeps the comment on the first.
func (r *Rules) padded(code string, old syntax.Expr) string {
	start, end := old.Span()
	if start.Line == end.Line {
		return code
	}
	if !strings.ContainsAny(code[:1], "[({") {
		code = "(" + code + ")"
	}
	opening := code[:1]
	if comment := r.comments[start.Line]; comment != "" {
		opening += "  # " + comment
	}
	return opening + "\n    " + code[1:len(code)-1] + strings.Repeat("\n", int(end.Line-start.Line-1)) + code[len(code)-1:]
}

// addEntry writes before the closing brace, so that each other entry keeps its line and its comment.
func (r *Rules) addEntry(dict *syntax.DictExpr, entry string) string {
	text := r.script.Text
	_, end := r.script.Span(dict)
	brace := end - 1
	if len(dict.List) == 0 {
		return text[:brace] + entry + text[brace:]
	}
	_, last := r.script.Span(dict.List[len(dict.List)-1])
	gap := text[last:brace]
	if !hasComma(gap) {
		gap = "," + gap
	}
	if strings.HasSuffix(gap, "\n") {
		gap += "    "
	} else if strings.HasSuffix(gap, ",") {
		gap += " "
	}
	return text[:last] + gap + entry + text[brace:]
}

func hasComma(gap string) bool {
	for line := range strings.Lines(gap) {
		if strings.HasPrefix(strings.TrimSpace(line), ",") {
			return true
		}
	}
	return false
}
