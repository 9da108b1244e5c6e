package decks

import (
	"slices"
	"strconv"
	"strings"

	"fates/internal/kind"
	"fates/internal/marks"
	"fates/internal/prose"
	"fates/model/deck"
	"fates/model/deck/cardname"
)

func (s *source) Ahead(run []string) (ahead kind.Ahead, err error) {
	trace, rest := strings.Join(run, "\n"), s.game
	written := cardname.New(s.whole.Names()).Written
	if strings.TrimSpace(trace) != "" {
		moments, err := s.game.Replay(trace)
		if err != nil {
			return ahead, err
		}
		last := moments[len(moments)-1]
		if rest = last.Game; rest == nil {
			// Replay takes a threat with no marks for a death, though it may have been escaped.
			rest, _ = s.game.After(trace)
		}
		if !strings.HasSuffix(last.Text, ")") || s.whole.Find(last.Text) == last.Card {
			ahead.Readings = s.readings(moments[:len(moments)-1], last.Card, written[last.Card])
		}
	}
	if rest != nil {
		for i, card := range rest.Rules().Cards {
			if card.InDeck() {
				ahead.Lines = append(ahead.Lines, written[i])
			}
		}
	}
	return ahead, nil
}

// readings lists the marks that a card can have after some others, in the style of theirs.
func (s *source) readings(before []deck.Moment, card int, written string) (readings []kind.Reading) {
	game := s.game
	if len(before) > 0 {
		game = before[len(before)-1].Game
	}
	changes := slices.ContainsFunc(before, func(moment deck.Moment) bool {
		token, _ := deck.ParseToken(moment.Text) // an odd name is an error, which comes after its marks are read
		return s.whole.Find(moment.Text) < 0 && (token.Plus || token.Numbers[0] < 0)
	})
	referee, endings := deck.NewReferee(game.Rules()), map[string]string{}
	for _, start := range game.Starts() {
		for _, result := range referee.Draw(nil, start.Position, card, false) {
			due := referee.Marks(card, start.Position, &result, changes)
			line := written + due.Usual().Format(changes)
			if ending, seen := endings[line]; !seen {
				endings[line], readings = result.Ending, append(readings, kind.Reading{Line: line, Words: markWords(&due, &result)})
			} else if ending != result.Ending {
				endings[line] = ""
			}
		}
	}
	if len(readings) < 2 {
		return nil
	}
	for i, reading := range readings {
		if ending := endings[reading.Line]; ending != "" && ending != deck.Safe {
			readings[i].Words += "; the run ends: " + s.Meaning(ending)
		}
	}
	return readings
}

func markWords(due *marks.Due, result *deck.Result) string {
	var words []string
	if score := due.Intelligence.Effect; due.Intelligence.Shown && due.Changes && score >= 0 {
		words = append(words, "Intelligence +"+strconv.Itoa(score))
	} else if due.Intelligence.Shown {
		words = append(words, "Intelligence "+strconv.Itoa(score))
	}
	if wishes := prose.Counted(due.Wishes.Effect, "wish", "wishes"); due.Wishes.Shown && due.Changes {
		words = append(words, wishes+" gained")
	} else if due.Wishes.Shown {
		words = append(words, wishes+" held")
	}
	switch {
	case due.Spent.Shown:
		spent := "saved by a wish"
		if !due.Changes {
			spent += ", with " + strconv.Itoa(due.Spent.Effect) + " left"
		}
		if due.Expired {
			spent += ", but no wish will work again"
		}
		words = append(words, spent)
	case due.Fates:
		words = append(words, "saved by the Fates")
	case due.Escaped:
		words = append(words, "escaped")
	case result.Luck == deck.FailsToEscape:
		words = append(words, "no escape")
	case len(words) == 0:
		return "no rescue"
	}
	return strings.Join(words, "; ")
}
