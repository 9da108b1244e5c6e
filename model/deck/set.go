package deck

import (
	"slices"
	"strings"

	"fates/internal/rulefile"
	"fates/model/dice"
	"fates/model/input"
)

// Set returns a copy of the rules with settings such as "wish-expiry=1/6" and
// "cards.Void.copies=0" applied. The rules are checked once all are in place.
func (r *Rules) Set(settings ...string) (*Rules, error) {
	changed, budget := r.clone(), new(dice.Budget)
	for _, setting := range settings {
		key, value, found := CutSetting(setting)
		if !found {
			return nil, rulefile.Given(setting).Errorf("expected KEY=VALUE, as in wish-expiry=1/6")
		}
		if err := (overlay{rules: changed, budget: budget}).set(rulefile.Given(setting), key, value); err != nil {
			return nil, err
		}
	}
	return changed.checked(false)
}

// With is Set for one point of a sweep. It differs only in that a card which is
// already out of the deck may be given 0 copies.
func (r *Rules) With(key, value string) (*Rules, error) {
	changed := r.clone()
	if err := (overlay{rules: changed, sweeping: true, budget: new(dice.Budget)}).set(rulefile.Swept(key), key, value); err != nil {
		return nil, err
	}
	return changed.checked(true)
}

func (r *Rules) checked(sweeping bool) (*Rules, error) {
	err := r.check()
	if err == nil {
		r.warnOfIdleRules(sweeping)
	}
	return r, err
}

// CutSetting splits KEY=VALUE. A card's name may hold "=" too, so the key of a
// card runs to the first one that follows a field.
func CutSetting(setting string) (key, value string, found bool) {
	if strings.HasPrefix(input.Fold(setting), "cards.") {
		for i, r := range setting {
			if r == '=' && isCardField(setting[strings.LastIndex(setting[:i], ".")+1:i]) {
				return setting[:i], setting[i+1:], true
			}
		}
	}
	return strings.Cut(setting, "=")
}

func isCardField(word string) bool {
	return slices.Contains(keys(new(Card).fields(nil)), input.Fold(word))
}

// overlay lays a file, or one setting, over some rules.
type overlay struct {
	rules                           *Rules
	standsAlone, isPreset, sweeping bool
	// budget is shared by a file and its bases, or by a list of settings.
	budget *dice.Budget
}

func (o overlay) set(at input.Position, key, value string) error {
	leaf, err := rulefile.Value(at, value)
	if err != nil {
		return err
	}
	path := strings.Split(key, ".")
	switch first, last := input.Fold(path[0]), len(path)-1; {
	case first == "base" || first == "kind":
		return leaf.At.Errorf("%s can be given only in a file", first)
	case first == "cards" && last > 2:
		path = []string{path[0], strings.Join(path[1:last], "."), path[last]}
	case first != "cards" && last > 0 && o.rules.Find(path[0]) >= 0:
		return leaf.At.Errorf("unknown key %q; did you mean %q?", key, "cards."+key)
	}
	root, err := (&rulefile.Node{At: leaf.At}).With(path, leaf)
	if err != nil {
		return err
	}
	return o.apply(root)
}

func (r *Rules) fileKeys() []string { return keys(r.fields(), "name", "base", "kind", "cards") }

func (o overlay) apply(root *rulefile.Node) error {
	fields := o.rules.fields()
	nodes, err := root.Fields(o.rules.fileKeys()...)
	if err != nil {
		return o.explainStray(root, err)
	}
	for _, field := range fields {
		if node := nodes[field.key]; node != nil {
			if err := o.read(field, field.key, node); err != nil {
				return err
			}
		}
	}
	if node := nodes["name"]; node != nil {
		name, err := readWords(node)
		if err != nil {
			return err
		}
		if name != "" {
			o.rules.Name = name
		}
	}
	if node := nodes["cards"]; node != nil {
		return o.applyCards(node)
	}
	return nil
}

// read sets a field, and notes where.
func (o overlay) read(field field, key string, node *rulefile.Node) error {
	if o.isPreset {
		return field.read(node)
	}
	before := field.text()
	if err := field.read(node); err != nil {
		return err
	}
	o.rules.origins = append(o.rules.origins, origin{key, node.At, field.text() != before, o.standsAlone})
	return nil
}

func (o overlay) applyCards(cards *rulefile.Node) error {
	if cards.Kind == rulefile.List {
		return cards.Errorf(`this is a list; give each card as a key, with no dash, as in "Void: {copies: 0}"`)
	}
	entries, err := cards.Entries()
	if err != nil {
		return err
	}
	o.rules.note("cards", cards.At)
	oldNames, rolled := o.rules.Names(), &rolls{map[string]*Roll{}, o.budget}
	places := make(map[string]int, len(oldNames))
	for i, name := range oldNames {
		places[input.Fold(name)] = i
	}
	for _, entry := range entries {
		place, known := places[input.Fold(entry.Key)]
		if err := o.checkIndent(entry, known); err != nil {
			return err
		}
		if !known {
			if place = len(o.rules.Cards); place == maxCards {
				return entry.At.Errorf("the deck is past the limit of %d kinds of card", maxCards)
			}
			o.rules.Cards = append(o.rules.Cards, newCard(entry.Key))
		}
		card := &o.rules.Cards[place]
		wasOut := card.Copies == 0
		if err := o.applyCard(card, entry, rolled); err != nil {
			return err
		}
		// A file that stands alone may describe a card that it leaves out.
		switch described := o.standsAlone && len(entry.Items) > 1; {
		case card.Copies == 0 && !known && !described:
			return entry.At.Errorf("cannot take out %q: the deck has no such card%s", entry.Key, missingHint(entry.Key, oldNames))
		case card.Copies == 0 && wasOut && !o.sweeping && (entry.Kind == rulefile.Scalar || entry.Get("copies") != nil):
			return entry.At.Errorf("cannot take out %q: it is out of this deck already", entry.Key)
		case !known:
			o.warnIfMisspelt(entry, oldNames)
		}
	}
	return nil
}

func (o overlay) applyCard(card *Card, entry *rulefile.Node, rolled *rolls) error {
	if err := checkName(entry, entry.Key); err != nil {
		return err
	}
	o.rules.note("cards."+card.Name, entry.At)
	if entry.Kind == rulefile.Scalar { // a bare number is the copies
		if _, err := input.Number(entry.Text); err == nil {
			card.Copies, err = entry.Whole(0, maxCopies)
			return err
		}
	}
	fields := card.fields(rolled)
	nodes, err := entry.Fields(keys(fields)...)
	if err != nil {
		return err
	}
	for _, field := range fields {
		if node := nodes[field.key]; node != nil {
			if err := o.read(field, cardKey(card, field.key), node); err != nil {
				return err
			}
		}
	}
	if nodes["meaning"] != nil {
		card.meantAnEnding, card.story = card.namesOutcome(), ""
	}
	if o.isPreset {
		card.story = stories[card.Name]
	}
	o.warnOfNotes(nodes["intelligence"], card.Intelligence)
	o.warnOfNotes(nodes["wishes"], card.Wishes)
	return nil
}

func (o overlay) warnOfNotes(node *rulefile.Node, roll *Roll) {
	if node != nil && roll != nil {
		for _, note := range roll.Dice.Notes() {
			o.rules.warn(node.At, "%s", note)
		}
	}
}

func (r *Rules) warn(at input.Position, format string, args ...any) {
	if warning := at.Errorf(format, args...).Error(); !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}
