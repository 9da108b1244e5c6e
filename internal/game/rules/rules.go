// Package rules reads and changes the rules of a game: its top-level names in capitals that are assigned once.
// A change edits the file's text, so that whatever reads the game next sees one file.
package rules

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"fates/internal/game/play"
	"fates/internal/game/script"
	"fates/model/input"
)

// MaxRules limits a game's rules. A dict counts as one.
const MaxRules = 1000

// Rules are those of one game. They never change, so goroutines may share them.
type Rules struct {
	script   *script.Script
	tree     *syntax.File
	comments map[int32]string
	meanings map[string]string
	rules    []rule
	history  history
}

type rule struct {
	name *syntax.Ident
	expr syntax.Expr
	// value is nil where it depends on chance, or cannot be written as a literal.
	value starlark.Value
}

func (r rule) key() string { return strings.ToLower(strings.ReplaceAll(r.name.Name, "_", "-")) }

// Read finds a game's rules, and works out their values.
func Read(s *script.Script) (*Rules, error) {
	tree, err := s.Resolved()
	if err != nil {
		return nil, err
	}
	r := &Rules{script: s, tree: tree, comments: s.Comments(), rules: rulesOf(tree)}
	r.meanings = meaningsOf(tree, r.comments)
	if len(r.rules) > MaxRules {
		return nil, s.Errorf(r.rules[MaxRules].name.NamePos, "the game is past the limit of %d rules; gather some in a dict", MaxRules)
	}
	names := make([]string, len(r.rules))
	for i, rule := range r.rules {
		names[i] = rule.name.Name
	}
	values, err := play.Evaluate(s, names)
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		if isData(values[name]) {
			r.rules[i].value = values[name]
		}
	}
	return r, nil
}

func rulesOf(tree *syntax.File) (rules []rule) {
	assignments := map[string]int{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		var names []*syntax.Ident
		switch node := node.(type) {
		case *syntax.AssignStmt:
			names = script.Targets(node.LHS)
		case *syntax.ForStmt:
			names = script.Targets(node.Vars)
		case *syntax.DefStmt:
			names = append(names, node.Name)
		}
		for _, name := range names {
			if name.Binding.(*resolve.Binding).Scope == resolve.Global {
				assignments[name.Name]++
			}
		}
		return true
	})
	var pair func(left, right syntax.Expr)
	pair = func(left, right syntax.Expr) {
		if name, ok := left.(*syntax.Ident); ok && script.IsRuleName(name.Name) && assignments[name.Name] == 1 {
			rules = append(rules, rule{name: name, expr: right})
		} else if names, values := itemsOf(left), itemsOf(right); len(names) == len(values) && !isDictExpr(right) {
			for i := range names {
				pair(names[i], values[i])
			}
		}
	}
	for _, statement := range tree.Stmts {
		if assignment, ok := statement.(*syntax.AssignStmt); ok {
			pair(assignment.LHS, assignment.RHS)
		}
	}
	return rules
}

// Script is the game with every change made. Its warnings include those about the changes.
func (r *Rules) Script() *script.Script { return r.script }

// Title is the file's first comment, if that comes before the code.
func (r *Rules) Title() string {
	for line := range syntax.Start(r.tree.Stmts[0]).Line {
		if comment := r.comments[line]; comment != "" && (line > 1 || !strings.HasPrefix(r.script.Text, "#!")) {
			return comment
		}
	}
	return ""
}

// Settings lists the rules in the file's order, and a dict entry by entry.
func (r *Rules) Settings() (settings []input.Setting) {
	for i := range r.rules {
		for _, leaf := range r.top(i).leaves() {
			settings = append(settings, input.Setting{Key: leaf.key, Value: r.valueText(leaf)})
		}
	}
	return settings
}

// Text finds a rule by its exact name. The text is empty unless its value is a string.
func (r *Rules) Text(name string) (text string, at syntax.Position, has bool) {
	for _, rule := range r.rules {
		if rule.name.Name == name {
			text, _ = starlark.AsString(rule.value)
			return text, rule.name.NamePos, true
		}
	}
	return "", at, false
}

// valueText is the value as With takes it, or else the code that makes it.
func (r *Rules) valueText(p *place) string {
	if p.value != nil {
		return spell(p.value)
	}
	from, to := r.script.Span(p.expr)
	return script.Harmless(strings.Join(strings.Fields(r.script.Text[from:to]), " "))
}

// Help is the comment after a rule, or after an entry that has a line to itself.
func (r *Rules) Help(key string) string {
	found, err := r.find(key)
	if err != nil {
		return ""
	}
	return r.help(found)
}

func (r *Rules) help(p *place) string {
	if p.expr == nil || p.sharesLine() {
		return ""
	}
	start, end := p.expr.Span()
	return cmp.Or(r.comments[start.Line], r.comments[end.Line])
}

// MarshalJSON gives the game's name, its rules with their help, and its text.
func (r *Rules) MarshalJSON() ([]byte, error) {
	type listed struct {
		Key   string `json:"key"`
		Value string `json:"value"`
		Help  string `json:"help,omitempty"`
	}
	rules := []listed{}
	for i := range r.rules {
		for _, leaf := range r.top(i).leaves() {
			rules = append(rules, listed{leaf.key, r.valueText(leaf), r.help(leaf)})
		}
	}
	return json.Marshal(struct {
		Name  string   `json:"name"`
		Rules []listed `json:"rules"`
		Text  string   `json:"text"`
	}{cmp.Or(r.Title(), filepath.Base(r.script.Path)), rules, r.script.Text})
}
