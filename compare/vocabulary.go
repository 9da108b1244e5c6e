package compare

import (
	"cmp"
	"slices"

	"fates/internal/final"
	"fates/internal/kind"
	"fates/model/input"
	"fates/model/query"
)

// sharedWords are the outcomes, and the names to count, of all the models of one kind in a
// comparison. A question may use any of them: where a deck lacks the card, the
// outcome has no chance and the count is 0.
type sharedWords struct {
	outcomes, counted wordSet
}

// wordSet keeps the first spelling of each word, in order.
type wordSet struct {
	words []string
	seen  map[string]bool
}

func (s *wordSet) add(words ...string) {
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	for _, word := range words {
		if s.seen[word] {
			continue
		}
		if folded := input.Fold(word); !s.seen[folded] {
			s.seen[folded], s.words = true, append(s.words, word)
		}
		s.seen[word] = true
	}
}

// after returns own, and then the words of the set that own lacks.
func (s *wordSet) after(own []string) []string {
	var all wordSet
	all.add(slices.Concat(own, s.words)...)
	return all.words
}

func countsNames(term query.Term) bool { return term.Counts && len(term.Arguments) > 0 }

// shareVocabulary lets questions about each column use the words of the others of its kind.
func shareVocabulary(columns []Column) {
	byKind := map[*kind.Kind]*sharedWords{}
	for i, column := range columns {
		loaded := kind.Of(column.Variant)
		questioned, has := loaded.Source.(kind.Questioned)
		if !has {
			continue
		}
		shared := cmp.Or(byKind[loaded.Kind], new(sharedWords))
		byKind[loaded.Kind] = shared
		vocabulary := questioned.Game().Vocabulary()
		shared.outcomes.add(vocabulary.Outcomes...)
		for _, term := range vocabulary.Terms {
			if countsNames(term) {
				shared.counted.add(term.Arguments...)
			}
		}
		loaded.Widen = func(game query.Game) query.Game {
			if scope, has := game.(final.Scope); has {
				return widenedScope{widenedGame{game, shared}, scope}
			}
			return widenedGame{game, shared}
		}
		columns[i].Variant = wrap(loaded)
	}
}

// widenedGame is a game that also knows the shared words.
type widenedGame struct {
	query.Game
	shared *sharedWords
}

// widenedScope still reads its own words.
type widenedScope struct {
	widenedGame
	final.Scope
}

func (g widenedGame) Vocabulary() query.Vocabulary {
	vocabulary := g.Game.Vocabulary()
	vocabulary.Outcomes = g.shared.outcomes.after(vocabulary.Outcomes)
	for i, term := range vocabulary.Terms {
		if countsNames(term) {
			vocabulary.Terms[i].Arguments = g.shared.counted.after(term.Arguments)
		}
	}
	return vocabulary
}
