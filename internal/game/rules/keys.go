package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"fates/internal/game/exact"
	"fates/internal/game/script"
	"fates/model/input"
)

const maxKeyBytes = 1000

// Key is the same for all spellings of a key. For one that exists, it is the spelling in Settings.
func (r *Rules) Key(key string) string {
	switch found, err := r.find(key); {
	case err != nil:
		return input.Fold(key)
	case found.isNew():
		return found.parent.key + "." + input.Fold(label(found.name))
	default:
		return found.key
	}
}

// find gives the place that a key names, which may be a new entry of a dict.
func (r *Rules) find(key string) (*place, error) {
	if len(key) > maxKeyBytes {
		return nil, fmt.Errorf("a key may have at most %d bytes", maxKeyBytes)
	}
	key = strings.TrimSpace(key)
	end := strings.IndexAny(key+".", ".[")
	found, err := r.findRule(key[:end])
	for rest := key[end:]; err == nil && rest != ""; {
		found, rest, err = found.enter(rest)
	}
	return found, err
}

func (r *Rules) findRule(word string) (*place, error) {
	var alike []*place
	var keys []string
	for i, rule := range r.rules {
		if word == rule.name.Name || word == rule.key() {
			return r.top(i), nil
		}
		if input.Fold(word) == input.Fold(rule.key()) {
			alike = append(alike, r.top(i))
		}
		keys = append(keys, rule.key())
	}
	if len(alike) > 0 {
		return onlyOne(word, alike)
	}
	for _, global := range r.tree.Module.(*resolve.Module).Globals {
		if name := global.First; input.Fold(name.Name) == input.Fold(word) {
			return nil, fmt.Errorf("%s, on line %d, is not a rule; a rule has a name in capitals, and is assigned once, outside any block",
				name.Name, name.NamePos.Line)
		}
	}
	if len(keys) == 0 {
		return nil, errors.New("the game has no rules; a rule is a name in capitals, as in GOAL = 100")
	}
	for _, setting := range r.Settings() {
		if strings.HasSuffix(input.Fold(setting.Key), "."+input.Fold(word)) {
			return nil, fmt.Errorf("unknown rule %q; did you mean %q?", word, setting.Key)
		}
	}
	return nil, fmt.Errorf("unknown rule %q%s", word, input.Hint(word, keys))
}

func onlyOne(word string, alike []*place) (*place, error) {
	if len(alike) > 1 {
		return nil, fmt.Errorf("%q could be %s or %s; spell it as one of them", word, alike[0].key, alike[1].key)
	}
	return alike[0], nil
}

// A step is a way to split ".word" or "[word]" off the rest of a key.
type step struct{ word, rest string }

// steps lists the longest first, since a name may hold a dot or a bracket.
func steps(path string) (all []step) {
	for end := len(path); end > 0; end-- {
		switch {
		case end < len(path) && path[end] != '.' && path[end] != '[':
		case path[0] == '.':
			all = append(all, step{strings.TrimSpace(path[1:end]), path[end:]})
		case path[end-1] == ']':
			all = append(all, step{strings.TrimSpace(path[1 : end-1]), path[end:]})
		}
	}
	return all
}

// enter follows the first step of a path.
func (p *place) enter(path string) (child *place, rest string, err error) {
	ways := steps(path)
	if len(ways) == 0 {
		return nil, "", errors.New("a [ in the key is never closed")
	}
	shortest := ways[len(ways)-1]
	switch p.value.(type) {
	case *starlark.Dict:
		return p.enterDict(ways)
	case *starlark.List, starlark.Tuple:
		child, err = p.item(shortest.word, path[0] == '[')
		return child, shortest.rest, err
	case nil:
		return nil, "", fmt.Errorf("the parts of %s are not known before a run; set it as a whole", p.key)
	}
	// A deck file spells a card's count so.
	if p.parent != nil && exact.Rat(p.value) != nil && slices.Contains([]string{".copies", ".weight"}, input.Fold(path)) {
		return p, "", nil
	}
	return nil, "", fmt.Errorf("%s is a single value, and has no %q", p.key, shortest.word)
}

func (p *place) item(word string, inBrackets bool) (*place, error) {
	items := p.children()
	index, err := strconv.Atoi(word)
	switch {
	case len(items) == 0:
		return nil, fmt.Errorf("%s is an empty list; set it as a whole", p.key)
	case err == nil && !inBrackets && index > 0 && index <= len(items):
		// A deck's lists count from 1, and a game's from 0.
		if index == len(items) {
			return nil, fmt.Errorf("a game counts items from 0; write %s for the last", items[index-1].key)
		}
		return nil, fmt.Errorf("%s.%d could count from 1 or from 0; write %s or %s, which count from 0", p.key, index, items[index-1].key, items[index].key)
	case err != nil || index < -len(items) || index >= len(items):
		return nil, fmt.Errorf("%s is a list; choose an item from %s to %s", p.key, items[0].key, items[len(items)-1].key)
	}
	return items[(index+len(items))%len(items)], nil
}

func (p *place) enterDict(ways []step) (child *place, rest string, err error) {
	entries := p.children()
	byCode, byFold := map[string]*place{}, map[string][]*place{}
	for _, entry := range entries {
		byCode[entry.name.String()] = entry
		if text, ok := starlark.AsString(entry.name); ok {
			byFold[input.Fold(text)] = append(byFold[input.Fold(text)], entry)
		}
	}
	for _, way := range ways {
		text := unquoted(way.word)
		if entry := cmp.Or(byCode[way.word], byCode[starlark.String(text).String()]); entry != nil {
			return entry, way.rest, nil
		}
		if alike := byFold[input.Fold(text)]; len(alike) > 0 {
			child, err = onlyOne(way.word, alike)
			return child, way.rest, err
		}
	}
	child, err = p.newEntry(ways[len(ways)-1], entries)
	return child, "", err
}

// newEntry refuses a name that is more likely a slip than an addition.
func (p *place) newEntry(way step, entries []*place) (*place, error) {
	word := unquoted(way.word)
	if input.Fold(word) == "" {
		return nil, errors.New("a part of the key is missing")
	}
	labels := make([]string, len(entries))
	for i, entry := range entries {
		labels[i] = label(entry.name)
	}
	unknown := fmt.Errorf("%s has no entry %q%s", p.key, word, input.Hint(word, labels))
	var name starlark.Value = starlark.String(word)
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(entry *place) bool { return exact.Rat(entry.name) == nil }) {
		number, err := strconv.Atoi(word)
		if err != nil || slices.Contains(labels, strconv.Itoa(number)) {
			return nil, unknown
		}
		name = starlark.MakeInt(number)
	} else if nearest, edits := input.Nearest(word, labels); nearest != "" && isSlip(word, edits) {
		return nil, fmt.Errorf("%s has no entry %q; did you mean %q?", p.key, word, nearest)
	}
	if way.rest != "" {
		return nil, unknown
	}
	return &place{rule: p.rule, key: p.key + entryKey(name), parent: p, index: len(entries), name: name}, nil
}

func isSlip(word string, edits int) bool {
	letters := utf8.RuneCountInString(word)
	return edits <= max(min(2, letters/2), letters/3)
}

func label(name starlark.Value) string {
	if text, ok := starlark.AsString(name); ok {
		return script.Harmless(text)
	}
	return name.String()
}
