package query

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fates/internal/final"
	"fates/model"
	"fates/model/input"
)

// names are those that a game knows.
type names struct {
	outcomes, terms dictionary
	vocabulary      Vocabulary
	// scope, if set, reads the game's other words in place of the terms.
	scope final.Scope
}

func namesOf(game Game) *names {
	n := &names{vocabulary: game.Vocabulary()}
	for _, outcome := range n.vocabulary.Outcomes {
		if outcome != final.Unnamed {
			n.outcomes.add(outcome)
		}
	}
	if !slices.Contains(n.outcomes.all, model.Endless) {
		n.outcomes.add(model.Endless)
	}
	if n.scope, _ = game.(final.Scope); n.scope == nil {
		for _, term := range n.vocabulary.Terms {
			n.terms.add(term.Name)
		}
	}
	return n
}

// dictionary finds names as input.Fold matches them. An exact spelling wins.
type dictionary struct {
	all     []string
	byFold  map[string][]string
	longest int
}

func (d *dictionary) add(name string) {
	if d.byFold == nil {
		d.byFold = map[string][]string{}
	}
	folded := input.Fold(name)
	d.all, d.byFold[folded], d.longest = append(d.all, name), append(d.byFold[folded], name), max(d.longest, len(folded))
}

func (d *dictionary) find(typed string) (name string, found bool) {
	alike := d.byFold[input.Fold(typed)]
	if len(alike) == 0 {
		return "", false
	}
	return alike[max(0, slices.Index(alike, typed))], true
}

// leading finds the longest name that text starts with. Unless that is loose,
// it holds no bracket, relation or keyword, and no minus beside a space.
func (d *dictionary) leading(text string, isLoose bool) (name string, length int) {
	if !isLoose {
		text = phrase(text)
	}
	for end := 1; end <= len(text); end++ {
		if end < len(text) && !utf8.RuneStart(text[end]) {
			continue
		}
		typed := text[:end]
		last, _ := utf8.DecodeLastRuneInString(typed)
		if next, _ := utf8.DecodeRuneInString(text[end:]); unicode.IsSpace(last) || isInWord(last) && isInWord(next) {
			continue
		}
		if len(input.Fold(typed)) > d.longest+len("the") {
			break
		}
		hasMinus := typed[0] == '-' || last == '-' || !isLoose && (strings.Contains(typed, " -") || strings.Contains(typed, "- "))
		if found, is := d.find(typed); is && (!hasMinus || strings.EqualFold(found, typed)) {
			name, length = found, end
		}
	}
	return name, length
}
